from PIL import Image
from playwright.sync_api import expect

from tests.browser import preparing
from tests.browser.accessibility import assert_accessible
from tests.browser.pages import assert_fits


def test_a_newly_invited_gm_builds_a_campaign_on_a_phone(host, visit, tmp_path):
    Image.new("RGB", (300, 200), "goldenrod").save(tmp_path / "menu.png")
    gm = preparing.invite_gm(host, visit(phone=True), "Gleb")
    assert_accessible(host)
    preparing.new_campaign(gm, "Honey trap", equal_succeeds=True)
    preparing.add_scene(gm, "The street")
    preparing.add_scene(
        gm, "The bar", "It **smells**.", tests=[("Bluff the doorman", "Charm")], loot=["mead"]
    )
    preparing.add_encounter(gm, "The bar", "Last orders", {"Basic bear": 2, "Advanced bear": 1})
    preparing.add_handout(gm, "The bar", "The menu", "Honey.", tmp_path / "menu.png")
    preparing.add_agent(gm, "Zoya")

    gm.get_by_role("button", name="Move up: The bar").click()
    expect(gm.locator(".act h3")).to_have_text(["The bar", "The street"])
    bar = preparing.scene(gm, "The bar")
    for words in ("Bluff the doorman", "mead", "2 × Basic bear, 1 × Advanced bear", "%"):
        expect(bar).to_contain_text(words)
    bar.locator("img.portrait").scroll_into_view_if_needed()
    expect(bar.locator("img.portrait")).to_have_js_property("naturalWidth", 300)
    expect(gm.get_by_label("An equal roll succeeds")).to_be_checked()
    assert_fits(gm)
    assert_accessible(gm)

    player = visit()
    player.goto(preparing.invitation(gm))
    expect(player.get_by_text("Zoya").first).to_be_visible()

    gm.get_by_role("link", name="Last orders").first.click()
    expect(gm.locator("#line-up li")).to_have_count(3)
    assert_fits(gm)
    assert_accessible(gm)


def test_a_gm_chooses_effects_from_lists_that_offer_only_what_suits(host):
    gm = host
    gm.goto("/admin/")
    preparing.new_campaign(gm, "The night train")
    preparing.add_scene(gm, "The roof", tests=[("Pull the brake", "Power")])
    preparing.add_encounter(gm, "The roof", "The train", {"Basic bear": 2})
    gm.get_by_role("link", name="Add a counter").click()
    gm.get_by_label("Title").fill("Suspicion")
    preparing.save(gm, "Suspicion")
    gm.get_by_role("link", name="Add a person").click()
    gm.get_by_label("Name", exact=True).fill("Lyuba")
    gm.get_by_text("Disguise", exact=True).click()
    gm.get_by_label("Disguised as").fill("A nun")
    preparing.save(gm, "Lyuba")

    gm.get_by_role("link", name="Add an effect: The train").click()
    then, on = gm.get_by_label("Then", exact=True), gm.get_by_label("On", exact=True)
    expect(on).to_be_hidden()
    gm.get_by_label("Round", exact=True).fill("3")
    then.select_option(label="Move a counter")
    expect(on.locator("option")).to_have_text(["Choose…", "Suspicion"])
    then.select_option(label="Deal damage")
    on.select_option(label="Every agent")
    expect(gm.get_by_label("Points (empty or 0 for a d6)")).to_be_visible()
    assert_accessible(gm)
    gm.get_by_role("button", name="Save and add another").click()
    gm.get_by_label("Round", exact=True).fill("3")
    then.select_option(label="Take off a disguise")
    on.select_option(label="Lyuba")
    gm.get_by_label("Why, for the players").press("Enter")

    gm.get_by_role("button", name="Move up: Lyuba is unmasked").click()
    expect(gm.locator(".effects :is(dt, a)")).to_have_text(
        ["Round 3 of “The train” begins", "Lyuba is unmasked", "Every agent takes a d6"]
    )
    assert_accessible(gm)
