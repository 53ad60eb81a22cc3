"""An encounter with no mouse. Each `within` is how many presses of Tab that choice may take."""

from playwright.sync_api import expect

from tests.browser.keyboard import Keyboard
from tests.browser.pages import live
from tests.browser.table import banner, log, sheet, stats


def test_from_the_invitation_to_the_next_fight(server, host, visit):
    gm, olga = Keyboard(host), Keyboard(visit())

    def then(headline, *people):
        for person in people:
            banner(person.page).to_contain_text(headline)
            person.sees_the_focus()

    gm.choose("Skip to the content", 1, "link")
    gm.choose("Start the bar fight", 2)
    live(gm.page)
    gm.reach("Invitation link", 20, "textbox")

    olga.page.goto(gm.page.get_by_label("Invitation link").input_value())
    olga.reach("Your name", 1, "textbox")
    olga.type("Olga")
    olga.choose("Choose one who is ready", 3, "link")
    olga.choose("Take Lidia", 2)
    live(olga.page)

    banner(gm.page).to_contain_text("Ready when you are.")
    gm.choose("Start the fight", 6, key="Shift+Tab")
    then("Round 1", olga)
    olga.choose("Next target", 1, key="Shift+Tab")
    server.load_dice(5, 6)
    olga.choose("Assault shotgun", 1)
    then("The bears' turn.", olga)
    then("Your turn, Misha.", gm)
    stats(gm.page, "Masha").to_have_text(["3", "0"])

    server.load_dice(2, 6)
    gm.choose("Maul", 2)
    then("Dodge, Lidia", olga)
    then("Waiting for Lidia", gm)
    olga.choose("Dodge", 1)
    then("takes 2", olga)
    olga.choose("More moves", 2)
    olga.reach("Power", 3)
    olga.press("Space")
    olga.press("Space")
    olga.choose("Take my split", 4)
    then("Your turn, Masha.", gm)
    stats(gm.page, "Lidia").to_have_text(["0", "4", "3", "1"])

    # The button that opens this drawer is gone by the time it closes.
    gm.choose("Direct Boris", 5, key="Shift+Tab")
    expect(gm.page.locator("#drawer h2")).to_have_text("Boris")
    gm.choose("Flee", 16)
    log(olga.page).to_contain_text("Boris flees.")
    expect(gm.page.locator("#drawer")).to_be_hidden()
    gm.sees_the_focus()
    server.load_dice(6)
    gm.choose("Play the bears' turn", 5)
    then("Round 2", gm, olga)

    olga.choose("Skip to the chat", 5, "link")
    olga.type("Hold still")
    olga.press("Enter")
    log(gm.page).to_contain_text("Hold still")
    olga.choose("Back to the turn", 2, "link")
    for next_round, presses in (("Round 3", 2), ("Round 4", 0)):
        server.load_dice(5, 6, 6)
        olga.choose("Assault shotgun", presses)
        then("The bears' turn.", olga)
        then("Your turn, ", gm)
        gm.choose("Maul", 2)
        then(next_round, gm, olga)
    server.load_dice(5, 6)
    olga.choose("Assault shotgun", 0)

    then("try at healing", gm, olga)
    server.load_dice(2)
    olga.choose("Ballet", 0)
    then("What do you do?", olga)
    then("Between fights.", gm)

    # On to a scene with a map, whose tokens and tools must not stand between anybody and the turn.
    gm.choose("3", 12)
    expect(gm.page.locator("#title")).to_contain_text("The cellar")
    gm.sees_the_focus()
    gm.choose("Start the fight", 14, key="Shift+Tab")
    expect(sheet(olga.page, "Oompah Yakov")).to_be_visible()
    then("Round 1", gm, olga)
    olga.page.reload()
    live(olga.page)
    olga.reach("Assault shotgun", 0)
    assert server.dice_left == 0
