"""Whole visits to the dojo, each person in a browser of their own."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.dojo import (
    assert_fits_a_phone,
    bow_in,
    button,
    ivory_meets_markus,
    on_the_mat,
    press,
    rolls,
    sharpen,
)
from tests.browser.pages import live


@pytest.mark.journey
def test_the_authors_example_roll_for_roll(server, visit):
    ivory, markus, spectator = visit(), visit(phone=True), visit(color_scheme="dark")
    ivory_meets_markus(server, ivory, markus)
    expect(ivory.locator("#corner-0")).to_contain_text("Speed 0 (rabbit +1, bare paws against a weapon −1)")
    expect(ivory.locator("#corner-1")).to_contain_text("Speed −1 (equine −1)")
    expect(markus.locator("#turn")).to_have_text("Ivory to attack.")
    server.load_dice(4, 5, 4, 2, 3, 1, 4, 2, 1)

    press(ivory, "Attack needs 4 50%")
    expect(markus.locator("#turn")).to_have_text("Your turn: parry or dodge?")
    assert server.dice_left == 8, "the defence die must not exist before it is declared"
    assert_accessible(markus)
    assert_fits_a_phone(markus)
    expect(button(markus, "Dodge")).to_contain_text("Worth 63.0% to win")
    press(markus, "Parry needs 4, parry +1 Worth 64.0% to win 67%")
    press(markus, "Attack")
    press(ivory, "Dodge")
    expect(markus.locator("#turn")).to_have_text("Your turn again: Ivory is winded.")

    spectator.goto("/dojo/")
    spectator.get_by_role("link", name="Ivory against Markus").click()
    on_the_mat(spectator)
    expect(rolls(spectator)).to_have_count(5)
    expect(spectator.locator("#fighter-0")).to_contain_text("Winded")
    expect(spectator.locator("#moves button")).to_have_count(0)
    expect(ivory.locator("#crowd")).to_contain_text("1 watching")
    assert_accessible(spectator)

    press(markus, "Attack")
    expect(spectator.locator("#turn")).to_have_text("Ivory to attack.")
    ivory.reload()
    button(ivory, "Attack").press("Enter")
    press(markus, "Parry")

    for page in (ivory, markus, spectator):
        expect(rolls(page)).to_have_text(
            [
                "Attack: 4, needs 4. Hit.",
                "Parry: 5 + 1 = 6, needs 4. Stopped.",
                "Attack: 4, needs 4. Hit.",
                "Dodge: 2, needs 4. Not stopped.",
                "Damage: 3. Winded: loses the next attack.",
                "Attack: 1, needs 4. Miss.",
                "Attack: 4, needs 4. Hit.",
                "Parry: 2 + 1 = 3, needs 4. Not stopped.",
                "Damage, big: 1 + 1 = 2. Knocked down.",
            ]
        )
        expect(page.locator("#turn")).to_have_text("You win." if page is ivory else "Ivory wins.")
    assert server.dice_left == 0
    assert "bearpit_session" not in [cookie["name"] for cookie in spectator.context.cookies()]
    assert_accessible(ivory)
    ivory.get_by_role("link", name="Back to the hall").click()
    expect(ivory.locator("#duels")).to_contain_text("Ivory won")


def test_an_instructor_needs_both_fighters_welcome(server, visit):
    ivory, markus, sensei = visit(), visit(), visit(phone=True)
    ivory_meets_markus(server, ivory, markus)
    bow_in(sensei, "Sensei", "Badger").goto(ivory.get_by_label("The link to this duel").input_value())
    press(live(sensei), "Offer to supervise")
    press(ivory, "Welcome")
    expect(ivory.locator("#offers")).to_contain_text("Waiting for your opponent")
    expect(button(sensei, "Pause")).to_have_count(0)
    assert_accessible(markus)
    press(markus, "Welcome")

    press(sensei, "Pause the duel")
    expect(ivory.locator("#turn")).to_contain_text("Paused")
    expect(button(ivory, "Attack")).to_have_count(0)
    assert_accessible(sensei)
    assert_fits_a_phone(sensei)
    press(sensei, "Resume the duel")
    expect(button(ivory, "Attack")).to_be_visible()
    sensei.get_by_text("Stop…").click()
    press(sensei, "Stop the duel, with no result")
    expect(markus.locator("#turn")).to_contain_text("There is no result.")


@pytest.mark.expects("status of 409", "never at the lake")
def test_a_challenger_waits_at_the_lakeside_and_is_fetched(server, visit):
    tom, kit = visit(), visit(phone=True)
    kit.goto("/dojo/")
    assert_accessible(kit)
    assert_fits_a_phone(kit)
    sharpen(server, bow_in(tom, "Tom", "Cat"), 2)
    tom.get_by_role("checkbox", name="Plain defences").check()
    sharpen(server, bow_in(kit, "Kit", "Cat"), 5)
    expect(button(tom, "Challenge Kit")).to_be_visible()
    press(tom, "Post an open challenge")
    expect(kit.locator("#open-challenges")).to_contain_text("Plain defences.")
    assert_accessible(kit)
    assert_fits_a_phone(kit)

    tom.get_by_role("link", name="Stroll to the lakeside").click()
    press(tom, "Challenge someone")
    expect(tom.locator("#refusal")).to_contain_text("never at the lake")
    tom.get_by_label("Message").fill("<b>Nice</b> ducks")
    press(tom, "Send")
    expect(tom.locator("#log")).to_contain_text("<b>Nice</b> ducks")
    assert_accessible(tom)

    server.load_dice(3, 3, 2, 6)
    press(kit, "Accept")
    on_the_mat(tom, kit)
    expect(rolls(tom)).to_have_text(["Roll-off: 3.", "Roll-off: 3.", "Roll-off: 2.", "Roll-off: 6."])
    expect(tom.locator(".throw")).to_contain_text("Roll-off: 6.")
    server.load_dice(6, 4)
    press(kit, "Attack")
    expect(tom.locator(".throw")).to_contain_text("Defence: 4, needs 4.")

    tom.goto("/dojo/")
    live(tom).get_by_role("link", name="Return to your duel").click()
    tom.get_by_text("Yield…").click()
    press(tom, "Yield, and lose the duel")
    expect(kit.locator("#turn")).to_have_text("You win.")


def test_declining_and_bowing_out_with_a_very_long_name(server, visit):
    ivory, other = visit(phone=True), visit()
    long_name = "W" * 80
    sharpen(server, bow_in(ivory, "Ivory", "Rabbit"), 3)
    sharpen(server, bow_in(other, long_name, "Mouse"), 3)
    press(other, "Challenge Ivory")
    expect(button(ivory, "Accept")).to_be_visible()
    assert_fits_a_phone(ivory)
    press(ivory, "Decline")
    expect(other.locator("#log")).to_contain_text("Ivory declines")

    press(other, "Name, colours")
    other.get_by_text("Leave…").click()
    press(other, "Bow out")
    expect(other.get_by_label("Your name")).to_have_value(long_name)
    expect(button(ivory, "Challenge W")).to_have_count(0)
