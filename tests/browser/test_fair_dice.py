"""The one-button check, on an origin with no crypto.subtle."""

import json

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.dojo import assert_fits_a_phone, ivory_meets_markus, press
from tests.browser.pages import live
from tests.rules.dojo import stranger
from tests.rules.dojo.recording import recorded


def check(page):
    press(page, "Check the dice")
    return page.locator("#findings")


def says(findings, text):
    expect(findings.get_by_text(text)).to_be_visible()


def test_fighters_check_a_duel_against_what_their_browsers_kept(server, visit):
    ivory, markus, latecomer = visit(), visit(phone=True), visit()
    ivory_meets_markus(server, ivory, markus)
    assert markus.evaluate("crypto.subtle") is None
    for page in (ivory, markus):
        expect(page.locator("#pledge .holds")).to_have_count(2)
    press(ivory, "Attack")
    expect(markus.locator("#log .die")).not_to_have_count(0)
    markus.locator("#yielding summary").click()
    press(markus, "Yield, and lose")

    markus.reload()
    for page in (ivory, markus):
        findings = check(live(page))
        says(findings, "The dice hold")
        says(findings, "kept before the first die")
        says(findings, "own randomness went into every die")
    assert_accessible(markus)
    assert_fits_a_phone(markus)
    latecomer.goto(ivory.url)
    says(check(latecomer), "kept no commitment")
    with ivory.expect_download() as download:
        ivory.get_by_role("link", name="Download the record").click()
    record = json.loads(download.value.path().read_bytes())
    assert stranger.first_failure(record) is None

    def handed(page, forgery):
        page.route("**/dice.json", lambda route: route.fulfill(json=forgery))
        return check(page)

    (first,) = record["rolls"]
    hers, his = record["fighters"]
    for forgery, finding in [
        (record | {"rolls": [first | {"face": first["face"] % 6 + 1}]}, "Die 1 is recorded as"),
        (record | {"rolls": []}, "Entry 1 is changed, missing"),
        (record | {"fighters": [hers | {"sharpness": 6}, his]}, "Entry 0"),
        (recorded(1), "not the one that this browser kept"),
        (stranger.sealed(record | {"fighters": [hers | {"randomness": ""}, his]}), "is not in the record"),
        (stranger.sealed(record | {"rolls": []}), "Die 1 is not the one that this browser was shown"),
    ]:
        says(handed(ivory, forgery), finding)
        expect(ivory.get_by_text("The dice hold")).to_be_hidden()
    # The manual's vector, with its rejected byte and a name that isn't ASCII.
    says(handed(latecomer, recorded(1851)), "from the seed: 8 of 8")

    press(markus, "How the dice have fallen")
    expect(markus.get_by_role("dialog")).to_contain_text("1 roll of a d6")
    assert_accessible(markus)
