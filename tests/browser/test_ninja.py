"""Reads every byte that a player and an onlooker are sent while a ninja hides."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.pages import live, say
from tests.browser.table import banner, direct, join, log, more, press, sheet, start_bar_fight, unfold


def test_no_trace_of_a_hidden_ninja(server, host, wiretap):
    gm = host
    invitation = start_bar_fight(gm)
    unfold(gm, "Bring on bears")
    gm.locator("#bear-name").fill("Shinobear")
    press(gm, "Ninja bear", "#tools")
    ninja_id = sheet(gm, "Shinobear").get_attribute("id").removeprefix("sheet-")
    look = sheet(gm, "Shinobear").locator("img").get_attribute("src")
    secrets = ["Shinobear", ninja_id, "ninja", "throwing stars", look]

    player, onlooker = wiretap(), wiretap()
    join(player.page, player.through(invitation), "Olga", ["sabre"])
    press(gm, "Players and links", "#menu")
    onlooker.page.goto(onlooker.through(gm.get_by_label("Onlookers' link").input_value()))
    live(onlooker.page)
    gm.keyboard.press("Escape")

    direct(gm, "Shinobear")
    unfold(gm, "Correct a stat", "#drawer")
    gm.locator("#drawer [name=power][value='2']").click()
    press(gm, "Start the fight")
    server.load_dice(6)
    more(player.page, "Watch the shadows")
    for bear in ("Misha", "Masha", "Boris", "Shinobear"):
        banner(gm).to_contain_text(f"Your turn, {bear}.")
        more(gm, "Pass")
    banner(player.page).to_contain_text("Round 2")
    say(gm, "All quiet.")
    for tap in (player, onlooker):
        log(tap.page).to_contain_text("All quiet.")
        tap.page.reload()
        live(tap.page)
        assert tap.traces("Boris", "All quiet") == ["Boris", "All quiet"]
        assert tap.traces(*secrets) == []
        assert all(later == earlier + 1 for earlier, later in pairwise(tap.places()))

    # The same taps do hear of it once it strikes.
    more(player.page, "Pass")
    direct(gm, "Shinobear")
    press(gm, "Throwing stars", "#drawer")
    for tap in (player, onlooker):
        expect(sheet(tap.page, "Shinobear")).to_be_visible()
        press(tap.page, "Everybody's sheets", "#menu")
        expect(tap.page.locator("#drawer")).to_contain_text("Ninja bear")
        assert tap.traces(*secrets) == secrets
