import json
import re

from playwright.sync_api import expect

from tests.browser import preparing
from tests.browser.accessibility import assert_accessible
from tests.browser.table import start_bar_fight


def watch(row):
    """Keep it in view until it has its figures: those above it grow as they get theirs."""
    timer = row.evaluate("row => setInterval(() => row.scrollIntoView({behavior: 'instant'}), 100)")
    expect(row).to_contain_text("Win", timeout=60_000)
    row.page.evaluate("timer => clearInterval(timer)", timer)


def test_a_gm_reads_the_forecast_and_makes_a_fight_deadly(host):
    start_bar_fight(host)
    host.goto("/campaigns/1/forecast/")
    host.get_by_label("How many").select_option("2")
    host.get_by_role("button", name="Forecast").click()
    host.wait_for_url(re.compile("size=2"))
    card = host.locator(".forecast-page > .card").last
    watch(card)
    expect(card.locator(".forecast-meters li")).to_have_count(2)

    card.get_by_role("button", name="Make it deadly").click()
    expect(card.get_by_role("button", name="Use these bears")).to_be_visible(timeout=60_000)
    proposed = card.locator(".forecast-proposal .forecast-win b").inner_text()
    assert_accessible(host)
    card.get_by_role("button", name="Use these bears").click()
    expect(card.get_by_role("status")).to_contain_text("has been changed", timeout=60_000)
    expect(card.locator(".forecast-headline .forecast-win b")).to_have_text(proposed)
    expect(card.locator(".stamp")).to_have_text("Deadly")


def test_a_gm_makes_a_slog_shorter(host):
    boss = {"id": "tsar", "name": "Tsar", "stats": {"power": 4, "speed": 5, "charm": 6, "dbk": 6}}
    fight = {"title": "Throne room", "foes": [{"kind": "basic"}, {"kind": "tsar", "names": "Nikolai"}]}
    document = {"format": "bearpit-campaign", "version": 2, "name": "Long", "party_size": 3, "kinds": [boss]}
    document["scenes"] = [{"title": "Palace", "encounters": [fight]}]
    host.goto("/campaigns/import/")
    host.locator("[type=file]").set_input_files(
        {"name": "campaign.json", "mimeType": "application/json", "buffer": json.dumps(document).encode()}
    )
    host.get_by_role("button", name="Import").click()
    host.wait_for_url(re.compile("/change/"), timeout=60_000)
    row = host.locator(".fight")
    watch(row)
    row.get_by_role("button", name="Make it shorter").click()
    expect(row.locator(".forecast-changes")).to_contain_text("Nikolai", timeout=60_000)
    assert_accessible(host)
    row.get_by_role("button", name="Add these effects").click()
    expect(row.get_by_role("status")).to_contain_text("has been changed", timeout=60_000)
    expect(row.locator(".forecast-warning .forecast-slog")).to_have_count(0)


def test_only_the_forecasts_in_view_are_worked_out(host):
    scenes = [
        {"title": f"Scene {n}", "encounters": [{"title": f"Fight {n}", "foes": [{"kind": "basic"}]}]}
        for n in range(200)
    ]
    document = json.dumps({"format": "bearpit-campaign", "version": 1, "name": "Saga", "scenes": scenes})
    asked = set()
    host.on("request", lambda request: asked.update(re.findall(r"encounters/(\d+)/forecast/", request.url)))
    host.goto("/campaigns/import/")
    host.locator("[type=file]").set_input_files(
        {"name": "campaign.json", "mimeType": "application/json", "buffer": document.encode()}
    )
    host.get_by_role("button", name="Import").click()
    host.wait_for_url(re.compile("/change/"), timeout=60_000)
    host.get_by_role("button", name="Later scenes").last.click()
    expect(host.locator(".act .number").first).to_have_text("11")
    host.get_by_text("All 200 as a list").click()
    host.get_by_role("link", name="Scene 199").click()
    watch(host.locator(".fight").last)
    host.goto("/campaigns/1/forecast/")
    asked.clear()
    rows = host.locator(".card:has(> .forecast-scene)")
    expect(rows).to_have_count(200)
    watch(rows.first)
    watch(rows.last)
    assert {"1", "200"} <= asked
    assert len(asked) < 20


def test_new_foes_from_the_forecast_and_a_half_typed_title_are_both_kept(host):
    start_bar_fight(host)
    host.goto("/admin/campaigns/encounter/1/change/")
    fight = host.locator("#encounter-1")
    before = fight.locator(".written > p").inner_text()
    fight.locator(".name").first.click()
    host.get_by_label("Title").fill("Half typed")
    fight.get_by_role("button", name="Forecast and tune").click()
    fight.get_by_role("button", name="Make it deadly").click(timeout=60_000)
    fight.get_by_role("button", name="Use these bears").click(timeout=60_000)
    expect(fight.locator(".written > p")).not_to_have_text(before)
    proposed = fight.locator(".written > p").text_content()
    preparing.save(host, "Half typed")
    expect(fight.locator(".written > p")).to_have_text(proposed)
