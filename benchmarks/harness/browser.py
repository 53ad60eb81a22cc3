"""A real Chromium, for what only a browser can tell."""

from contextlib import ExitStack

from playwright.sync_api import Browser, Error, Page, sync_playwright

from benchmarks.harness.http_client import Visitor
from benchmarks.harness.processes import Failure
from benchmarks.harness.server import Bearpit
from vtt.server.run_tests import browser_on_path


def chromium(stack: ExitStack) -> Browser:
    try:
        return stack.enter_context(sync_playwright()).chromium.launch(executable_path=browser_on_path())
    except Error as error:
        raise Failure("Chromium didn't start. `python3 manage.py test` installs one.") from error


def new_window(browser: Browser, server: Bearpit, visitor: Visitor | None, language: str = "en") -> Page:
    """With an empty cache, and the visitor's session."""
    page = browser.new_page(base_url=server.url, locale=language, viewport={"width": 1280, "height": 800})
    page.set_default_timeout(120_000)
    if visitor:
        page.context.add_cookies([{"name": "bearpit_session", "value": visitor.session, "url": server.url}])
    return page


def go_live(page: Page, address: str) -> None:
    page.goto(address)
    page.locator('#line[data-state="live"]').wait_for(state="attached")
