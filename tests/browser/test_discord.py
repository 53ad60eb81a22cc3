import pytest
from playwright.sync_api import expect

from tests.browser import preparing
from tests.browser.accessibility import assert_accessible
from tests.discord.stand_in import ADDRESS, TOKEN, StandIn


@pytest.mark.expects("isn't a Discord webhook")
def test_a_gm_wires_a_table_to_discord(host, server):
    host.goto("/admin/")
    preparing.new_campaign(host, "Honey trap")
    card = host.get_by_role("region", name="Rolls on Discord")
    address = card.get_by_label("Webhook address")
    address.fill("https://example.test/hook")
    address.press("Enter")
    expect(card.get_by_role("alert")).to_contain_text("isn't a Discord webhook's address")
    expect(address).to_have_value("https://example.test/hook")
    assert_accessible(host)

    with StandIn(server.data) as discord:
        address.fill(ADDRESS)
        address.press("Enter")
        expect(card).to_contain_text("Discord took the last message")
        assert ["Honey trap" in message for message in discord.messages] == [True]
        assert TOKEN not in host.content()
        assert_accessible(host)

        discord.planned.append((404, {}))
        expect(card.get_by_role("button", name="Send a test message")).to_be_focused()
        host.keyboard.press("Enter")
        expect(card).to_contain_text("Discord doesn't know this webhook")
    card.get_by_role("button", name="Disconnect").click()
    expect(card).to_contain_text("Wire every public roll")
