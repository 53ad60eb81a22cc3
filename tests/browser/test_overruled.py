from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.table import join, log, press, start_bar_fight


def test_an_open_page_stamps_an_overruled_roll_until_that_is_undone(server, host, visit):
    olga = join(visit(), start_bar_fight(host), "Olga", picks=["sabre"])
    press(host, "Start the fight", "body")
    server.load_dice(4, 6)
    press(olga, "Sabre", "body")
    log(host).to_contain_text("is hurt")

    host.get_by_role("button", name="Overrule", exact=True).click()
    host.get_by_role("button", name="Overrule sabre").click()
    overruled = expect(olga.locator("#log .overruled"))
    overruled.to_contain_text(["OverruledOlga attacks", "tries to dodge", "is hurt"])
    assert_accessible(olga)

    host.keyboard.press("Escape")
    expect(host.locator("#undo-last")).to_contain_text("overrules")
    host.locator("#undo-last").click()
    log(olga).to_contain_text("The GM undoes")
    overruled.to_have_count(0)
    log(olga).not_to_contain_text("Overruled")
