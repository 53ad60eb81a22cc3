"""Whole evenings, run from the desk and watched on one overlay."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.dojo import DUEL, bow_in, give_up, hold, leave_it_to_standing_orders, on_the_mat, press
from tests.browser.pages import assert_fits, live, restarts

A_DUEL_MS = 60_000
OBS = {"viewport": {"width": 1280, "height": 720}}
NOTE_THE_DUELS = """() => {
    window.aired = new Set();
    const note = () => aired.add(document.querySelector("[data-beat]")?.dataset.beat.split("-")[0]);
    new MutationObserver(note).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""


def overlay_of(director, visit):
    overlay = visit(**OBS)
    overlay.goto(director.locator("#overlay-link").input_value())
    return live(overlay)


def is_all_on_screen(overlay):
    boxes = overlay.locator(".billboard, .wing, .poster, .bracket, .ring").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().toJSON())"
    )
    return all(box["top"] >= 0 and box["bottom"] <= 720 and box["right"] <= 1280 for box in boxes)


@pytest.mark.slow
def test_a_cup_of_eight_from_the_desk_with_every_match_on_one_overlay(server, visit):
    director, kit, fan = (
        bow_in(visit(), "Dora", "Badger"),
        bow_in(visit(phone=True), "Kit", "Cat"),
        visit(phone=True),
    )
    address = hold(director, "The Golden Carrot")
    overlay = overlay_of(director, visit)
    overlay.evaluate(NOTE_THE_DUELS)
    expect(overlay.locator(".joining")).to_contain_text("Scan to enter")
    expect(overlay.locator(".joining svg")).to_be_visible()
    kit.goto(address)
    press(live(kit), "Enter the tournament")
    expect(overlay.locator("#interval")).to_contain_text("Kit")
    press(director, "Fill to 8")
    fan.goto(address)
    fan.get_by_label("A name to chat under").fill("Fan")
    press(fan, "Join")
    fan.get_by_label("Talk to the crowd").fill("Good evening")
    press(live(fan), "Say")
    fan.get_by_text("Pick the champion, for 200").click()
    fan.locator("#picking").get_by_role("button", name="Kit").click()
    expect(fan.locator("#my-pick")).to_contain_text("Kit")

    server.load_dice(*[1] * 8)  # the draw: Kit is first on
    press(director, "Make the draw")
    on_the_mat(kit)
    press(director, "Pause between bouts")
    expect(overlay.locator("#standing")).to_contain_text("Quarter-final")
    expect(overlay.locator("#ring")).to_contain_text("Kit")
    assert is_all_on_screen(overlay)
    give_up(kit)
    expect(kit.get_by_role("button", name="Fight on, in king of the mat")).to_be_visible()
    expect(overlay.locator("#card")).to_contain_text(re.compile(r"After the break.*\d+% – \d+%", re.DOTALL))
    expect(overlay.locator("#standings .match")).to_have_count(7)
    assert is_all_on_screen(overlay)
    for page in (director, fan):
        assert_accessible(page)
    assert_fits(fan)

    press(director, "Start the next")
    expect(director.locator("#bracket .rerun")).not_to_have_count(0, timeout=A_DUEL_MS)
    expect(overlay.locator("#card")).to_contain_text("After the break")
    press(director, "End the break")
    expect(overlay.locator("#champion")).to_be_visible(timeout=3 * A_DUEL_MS)
    assert is_all_on_screen(overlay)
    assert len(overlay.evaluate("[...aired].filter(Boolean)")) == 7
    expect(fan.locator("#remarks")).to_have_text("Fan Good evening")
    expect(fan.locator("#my-pick")).to_contain_text("is beaten")


@pytest.mark.slow
@restarts
def test_king_of_the_mat_with_three_people_a_latecomer_and_a_restart(server, visit):
    ivory, markus, kit = (
        bow_in(visit(), "Ivory", "Rabbit"),
        bow_in(visit(), "Markus", "Fox"),
        bow_in(visit(phone=True), "Kit", "Cat"),
    )
    director = bow_in(visit(), "Dora", "Badger")
    address = hold(director, "Friday night", "King of the mat")
    overlay = overlay_of(director, visit)
    for place, page in enumerate((ivory, markus, kit), 1):
        page.goto(address)
        press(live(page), "Join the queue")
        expect(page.locator("#part")).to_contain_text(f"number {place} in the queue")
    press(director, "Open the mat")
    on_the_mat(ivory, markus)
    expect(kit.locator("#part")).to_contain_text("number 1 in the queue")

    late = visit(phone=True)
    late.goto(address)
    late.get_by_role("link", name="Bow in to enter").click()
    late.get_by_label("Your name").fill("Pip")
    late.get_by_role("radio", name="Mouse").check()
    press(late, "Bow in")
    press(live(late), "Join the queue")
    expect(late.locator("#part")).to_contain_text("number 2 in the queue")
    assert_fits(late)
    give_up(markus)
    on_the_mat(kit)
    press(markus, "Join the queue again")
    expect(director.locator("#queue li")).to_have_text(["Pip", "Markus"])

    server.kill()
    server.start()
    kit.reload()
    give_up(kit)
    late.wait_for_url(DUEL)
    expect(overlay.locator("#ring")).to_contain_text("Pip")
    expect(overlay.locator("#standing")).to_contain_text(re.compile(r"Bout 3\s+Time left \d+:\d\d"))
    director.get_by_text("Call it off…").click()
    press(director, "Crown the leader")
    expect(director.locator("#log")).to_contain_text("calls time")
    expect(ivory.locator("#ribbon")).to_contain_text("Bout 3")
    leave_it_to_standing_orders(ivory)
    leave_it_to_standing_orders(late)
    expect(overlay.locator("#champion")).to_contain_text(
        re.compile(r"Ivory\s+[23] wins in a row"), timeout=A_DUEL_MS
    )
    expect(ivory.locator("#aftermath")).to_contain_text("You are the champion!")


@pytest.mark.expects("status of 403")
def test_an_overlay_clears_when_the_door_closes_and_returns_when_it_opens(host, visit):
    overlay = visit(**OBS)
    overlay.goto("/dojo/overlay/tv/")
    expect(overlay.locator(".ring")).to_be_visible()
    host.goto("/admin/dojo_crowd/house/")
    press(host, "Make it invitation-only")
    expect(overlay.get_by_role("heading", name="by invitation only")).to_be_visible()
    expect(overlay.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    host.locator("[name=door][value=open]").click()
    expect(overlay.locator(".ring")).to_be_visible()
