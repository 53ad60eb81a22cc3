import httpx
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible


def test_a_token_is_made_used_and_revoked(host, server):
    def status():
        headers = {"Authorization": f"Bearer {secret}"}
        return httpx.get(
            f"{server.direct_url}/api/v1/me", headers=headers, trust_env=False, timeout=60
        ).status_code

    host.get_by_role("link", name="Your account").click()
    host.get_by_role("link", name="API tokens").click()
    host.get_by_label("Name of a new token").fill("Tin Cat")
    host.get_by_role("button", name="Make a token").click()
    secret = host.get_by_label("Your new token").input_value()
    assert_accessible(host)
    assert status() == 200

    host.get_by_role("button", name="Revoke").click()
    expect(host.get_by_text("The token “Tin Cat” is revoked.")).to_be_visible()
    assert status() == 401

    host.get_by_role("link", name="Read about the API").click()
    host.get_by_role("link", name="Sheet[]").click()
    expect(host.locator(":target")).to_contain_text("full_stats")
