"""A whole duel with no pointer: only Tab, Enter, Space, the arrows and typing."""

from playwright.sync_api import expect

from tests.browser.dojo import DUEL
from tests.browser.keyboard import Keyboard
from tests.browser.pages import live


def skip(keys, where):
    live(keys.page)
    keys.choose(f"Skip to {where}", within=1, role="link")
    keys.sees_the_focus()


def rests_on(keys, selector):
    expect(keys.page.locator(selector)).to_be_focused()
    keys.sees_the_focus()


def test_from_bowing_in_to_bowing_out(server, visit):
    page = visit()
    keys = Keyboard(page)
    page.goto("/dojo/")
    skip(keys, "bowing in")
    keys.type("Kit")
    keys.tab_to(page.get_by_role("radio", name="Rabbit"))
    keys.press("ArrowRight")
    keys.tab_to(page.get_by_role("button", name="Bow in"))
    keys.press("Enter")
    expect(page.locator("#my-card")).to_contain_text("Cat, medium")

    skip(keys, "the challenges")
    keys.tab_to(page.get_by_role("button", name="Fan", exact=True), "Shift+Tab")
    keys.press("Space")
    rests_on(keys, "#rack [value=fan][aria-pressed=true]")
    keys.tab_to(page.get_by_role("button", name="Spar with Little Squeak"))
    server.load_dice(3, 3, 1, 4, 6, 1, 5, 6, 4, 1, 1)  # two sharpnesses, and then the duel
    keys.press("Enter")
    page.wait_for_url(DUEL)

    skip(keys, "your moves")
    rests_on(keys, "#attack")
    keys.press("Enter")
    rests_on(keys, "#parry")
    keys.press("Space")
    rests_on(keys, "#attack")
    keys.press("Enter")
    rests_on(keys, "#parry")
    keys.tab_to(page.locator("#dodge"))
    keys.press("Enter")
    rests_on(keys, "#attack")
    keys.press("Enter")
    expect(page.locator("#turn")).to_have_text("You win.")
    assert server.dice_left == 0

    rests_on(keys, "#moves")  # and not on Rematch, where one Enter too many would start another duel
    keys.tab_to(page.locator("#rematch"))
    keys.tab_to(page.locator("#to-the-hall"))
    keys.press("Enter")
    page.wait_for_url("/dojo/")
    skip(keys, "the challenges")
    keys.tab_to(page.locator("#change-fighter"), "Shift+Tab")
    keys.press("Enter")
    keys.tab_to(page.locator("#leaving summary"), within=10)
    keys.press("Enter")
    keys.tab_to(page.locator("#bow-out"))
    keys.press("Enter")
    expect(page.locator("#log")).to_contain_text("Kit bows and leaves.")
