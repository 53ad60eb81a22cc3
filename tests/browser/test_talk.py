"""Commands, the dice tray and whispers, from a phone and the GM's desk."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.pages import assert_fits, live, say, turn_to
from tests.browser.table import join, log, press, start_bar_fight


def send(page, text):
    page.get_by_label("Message").fill(text)
    page.get_by_label("Message").press("Enter")


def open_tray(page):
    press(page, "Dice tray", "#chat")
    expect(page.locator("#tray")).to_be_visible()


@pytest.mark.expects("status of 409", "should begin a number")
def test_an_evening_of_talk(server, host, visit):
    olga = join(visit(phone=True), start_bar_fight(host), "Olga", ["sabre"])
    box = turn_to(olga, "talk").get_by_label("Message")

    send(olga, " 🐻 takes [[2d6 + * 30]]")
    expect(box).to_have_attribute("aria-invalid", "true")
    assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "*"
    server.load_dice(3, 4)
    box.press("Delete")
    box.press("Enter")
    log(host).to_contain_text("37")
    expect(box).to_have_value("")
    box.fill("half a thou")
    box.press("ArrowUp")
    expect(box).to_have_value(" 🐻 takes [[2d6 +  30]]")
    box.press("ArrowDown")
    expect(box).to_have_value("half a thou")

    open_tray(olga)
    for name in ("d6", "+1", "d20", "d6", "+1"):
        press(olga, name, ".felt")
    expect(olga.get_by_label("Dice to roll")).to_have_value("2d6 + 1d20 + 2")
    olga.get_by_label("What it is for").fill("Haymaker")
    olga.get_by_label("In secret").check()
    press(olga, "Save", "#tray")
    expect(olga.locator("#saved-rolls")).to_contain_text("Haymaker")
    assert_accessible(olga)
    server.load_dice(6, 6, 19)
    press(olga, "Haymaker", "#saved-rolls")
    expect(olga.locator("#drawer")).to_be_hidden()
    press(host, "Reveal", "#log")
    expect(olga.locator("[data-reveals]")).to_contain_text("33")
    expect(host.locator("#log .reveal")).to_have_count(0)

    open_tray(host)
    host.get_by_label("Speak as").select_option(label="Misha")
    expect(host.locator("#say-voice")).to_have_text("As Misha")
    host.keyboard.press("Escape")
    send(host, "/w olga Привет")
    log(olga).to_contain_text("Misha whispers to Olga")
    say(olga, "Who said that?")
    seen = olga.locator(".entry").all_text_contents()
    olga.reload()
    assert live(olga).locator(".entry").all_text_contents() == seen
    assert_fits(olga)
    assert_accessible(olga)

    open_tray(olga)
    olga.get_by_label("Search the log").fill("ПРИВЕТ")
    press(olga, "Find", "#drawer")
    expect(olga.locator("#found .entry")).to_contain_text(["Misha whispers to Olga"])
