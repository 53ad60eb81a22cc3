"""The front door, and the housekeeping of a game with no GM."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.pages import assert_fits, live, restarts, say
from tests.browser.table import log, press, unfold

TO_TAP = "#turn:not(.settling) .best, #drawer[open] [aria-label=Close]"
BOXES = "all => all.map(one => one.getBoundingClientRect().toJSON())"


def play(phone, keyboard=None, *, until):
    """One person taps the usual choice, or closes a handout. The other only ever presses Enter."""
    for _ in range(600):
        if until.count():
            return
        for box in phone.locator(TO_TAP).evaluate_all(BOXES)[-1:]:
            phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if keyboard and keyboard.locator("button:focus").count():
            keyboard.keyboard.press("Enter")
        phone.wait_for_timeout(200)
        phone.wait_for_load_state()
    raise AssertionError(f"It has stuck at: {phone.locator('#turn').inner_text()}")


@pytest.mark.slow
@restarts
# Both press at once, so the rules may refuse the later: its target has just fallen, or been healed.
@pytest.mark.expects("status of 409", "Error notice: (?!The server)")
def test_a_stranger_on_a_phone_plays_to_the_recap_with_a_friend_and_a_restart(server, visit):
    olga = visit(phone=True)
    olga.goto("/")
    olga.get_by_role("link", name="Play now", exact=True).tap()
    expect(olga.get_by_label("Your name")).to_be_focused()
    olga.keyboard.type("Olga")
    olga.keyboard.press("Enter")
    live(olga).locator("#turn .best").tap()
    expect(olga.locator("#log .die").first).to_be_attached()
    press(olga, "Invite friends", "#menu")
    invitation = olga.get_by_label("Invitation link").input_value()
    press(olga, "Close", "#drawer")
    play(olga, until=olga.locator("#turn .yours").get_by_text("Round 2"))
    assert_fits(olga)

    ivan = visit()
    ivan.goto(invitation)
    ivan.get_by_label("Your name").fill("Ivan")
    ivan.keyboard.press("Enter")
    log(olga).to_contain_text("Ivan now plays")
    play(olga, live(ivan), until=olga.locator("#log").get_by_text("Scene: The cellar"))

    server.stop()
    expect(olga.locator("#line")).not_to_have_attribute("data-state", "live")
    server.start()
    play(live(olga), live(ivan), until=olga.get_by_text("Field report no. 1"))
    expect(olga.get_by_role("heading", level=1)).to_have_text("The bar fight")
    assert_accessible(olga)
    ivan.keyboard.press("Escape")
    ivan.get_by_role("button", name="Another adventure").click()
    ivan.get_by_role("button", name="The armoured van").click()
    expect(ivan.locator("#turn .best")).to_have_text("Go on")
    log(ivan).to_contain_text("The armoured van")


def test_the_first_player_shows_a_pest_out(visit):
    olga, pest = visit(phone=True), visit()
    olga.on("dialog", lambda dialog: dialog.accept())
    olga.goto("/play/bar/")
    olga.get_by_label("Your name").fill("Olga")
    olga.keyboard.press("Enter")
    press(live(olga), "Invite friends", "#menu")
    pest.goto(olga.get_by_label("Invitation link").input_value())
    pest.get_by_label("Your name").fill("Pest")
    pest.keyboard.press("Enter")
    live(pest)

    unfold(olga, "Show somebody out", "#drawer")
    assert_accessible(olga)
    olga.get_by_label("Also erase their words").check()
    with olga.expect_response("**/links/"):  # the drawer follows the game, and keeps the tick
        say(pest, "Something rude")
    press(olga, "Pest", "#drawer")

    expect(pest.get_by_text("You no longer have a seat here")).to_be_visible()
    log(olga).to_contain_text("Olga shows Pest out.")
    log(olga).not_to_contain_text("Something rude")


def test_a_stranger_invites_a_friend_who_adopts_the_game(host, visit):
    olga = visit(phone=True)
    olga.goto("/")
    olga.get_by_role("link", name="Play now", exact=True).click()
    expect(olga.get_by_label("Your name")).to_be_focused()
    olga.keyboard.type("Olga")
    olga.keyboard.press("Enter")
    expect(olga.locator("#turn .best")).to_contain_text("%")
    other_tab = olga.context.new_page()
    other_tab.goto("/play/van/")
    expect(other_tab.get_by_role("link", name="Continue that game")).to_be_focused()
    other_tab.get_by_role("radio").nth(2).check()
    other_tab.get_by_role("button", name="End it for good").click()
    expect(other_tab).to_have_title("The armoured van · Bearpit")
    expect(other_tab.locator("#turn .best")).to_be_visible()
    olga.close()

    other_tab.get_by_role("button", name="Menu").click()
    expect(other_tab.locator("#kept")).to_contain_text("14 days")
    other_tab.get_by_role("button", name="Invite friends").click()
    invitation = other_tab.get_by_label("Invitation link").input_value()
    other_tab.locator("summary", has_text="Play on another device").click()
    expect(other_tab.get_by_label("Your personal link")).to_be_visible()
    host.goto("/admin/play_now/switch/")
    host.get_by_role("button", name="Switch it off").click()
    expect(host.get_by_role("button", name="Switch it on")).to_be_visible()
    host.goto(invitation)
    assert_accessible(host)
    host.get_by_label("Your name").fill("Galina")
    host.keyboard.press("Enter")
    expect(other_tab.locator("#talk")).to_contain_text("Galina now plays")
    host.get_by_role("button", name="Menu").click()
    host.get_by_text("Adopt this campaign").click()
    host.get_by_role("button", name="Make it mine").click()
    expect(host.get_by_role("button", name="Take over")).to_be_visible()
