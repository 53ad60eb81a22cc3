from playwright.sync_api import expect


def live(page):
    """Wait until a room's page has its socket."""
    expect(page.locator("#line")).to_have_attribute("data-state", "live")
    return page


def turn_to(page, pane):
    """Bring one of the table's panes into view, if it shares its place with another."""
    tab = page.locator(f".tabs [data-shows={pane}]")
    if tab.is_visible() and tab.get_attribute("aria-pressed") == "false":
        tab.click()
    return page


def say(page, text):
    turn_to(page, "talk")
    page.get_by_label("Message").fill(text)
    page.get_by_label("Message").press("Enter")
    expect(page.locator("#log")).to_contain_text(text)


def assert_fits(page):
    """Nothing makes the page scroll sideways."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
