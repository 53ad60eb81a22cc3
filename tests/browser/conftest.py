"""A real server, and real browsers to visit it with."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.wiretap import Wiretap
from tests.server import Server
from vtt.server.run_tests import browser_on_path

# Browsers trust localhost, and would hide what a phone on the LAN lacks: the clipboard, randomUUID and more.
INSECURE_NAME = "bearpit.test"
CHROMIUM_FLAGS = [
    f"--host-resolver-rules=MAP {INSECURE_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 15_000
WATCHDOG, LAG = (Path(__file__).with_name(name) for name in ("watchdog.js", "lag.js"))


# Not for the session: while Playwright is open its event loop runs in this thread, and then Django refuses
# to use the database and pytest-asyncio can't start a loop. Pytest closes it on leaving this package.
@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=browser_on_path(), args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def server(tmp_path_factory, migrated_data, backing):
    """A running server with no accounts yet. A traceback in its log fails the test."""
    server = Server(tmp_path_factory.mktemp("server"), name=INSECURE_NAME, **backing)
    shutil.copytree(migrated_data, server.data)
    yield server.start()
    server.stop()
    if "Traceback" in server.errors:
        pytest.fail(f"The server logged an error:\n{server.errors}", pytrace=False)


@pytest.fixture
def page_errors(request):
    """Every page's console errors, uncaught errors, CSP violations and error notices.

    Any left at the end fail the test, unless it is marked `expects` with a pattern that fits.
    """
    errors = []
    yield errors
    expected = [pattern for mark in request.node.iter_markers("expects") for pattern in mark.args]
    if left := [error for error in errors if not any(re.search(pattern, error) for pattern in expected)]:
        pytest.fail("A page had errors:\n" + "\n".join(left), pytrace=False)


@pytest.fixture
def visit(browser, server, page_errors, request):
    """`visit()` is a blank page in a browser of its own, with its own cookies: one more person."""
    contexts = []
    # With no graphics card, animation takes a sixth of a test's time.
    moves = any(map(request.node.get_closest_marker, ("journey", "moving")))
    usual = {"base_url": server.url, "reduced_motion": "no-preference" if moves else "reduce"}

    def note_if_an_error(message):
        if message.type == "error":
            page_errors.append(f"{message.text} ({message.location['url']})")

    def visit(phone=False, **options):
        context = browser.new_context(**usual | (PHONE if phone else DESKTOP) | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        if request.config.getoption("lag"):
            context.add_init_script(path=LAG)
        context.add_init_script(path=WATCHDOG)
        context.on("console", note_if_an_error)
        context.on("weberror", lambda event: page_errors.append(event.error.stack or event.error.message))
        return context.new_page()

    yield visit
    for context in contexts:
        context.close()


@pytest.fixture
def host(visit, server):
    """Galina, who has just made the host's account and is on the home page."""
    page = visit()
    page.goto(server.host_link)
    page.locator("[name=username]").fill("Galina")
    page.locator("[name=password]").fill("honey and vodka")
    page.locator("[name=password]").press("Enter")
    page.wait_for_url("/")
    return page


@pytest.fixture
def wiretap(server, visit):
    """`wiretap()` has a `page`, and keeps all that is sent to it at a link passed `through` it."""
    taps = []

    def wiretap(**options):
        taps.append(Wiretap(server))
        taps[-1].page = visit(**options)
        return taps[-1]

    yield wiretap
    for tap in taps:
        tap.shutdown()
        tap.server_close()
