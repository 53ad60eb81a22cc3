import pytest
from playwright.sync_api import expect

# For a test that stops its server: whatever a page was fetching just then fails.
restarts = pytest.mark.expects(
    "WebSocket connection to .* failed", "htmx:ws:error", "net::ERR_", "Failed to fetch"
)
# The page is fetched afresh each time, since the referee may move again.
CATCH_UP = """async () => {
    const placeIn = page => page.getElementById("line").dataset.place;
    for (let tries = 0; tries < 100; tries++) {
        const fresh = new DOMParser().parseFromString(await (await fetch(location)).text(), "text/html");
        if (placeIn(fresh) === placeIn(document)) return true;
        await new Promise(later => setTimeout(later, 50));
    }
}"""
NOTE_TEXTS = """(part, name) => {
    const texts = (window.noted ??= {})[name] = [];
    const note = () => part.checkVisibility() && texts.push(part.textContent);
    new MutationObserver(note).observe(part, {subtree: true, childList: true});
}"""


def live(page):
    """Wait until a room's page has its socket."""
    expect(page.locator("#line")).to_have_attribute("data-state", "live")
    return page


def answered(page):
    """Wait until the server has answered the page's actions, so that the next can't overtake them."""
    page.wait_for_function("() => !window.unanswered")


def servers_answer(server, route):
    """Send a held request on, and keep the answer from the page. Only the browser knows the server's name."""
    headers = route.request.all_headers() | {"host": server.url.removeprefix("http://")}
    return route.fetch(url=route.request.url.replace(server.url, server.direct_url), headers=headers)


def caught_up(page):
    """Wait until a room's page shows the latest move, for a control that looks the same before and after."""
    assert page.evaluate(CATCH_UP)
    return page


def watch_for(page, selector):
    """For words that pass too quickly to be polled. Returns a function that waits until some have shown."""
    page.locator(selector).evaluate(NOTE_TEXTS, selector)
    has_shown = "([name, words]) => noted[name].some(text => text.includes(words))"
    return lambda words: page.wait_for_function(has_shown, arg=[selector, words])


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
