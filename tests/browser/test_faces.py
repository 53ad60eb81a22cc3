"""Choosing a face on joining, and changing it afterwards."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.pages import assert_fits, live
from tests.browser.table import direct, join, press, start_bar_fight
from vtt.figures.addresses import face_url

PHONE = {"width": 390, "height": 720}
COLOURS = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255)}


def open_file(page, within="#tools"):
    press(page, "Change face, name or skills", within)
    page.wait_for_function("() => customElements.get('photo-cropper')")
    expect(page.locator("#drawer h2")).to_contain_text("The file on")


def choose(page, data):
    page.get_by_label("Upload a picture").set_input_files(
        {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": data}
    )


def stripes():
    """Red above green above blue, three squares tall, and stored on its side as a phone would."""
    sideways = Image.new("RGB", (900, 300))
    for number, colour in enumerate(COLOURS.values()):
        sideways.paste(colour, (300 * number, 0, 300 * number + 300, 300))
    exif = Image.Exif()
    exif[0x0112] = 6
    sideways.save(file := BytesIO(), "JPEG", exif=exif)
    return file.getvalue()


def save(page, seen_by):
    """The colours at the top and the bottom of the picture that somebody else's page then fetches."""
    with seen_by.expect_response("**/photos/*") as fetched:
        page.locator("#drawer").get_by_role("button", name="Save").click()
    expect(page.locator("#drawer")).to_be_hidden()
    picture = Image.open(BytesIO(fetched.value.body())).convert("RGB")
    pixels = (picture.getpixel((192, y)) for y in (15, 368))
    return [list(COLOURS)[pixel.index(max(pixel))] for pixel in pixels]


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_the_name_the_faces_and_the_button_are_on_a_phones_first_screen(host, visit, locale):
    page = visit(phone=True, viewport=PHONE, locale=locale)
    page.goto(start_bar_fight(host))
    faces, button = page.locator(".face-choices label"), page.locator(".primary[value=random]")
    for part in (page.locator("[name=name]"), faces.first, faces.last, button):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("scrollY") == 0
    assert faces.last.bounding_box()["width"] >= 44
    assert_fits(page)
    assert_accessible(page)
    page.locator("[name=name]").fill("Olga")
    faces.last.click()
    face = faces.last.locator("input").get_attribute("value")
    assert page.locator("#chosen-face").get_attribute("src").endswith(face_url(face))
    button.click()
    expect(live(page).locator(f"img[src='{face_url(face)}']").first).to_be_attached()


def test_a_player_crops_a_picture_by_mouse_and_by_keyboard(host, visit):
    olga = join(visit(), start_bar_fight(host), "Olga")
    assert not olga.evaluate("customElements.get('photo-cropper')")
    open_file(olga)
    choose(olga, stripes())
    canvas = olga.locator("photo-cropper canvas")
    expect(canvas).to_be_focused()
    assert_accessible(olga)
    canvas.hover(position={"x": 100, "y": 10})
    olga.mouse.down()
    olga.mouse.move(600, 790)
    olga.mouse.up()
    assert save(olga, host) == ["red", "red"]

    open_file(olga)
    choose(olga, stripes())
    expect(canvas).to_be_focused()
    for _ in range(4):
        olga.keyboard.press("ArrowUp")
    assert save(olga, host) == ["green", "blue"]

    open_file(olga)
    choose(olga, stripes())
    expect(canvas).to_be_focused()
    for key in ["ArrowUp"] * 4 + ["+"] * 8:
        olga.keyboard.press(key)
    assert save(olga, host) == ["green", "green"]

    direct(host, "Olga")
    open_file(host, "#drawer")
    host.get_by_role("button", name="Take the picture away").click()
    expect(olga.locator("[src*='/photos/'], [href*='/photos/']")).to_have_count(0)


@pytest.mark.expects("read as a picture")
def test_a_finger_drags_two_zoom_and_a_bad_file_loses_nothing(host, visit):
    olga = join(visit(phone=True, viewport=PHONE), start_bar_fight(host), "Olga")
    open_file(olga)
    olga.get_by_label("Name", exact=True).fill("Olya")
    choose(olga, b"Dear diary")
    expect(olga.get_by_text("can’t be read as a picture")).to_be_visible()
    choose(olga, stripes())
    canvas = olga.locator("photo-cropper canvas")
    expect(canvas).to_be_focused()
    box, screen = canvas.bounding_box(), olga.context.new_cdp_session(olga)

    def swipe(*fingers):
        for kind, *heights in zip(("touchStart", "touchMove"), *fingers, strict=True):
            points = [{"x": box["x"] + 80, "y": box["y"] + y, "id": n} for n, y in enumerate(heights)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe((70, 40), (110, 140))
    expect(olga.get_by_label("Zoom")).to_have_value("2.5")
    for _ in range(4):
        swipe((160, 10))
    assert save(olga, host) == ["blue", "blue"]
    expect(host.locator("#log")).to_contain_text("Olga now goes by Olya.")
