"""What people do in the dojo, in the words on their screens."""

import re

from playwright.sync_api import expect

from tests.browser.pages import answered, live

DUEL = re.compile(r"/dojo/duels/\w+/$")


def button(page, beginning):
    return page.get_by_role("button", name=re.compile(f"^{re.escape(beginning)}"))


def press(page, beginning):
    button(page, beginning).click()
    answered(page)


def bow_in(page, name, species):
    page.goto("/dojo/")
    page.get_by_label("Your name").fill(name)
    page.get_by_role("radio", name=species).check()
    press(page, "Bow in")
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
    return live(page)


def sharpen(server, page, die):
    server.load_dice(die)
    press(page, "Roll today's sharpness")
    expect(page.locator("#me")).to_contain_text(f"rolled {die}")
    return page


def on_the_mat(*pages):
    for page in pages:
        page.wait_for_url(DUEL)
        live(page)


def ivory_meets_markus(server, ivory, markus):
    sharpen(server, bow_in(ivory, "Ivory", "Rabbit"), 3)
    sharpen(server, bow_in(markus, "Markus", "Equine"), 4)
    press(markus, "Shortsword")
    press(ivory, "Challenge Markus Equine, shortsword")
    expect(button(markus, "Accept")).to_be_in_viewport(ratio=1)
    press(markus, "Accept")
    on_the_mat(ivory, markus)


def rolls(page):
    return page.locator("#log .entry:has(.die) .working")


def assert_fits_a_phone(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for target in page.locator("main :is(button, summary, .button):visible").all():
        assert target.bounding_box()["height"] >= 44, target.inner_text()


def hold(page, name, kind="A knockout"):
    page.get_by_text("Hold a tournament").click()
    page.get_by_label("What is it called?").fill(name)
    page.get_by_role("radio", name=kind).check()
    press(page, "Pin it up")
    page.wait_for_url(re.compile("/tournaments/"))
    return live(page).url


def give_up(page, how="Yield, and lose"):
    live(page).get_by_text("Yield…").click()
    press(page, how)


def leave_it_to_standing_orders(page):
    """Both in one go, or the duel could end between them."""
    with page.expect_response(re.compile("/standing-orders/")):
        live(page).get_by_label("Always parry").evaluate(
            "parry => { parry.form.elements.attack.checked = true; parry.click(); }"
        )
