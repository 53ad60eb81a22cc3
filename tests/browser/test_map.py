"""A fight on a map: the player on a phone, by touch, and the GM on a desktop."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.maps import Fingers, is_at, look, on_screen, open_a_map, ready, stroke, token, use
from tests.browser.pages import assert_fits
from tests.browser.table import banner, join, log, press, unfold
from tests.maps.rooms import picture, red_pixels


@pytest.fixture
def invitation(server, host):
    """To the two rooms, with nobody in them yet."""
    return open_a_map(
        server, host, "campaign.cast.update(at_table=False); add_map(campaign.play.scene, 'sight')"
    )


@pytest.mark.expects("status of 409", "only go where")
def test_a_door_opens_on_a_bear(server, host, invitation, wiretap):
    gm, tap = host, wiretap(phone=True)
    unfold(gm, "Bring on bears")
    gm.locator("#bear-name").fill("Lurkov")
    gm.get_by_label("Hidden from the players").check()
    press(gm, "Advanced bear", "#tools")
    is_at(gm, "Lurkov", "10.5 5.5")
    stroke(gm, (10.5, 5.5), (12.4, 4.6))
    is_at(gm, "Lurkov", "12.5 4.5")
    face = token(gm, "Lurkov").locator("image").get_attribute("href")
    secrets = ["Lurkov", token(gm, "Lurkov").get_attribute("id"), "12.5 4.5", face]

    olga = ready(join(tap.page, tap.through(invitation), "Olga", ["sabre"]))
    fingers = Fingers(olga)
    fingers.drag((8.5, 4.5), (9.5, 4.5), let_go=False)
    expect(token(gm, "Olga")).not_to_have_attribute("transform", "translate(8.5 4.5)")
    is_at(gm, "Olga", "8.5 4.5")
    fingers.touch("End")
    is_at(gm, "Olga", "9.5 4.5")
    fingers.drag((9.5, 4.5), (10.6, 4.5))
    expect(olga.locator("#refusal")).to_contain_text("only go where the party has seen")
    expect(token(olga, "Olga")).to_have_attribute("transform", "translate(9.5 4.5)")

    expect(olga.locator("#tiles img:not([hidden])").nth(1)).to_be_attached()
    assert len(list(tap.pictures())) > 1
    assert not any(map(red_pixels, tap.pictures()))
    assert tap.traces(*secrets, "M10 0 10 4", "Open the door") == []
    assert_accessible(olga)
    assert_fits(olga)

    gm.get_by_role("button", name="Open the door").click()
    log(olga).to_contain_text("Lurkov steps out of the shadows")
    assert tap.traces(*secrets) == secrets
    for _ in range(150):
        if any(map(red_pixels, tap.pictures())):
            break
        olga.wait_for_timeout(100)
    else:
        pytest.fail("The red room never arrived.")

    press(gm, "Start the fight")
    banner(olga).to_contain_text("Your turn")
    server.load_dice(4, 6, 2, 6)
    token(ready(olga), "Lurkov").tap()
    olga.locator("#token-menu").get_by_role("button", name="Sabre").tap()
    expect(token(olga, "Lurkov")).to_have_attribute("aria-label", "Lurkov, 5 of 9 left, to act")
    token(gm, "Olga").click()
    assert_accessible(gm)
    press(gm, "Maul", "#token-menu")
    press(olga, "Dodge")
    olga.get_by_role("button", name="Take the suggested split").tap()
    banner(olga).to_contain_text("Round 2")

    before = olga.locator("#world").bounding_box()["width"], *on_screen(olga, 11, 4.5)
    fingers.spread(11, 4.5)
    assert ready(olga).locator("#world").bounding_box()["width"] > 2 * before[0]
    assert on_screen(olga, 11, 4.5) == pytest.approx(before[1:], abs=15)
    server.load_dice(4, 6)
    press(olga, "Sabre")
    expect(token(olga, "Lurkov")).to_have_attribute("aria-label", "Lurkov, 1 of 9 left, to act")


def keys(page, presses):
    """Such as "Enter Right*3 Enter"."""
    for one in presses.split():
        key, _, times = one.partition("*")
        for _ in range(int(times or 1)):
            page.keyboard.press(re.sub("(Left|Right|Up|Down)", r"Arrow\1", key))


def tab_to(page, target, key="Tab"):
    expect(target).to_be_visible()
    for _ in range(150):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    pytest.fail(f"{key} never came to {target}.")


def test_a_gm_runs_a_fight_by_keyboard_alone(server, host, invitation, visit):
    gm, olga = host, ready(join(visit(), invitation, "Olga"))
    unfold(gm, "Bring on bears")
    gm.locator("#bear-name").fill("Lurkov")
    press(gm, "Advanced bear", "#tools")
    press(gm, "Start the fight")
    press(olga, "Pass")
    banner(gm).to_contain_text("Lurkov")
    viewport, news = gm.locator("#viewport"), gm.locator("#map-news")

    tab_to(gm, token(gm, "Lurkov"))
    keys(gm, "Up Right*2 Left Escape")
    is_at(gm, "Lurkov", "11.5 4.5")
    expect(token(olga, "Lurkov")).to_have_count(0)
    keys(gm, "Left d")
    is_at(olga, "Lurkov", "11.5 4.5")
    keys(gm, "Up*3 p")
    for page in (olga, gm):
        expect(page.locator("#map-news")).to_have_text("Galina points at column 11, row 2.")
    keys(gm, "3 Enter Down*4 Right*3")
    expect(news).to_have_text("5 squares")

    keys(gm, "Escape 6 Enter Down*2 Enter")
    expect(gm.locator("#walls .wall")).to_have_attribute("d", re.compile("M13.5 5.5 13.5 6.5$"))

    keys(gm, "5")
    tab_to(gm, gm.get_by_role("button", name="Fog that I lift"), "Shift+Tab")
    keys(gm, "Enter")
    expect(gm.get_by_role("button", name="Fog that I lift")).to_have_attribute("aria-pressed", "true")
    tab_to(gm, viewport)
    keys(gm, "7 Shift+Up*2 Enter")
    is_at(gm, "Crate", "13.5 0.5")
    expect(token(gm, "Crate")).to_have_class(re.compile("unknown"))
    keys(gm, "5 Enter Right Down Enter")
    is_at(olga, "Crate", "13.5 0.5")
    assert_accessible(gm)

    server.load_dice(2, 6)
    keys(gm, "1 Down*3 Shift+Left Left")
    expect(news).to_contain_text("Column 9, row 5. Olga")
    keys(gm, "Enter Enter")
    tab_to(gm, gm.locator("#token-menu").get_by_role("button", name="Maul"))
    keys(gm, "Enter")
    banner(olga).to_contain_text("Dodge")


def test_the_labels_of_tokens_side_by_side_stay_in_their_own_squares(host, invitation):
    unfold(host, "Bring on bears")
    for name in ("WWWWWWWWW", "Konstantinopolsky"):
        host.locator("#bear-name").fill(name)
        press(host, "Basic bear", "#tools")
        expect(token(host, name)).to_be_visible()
        edges = "text => (box => [box.x, box.x + box.width, box.y + box.height])(text.getBBox())"
        assert max(map(abs, token(host, name).locator(".name").evaluate(edges))) <= 52


@pytest.mark.expects("9 MB at most")
def test_the_tools_and_the_keyboard(host, invitation, visit, tmp_path):
    gm, olga = host, ready(join(visit(), invitation, "Olga"))
    token(olga, "Olga").focus()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowUp"):
        olga.keyboard.press(key)
    is_at(gm, "Olga", "6.5 3.5")

    use(olga, "Ruler")
    stroke(olga, (5.5, 2.5), (8.5, 6.5))
    expect(olga.locator("#length")).to_have_text("5 squares")
    expect(gm.locator("#hand .ruler text")).to_have_text("Olga: 5 squares")
    expect(olga.locator("#hand g.ruler")).to_have_count(0)
    use(gm, "Ruler")
    stroke(gm, (2.5, 2.5), (2.5, 4.5))
    expect(olga.locator("#hand .ruler text")).to_have_text("Galina: 2 squares")
    use(olga, "Ping")
    olga.mouse.click(*on_screen(olga, 6, 6))
    expect(gm.locator("#map-news")).to_contain_text("Olga points")
    use(olga, "Draw", "Blue")
    stroke(olga, (5, 5), (8, 5))
    expect(gm.locator("#ink .blue")).to_have_count(1)
    use(olga, "Eraser")
    stroke(olga, (6, 4), (6, 6))
    expect(gm.locator("#ink .blue")).to_have_count(0)

    use(gm, "Place")
    gm.mouse.click(*on_screen(gm, 2.5, 1.5))
    is_at(olga, "Crate", "2.5 1.5")
    use(gm, "Move")
    token(gm, "Crate").click()
    press(gm, "Token", "#token-menu")
    (tmp_path / "vast.png").write_bytes(bytes(11 * 2**20))
    gm.get_by_label("A picture of your own").set_input_files(tmp_path / "vast.png")
    expect(gm.get_by_text("A picture can be 9 MB at most.")).to_be_visible()
    picture().save(tmp_path / "crate.png")
    gm.locator("#drawer").get_by_label("Hidden from the players").check()
    gm.get_by_label("A picture of your own").set_input_files(tmp_path / "crate.png")
    expect(token(gm, "Crate").locator("image")).to_have_attribute("href", re.compile("/tokens/"))
    expect(token(olga, "Crate")).to_have_count(0)
    token(gm, "Crate").click()
    press(gm, "Token", "#token-menu")
    gm.locator("#drawer").get_by_label("Hidden from the players").uncheck()
    press(gm, "Save", "#drawer")
    expect(token(olga, "Crate").locator("image")).to_have_attribute("href", re.compile("/tokens/"))
    use(gm, "Draw")
    for x in (5, 15):
        stroke(gm, (x, 8), (x + 1, 9))
    expect(gm.locator("#ink path:visible")).to_have_count(2)
    use(gm, "Walls")
    stroke(gm, (4, 0), (4, 6))
    expect(token(olga, "Crate")).to_have_count(0)
    look(gm, "Players' eyes")
    for page in (gm, olga):
        expect(page.locator("#ink path:visible")).to_have_count(1)
    expect(token(gm, "Crate")).to_be_hidden()
    use(gm, "Walls", "Knock down")
    stroke(gm, (3.5, 1), (4.5, 1))
    expect(token(gm, "Crate")).to_be_visible()

    use(gm, "Fog", "Cover")
    press(gm, "Fog that I lift", "#maptools")
    stroke(gm, (1, 0.5), (4, 3))
    expect(token(olga, "Crate")).to_have_count(0)
