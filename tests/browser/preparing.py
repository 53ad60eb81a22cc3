"""A GM's steps in the admin. Each starts and ends on the campaign's page, unless it says otherwise."""

from playwright.sync_api import expect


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


def save(page, name):
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text(f"“{name}” is saved.")).to_be_attached()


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
    page.get_by_role("link", name="Add a scene").click()
    page.get_by_label("Title").fill(title)
    page.get_by_label("Read aloud").fill(read_aloud)
    page.get_by_label("Secret notes").fill(notes)
    for reason, stat in tests:
        row = new_row(page, "planned test")
        row.get_by_label("What for").fill(reason)
        row.get_by_label("Stat").select_option(label=stat)
    for item in loot:
        new_row(page, "piece of loot").get_by_label("Name").fill(item)
    save(page, title)


def scene(page, title):
    return page.locator(".act", has=page.get_by_role("heading", name=title, exact=True))


def add_encounter(page, scene_title, title, foes):
    """`foes` is such as {"Basic bear": 2}."""
    scene(page, scene_title).get_by_role("link", name="Add an encounter").click()
    page.get_by_label("Title").fill(title)
    for number, (kind, count) in enumerate(foes.items()):
        row = new_row(page, "row of foes") if number else page.get_by_role("group", name="row of foes")
        row.get_by_label("How many").fill(str(count))
        row.get_by_label("Kind").select_option(label=kind)
    save(page, title)


def add_handout(page, scene_title, title, text="", picture=None):
    scene(page, scene_title).get_by_role("link", name="Add a handout").click()
    page.get_by_label("Title").fill(title)
    page.get_by_label("Text").fill(text)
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
