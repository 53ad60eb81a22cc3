import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import preparing
from tests.browser.accessibility import assert_accessible
from tests.browser.pages import assert_fits, live
from tests.browser.preparing import add, drop, edit, fill, form, save, scene
from tests.browser.table import press
from tests.campaigns.admin.desk import png
from tests.campaigns.notes.ferry import FERRY

COUNT_INTERACTIONS = """for (const name of ["click", "drop"]) addEventListener(name, () => {
    sessionStorage.interactions = Number(sessionStorage.interactions ?? 0) + 1;
}, true)"""


def page_loads(page):
    loads = []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request.url))
    return loads


def shows(picture, width):
    picture.scroll_into_view_if_needed()
    expect(picture).to_have_js_property("naturalWidth", width)


def test_a_new_gm_writes_three_scenes_on_a_phone_with_no_page_load(host, visit, tmp_path):
    Image.new("RGB", (300, 200), "goldenrod").save(tmp_path / "menu.png")
    gm = preparing.invite_gm(host, visit(phone=True), "Gleb")
    preparing.new_campaign(gm, "Honey trap", equal_succeeds=True)
    loads = page_loads(gm)
    preparing.add_scene(gm, "The street")
    preparing.add_scene(gm, "The bar", "It **smells**.", tests=[("Bluff", "Charm")], loot=["mead"])
    preparing.add_scene(gm, "The cellar")
    preparing.add_encounter(gm, "The bar", "Last orders", {"Basic bear": 2, "Advanced bear": 1})
    preparing.add_encounter(gm, "The cellar", "Barrels", {"Ninja bear": 1})
    preparing.add_handout(gm, "The bar", "The menu", "Honey.", tmp_path / "menu.png")
    scene(gm, "The cellar").get_by_role("button", name="Add a map").click()
    gm.get_by_role("button", name="Use a blank grid").click()
    expect(scene(gm, "The cellar")).to_contain_text("Prepare the map")

    gm.get_by_role("button", name="Move up: The cellar").press("Enter")
    expect(gm.locator(".act h3")).to_have_text(["The street", "The cellar", "The bar"])
    gm.keyboard.press("Enter")
    expect(gm.locator(".act h3")).to_have_text(["The cellar", "The street", "The bar"])
    gm.get_by_role("button", name="Copy: The street").dblclick()
    edit(gm, "The street (copy)").get_by_role("button", name="Delete").click()
    gm.get_by_role("button", name="Yes, delete").click()
    expect(gm.locator(".act")).to_have_count(3)
    edit(gm, "The street").get_by_role("button", name="Archive").click()
    gm.get_by_role("button", name="Bring back: The street").click()
    expect(gm.locator(".act")).to_have_count(3)

    bar = scene(gm, "The bar")
    bar.locator(".odds").scroll_into_view_if_needed()
    for words in ("Bluff", "mead", "2 × Basic bear, 1 × Advanced bear", "%"):
        expect(bar).to_contain_text(words)
    shows(bar.locator(".exhibit img"), 300)
    gm.get_by_label("Choose a picture: The bar").set_input_files(tmp_path / "menu.png")
    expect(gm.locator("#said")).to_contain_text("“The bar” is saved.")
    shows(bar.locator(".written > .picture img"), 300)
    expect(edit(gm, "Last orders").locator(".line-up li")).to_have_count(3)
    assert loads == []
    assert_fits(gm)
    assert_accessible(gm)

    preparing.add_agent(gm, "Zoya")
    expect(gm.get_by_label("An equal roll succeeds")).to_be_checked()
    drop(gm.locator(".part", has_text="Zoya"), png())
    expect(gm.locator(".part", has_text="Zoya").locator("img[src*=photos]")).to_have_count(1)


def test_a_gm_pastes_notes_drops_a_picture_and_plays_within_ten_interactions(host):
    host.context.add_init_script(COUNT_INTERACTIONS)
    host.reload()
    host.get_by_role("link", name="Paste your notes").click()
    expect(host.get_by_label("Your notes")).to_be_focused()
    host.keyboard.insert_text(FERRY)
    host.evaluate("sessionStorage.interactions++")  # for the paste
    host.get_by_role("button", name="Make the campaign").click()
    expect(scene(host, "The gangway")).to_contain_text("2 × Basic bear")
    host.wait_for_load_state()
    drop(scene(host, "The gangway"), png())
    expect(host.locator("#said")).to_contain_text("is saved")
    host.get_by_role("link", name="Play", exact=True).click()
    press(live(host), "Next scene: The gangway", "#scene")
    expect(host.locator("#scene")).to_contain_text("The fog smells of wet fur")
    expect(host.locator("#scenery img").first).to_have_js_property("naturalWidth", 40)
    assert 5 <= int(host.evaluate("sessionStorage.interactions")) <= 10


