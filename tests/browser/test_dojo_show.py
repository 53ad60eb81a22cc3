"""The duel as a show: against a bot, in replay, and on somebody's stream."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.dojo import assert_fits_a_phone, button, ivory_meets_markus, on_the_mat, press, rolls
from tests.browser.pages import live

pytestmark = pytest.mark.moving

COUNT_SOUNDS = """
window.sounds = 0;
const start = AudioScheduledSourceNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.sounds++; start.call(this, when); };
"""


def beat(page, number):
    """What the ring shows at one moment, once it has come."""
    expect(page.locator(f"#remark-{number}")).to_be_attached()
    return page.locator("#ring").evaluate(
        """ring => [...ring.querySelectorAll(".plates, .odds, .floor, .commentary, .figure")]
            .map(part => part.className + part.textContent)"""
    )


def test_a_lone_visitor_goes_from_the_front_door_to_a_win_over_a_bot(server, visit):
    page = visit(phone=True)
    page.add_init_script(COUNT_SOUNDS)
    page.goto("/")
    page.get_by_role("link", name="Enter the dojo").click()
    page.get_by_label("Your name").fill("Ivory")
    page.get_by_role("radio", name="Rabbit").check()
    press(page, "Bow in")
    server.load_dice(3, 3, 1, 4, 6, 2, 1, 5, 1, 1)  # two sharpnesses, and then the duel
    press(live(page), "Spar with Old Smoky")
    on_the_mat(page)
    expect(page.locator("#corner-1 .name")).to_have_text("Old SmokyBot")

    def layout():
        return [page.locator(part).bounding_box() for part in ("#ring", "#turn", "#standing-orders")]

    expect(button(page, "Attack needs")).to_be_in_viewport(ratio=1)
    at_first = layout()
    press(page, "Attack needs")
    expect(button(page, "Parry")).to_contain_text("% to win")
    assert layout() == at_first
    for part in ("#ring", "#dodge", "#standing-orders"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert_fits_a_phone(page)
    assert_accessible(page)
    assert page.evaluate("sounds") == 0

    press(page, "Sound")
    on_pressing = page.evaluate("sounds")
    page.get_by_label("Always parry").check()
    expect(rolls(page)).to_have_count(3)
    page.get_by_label("Attack at once").check()
    expect(page.locator("#turn")).to_have_text("You win.")
    expect(page.locator("#odds .side-0")).to_have_text("Ivory: 100%")
    assert server.dice_left == 0
    assert page.evaluate("sounds") > on_pressing

    first_duel = page.url
    press(page, "Rematch")
    expect(page).not_to_have_url(first_duel)
    expect(page.locator("#corner-1")).to_contain_text("Old Smoky")


def test_the_replay_is_what_was_seen_live_line_for_line(server, visit):
    ivory, markus, spectator = visit(), visit(), visit(phone=True, color_scheme="dark")
    ivory_meets_markus(server, ivory, markus)
    spectator.goto(ivory.url)
    seen = [beat(live(spectator), 0)]
    # 24 dice, so that the replay needs a second reel.
    server.load_dice(*[1, 2] * 10, 4, 6, 5, 2)
    steps = [(ivory, "Attack needs"), (markus, "Attack needs")] * 10
    steps += [(ivory, "Attack needs"), (markus, "Dodge"), (markus, "Attack needs")]
    for fighter, move in steps:
        beat(fighter, len(seen) - 1)
        press(fighter, move)
        seen.append(beat(spectator, len(seen)))
    ivory.get_by_text("Yield…").click()
    press(ivory, "Yield, and lose")
    seen.append(beat(spectator, len(seen)))
    remarks = [moment[-1] for moment in seen]
    assert len(set(remarks[:20])) == 20

    spectator.get_by_role("link", name="Watch the replay").click()
    spectator.wait_for_url("**/replay/")
    for number, moment in enumerate(seen):
        assert beat(spectator, number) == moment
        spectator.keyboard.press("ArrowRight")
    assert_accessible(spectator)
    assert_fits_a_phone(spectator)

    spectator.get_by_label("Place in the duel").fill("17")
    assert beat(spectator, 17) == seen[17]
    spectator.keyboard.press("Space")
    assert beat(spectator, 24) == seen[24]
    spectator.clock.install()
    spectator.clock.pause_at(2**32)
    press(spectator, "Play")
    beat(spectator, 0)
    press(spectator, "Pause")
    spectator.clock.run_for(10_000)
    expect(spectator.locator("#counter")).to_have_text("0 / 24")

    spectator.get_by_role("link", name="Transcript").click()
    for remark in remarks:
        expect(spectator.locator("body")).to_contain_text(remark.removeprefix("commentary"))


def test_the_overlay_is_transparent_and_live_and_follows_the_fighters(server, visit, tmp_path):
    ivory, markus, blog = visit(color_scheme="dark"), visit(), visit()
    ivory_meets_markus(server, ivory, markus)
    overlay = ivory.context.new_page()  # signed in as a fighter
    overlay.goto(ivory.get_by_label("The overlay's address").input_value())
    (tmp_path / "blog.html").write_text(ivory.get_by_label("The code to embed").input_value())
    blog.goto((tmp_path / "blog.html").as_uri())
    embedded = blog.frame_locator("iframe")
    live(embedded)

    server.load_dice(5)
    press(ivory, "Attack needs")
    assert beat(live(overlay), 1) == beat(ivory, 1) == beat(embedded, 1)
    expect(overlay.locator("button:visible, a:visible, input")).to_have_count(0)
    picture = Image.open(BytesIO(overlay.screenshot(omit_background=True))).convert("RGBA")
    bar = overlay.locator("#odds").bounding_box()
    assert [picture.getpixel(spot)[3] for spot in ((2, 2), (1200, 400), (300, bar["y"] + 9))] == [0, 0, 255]
    assert_accessible(overlay)

    markus.get_by_text("Yield…").click()
    press(markus, "Yield, and lose")
    beat(overlay, 2)
    press(ivory, "Rematch")
    press(markus, "Accept the rematch")
    for window in (overlay, embedded, ivory):
        beat(window, 0)
    assert overlay.url.split("/")[-2] == ivory.url.split("/")[-2]
