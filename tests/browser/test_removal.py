from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.dojo import bow_in
from tests.browser.pages import live, say
from tests.browser.table import join, log, start_bar_fight, unfold


def test_a_campaign_comes_back_from_the_bin_and_a_player_leaves(host, visit):
    olga = join(visit(phone=True), start_bar_fight(host), "Olga", picks=["sabre", "car"])
    say(olga, "Something regrettable")
    log(host).to_contain_text("regrettable")
    table = host.url

    host.goto("/admin/")
    host.locator(".dossier").get_by_role("link", name="Prepare").click()
    host.get_by_role("link", name="Delete", exact=True).click()
    host.get_by_role("button", name="Yes, delete").click()
    expect(host.get_by_text("30 days left")).to_be_visible()
    expect(olga.locator("#line")).to_have_attribute("data-state", "removed")
    assert_accessible(host)
    host.get_by_role("button", name="Bring back").click()
    expect(host.get_by_text("its links work again")).to_be_visible()

    host.goto(table)
    log(live(host)).to_contain_text("regrettable")
    olga.reload()
    unfold(live(olga), "Leave the table", "#menu")
    olga.get_by_label("Erase my seat").check()
    olga.once("dialog", lambda dialog: dialog.accept())
    olga.get_by_role("button", name="Give up my seat").click()
    olga.wait_for_url("/")
    log(host).to_contain_text("A line was removed.")
    log(host).not_to_contain_text("regrettable")


def test_a_guest_removes_their_account_from_the_hall(visit):
    ivory = visit(phone=True)
    bow_in(ivory, "Ivory", "rabbit")
    ivory.get_by_role("link", name="Your account").click()
    ivory.get_by_role("heading", name="Remove your account").click()
    ivory.get_by_label("I understand").check()
    assert_accessible(ivory)
    ivory.get_by_role("button", name="Remove my account").click()
    expect(ivory.get_by_text("Your account is removed.")).to_be_visible()
    expect(ivory.get_by_role("link", name="Your account")).to_have_count(0)
