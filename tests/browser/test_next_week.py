"""A party finishes one adventure, reads its recap, and comes back for another."""

import subprocess

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.pages import assert_fits, live, restarts, turn_to
from tests.browser.table import banner, join, log, press, start_bar_fight, unfold
from tests.server import MANAGE, environment

A_WEEK_GOES_BY = """
from datetime import timedelta
from django.db.models import F
from vtt.rooms.models import Entry
Entry.objects.update(at=F("at") - timedelta(days=7))
"""


def win_the_fight(gm):
    press(gm, "End the encounter: a win", "#next")
    expect(gm.locator("#turn .round")).to_have_count(0)


def open_scene(gm, title):
    turn_to(gm, "story").locator(f"#scenes [title='{title}']").click()
    expect(gm.locator("#title")).to_contain_text(title)


@restarts
def test_the_bar_fight_its_recap_a_restart_and_the_van(server, host, visit, tmp_path):
    gm = host
    gm.on("dialog", lambda dialog: dialog.accept())
    olga = join(visit(phone=True), start_bar_fight(gm), "Olga", ["sabre", "car"])
    press(gm, "Start the fight")
    banner(olga).to_contain_text("Your turn")
    win_the_fight(gm)
    press(gm, "Give to Olga", "#scene")
    log(olga).to_contain_text("Olga gets: the stuffed sturgeon")
    open_scene(gm, "The morning after")
    press(olga, "Close", "#drawer")  # the scene's handout
    press(gm, "Ask Olga", "#next")
    press(olga, "Don't try")
    unfold(gm, "Pin a line for the group", "#menu")
    gm.locator("#pin-text").fill("Thursday at eight: https://call.example/bears")
    press(gm, "Pin it", "#menu")
    gm.keyboard.press("Escape")
    expect(turn_to(olga, "story").locator("#pinned a")).to_have_attribute(
        "href", "https://call.example/bears"
    )

    olga.locator("#story").get_by_role("link", name="The story so far").click()
    for words in (
        "Olga",
        "Last orders",
        "Victory",
        "the stuffed sturgeon",
        "The morning after",
        "Case closed",
    ):
        expect(olga.locator(".recap")).to_contain_text(words)
    assert_fits(olga)
    with olga.expect_download() as download:
        olga.get_by_role("link", name="Save it for a friend").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    friend = visit()
    friend.goto(saved.as_uri())
    expect(friend.get_by_role("heading", name="The bar fight")).to_be_visible()
    assert friend.evaluate("[...document.images].every(image => image.naturalWidth)")
    olga.get_by_role("link", name="Back to the table").click()
    live(olga)

    server.stop()
    variables = environment(BEARPIT_DATA=server.data, **server.backing)
    subprocess.run([*MANAGE, "shell", "-c", A_WEEK_GOES_BY], env=variables, check=True)
    server.start()
    back = olga.context.new_page()
    back.goto(olga.url)
    expect(live(back).locator("#previously")).to_contain_text("the stuffed sturgeon")
    expect(back.locator("#previously:focus-within")).to_have_count(0)
    assert_accessible(back)
    press(back, "Carry on", "#previously")
    expect(back.locator("#previously")).to_be_hidden()
    back.close()

    expect(live(gm).locator("#last-scene").get_by_role("link", name="Read the recap")).to_be_visible()
    press(gm, "The next mission", "#next")
    press(gm, "The armoured van", "#drawer")
    expect(olga.locator("#title")).to_contain_text("The armoured van")
    expect(olga.locator("#tools .kit")).to_contain_text("the stuffed sturgeon")
    press(olga, "Service record", "#tools")
    expect(olga.locator("#drawer dd")).to_have_text(["2", "0", "0"])
    olga.locator("#drawer").get_by_role("link", name="The bar fight").click()
    expect(olga.locator(".recap")).to_contain_text("Case closed")
