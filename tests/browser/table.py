"""What people do at a bear table, in the words on their screens."""

import re

from playwright.sync_api import expect

from tests.browser.pages import answered, live, turn_to

PANES = {"#tools": "tools", "#scene": "story", "#next": "story", "#handouts": "story", "#chat": "talk"}


def start_bar_fight(gm):
    """Returns the invitation."""
    gm.get_by_role("button", name="Start the bar fight").click()
    live(gm)
    return gm.get_by_label("Invitation link").input_value()


def join(page, invitation, name, picks=(), skills=None, **stats):
    """Build an agent. Stats that aren't named stay at Power 4, Speed 3, Charm 2, DBK 1, or swap."""
    page.goto(invitation)
    page.get_by_label("Your name").fill(name)
    for stat, value in stats.items():
        page.locator(f"[name={stat}][value='{value}']").check()
    for stat, skill in (skills or {}).items():
        page.get_by_label(f"{stat} skill").fill(skill)
    for pick in picks:
        page.locator(f"[name=picks][value='{pick}']").check()
    page.get_by_role("button", name="Report for duty").click()
    return live(page)


def press(page, name, within="#turn"):
    if within in PANES:
        turn_to(page, PANES[within])
    if within == "#menu":
        open_the_menu(page)
    named = re.compile(f"^{re.escape(name)}")
    page.locator(within).get_by_role("button", name=named, disabled=False).first.click()
    answered(page)


def more(page, name):
    """Make one of the moves that only the drawer offers."""
    press(page, "More moves")
    press(page, name, "#drawer")
    expect(page.locator("#drawer")).to_be_hidden()


def aim(page, name):
    face = page.locator("#target img")
    for _ in page.locator("#target").get_attribute("data-among").split():
        if face.get_attribute("alt") != name:
            page.locator("#target").click()
    expect(face).to_have_attribute("alt", name)


def open_the_menu(page):
    if not page.locator("#menu").is_visible():
        page.locator("#open-menu").click()


def unfold(page, summary, within="#tools"):
    if within in PANES:
        turn_to(page, PANES[within])
    if within == "#menu":
        open_the_menu(page)
    page.locator(within).locator("summary", has_text=summary).first.click()


def make_a_test(page, way="Power"):
    press(page, "Make a test")
    press(page, way, "#drawer")


def direct(gm, name):
    """Open the GM's drawer for one character."""
    gm.get_by_role("button", name=f"Direct {name}").click()
    expect(gm.locator("#drawer h2")).to_contain_text(name)


def banner(page):
    return expect(page.locator("#turn .banner"))


def log(page):
    return expect(page.locator("#log"))


def sheet(page, name):
    return page.locator(".tile", has=page.get_by_role("heading", name=name))


def stats(page, name):
    return expect(sheet(page, name).locator(".stats b"))
