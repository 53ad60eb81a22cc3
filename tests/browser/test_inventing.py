"""The GM invents on a phone, while every byte that Olga is sent is read."""

import base64
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_fits, live, say, turn_to
from tests.browser.preparing import HAND_OVER
from tests.browser.table import direct, join, log, press, sheet, start_bar_fight, unfold
from tests.campaigns.admin.desk import png


def begin(gm, tab, words):
    """Two taps at most, and the focus is where the typing goes."""
    expect(gm.locator("#drawer")).to_be_hidden()
    gm.get_by_role("button", name="Invent").click()
    expect(gm.locator("#new-scene-title")).to_be_focused()
    if tab != "Scene":
        press(gm, tab, ".folder-tabs")
    gm.keyboard.type(words)


def save(gm, button):
    gm.locator("#drawer").get_by_role("button", name=button).dblclick()
    expect(gm.locator("#drawer")).to_be_hidden()


@pytest.mark.expects("status of 409", "Every foe needs")
def test_the_gm_invents_all_five_and_only_what_is_shown_gets_out(host, visit, wiretap):
    gm, tap = host, wiretap()
    invitation = start_bar_fight(gm)
    olga, ivan = join(tap.page, tap.through(invitation), "Olga"), join(visit(), invitation, "Ivan")
    gm.set_viewport_size({"width": 360, "height": 720})
    gm.evaluate("window.neverReloaded = true")
    assert_fits(gm)

    begin(gm, "Scene", "Coal yard")
    gm.get_by_label("Blank map").check()
    save(gm, "Open it now")
    expect(olga.locator("#title")).to_contain_text("Coal yard")
    expect(olga.locator("#board")).to_be_visible()

    begin(gm, "Person", "Zinaida")
    gm.get_by_label("Their secret").fill("Smuggles honey")
    unfold(gm, "Disguise", "#drawer")
    gm.get_by_label("False name").fill("Porter")
    unfold(gm, "Give them stats", "#drawer")
    gm.locator("#new-person").get_by_label("Power").fill("3")
    press(gm, "Walk on now", "#drawer")
    expect(gm.locator("#refusal")).to_contain_text("Every foe needs a Power and a Speed")
    gm.locator("#new-person").get_by_label("Speed").fill("3")
    save(gm, "Walk on now")
    expect(sheet(olga, "Porter")).to_have_count(1)

    begin(gm, "Counter", "Misgivings")
    save(gm, "Keep it secret")
    begin(gm, "Note", "The stoker saw it")
    save(gm, "Add to the notes")
    expect(gm.locator("#scene")).to_contain_text("The stoker saw it")

    begin(gm, "Handout", "Wanted poster")
    picture = base64.b64encode(png().read()).decode()
    gm.locator(":focus").evaluate(HAND_OVER, ["drop", picture])
    press(gm, "Leave this file out", "#drawer")
    gm.locator(":focus").evaluate(HAND_OVER, ["paste", picture])
    expect(gm.locator(".pasted canvas")).to_be_visible()
    save(gm, "Ivan")
    expect(ivan.locator("#drawer")).to_contain_text("For your eyes only")
    expect(ivan.locator("#drawer img")).not_to_have_js_property("naturalWidth", 0)

    turn_to(gm, "stage")
    direct(gm, "Porter")
    expect(gm.locator("#drawer")).to_contain_text("Smuggles honey")
    press(gm, "Speak as them", "#drawer")
    expect(gm.get_by_label("Message")).to_be_focused()
    say(gm, "Tickets, please")
    expect(olga.locator(".entry", has_text="Tickets, please").locator("img")).to_be_visible()
    direct(gm, "Porter")
    press(gm, "Speak as yourself", "#drawer")
    expect(gm.locator("#say-voice")).to_have_count(0)

    olga.reload()
    live(olga)
    secrets = ["Zinaida", "Wanted poster"]
    assert tap.traces(*secrets, "Smuggles honey", "Misgivings", "The stoker") == []
    assert list(tap.pictures()) == []
    assert all(later == earlier + 1 for earlier, later in pairwise(tap.places()))

    direct(gm, "Porter")
    press(gm, "Unmask", "#drawer")
    log(olga).to_contain_text("Porter is Zinaida!")
    press(gm, "Show to all", "#scene")
    expect(olga.locator("#drawer img")).to_be_visible()
    expect(ivan.locator("#drawer .stamp")).to_have_count(0)
    assert tap.traces(*secrets) == secrets
    assert gm.evaluate("window.neverReloaded")

    # An open handout follows an edit.
    gm.goto("/admin/campaigns/handout/")
    gm.get_by_role("link", name="Wanted poster").click()
    gm.get_by_role("button", name="Edit: Wanted poster").click()
    gm.locator("[name=text]").fill("Dead or asleep")
    gm.locator("[name=_save]").click()
    expect(olga.locator("#drawer")).to_contain_text("Dead or asleep")
