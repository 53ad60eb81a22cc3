"""The front door, and the housekeeping of a game with no GM."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible


def test_a_stranger_invites_a_friend_who_adopts_the_game(host, visit):
    olga = visit(phone=True)
    olga.goto("/")
    olga.get_by_role("link", name="Play now", exact=True).click()
    expect(olga.get_by_label("Your name")).to_be_focused()
    olga.keyboard.type("Olga")
    olga.keyboard.press("Enter")
    expect(olga.locator("#turn .best")).to_contain_text("%")
    other_tab = olga.context.new_page()
    other_tab.goto("/play/van/")
    expect(other_tab.get_by_role("link", name="Continue that game")).to_be_focused()
    other_tab.get_by_role("radio").nth(2).check()
    other_tab.get_by_role("button", name="End it for good").click()
    expect(other_tab).to_have_title("The armoured van · Bearpit")
    expect(other_tab.locator("#turn .best")).to_be_visible()
    olga.close()

    other_tab.get_by_role("button", name="Menu").click()
    expect(other_tab.locator("#kept")).to_contain_text("14 days")
    other_tab.get_by_role("button", name="Invite friends").click()
    invitation = other_tab.get_by_label("Invitation link").input_value()
    other_tab.locator("summary", has_text="Play on another device").click()
    expect(other_tab.get_by_label("Your personal link")).to_be_visible()
    host.goto("/admin/play_now/switch/")
    host.get_by_role("button", name="Switch it off").click()
    expect(host.get_by_role("button", name="Switch it on")).to_be_visible()
    host.goto(invitation)
    assert_accessible(host)
    host.get_by_label("Your name").fill("Galina")
    host.keyboard.press("Enter")
    expect(other_tab.locator("#talk")).to_contain_text("Galina now plays")
    host.get_by_role("button", name="Menu").click()
    host.get_by_text("Adopt this campaign").click()
    host.get_by_role("button", name="Make it mine").click()
    expect(host.get_by_role("button", name="Take over")).to_be_visible()
