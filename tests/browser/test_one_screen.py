"""The table never scrolls, and the foes, the turn and the usual move are always in view."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import live, say, turn_to
from tests.browser.screen import FAULTS, faults_at_each_size
from tests.browser.table import banner, join, log, more, press, start_bar_fight, unfold

ALWAYS = ("#turn .banner", ".moves button", "#agents .tile")
OWN_STATS = ".tile.you .stats"


@pytest.mark.parametrize("adventure", ["bar", "van", "sewers", "deal", "stronghold"])
def test_every_scene_and_fight_of_an_adventure(host, visit, adventure):
    gm, faults, fights = host, [], 0
    gm.on("dialog", lambda dialog: dialog.accept())
    gm.locator(f"[formaction$='/{adventure}/copy/'][name=play]").click()
    invitation = live(gm).get_by_label("Invitation link").input_value()
    olga = join(visit(), invitation, "Olga", ["sabre"])
    olga.locator("#drawer").evaluate("drawer => { drawer.showModal = () => {} }")  # scenes show handouts

    def look(moment, *more_parts):
        found = faults_at_each_size(gm, *ALWAYS, *more_parts)
        found += faults_at_each_size(olga, *ALWAYS, OWN_STATS, *more_parts)
        faults.extend(f"{moment}, {fault}" for fault in found)
        expect(gm.locator("#next")).to_be_in_viewport(ratio=1)

    for scene in gm.locator("#scenes [title]").all():
        scene.click()
        title = scene.get_attribute("title")
        for page in (gm, olga):
            expect(page.locator("#title")).to_contain_text(title)
        look(title)
        for fight in gm.locator("#script [id^=fight-] form > button").all():
            fight.click()
            banner(gm).to_contain_text("Round 1")
            while gm.locator("#play-side").count():  # an ambush
                bear = gm.locator("#turn [name=by]").first.input_value()
                more(gm, "Pass")
                expect(gm.locator(f"#turn [name=by][value='{bear}']")).to_have_count(0)
            banner(olga).to_contain_text("Your turn")
            expect(olga.locator("#turn .best")).to_be_visible()
            look(f"a fight in {title}", *["#bears .tile"] * bool(olga.locator("#bears .tile").count()))
            press(gm, "End the encounter", "#next")
            for page in (gm, olga):
                banner(page).not_to_contain_text("Round")
            fights += 1
    assert fights >= 2
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_twelve_foes_and_eight_agents_fit(server, host, visit, language):
    gm, olga = host, visit()
    invitation = start_bar_fight(gm)
    for name in ("Аполлинария", "Ivan", "Pyotr", "Zoë", "Gleb", "Nina", "Всеволод", "Olga"):
        olga.context.clear_cookies()
        join(olga, invitation, name, ["assault shotgun"], dbk=4)
    unfold(gm, "Bring on bears")
    gm.get_by_label("How many").fill("9")
    press(gm, "Advanced bear", "#tools")
    press(gm, "Ambush")
    faults = []

    def look(alert):
        for page in (gm, olga):
            expect(page.locator("#bears .tile")).to_have_count(12)
        expect(olga.locator(".banner.yours")).to_have_count(alert)
        faults.extend(faults_at_each_size(gm, *ALWAYS, "#bears .tile"))
        faults.extend(faults_at_each_size(olga, *ALWAYS, "#bears .tile", OWN_STATS))

    for page in (gm, olga):
        page.goto(f"{page.url}?lang={language}")
        live(page)
    look(alert=0)
    while gm.locator("#target img").get_attribute("alt") != "Olga":
        gm.locator("#target").click()
    server.load_dice(2, *[6] * 12)
    gm.locator("#turn .best").click()
    for move in ("#turn-dodge", "#turn-suggested"):
        expect(olga.locator(move)).to_be_visible()
        look(alert=1)
        olga.locator(f"{move} .best").click()
    gm.locator("#play-side button").click()
    expect(olga.locator("#turn-attack")).to_be_visible()
    look(alert=1)
    assert not faults, "\n".join(faults)


def test_the_parts_keep_their_places_with_a_map_or_without(host, visit):
    olga = join(visit(phone=True), start_bar_fight(host), "Olga")

    def places():
        return [
            olga.locator(part).bounding_box() for part in ("#bears", "#stage", "#agents", "#turn", ".tabs")
        ]

    before = places()
    press(host, "Start the fight")
    more(olga, "Pass")
    log(olga).to_contain_text("Olga passes.")
    assert places() == before
    host.locator("#scenes [title='The cellar']").click()
    expect(olga.locator("#board[data-ready]")).to_be_visible()
    assert places() == before


def test_chat_works_in_what_a_keyboard_leaves_and_back_keeps_a_half_typed_line(host, visit):
    olga = turn_to(join(visit(phone=True), start_bar_fight(host), "Olga"), "talk")
    olga.set_viewport_size({"width": 360, "height": 300})
    say(olga, "Can you hear me?")
    assert olga.evaluate(FAULTS, ["#say", ".entry.chat"]) == []
    olga.get_by_label("Message").fill("Half a thou")
    olga.goto("/rules/")
    olga.go_back()
    expect(live(olga).locator("#say-text")).to_have_value("Half a thou")


def test_something_that_covers_the_usual_move_is_found(host):
    start_bar_fight(host)
    host.evaluate("document.getElementById('story').style = 'position: fixed; inset: 0'")
    assert any("covered" in fault for fault in host.evaluate(FAULTS, [".moves button"]))
