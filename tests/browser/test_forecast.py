from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.table import start_bar_fight


def test_a_gm_reads_the_forecast_and_makes_a_fight_deadly(host):
    start_bar_fight(host)
    host.goto("/campaigns/1/forecast/")
    host.get_by_label("How many").select_option("2")
    host.get_by_role("button", name="Forecast").click()
    card = host.locator(".forecast", has=host.locator(".forecast-tuning")).last
    expect(host.locator(".forecast-waiting")).to_have_count(0, timeout=60_000)
    expect(card.locator(".forecast-meters li")).to_have_count(2)

    card.get_by_role("button", name="Make it deadly").click()
    expect(card.get_by_role("button", name="Use these bears")).to_be_visible(timeout=60_000)
    proposed = card.locator(".forecast-proposal .forecast-win b").inner_text()
    assert_accessible(host)
    card.get_by_role("button", name="Use these bears").click()
    expect(card.get_by_role("status")).to_contain_text("new bears", timeout=60_000)
    expect(card.locator(".forecast-headline .forecast-win b")).to_have_text(proposed)
    expect(card.locator(".stamp")).to_have_text("Deadly")


def test_staying_on_an_unsaved_form_keeps_the_foes(host):
    start_bar_fight(host)
    host.goto("/admin/campaigns/encounter/1/change/")
    before = host.locator(".forecast-foes").inner_text(timeout=60_000)
    host.get_by_label("Title").click()
    host.get_by_label("Title").fill("Half typed")
    host.get_by_role("button", name="Make it deadly").click()
    use = host.get_by_role("button", name="Use these bears")
    expect(use).to_be_visible(timeout=60_000)
    host.once("dialog", lambda dialog: dialog.dismiss())
    with host.expect_event("dialog"):
        use.click(no_wait_after=True)
    expect(host.get_by_label("Title")).to_have_value("Half typed")
    other = host.context.new_page()
    other.goto(host.url)
    expect(other.locator(".forecast-foes")).to_have_text(before, use_inner_text=True)

    host.once("dialog", lambda dialog: dialog.accept())
    use.click()
    expect(host.get_by_text("The encounter has its new bears.")).to_be_visible()
    expect(host.locator(".forecast-foes")).not_to_have_text(before, use_inner_text=True, timeout=60_000)
