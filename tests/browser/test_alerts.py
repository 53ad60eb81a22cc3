"""The tab's title, the chime and the notification, when a room waits for somebody."""

import re

from playwright.sync_api import expect

from tests.browser import dojo
from tests.browser.accessibility import assert_accessible
from tests.browser.pages import assert_fits, live, say
from tests.browser.table import banner, join, more, press, start_bar_fight

# Playwright's pages always have the focus, and no desktop to show a notification on or ask for leave.
DESK = """
window.away = false;
document.hasFocus = () => !away;
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes += 1; start.call(this, when); };
if (isSecureContext) {
    const shown = () => JSON.parse(sessionStorage.shown ?? "[]");
    window.shown = shown;
    ServiceWorkerRegistration.prototype.showNotification = async words => {
        sessionStorage.shown = JSON.stringify([...shown(), words]);
    };
    Object.defineProperty(Notification, "permission", { get: () => sessionStorage.permission ?? "default" });
    Notification.requestPermission = async () => (sessionStorage.permission = window.answer ?? "granted");
}
"""
NOTES_IN_A_CHIME = 2
QUIET = re.compile("^[^●]")


def at_a_desk(page):
    page.add_init_script(DESK)
    return page


def open_the_bell(page):
    page.get_by_role("button", name="Turn alerts").click()
    return page.get_by_label("Play a chime"), page.get_by_label("Notify me")


def until(page, condition):
    """Playwright's own wait needs eval, which the CSP refuses."""
    page.wait_for_function(f"() => {condition}")


def test_at_the_table_each_prompt_is_told_once(server, host, visit):
    invitation = start_bar_fight(host).replace(server.url, server.direct_url)
    olga = join(at_a_desk(visit()), invitation, "Olga")
    chime, notification = open_the_bell(olga)
    expect(chime).not_to_be_checked()
    expect(notification).not_to_be_checked()
    assert olga.evaluate("Notification.permission") == "default"
    olga.evaluate("answer = 'denied'")
    notification.click()
    expect(olga.get_by_text("Your browser blocks notifications")).to_be_visible()
    expect(notification).not_to_be_checked()
    olga.evaluate("answer = 'granted'")
    notification.click()
    expect(olga.locator("#bell")).to_have_class(re.compile(r"\bon\b"))
    chime.check()
    until(olga, f"notes == {NOTES_IN_A_CHIME}")
    olga.keyboard.press("Escape")

    olga.evaluate("away = true")
    press(host, "Start the fight")
    expect(olga).to_have_title(re.compile(r"^● Your turn, Olga\. · .+ · Bearpit$"))
    expect(host).to_have_title(QUIET)
    until(olga, "shown().length")
    say(host, "Take your time")
    expect(olga.locator("#log")).to_contain_text("Take your time")
    assert olga.evaluate("notes") == 2 * NOTES_IN_A_CHIME

    olga.add_init_script("addEventListener('readystatechange', () => away = true, true)")
    olga.reload()
    expect(live(olga)).to_have_title(re.compile("^● Your turn, Olga"))
    olga.evaluate("away = false")
    more(olga, "Pass")
    expect(olga).to_have_title(QUIET)
    expect(host).to_have_title(re.compile("^● Your turn, Misha"))

    server.load_dice(1)
    press(host, "Maul")
    expect(olga).to_have_title(re.compile("^● Dodge, Olga!"))
    assert olga.evaluate("[notes, shown()]") == [NOTES_IN_A_CHIME, ["Your turn, Olga."]]


def test_a_phone_on_the_lan_is_told_what_it_lacks(host, visit):
    olga = join(at_a_desk(visit(phone=True)), start_bar_fight(host), "Olga")
    _, notification = open_the_bell(olga)
    expect(notification).to_be_disabled()
    expect(olga.get_by_text("only from an https address")).to_be_visible()
    assert_accessible(olga)
    assert_fits(olga)
    press(host, "Start the fight")
    banner(olga).to_contain_text("Your turn")
    expect(olga).to_have_title(re.compile("^● Your turn"))
    assert olga.evaluate("notes") == 0


def test_a_challenge_a_summons_and_a_move(server, visit):
    ivory, markus = at_a_desk(visit(base_url=server.direct_url)), visit()
    dojo.sharpen(server, dojo.bow_in(ivory, "Ivory", "Rabbit"), 3)
    dojo.sharpen(server, dojo.bow_in(markus, "Markus", "Equine"), 3)
    open_the_bell(ivory)[1].click()
    expect(ivory.locator("#bell")).to_have_class(re.compile(r"\bon\b"))
    ivory.keyboard.press("Escape")
    ivory.evaluate("navigator.serviceWorker.ready.then(() => away = true)")

    dojo.press(ivory, "Challenge Markus")
    expect(markus).to_have_title(re.compile("^● Ivory challenges you"))
    expect(ivory).to_have_title(QUIET)
    dojo.press(markus, "Accept")
    dojo.on_the_mat(ivory, markus)
    expect(ivory).to_have_title(re.compile("^● "))
    expect(markus).to_have_title(QUIET)
    assert ivory.evaluate("shown()") == ["Your duel is starting."]
