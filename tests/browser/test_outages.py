import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.chaos.outages import FULL, full_disk


@pytest.fixture
def backing():
    """Always SQLite, since it is the server's own disk that fills."""
    return {"PYTHONDONTWRITEBYTECODE": 1}


@pytest.mark.expects("status of 503", "disk is full")
def test_a_full_disk_is_named_and_nothing_typed_is_lost(server, host):
    host.get_by_role("button", name="bar fight").click()
    expect(host.locator("#line")).to_have_attribute("data-state", "live")
    desk = host.context.new_page()
    desk.goto(host.get_by_text("Prepare this campaign").get_attribute("href"))
    desk.get_by_text("Name and notes").click()
    desk.locator("#house-rules [name=name]").fill("The long winter")

    with full_disk(server):
        desk.get_by_role("button", name="Save", exact=True).click()
        expect(desk.get_by_role("alert")).to_have_text(FULL)
        assert_accessible(desk)
        host.locator("#say-text").fill("Is anybody there?")
        host.locator("#say-text").press("Enter")
        expect(host.locator("#refusal")).to_contain_text(FULL)
        expect(host.locator("#say-text")).to_have_value("Is anybody there?")
        expect(host.locator("#log")).not_to_contain_text("Is anybody there?")

    expect(host.locator("#log").get_by_text("Is anybody there?")).to_have_count(1)
    expect(host.locator("#refusal")).to_be_empty()
    desk.get_by_role("button", name="Send it again").click()
    expect(host.locator("#title h1")).to_have_text("The long winter")
