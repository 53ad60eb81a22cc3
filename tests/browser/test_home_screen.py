"""Bearpit as an icon on a phone."""

import json
from io import BytesIO

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.pages import live, restarts
from tests.browser.table import join, open_the_menu, start_bar_fight

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Safari/604.1"
)
FROM_THE_ICON = "navigator.standalone = true"


def manifest_of(page):
    """As the browser itself fetches and reads it."""
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert read["errors"] == []
    return json.loads(read["data"])


def test_an_icon_made_at_a_seat_opens_it_without_cookies(server, host, visit):
    invitation = start_bar_fight(host)
    olga = join(visit(phone=True, user_agent=IPHONE), invitation, "Olga")
    manifest = manifest_of(olga)
    expect(olga.locator("h1")).to_have_text(manifest["name"])
    for icon in manifest["icons"]:
        picture = Image.open(BytesIO(httpx.get(server.direct_url + icon["src"], trust_env=False).content))
        assert "{}x{}".format(*picture.size) == icon["sizes"]

    app = visit(phone=True)
    app.add_init_script(FROM_THE_ICON)
    app.goto(manifest["start_url"])
    expect(live(app).locator("#notes")).to_be_attached()
    assert app.url == olga.url
    open_the_menu(app)
    app.get_by_role("link", name="Bearpit").click()
    assert manifest_of(app)["start_url"] == "/"
    assert_accessible(app)
    app.get_by_role("button", name="Go back").click()
    app.wait_for_url(olga.url)

    app.goto("/")
    pasted = app.get_by_label("Paste a link")
    pasted.fill("https://elsewhere.test/join/")
    pasted.press("Enter")
    assert "not for this server" in pasted.evaluate("input => input.validationMessage")
    pasted.fill(invitation)
    pasted.press("Enter")
    app.wait_for_url(olga.url)


@pytest.mark.expects("status of 503")
@restarts
def test_the_app_says_when_the_server_is_gone_and_stores_nothing(server, visit):
    tab, app = visit(base_url=server.direct_url), visit(phone=True, base_url=server.direct_url)
    tab.goto("/")
    expect(tab.get_by_role("button", name="Go back")).to_be_hidden()
    assert tab.evaluate("navigator.serviceWorker.getRegistrations().then(all => all.length)") == 0

    app.add_init_script(FROM_THE_ICON)
    app.goto("/")
    app.evaluate("navigator.serviceWorker.ready.then(() => null)")
    app.goto("/rules/")
    assert app.evaluate("caches.keys()") == []
    server.kill()
    app.reload()
    expect(app.get_by_role("heading")).to_have_text("The server can't be reached")
    for scheme in ("light", "dark"):
        app.emulate_media(color_scheme=scheme)
        assert_accessible(app)
    server.start()
    app.get_by_role("link", name="Try again").click()
    expect(app.get_by_role("heading", level=1)).to_have_text("The rules")


@pytest.mark.expects("status of 403")
def test_a_gm_whose_icon_has_no_cookies_signs_in_and_is_at_the_table(host, visit):
    start_bar_fight(host)
    app = visit(phone=True)
    app.goto(manifest_of(host)["start_url"])
    app.get_by_role("link", name="Sign in").click()
    app.get_by_label("Name").fill("Galina")
    app.get_by_label("Password").fill("honey and vodka")
    app.get_by_role("button", name="Sign in").click()
    app.wait_for_url(host.url)
