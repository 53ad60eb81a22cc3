import random
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import preparing
from tests.browser.accessibility import assert_accessible
from tests.browser.maps import Fingers, between, ready, stroke, token, use
from tests.browser.pages import assert_fits, turn_to
from tests.browser.table import banner, join, press, start_bar_fight
from tests.maps.importer.files import box, path, plain, saved, uvtt
from vtt.maps.limits import WALLS


def choose(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label("Picture or Universal VTT file").set_input_files(file)
    page.get_by_role("button", name="Upload").click()


def measure(page, start, end):
    """Drag a finger between two places in a picture that is 1100 pixels wide."""
    page.locator("#light-table").scroll_into_view_if_needed()
    box, fingers = page.locator("#light-table svg").bounding_box(), Fingers(page)
    scale = box["width"] / 1100
    start, end = ((box["x"] + x * scale, box["y"] + y * scale) for x, y in (start, end))
    fingers.touch("Start", start)
    for point in between(start, end):
        fingers.touch("Move", point)
    fingers.touch("End")


@pytest.mark.expects("SVG pictures")
def test_a_gm_adds_a_picture_and_lines_up_its_grid_on_a_phone(host, visit):
    gm = preparing.invite_gm(host, visit(phone=True), "Gleb")
    preparing.new_campaign(gm, "Winter")
    preparing.add_scene(gm, "The inn")
    gm.get_by_role("button", name="Add a map").click()
    choose(gm, "inn.png", b"<svg/>")
    expect(gm.get_by_role("alert")).to_contain_text("SVG")
    assert_accessible(gm)

    choose(gm, "inn_22x16.png", plain(1100, 800))
    gm.get_by_role("link", name="Line up the grid").click()
    squares = gm.locator("output")
    expect(squares).to_have_text("22 × 16 squares")
    assert_accessible(gm)
    assert_fits(gm)
    measure(gm, (203, 98), (497, 404))
    expect(squares).to_have_text("11 × 8 squares")
    gm.get_by_label("Squares across the map").fill("44")
    expect(gm.get_by_label("Pixels a square")).to_have_value("25")
    gm.locator("#light-table").press("ArrowRight")
    expect(gm.get_by_label("Shift right")).to_have_value("1")
    gm.get_by_role("button", name="Save the grid").click()

    ready(gm).get_by_role("link", name="Done").click()
    expect(preparing.scene(gm, "The inn")).to_contain_text("44 × 32 squares")
    gm.get_by_role("link", name="Prepare the map").click()
    gm.get_by_role("link", name="Remove").click()
    gm.get_by_role("button", name="Remove the map").click()
    expect(gm.get_by_role("button", name="Add a map")).to_be_visible()


def test_a_gm_answers_a_files_questions_and_draws_a_window(host):
    gm = host
    gm.goto("/admin/")
    preparing.new_campaign(gm, "Winter")
    preparing.add_scene(gm, "The inn")
    gm.get_by_role("button", name="Add a map").click()
    ink = Image.new("RGBA", (400, 300))
    ink.paste("black", (195, 0, 205, 300))
    portals = [{"bounds": path(4, 1, 4, 2), "closed": False}]
    choose(
        gm,
        "inn.dd2vtt",
        uvtt(picture=saved(ink), portals=portals, objects_line_of_sight=[box(2, 2, 3, 3)] * WALLS),
    )
    gm.get_by_role("button", name="Leave out objects’ outlines").click()
    expect(gm.get_by_role("button", name="They are windows")).to_be_focused()
    assert_accessible(gm)
    gm.keyboard.press("Enter")
    gm.get_by_role("link", name="Prepare the map").click()
    use(ready(gm), "Walls", "Window")
    stroke(gm, (6, 3), (6, 4))
    expect(gm.locator(".glazed")).to_have_attribute("d", re.compile(r"M4 1.*M6 3"))

    gm.get_by_role("link", name="Grid").click()
    gm.get_by_label("Squares down the map").fill("5")
    expect(gm.get_by_label("Its height, if different")).to_have_value("60")
    gm.get_by_label("Behind the see-through parts").select_option("white")
    gm.get_by_role("button", name="Save the grid").click()
    expect(ready(gm).locator("#hand")).to_have_attribute("viewBox", "0 0 8 5")
    expect(gm.locator("#tiles img").first).to_have_css("background-color", "rgb(255, 255, 255)")


@pytest.mark.expects("status of 409", "no way there")
def test_a_table_goes_from_one_uploaded_map_to_another(host, visit):
    gm = host
    gm.goto("/admin/")
    preparing.new_campaign(gm, "Winter")
    for title, size in (("The inn", (8, 6)), ("The cellar", (12, 7))):
        preparing.add_scene(gm, title)
        preparing.scene(gm, title).get_by_role("button", name="Add a map").click()
        choose(gm, "map.uvtt", uvtt(size, line_of_sight=[path(6, 0, 6, size[1])]))
        preparing.scene(gm, title).get_by_role("link", name="Prepare the map").click()
        use(ready(gm), "Place", "The way in")
        stroke(gm, (4.5, 2.5), (4.5, 2.5))
        expect(gm.locator(".way-in")).to_have_attribute("transform", "translate(4.5 2.5)")
        gm.get_by_role("link", name="Done").click()
    olga = join(visit(), preparing.invitation(gm), "Olga")
    gm.goto(olga.url)
    for title, frame in (("The inn", "0 0 8 6"), ("The cellar", "0 0 12 7")):
        gm.locator("#scenes").get_by_role("button", name=title).click()
        for page in (gm, olga):
            expect(ready(page).locator("#hand")).to_have_attribute("viewBox", frame)
            expect(page.locator("#ground pattern")).to_have_count(1)

    mine = token(olga, "Olga")
    stroke(olga, (4.5, 2.5), (5.5, 3.5))
    expect(token(gm, "Olga")).to_have_attribute("data-at", "5.5 3.5")
    use(gm, "Fog")
    press(gm, "No fog", "#maptools")
    expect(olga.locator("#fog svg")).to_have_count(0)
    stroke(olga, (5.5, 3.5), (7.5, 3.5))
    expect(olga.locator("#refusal")).to_contain_text("no way there")
    expect(mine).to_have_attribute("transform", "translate(5.5 3.5)")
    olga.locator("#refusal").click()
    mine.press("Shift+ArrowRight")
    expect(olga.locator("#refusal")).to_contain_text("no way there")
    expect(mine).to_have_attribute("transform", "translate(5.5 3.5)")

    use(gm, "Walls")
    press(gm, "Walls stop players", "#maptools")
    expect(gm.get_by_role("button", name="Walls stop players")).to_have_attribute("aria-pressed", "false")
    mine.press("ArrowRight")
    expect(token(gm, "Olga")).to_have_attribute("data-at", "6.5 3.5")


def test_a_gm_and_two_players_get_through_the_bar_fight_and_two_uploaded_maps(server, host, visit):
    gm, invitation = host, start_bar_fight(host)
    players = olga, ivan = join(visit(), invitation, "Olga"), join(visit(phone=True), invitation, "Ivan")
    server.load_dice(*random.Random(1).choices(range(1, 7), k=1000))
    press(gm, "Start the fight")
    for page in (gm, *players):
        banner(page).to_contain_text("Round 1")
    while not gm.locator(".verdict").count():
        places = {page: page.locator("#line").get_attribute("data-place") for page in (gm, *players)}
        mover = next((page for page in players if page.locator("#turn .banner.yours").count()), gm)
        mover.locator("#play-side button" if mover is gm else "#turn .best").first.click()
        for page, place in places.items():
            expect(page.locator("#line")).not_to_have_attribute("data-place", place)

    maps = {"The inn": (8, 6), "The yard": (12, 7)}
    turn_to(gm, "tools")
    gm.get_by_role("link", name="Prepare this campaign").click()
    for title, size in maps.items():
        preparing.add_scene(gm, title)
        preparing.scene(gm, title).get_by_role("button", name="Add a map").click()
        choose(gm, "map.uvtt", uvtt(size, line_of_sight=[path(7, 0, 7, size[1])]))
        expect(preparing.scene(gm, title)).to_contain_text("Prepare the map")
    gm.goto(olga.url)
    for title, (columns, rows) in maps.items():
        gm.locator("#scenes").get_by_role("button", name=title).click()
        for page in (gm, *players):
            expect(ready(page).locator("#hand")).to_have_attribute("viewBox", f"0 0 {columns} {rows}")
        x, y = map(float, token(olga, "Olga").get_attribute("data-at").split())
        stroke(olga, (x, y), (x, y - 1))
        expect(token(ivan, "Olga")).to_have_attribute("data-at", f"{x} {y - 1}")
