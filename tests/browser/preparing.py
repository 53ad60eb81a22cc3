"""A GM's steps in the admin. Each starts and ends on the campaign's page, unless it says otherwise."""

import base64
import re

from playwright.sync_api import expect

HAND_OVER = """(box, [how, data]) => {
    const files = new DataTransfer();
    files.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], "", {type: "image/png"}));
    const init = {bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files};
    box.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
}"""


def invite_gm(host, page, name):
    """The host invites; `page` ends up as that GM's, on the admin's front page."""
    host.goto("/admin/")
    host.get_by_role("link", name="People").click()
    host.get_by_role("button", name="Invite a GM").click()
    page.goto(host.get_by_label("One-time link").first.input_value())
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill("pickled herring")
    page.get_by_role("button", name="Make my account").click()
    expect(page.get_by_role("heading", name="Your campaigns")).to_be_visible()
    return page


def form(page):
    """The one that is open in the editor."""
    return page.locator(".slot form")


def save(page, name):
    (form(page) if form(page).count() else page).get_by_role("button", name="Save", exact=True).click()
    expect(form(page)).to_have_count(0)
    expect(page.get_by_text(f"“{name}” is saved.")).to_be_attached()


def fill(page, fields):
    """By the beginnings of their labels."""
    for label, value in fields.items():
        field = form(page).get_by_label(re.compile(f"^{re.escape(label)}")).last
        if value is True:
            field.check()
        elif field.evaluate("field => field.matches('select')"):
            field.select_option(label=value)
        else:
            field.fill(str(value))


def add(within, button, fields):
    """Press a button of the editor's, and fill in and save the form that it opens."""
    page = getattr(within, "page", within)
    within.get_by_role("button", name=button, exact=True).click()
    fill(page, fields)
    form(page).get_by_role("button", name="Save", exact=True).click()
    expect(form(page)).to_have_count(0)


def edit(page, name):
    page.get_by_role("button", name=f"Edit: {name}", exact=True).first.click()
    expect(form(page)).to_be_visible()
    return form(page)


def drop(place, picture):
    place.evaluate(HAND_OVER, ["drop", base64.b64encode(picture.read()).decode()])


def new_row(page, name):
    page.get_by_role("button", name=f"Add a {name}").click()
    return page.get_by_role("group", name=name).last


def new_campaign(page, name, equal_succeeds=False):
    """Starts on the admin's front page."""
    page.get_by_role("link", name="New campaign").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("An equal roll succeeds").set_checked(equal_succeeds)
    save(page, name)


def add_scene(page, title, read_aloud="", notes="", tests=(), loot=()):
    """`tests` are pairs such as ("Bluff the doorman", "Charm")."""
    add(page, "Add a scene", {"Title": title, "Read aloud": read_aloud, "Secret notes": notes})
    for reason, stat in tests:
        add(scene(page, title), "Add a test", {"What for": reason, "Stat": stat})
    for item in loot:
        add(scene(page, title), "Add loot", {"Name": item})


def scene(page, title):
    return page.locator(".act", has=page.locator("h3").get_by_text(title, exact=True))


def add_encounter(page, scene_title, title, foes):
    """`foes` is such as {"Basic bear": 2}."""
    scene(page, scene_title).get_by_role("button", name="Add an encounter").click()
    fill(page, {"Title": title})
    for number, (kind, count) in enumerate(foes.items()):
        if number:
            new_row(page, "row of foes")
        fill(page, {"How many": count, "Kind": kind})
    save(page, title)


def add_handout(page, scene_title, title, text="", picture=None):
    scene(page, scene_title).get_by_role("button", name="Add a handout").click()
    fill(page, {"Title": title, "Text": text})
    if picture:
        page.get_by_label("Picture", exact=True).set_input_files(picture)
    save(page, title)


def add_agent(page, name, portrait="Babushka", item="sabre"):
    page.get_by_role("link", name="Add an agent").click()
    page.get_by_label("Name").first.fill(name)
    page.get_by_label(portrait).check()
    page.get_by_role("group", name="Item").get_by_label("Name").fill(item)
    save(page, name)


def invitation(page):
    return page.get_by_label("Invitation link").first.input_value()
