"""The harness catches what it promises to catch."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.pages import restarts


@restarts
def test_the_host_stays_signed_in_through_a_crash(host, server):
    server.kill()
    server.start()
    host.reload()
    expect(host.get_by_role("button", name="Sign out")).to_be_visible()
    assert server.host_link is None


def test_each_visit_is_a_stranger_on_an_insecure_origin(host, visit):
    phone = visit(phone=True)
    phone.goto("/")
    expect(phone.get_by_role("button", name="Sign out")).to_have_count(0)
    assert phone.evaluate("[isSecureContext, screen.width, navigator.maxTouchPoints > 0]") == [
        False,
        390,
        True,
    ]


@pytest.mark.parametrize(
    ("mistake", "report"),
    [
        ("setTimeout(() => { throw new Error('dropped the vodka') })", "dropped the vodka"),
        ("document.body.setAttribute('style', 'color: red')", "style-src"),
    ],
)
def test_a_mistake_in_a_page_is_noticed(visit, page_errors, mistake, report):
    page = visit()
    page.goto("/sign-in/")
    with page.expect_event("pageerror"):
        page.evaluate(mistake)
    assert report in page_errors.pop()
    page_errors.clear()  # Chromium reports a violation in its console too


@pytest.mark.parametrize(
    ("mistake", "report"),
    [
        ("console.error('dropped the vodka')", "dropped the vodka"),
        ("fetch('/nowhere/')", "status of 404"),
        ("document.querySelector('main').innerHTML = '<p class=error>No honey'", "Error notice: No honey"),
    ],
)
def test_a_console_error_or_an_error_notice_is_noticed(visit, page_errors, mistake, report):
    page = visit()
    page.goto("/sign-in/")
    with page.context.expect_event("console"):
        page.evaluate(mistake)
    assert report in page_errors.pop()


def test_an_inaccessible_page_is_noticed(visit):
    page = visit()
    page.goto("/sign-in/")
    assert_accessible(page)
    page.screenshot()  # which must not trip the CSP either
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)
