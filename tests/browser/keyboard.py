"""Somebody who has no mouse, and so has to see where the focus is."""

import re

from playwright.sync_api import expect

MOST_PRESSES = 40
TO_A_USUAL_CHOICE = 2
FOCUS_IS_PLAIN_TO_SEE = """() => {
    const focused = document.activeElement;
    if (focused === document.body || !focused.checkVisibility()) return false;
    const marked = focused.closest(".chip") ?? focused;
    const { top, bottom, width } = marked.getBoundingClientRect();
    return getComputedStyle(marked).outlineStyle !== "none" && width > 1 && bottom > 0 && top < innerHeight;
}"""


class Keyboard:
    def __init__(self, page):
        self.page = page

    def press(self, key):
        self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def sees_the_focus(self):
        self.page.wait_for_function(FOCUS_IS_PLAIN_TO_SEE)

    def reach(self, name, within, role="button", key="Tab"):
        """Move to the first thing whose name starts so, in no more than `within` presses."""
        self.tab_to(self.page.get_by_role(role, name=re.compile(f"^{re.escape(name)}")), key, within)

    def tab_to(self, wanted, key="Tab", within=TO_A_USUAL_CHOICE):
        expect(wanted.first).to_be_attached()
        presses = 0
        while presses < MOST_PRESSES and not wanted.and_(self.page.locator(":focus")).count():
            self.press(key)
            presses += 1
            self.sees_the_focus()
        assert presses <= within, f"{wanted} is {presses} presses away."

    def choose(self, name, within, role="button", key="Tab"):
        self.reach(name, within, role, key)
        self.press("Enter")
