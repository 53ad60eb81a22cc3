"""A whole duel with no pointer: only Tab, Enter, Space, the arrows and typing."""

from playwright.sync_api import expect

from tests.browser.dojo import DUEL
from tests.browser.pages import live

MOST_TABS = 2  # to any usual choice

# A radio button drawn as a tile wears its ring on the label.
FOCUS_SHOWS = """() => {
    const focused = document.activeElement;
    const ringed = focused.closest(".chip") ?? focused;
    const { top, bottom, width } = ringed.getBoundingClientRect();
    const inSight = width > 1 && bottom > 0 && top < innerHeight;
    return focused !== document.body && inSight && getComputedStyle(ringed).outlineStyle !== "none";
}"""


def assert_focus_shows(page):
    assert page.evaluate(FOCUS_SHOWS), page.evaluate("document.activeElement.cloneNode().outerHTML")


def tab_to(page, target, key="Tab", most=MOST_TABS):
    expect(target).to_be_attached()
    for _ in range(most):
        page.keyboard.press(key)
        assert_focus_shows(page)
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"{target} is more than {most} presses away")


def skip(page, where):
    tab_to(live(page), page.get_by_role("link", name=f"Skip to {where}"), most=1)
    page.keyboard.press("Enter")
    assert_focus_shows(page)


def rests_on(page, selector):
    expect(page.locator(selector)).to_be_focused()
    assert_focus_shows(page)


def test_from_bowing_in_to_bowing_out(server, visit):
    page = visit()
    keys = page.keyboard
    page.goto("/dojo/")
    skip(page, "bowing in")
    keys.type("Kit")
    tab_to(page, page.get_by_role("radio", name="Rabbit"))
    keys.press("ArrowRight")
    tab_to(page, page.get_by_role("button", name="Bow in"))
    keys.press("Enter")
    expect(page.locator("#my-card")).to_contain_text("Cat, medium")

    skip(page, "the challenges")
    tab_to(page, page.get_by_role("button", name="Fan", exact=True), "Shift+Tab")
    keys.press("Space")
    rests_on(page, "#rack [value=fan][aria-pressed=true]")
    tab_to(page, page.get_by_role("button", name="Spar with Little Squeak"))
    server.load_dice(3, 3, 1, 4, 6, 1, 5, 6, 4, 1, 1)  # two sharpnesses, and then the duel
    keys.press("Enter")
    page.wait_for_url(DUEL)

    skip(page, "your moves")
    rests_on(page, "#attack")
    keys.press("Enter")
    rests_on(page, "#parry")
    keys.press("Space")
    rests_on(page, "#attack")
    keys.press("Enter")
    rests_on(page, "#parry")
    tab_to(page, page.locator("#dodge"))
    keys.press("Enter")
    rests_on(page, "#attack")
    keys.press("Enter")
    expect(page.locator("#turn")).to_have_text("You win.")
    assert server.dice_left == 0

    rests_on(page, "#moves")  # and not on Rematch, where one Enter too many would start another duel
    tab_to(page, page.locator("#rematch"))
    tab_to(page, page.locator("#to-the-hall"))
    keys.press("Enter")
    page.wait_for_url("/dojo/")
    skip(page, "the challenges")
    tab_to(page, page.locator("#bow-out"), "Shift+Tab")
    keys.press("Enter")
    expect(page.locator("#log")).to_contain_text("Kit bows and leaves.")
