"""Which of a fighter's pages goes to the mat. `test_every_page.py` finds that every page can."""

import pytest
from playwright.sync_api import expect

from tests.browser.dojo import bow_in, give_up, ivory_meets_markus, on_the_mat, press
from tests.browser.pages import live

# Playwright keeps every page in front, so this one is told that it isn't.
BEHIND = "Object.defineProperty(document, 'hidden', {get: () => true})"


def test_the_page_in_front_goes_and_the_others_stay(server, visit):
    ivory, markus = bow_in(visit(), "Ivory", "Rabbit"), bow_in(visit(), "Markus", "Equine")
    lakeside = ivory.context.new_page()
    lakeside.add_init_script(BEHIND)
    lakeside.goto("/dojo/lakeside/")
    press(ivory, "Challenge Markus")
    expect(ivory.locator("#my-challenge")).to_be_visible()
    ivory.get_by_role("link", name="Your record 0–0").click()
    expect(ivory.locator("#figures")).to_be_visible()
    press(markus, "Accept")
    on_the_mat(ivory, markus)
    expect(lakeside.get_by_role("link", name="Return to your duel")).to_be_visible()
    expect(lakeside.locator("[data-go]")).to_have_count(0)
    assert lakeside.url.endswith("/lakeside/")


def test_a_replay_gives_way_to_the_rematch(server, visit):
    ivory, markus = visit(phone=True), visit()
    ivory_meets_markus(server, ivory, markus)
    first = ivory.url
    give_up(ivory)
    press(ivory, "Rematch")
    expect(markus.get_by_role("button", name="Accept the rematch")).to_be_visible()
    ivory.get_by_role("link", name="Watch the replay").click()
    expect(ivory.locator("#deck")).to_be_visible()
    press(markus, "Accept the rematch")
    on_the_mat(ivory)
    assert ivory.url != first


def test_a_page_with_unsaved_text_counts_down_and_stays(host, visit):
    markus = bow_in(visit(), "Markus", "Equine")
    press(bow_in(host, "Galina", "Cat"), "Challenge Markus")
    expect(host.locator("#my-challenge")).to_be_visible()
    host.goto("/admin/dojo/weapon/add/")
    host.get_by_label("Name").fill("Broom")
    press(markus, "Accept")
    expect(host.locator("#summons time")).to_contain_text("″")
    expect(host).to_have_title("● Your duel is starting. · Add practice weapon · Bearpit")
    expect(host.get_by_label("Name")).to_have_value("Broom")
    host.get_by_role("link", name="Return to your duel").click()
    on_the_mat(host)


@pytest.mark.expects("status of 409")
def test_a_second_device_comes_to_the_mat_with_no_complaint(server, visit):
    ivory, markus = bow_in(visit(), "Ivory", "Rabbit"), bow_in(visit(), "Markus", "Equine")
    press(ivory, "Challenge Markus")
    phone = visit(phone=True)
    phone.context.add_cookies(ivory.context.cookies())
    held = []
    phone.route("**/do/stir/", lambda route: held.append(route))
    ivory.goto("about:blank")
    press(markus, "Accept")
    on_the_mat(markus)
    with phone.expect_request("**/do/stir/"):
        phone.goto(markus.url)
    ivory.goto(markus.url)
    expect(phone.locator("#stir-0")).to_contain_text("added randomness")
    with phone.expect_response(lambda answer: answer.status == 409):
        held[0].continue_()
    expect(live(phone).locator("#refusal")).to_be_empty()
