"""Five people fight for a title, and the server loses power halfway."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.dojo import bow_in, hold, leave_it_to_standing_orders, press
from tests.browser.pages import assert_fits, live, restarts

FIELD = {"Ivory": "Rabbit", "Markus": "Fox", "Sensei": "Badger", "Kit": "Cat", "Pip": "Mouse"}
A_FEW_DUELS_MS = 120_000


def fight_on(page, round_name):
    """Once fetched to the mat, leave the rest to standing orders. Duels run side by side, on fair dice."""
    expect(page.locator("#ribbon")).to_contain_text(round_name, timeout=A_FEW_DUELS_MS)
    leave_it_to_standing_orders(page)


@restarts
def test_a_tournament_of_five(server, visit):
    pages = {name: visit(phone=name == "Kit") for name in FIELD}
    ivory, markus, sensei, kit, pip = pages.values()
    for name, page in pages.items():
        bow_in(page, name, FIELD[name])
    hold(ivory, "The Golden Carrot")
    press(ivory, "All at once")
    for page in pages.values():
        if page is not ivory:
            page.get_by_role("link", name="The Golden Carrot").click()
        press(live(page), "Enter the tournament")
        expect(page.locator("#part")).to_contain_text("You are in.")
    assert_accessible(ivory)
    spectator = visit(phone=True, color_scheme="dark")
    spectator.goto(ivory.url)
    pip.goto("/dojo/")

    server.load_dice(1, 1, 1, 1, 1)
    press(ivory, "Make the draw")
    expect(spectator.locator(".match.bye .won bdi")).to_have_text(["Ivory", "Markus", "Sensei"])
    expect(spectator.get_by_role("link", name="Live: watch")).to_have_count(2)
    for page in (ivory, markus):
        fight_on(page, "Semi-final")
    expect(spectator.locator("#match-2-0")).to_contain_text(
        re.compile("Ivory|Markus"), timeout=A_FEW_DUELS_MS
    )
    finalist = spectator.locator("#match-2-0 bdi").inner_text()
    beaten = markus if finalist == "Ivory" else ivory
    expect(beaten.locator("#afterwards")).to_be_visible()
    expect(beaten.locator("#rematch")).to_have_count(0)

    server.kill()
    expect(spectator.locator("#line")).to_have_attribute("data-state", "lost")
    server.start()

    for page in (kit, pip):
        fight_on(page, "Quarter-final")
    fight_on(sensei, "Semi-final")
    expect(spectator.locator("#champion")).to_be_visible(timeout=A_FEW_DUELS_MS)
    expect(pages[finalist].locator("#ribbon")).to_contain_text("· Final")
    expect(spectator.locator("#match-2-0")).to_contain_text(finalist)
    expect(spectator.get_by_role("link", name="Replay")).to_have_count(4)
    champion = spectator.locator("#match-2-0 .won bdi").inner_text()
    assert_accessible(spectator)
    assert_fits(spectator)

    beaten.get_by_role("link", name="Back to the evening").click()
    expect(beaten.locator("#champion")).to_contain_text(champion)
    beaten.locator("#field").get_by_role("link", name=champion).click()
    expect(beaten.locator("#titles")).to_contain_text("The Golden Carrot")
    expect(beaten.locator("#figures")).to_contain_text("3–0" if champion in ("Kit", "Pip") else "2–0")
    assert_accessible(beaten)