@pytest.mark.expects(
    "ERR_FAILED", "Failed to fetch", "What you typed is kept", "is required", "Not saved yet"
)
def test_typed_text_outlasts_a_reload_an_error_and_signing_out(host):
    gm = host
    gm.on("dialog", lambda dialog: dialog.accept())
    gm.goto("/admin/")
    preparing.new_campaign(gm, "Winter")
    for title in ("The inn", "The yard"):
        preparing.add_scene(gm, title)
    scene(gm, "The inn").get_by_role("button", name="Add an encounter").click()
    fill(gm, {"Secret notes": "An hour of work", "Kind": "Basic bear"})
    preparing.new_row(gm, "row of foes")
    fill(gm, {"Kind": "Ninja bear", "Objective": "Get out"})
    expect(gm.locator(".as-seen")).to_contain_text("Get out")
    gm.get_by_role("button", name="Move down: The inn").click()
    expect(gm.locator(".act h3")).to_have_text(["The yard", "The inn"])
    gm.reload()
    submit = form(gm).get_by_role("button", name="Save")
    submit.click()
    expect(form(gm).get_by_label("Title")).to_have_attribute("aria-invalid", "true")
    fill(gm, {"Title": "Brawl"})

    gm.route("**/encounter/add/*", lambda route: route.abort())
    submit.click()
    expect(gm.locator("#said")).to_contain_text("didn't get through")
    gm.unroute_all()
    gm.context.clear_cookies(name="bearpit_session")
    gm.get_by_role("button", name="Move up: The inn").click()
    expect(gm.locator("#said")).to_contain_text("signed out")
    expect(gm.locator(".act h3")).to_have_text(["The yard", "The inn"])
    gm.locator("#said").get_by_role("link", name="Sign in").click()
    gm.locator("[name=username]").fill("Galina")
    gm.locator("[name=password]").fill("honey and vodka")
    gm.locator("[name=password]").press("Enter")
    expect(form(gm).get_by_label("Title")).to_have_value("Brawl")
    save(gm, "Brawl")
    for words in ("An hour of work", "1 × Basic bear, 1 × Ninja bear"):
        expect(scene(gm, "The inn")).to_contain_text(words)

    # A form that is cancelled is forgotten, and one whose scene has gone brings it back.
    edit(gm, "The yard").get_by_label("Title").fill("The pond")
    form(gm).get_by_role("button", name="Cancel").click()
    expect(edit(gm, "The yard").get_by_label("Title")).to_have_value("The yard")
    fill(gm, {"Title": "The well"})
    other = gm.context.new_page()
    other.goto(gm.url)
    edit(other, "The yard").get_by_role("button", name="Delete").click()
    other.get_by_role("button", name="Yes, delete").click()
    expect(other.locator(".act")).to_have_count(1)
    submit.click()
    gm.get_by_role("button", name="Bring it back, and save my changes").click()
    expect(gm.locator(".act h3")).to_have_text(["The well", "The inn"])
    expect(form(gm)).to_have_count(0)


def test_missions_are_added_switched_and_deleted_in_place(host):
    gm, tabs = host, host.locator(".folders bdi")
    gm.goto("/admin/")
    preparing.new_campaign(gm, "Winter")
    loads = page_loads(gm)
    gm.get_by_text("Add a mission").click()
    gm.get_by_role("button", name="The armoured van").click()
    expect(tabs).to_have_text(["Winter", "The armoured van"])
    gm.get_by_text("Add a mission").click()
    gm.get_by_role("button", name="From an archive").click()
    document = json.dumps({"format": "bearpit-campaign", "version": 1, "name": "Thaw"}).encode()
    form(gm).locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "", "buffer": document})
    gm.get_by_role("button", name="Import").click()
    edit(gm, "Thaw").get_by_role("button", name="Delete").click()
    gm.get_by_role("button", name="Yes, delete").click()
    expect(tabs).to_have_count(2)
    gm.get_by_text("Add a mission").click()
    add(gm, "An empty mission", {"Title": "Spring", "Briefing": "Find the **bees**."})
    preparing.add_scene(gm, "The hive")
    gm.get_by_role("link", name="Winter").click()
    expect(gm.locator(".act")).to_have_count(0)
    gm.get_by_role("link", name="Spring").click()
    expect(gm.locator("#editor .dossier strong")).to_have_text("bees")
    assert loads == []
    gm.reload()
    expect(gm.locator(".act h3")).to_have_text(["The hive"])
