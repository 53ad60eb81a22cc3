"""The bar fight, played as people play it."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.pages import assert_fits, live, say, turn_to
from tests.browser.table import (
    aim,
    banner,
    direct,
    join,
    log,
    make_a_test,
    more,
    press,
    sheet,
    start_bar_fight,
    stats,
    unfold,
)


@pytest.mark.journey
def test_from_invitation_to_healing(server, host, visit):
    gm = host
    invitation = start_bar_fight(gm)
    olga = join(visit(phone=True), invitation, "Olga", ["sabre", "car"], {"Power": "Bear wrestling"}, charm=1)
    ivan = join(visit(color_scheme="dark"), invitation, "Ivan", ["assault shotgun"], dbk=4)
    stats(gm, "Olga").to_have_text(["4", "3", "1", "2"])
    stats(olga, "Ivan").to_have_text(["1", "3", "2", "4"])
    expect(gm.locator(".crowd .person")).to_have_text(["Galina", "Ivan", "Olga"])

    press(gm, "Start the fight")
    server.load_dice(3)
    aim(ivan, "Boris")
    press(ivan, "Watch")
    log(olga).to_contain_text("Ivan watches Boris.")
    expect(sheet(olga, "Ivan")).to_contain_text("+3 next test")

    server.load_dice(4, 3)
    expect(olga.locator("#turn .best")).to_have_text("Sabre, Power, under 5, 67%")
    for page in (olga, ivan, gm):
        assert_accessible(page)
    assert_fits(olga)
    more(olga, "Bear wrestling")
    log(ivan).to_contain_text("Power 4 + Bear wrestling 1: needs under 5. Rolled 4. Hit.")
    stats(ivan, "Misha").to_have_text(["4", "0"])

    server.load_dice(4)
    banner(gm).to_contain_text("Your turn, Misha.")
    press(gm, "Maul")
    banner(gm).to_contain_text("Your turn, Masha.")
    server.load_dice(3, 6)
    aim(gm, "Olga")
    press(gm, "Maul")
    banner(olga).to_contain_text("Dodge, Olga! Masha hits for 3.")
    press(olga, "Dodge")
    banner(olga).to_contain_text("Olga takes 3.")
    assert_accessible(olga)
    press(olga, "More moves")
    for stat in ("Power", "Start over", "Speed", "DBK", "DBK"):
        olga.locator("[data-due]").get_by_role("button", name=stat).tap()
    press(olga, "Take my split", "#drawer")
    stats(gm, "Olga").to_have_text(["4", "2", "1", "0"])

    server.load_dice(5, 5)
    aim(gm, "Ivan")
    press(gm, "Bar stool")
    press(ivan, "Dodge")
    log(gm).to_contain_text("Speed 3 + watching 3: needs under 6. Rolled 5. Clear.")

    # Two more rounds of good shooting, with the bears missing, finish them.
    def round_of(number, olgas_target, ivans_target, bears_left):
        for page, target, weapon in ((olga, olgas_target, "Sabre"), (ivan, ivans_target, "Assault shotgun")):
            banner(page).to_contain_text(f"Round {number}")
            server.load_dice(4, 6)
            aim(page, target)
            press(page, weapon)
            banner(page).not_to_contain_text("Your turn")
        for bear in bears_left:
            banner(gm).to_contain_text(f"Your turn, {bear}.")
            server.load_dice(6)
            gm.locator("#turn .best").click()

    round_of(2, "Misha", "Masha", ["Masha", "Boris"])
    expect(sheet(olga, "Misha")).to_contain_text("Out")
    round_of(3, "Masha", "Boris", ["Boris"])
    round_of(4, "Boris", "Boris", [])
    log(olga).to_contain_text("The agents win.")

    server.load_dice(2)
    banner(ivan).to_contain_text("One try at healing")
    aim(ivan, "Olga")
    press(ivan, "DBK")
    banner(olga).to_contain_text("Olga heals 2.")
    olga.get_by_role("button", name="Take the suggested split").tap()
    stats(gm, "Olga").to_have_text(["4", "3", "1", "1"])
    banner(ivan).to_contain_text("What do you do?")
    assert server.dice_left == 0


def test_a_new_player_is_shown_the_story_and_attacks_with_one_tap(server, host, visit):
    player = visit(phone=True)
    player.goto(start_bar_fight(host))
    assert_accessible(player)
    assert_fits(player)
    player.get_by_label("Your name").fill("Zoë")
    player.get_by_role("button", name="Take a random agent").tap()
    expect(live(player).locator("#scene .words")).to_be_in_viewport()
    expect(player.locator("#scene .words")).to_be_visible()
    make_a_test(player)
    log(host).to_contain_text("Zoë tests Power.")

    press(host, "Start the fight")
    attack = player.locator("#turn-attack .best")
    expect(attack).to_be_in_viewport(ratio=1)
    attack.tap()
    log(host).to_contain_text("Zoë attacks")
    expect(player.locator("#throw")).to_be_visible()


@pytest.mark.expects("3 picks")
def test_a_phone_shows_what_went_wrong_and_what_was_said_behind_another_tab(server, host, visit):
    player = visit(phone=True)
    player.goto(start_bar_fight(host))
    player.get_by_label("Your name").fill("Zoë")
    player.get_by_role("link", name="Build my own").tap()
    for pick in ("sabre", "foreign car"):
        player.locator(f"[name=picks][value='{pick}']").check()
    player.get_by_role("button", name="Report for duty").tap()
    expect(player.get_by_text("That is 3 picks.")).to_be_in_viewport()
    player.get_by_role("button", name="Take a random agent").tap()

    turn_to(live(player), "stage")
    say(host, "Look up")
    expect(player.locator("#caption")).to_have_text("Galina Look up")
    expect(player.locator("#announcer")).to_have_text("Galina Look up")
    player.get_by_role("button", name="Log (new)").tap()
    expect(player.get_by_role("button", name="Log", exact=True)).to_have_attribute("aria-pressed", "true")


@pytest.mark.journey
def test_the_gms_desk(server, host, visit):
    gm = host
    gm.on("dialog", lambda dialog: dialog.accept())
    olga = join(visit(phone=True), start_bar_fight(gm), "Olga", ["sabre", "car"])

    unfold(gm, "Call for a test")
    unfold(gm, "Modifier, needed item")
    gm.get_by_label("What for").fill("Chase the beer lorry")
    gm.get_by_label("Needs an item").fill("a car")
    press(gm, "Call for Speed", "#tools")
    banner(olga).to_contain_text("Olga, make a Speed test.")
    expect(gm.get_by_label("Needs an item")).to_have_value("")
    server.load_dice(3, 3)
    press(olga, "Choose an item")
    press(olga, "Sabre", "#drawer")
    press(gm, "Overrule", ".bar")
    press(gm, "Overrule sabre", "#drawer")
    log(olga).to_contain_text("the item doesn't serve")
    more(olga, "Car")
    log(gm).to_contain_text("Speed 3 + car 1: needs under 4. Rolled 3. Success.")

    server.load_dice(2)
    press(olga, "Search for an item")
    olga.get_by_label("What are you looking for?").fill("gold samovar")
    olga.get_by_label("Something fancy").check()
    press(olga, "Power", "#drawer-search")
    press(gm, "Yes: roll for it")
    log(gm).to_contain_text("Power 4 − fancy find 1: needs under 3. Rolled 2. Found.")
    olga.get_by_role("button", name="Sheet (new)").tap()
    press(olga, "Hand over", "#tools")
    olga.get_by_role("radio", name="gold samovar").check()
    olga.keyboard.press("Enter")  # which gives nothing away
    press(olga, "Hand to Boris", "#drawer")
    log(gm).to_contain_text("Olga hands Boris: gold samovar.")
    press(olga, "Hand over", "#tools")
    olga.get_by_role("radio", name="car").check()
    press(olga, "Drop it", "#drawer")
    log(gm).to_contain_text("Olga drops: car.")

    unfold(gm, "Bring on bears")
    gm.locator("#bear-name").fill("Don")
    press(gm, "Kingpin", "#tools")
    press(gm, "Ambush")
    direct(gm, "Don")
    unfold(gm, "Boost a lackey", "#drawer")
    assert_accessible(gm)
    server.load_dice(2)
    press(gm, "DBK", "#drawer")
    expect(sheet(olga, "Misha")).to_contain_text("+2 next test")

    direct(gm, "Olga")
    press(gm, "Next test at +1", "#drawer")
    expect(sheet(olga, "Olga")).to_contain_text("Next test: +1.")
    expect(gm.locator("#drawer")).to_be_hidden()
    direct(gm, "Masha")
    press(gm, "Flee", "#drawer")
    log(olga).to_contain_text("Masha flees.")
    direct(gm, "Olga")
    unfold(gm, "Correct a stat", "#drawer")
    gm.locator("#drawer [name=power][value='1']").click()
    stats(olga, "Olga").to_have_text(["1", "3", "2", "1"])
    press(gm, "End the encounter", "#next")
    log(olga).to_contain_text("A truce.")
    press(gm, "Restore everybody", "#tools")
    stats(olga, "Olga").to_have_text(["4", "3", "2", "1"])

    press(gm, "Players and links", "#menu")
    assert_accessible(gm)
    press(gm, "Issue a new link", "#drawer")
    expect(olga.get_by_text("You no longer have a seat here")).to_be_visible()
    expect(olga.locator("#turn")).to_be_empty()
    olga.goto(gm.get_by_label("New link for Olga").input_value())
    banner(live(olga)).to_contain_text("What do you do?")
