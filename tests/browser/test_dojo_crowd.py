"""Watching, each person in a browser of their own."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.dojo import bow_in, on_the_mat, press, sharpen
from tests.browser.pages import assert_fits, live, restarts, say


@restarts
def test_a_spectator_on_tv_across_two_duels_and_a_restart(server, visit):
    ivory, markus, kit = visit(), visit(), visit(phone=True)
    sharpen(server, bow_in(ivory, "Ivory", "Rabbit"), 3)
    sharpen(server, bow_in(markus, "Markus", "Equine"), 4)
    kit.goto("/dojo/")
    kit.get_by_role("link", name="Watch Dojo TV").click()
    expect(kit.locator("#bill")).to_contain_text("Exhibition")
    kit.get_by_label("A name to chat under").fill("Kit")
    press(kit, "Join")
    kit.get_by_label("Talk to the crowd").fill("<i>Hop</i> to it")
    kit.evaluate("window.neverReloaded = true")

    press(ivory, "Challenge Markus")
    press(markus, "Accept")
    on_the_mat(ivory, markus)
    expect(kit.locator("#bill")).to_contain_text("Live Ivory against Markus")
    press(kit, "Ivory win")
    expect(kit.locator("#call-0")).to_have_attribute("aria-pressed", "true")
    server.load_dice(4, 1, 1)
    press(ivory, "Attack")
    press(kit, "Cheer Markus")
    press(kit, "Say")
    expect(markus.locator("#cheer-1 .total")).to_have_text("1")
    expect(ivory.locator("#watching")).to_have_text("1 watching")
    press(markus, "Parry")
    expect(kit.locator("#call")).to_contain_text("You called it, and win")
    expect(ivory.locator("#remarks")).to_have_text("Kit <i>Hop</i> to it")
    ivory.locator("#stands summary").click()
    expect(ivory.locator("#remarks")).to_be_hidden()
    expect(kit.locator("#bill")).to_contain_text("Exhibition")
    assert_accessible(kit)
    assert_fits(kit)

    markus.goto("/dojo/")
    press(live(markus), "Spar with Old Smoky")
    on_the_mat(markus)
    expect(kit.locator("#bill")).to_contain_text("Markus against Old Smoky")
    expect(kit.locator("#ring")).to_contain_text("Old Smoky")
    server.kill()
    server.start()
    markus.goto(markus.url)
    if markus.get_by_text("Yield…").is_visible():  # unless the bot's first blow settled it
        markus.get_by_text("Yield…").click()
        press(markus, "Yield, and lose")
    expect(kit.locator("#bill")).to_contain_text("Exhibition")
    assert kit.evaluate("window.neverReloaded")


@pytest.mark.expects("status of 403")
def test_the_host_removes_a_line_and_shows_its_author_out(host, visit):
    tom, onlooker = bow_in(visit(), "Tom", "Cat"), visit()
    say(tom, "Something rude")
    onlooker.goto("/dojo/")
    say(tom, "And another")
    host.goto("/dojo/")
    press(live(host), "Keep order")
    assert_accessible(host)
    host.locator(".spoken", has_text="Something rude").get_by_role("button", name="Remove").click()
    expect(onlooker.locator("#log")).to_contain_text("A line was removed.")
    expect(onlooker.locator("#log")).not_to_contain_text("Something rude")
    expect(host.locator(".spoken")).to_have_count(1)
    host.once("dialog", lambda dialog: dialog.accept())
    press(host, "Ban")
    expect(tom.get_by_text("The host has banned you")).to_be_visible()
    host.get_by_role("link", name="Invitations and bans").click()
    press(host, "Make it invitation-only")
    expect(onlooker.get_by_text("Ask the host for the current invitation")).to_be_visible()
    assert_accessible(host)
    onlooker.goto(re.sub(r"^\w+://[^/]+", "", host.get_by_label("The invitation link").input_value()))
    live(onlooker)
