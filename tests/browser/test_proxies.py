"""The manual's nginx, with one mistake at a time."""

from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import INSECURE_NAME
from tests.nginx import Nginx

PASS_HOST = "proxy_set_header Host $host;"


@pytest.fixture
def through_nginx(server, visit):
    with ExitStack() as proxies:

        def through_nginx(changes, scheme="https"):
            nginx = proxies.enter_context(closing(Nginx()))
            nginx.before(server, changes=changes).start()
            address = f"{scheme}://{INSECURE_NAME}:{nginx.port if scheme == 'https' else nginx.plain_port}"
            return visit(base_url=address, ignore_https_errors=True), address

        yield through_nginx


def make_host(page, server):
    page.goto(urlsplit(server.host_link).path)
    page.locator("[name=username]").fill("Galina")
    page.locator("[name=password]").fill("honey and vodka")
    page.locator("[name=password]").press("Enter")


@pytest.mark.expects("status of 40[03]", "WebSocket connection to .* failed", "htmx:ws:error")
def test_each_mistake_is_named_on_the_page(server, through_nginx):
    page, _ = through_nginx({PASS_HOST: ""})
    page.goto("/")
    expect(page.get_by_text("doesn't answer to the name “bearpit”")).to_be_visible()
    expect(page.get_by_text("pass this header on unchanged: Host")).to_be_visible()
    assert_accessible(page)

    page, address = through_nginx({})
    make_host(page, server)
    expect(page.locator("code")).to_have_text(f"--public-url {address}")

    no_sockets = {PASS_HOST: "proxy_set_header Host $http_host;", "proxy_set_header Upgrade": "#"}
    page, _ = through_nginx(no_sockets, scheme="http")
    make_host(page, server)
    page.get_by_role("button", name="Start the bar fight").click()
    expect(page.get_by_text("must pass on WebSockets")).to_be_visible(timeout=60_000)
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
