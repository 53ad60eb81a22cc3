"""Somebody else's move changes no control under a finger, and leaves nothing stale."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import answered, live, say, servers_answer
from tests.browser.table import (
    aim,
    banner,
    direct,
    join,
    log,
    more,
    press,
    start_bar_fight,
    unfold,
)

# Notes whether the usual move could be tapped at the instant when it came.
TAPPABLE_AT_ONCE = """() => document.addEventListener("htmx:after:swap", () => {
    const button = document.querySelector("#turn-tests");
    if (button) window.tappable ??= getComputedStyle(button).pointerEvents !== "none";
})"""


@pytest.fixture
def olga(host, visit):
    return join(visit(), start_bar_fight(host), "Olga", ["sabre"])


def test_enter_and_a_tap_meant_for_an_attack_do_nothing_once_its_target_is_gone(server, host, olga):
    host.on("dialog", lambda dialog: dialog.accept())
    press(host, "Start the fight")
    expect(olga.locator("#turn .best")).to_be_focused()
    aimed_at = olga.locator("#target img").get_attribute("alt")
    direct(host, aimed_at)
    press(host, "Flee", "#drawer")
    expect(olga.locator("#target img")).not_to_have_attribute("alt", aimed_at)
    expect(olga.locator("#turn")).to_be_focused()
    server.load_dice(6)
    olga.keyboard.press("Enter")

    olga.evaluate(TAPPABLE_AT_ONCE)
    press(host, "End the encounter", "#next")
    expect(olga.locator("#turn-tests")).to_be_visible()
    assert olga.evaluate("tappable") is False
    assert server.dice_left == 1


def test_a_wound_to_another_bear_leaves_the_aim_alone(host, olga):
    press(host, "Start the fight")
    expect(olga.locator("#target img")).to_have_attribute("alt", "Misha")
    direct(host, "Boris")
    unfold(host, "Correct a stat", "#drawer")
    host.locator("#drawer [name=power][value='0']").click()
    log(olga).to_contain_text("The GM corrects Boris")
    press(olga, "Sabre")
    log(host).to_contain_text("Olga attacks Misha.")


def test_an_open_drawer_follows_the_game(server, host, olga):
    press(host, "Start the fight")
    direct(host, "Misha")
    unfold(host, "Correct a stat", "#drawer")
    server.load_dice(4, 6)
    aim(olga, "Misha")
    press(olga, "Sabre")
    expect(host.locator("#drawer .stats b")).to_have_text(["4", "0"])
    expect(host.locator("#drawer [name=power][aria-current]")).to_have_text("4")
    expect(host.locator("#drawer [name=power][aria-current]")).to_be_visible()


def test_do_it_for_me_is_offered_with_a_dodge_and_reaches_a_second_device(server, host, olga):
    second = olga.context.new_page()
    second.goto(olga.url)
    unfold(live(second), "Dodging and taking wounds", "#menu")
    for choice in ("Do it for me", "Ask me"):
        second.get_by_label(choice, exact=True).check()
        expect(olga.get_by_label(choice, exact=True)).to_be_checked()
    press(host, "Ambush")
    server.load_dice(2, 6)
    press(host, "Maul")
    press(olga, "Always do it for me")
    log(host).to_contain_text("Olga is hurt")
    expect(second.get_by_label("Do it for me", exact=True)).to_be_checked()


def test_a_handout_waits_only_for_real_typing_and_closes_when_taken_back(host, olga):
    host.locator("#scenes [title='The cellar']").click()
    offer = host.locator("[id^=offer-]").first
    olga.get_by_label("Message").focus()
    offer.get_by_role("button", name="Show").click()
    expect(olga.locator("#drawer")).to_be_visible()
    offer.get_by_role("button", name="Take back").click()
    expect(olga.locator("#drawer")).to_be_hidden()

    olga.get_by_label("Message").fill("Wait for me")
    offer.get_by_role("button", name="Show").click()
    expect(olga.locator("#handouts button")).to_have_count(1)
    expect(olga.locator("#drawer")).to_be_hidden()
    olga.keyboard.press("Enter")
    expect(olga.locator("#drawer")).to_be_visible()


def test_a_removed_player_is_no_longer_told_to_dodge(server, host, olga):
    host.on("dialog", lambda dialog: dialog.accept())
    press(host, "Ambush")
    server.load_dice(2)
    press(host, "Maul")
    banner(olga).to_contain_text("Dodge")
    press(host, "Players and links", "#menu")
    press(host, "Remove the player", "#drawer")
    expect(olga.locator("#turn")).to_be_empty()
    assert "Dodge" not in olga.title()


def test_a_slow_answer_does_not_open_a_closed_drawer_again(host):
    start_bar_fight(host)
    press(host, "Players and links", "#menu")
    expect(host.locator("#drawer")).to_be_visible()
    held = []
    host.route("**/links/", lambda route: held.append(route))
    with host.expect_request("**/links/"):
        host.get_by_label("Show the invitation's QR code").check()
    answered(host)
    host.keyboard.press("Escape")
    with host.expect_request_finished(lambda request: request.url.endswith("/links/")):
        host.unroute_all()

    say(host, "Places, please")

    expect(host.locator("#drawer")).to_be_hidden()


def test_a_drawer_closes_though_its_button_has_gone_before_the_answer(server, host, olga):
    def answer_when_it_has_gone(route):
        response = servers_answer(server, route)
        expect(olga.locator("#drawer").get_by_role("button", name="Pass")).to_have_count(0)
        route.fulfill(response=response)

    press(host, "Start the fight")
    banner(olga).to_contain_text("Your turn")
    olga.route("**/do/pass/", answer_when_it_has_gone)

    more(olga, "Pass")

    expect(olga.locator("#drawer")).to_be_hidden()


def test_the_usual_move_gets_the_focus_from_a_drawer_whose_opener_has_gone(host, olga):
    press(olga, "Make a test")
    expect(olga.locator("#drawer")).to_be_visible()
    press(host, "Start the fight")
    banner(olga).to_contain_text("Your turn")
    expect(olga.locator("#turn.settling")).to_have_count(0)
    # So that the page looks before the browser has taken the focus from the hidden button.
    olga.evaluate("() => { setTimeout = (work, ms) => ms || work() }")

    olga.get_by_role("button", name="Close").press("Enter")

    expect(olga.locator("#turn .best")).to_be_focused()
