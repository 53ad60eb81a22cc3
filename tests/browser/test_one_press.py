"""One press makes one action, whatever the finger or the network does."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import live, servers_answer, turn_to
from tests.browser.table import join, log, start_bar_fight, stats

FAST_TIMERS = "{ const wait = setTimeout; setTimeout = (work, ms, ...rest) => wait(work, ms / 100, ...rest) }"


def send_twice(button):
    """As a double click does when the first answer is slow: the browser shows only the second."""
    button.evaluate("""async (button) => {
        const action = button.getAttribute("formaction") ?? button.form.getAttribute("action") ?? "";
        const body = new URLSearchParams(new FormData(button.form, button));
        await fetch(action, { method: "POST", body, redirect: "manual" });
    }""")
    button.click()


def test_forms_that_are_sent_twice(server, visit):
    page = visit()
    page.goto(server.host_link)
    page.locator("[name=username]").fill("Galina")
    page.locator("[name=password]").fill("honey and vodka")
    send_twice(page.get_by_role("button", name="Make my account"))
    send_twice(page.get_by_role("button", name="Read and edit first").first)
    page.get_by_role("link", name="Delete", exact=True).click()
    send_twice(page.get_by_role("button", name="Yes, delete"))
    send_twice(page.get_by_role("button", name="Bring back"))
    expect(page.get_by_text("is back, and its links")).to_be_visible()
    page.goto("/admin/")
    expect(page.get_by_role("link", name="Play", exact=True)).to_have_count(1)


@pytest.mark.expects("status of 5", "could not be reached")
@pytest.mark.parametrize("status", [200, 520, 524])
def test_a_proxys_answer_keeps_the_key(server, host, status):
    def lose_the_answer(route):
        servers_answer(server, route)
        route.fulfill(status=status, content_type="text/plain", body="The proxy's own words")

    start_bar_fight(host)
    host.evaluate(f"() => {FAST_TIMERS}")
    host.evaluate("htmx.config.defaultTimeout = 0")
    host.route("**/do/say/", lose_the_answer)
    host.get_by_label("Message").fill("Only once")
    with host.expect_console_message(lambda message: "could not be reached" in message.text):
        host.get_by_label("Message").press("Enter")
    log(host).to_contain_text("Only once")
    expect(host.get_by_label("Message")).to_have_value("Only once")
    host.unroute("**/do/say/")
    host.get_by_label("Message").press("Enter")
    expect(host.get_by_label("Message")).to_have_value("")
    host.reload()
    expect(host.locator("#log").get_by_text("Only once")).to_have_count(1)


@pytest.mark.expects("dropped the vodka")
def test_a_scripts_own_error_is_not_blamed_on_the_network(host):
    start_bar_fight(host)
    host.evaluate(
        "() => { document.forms.say.elements.namedItem = () => { throw Error('dropped the vodka') } }"
    )
    host.get_by_label("Message").fill("Hello")
    with host.expect_console_message(lambda message: "dropped the vodka" in message.text):
        host.get_by_label("Message").press("Enter")
    expect(host.locator("#refusal")).to_be_empty()


def test_pasted_lines_keep_their_secrets_and_enter_keeps_a_built_agent(host, visit):
    invitation = start_bar_fight(host)
    ivan, olga = join(visit(), invitation, "Ivan"), visit(phone=True)
    olga.goto(invitation)
    olga.locator("[name=dbk][value='4']").check()
    olga.get_by_label("Power skill").fill("Bear wrestling")
    olga.get_by_label("Your name").fill("Olga")
    olga.get_by_label("Your name").press("Enter")
    stats(live(olga), "Olga").to_have_text(["1", "3", "2", "4"])
    expect(olga.locator("#tools")).to_contain_text("Bear wrestling")

    box = turn_to(olga, "talk").get_by_label("Message")
    box.focus()
    olga.keyboard.insert_text("Hello\n/w gm psst")
    box.press("Enter")
    log(host).to_contain_text("psst")
    log(ivan).to_contain_text("Hello")
    log(ivan).not_to_contain_text("psst")

    asked = []
    olga.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    box.fill("/w gm psst\nand this too")
    box.press("Enter")
    expect(box).to_have_value("/w gm psst\nand this too")
    assert "Everybody will read the next" in asked[0]
