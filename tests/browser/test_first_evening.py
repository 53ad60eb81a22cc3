"""From an invitation to be a GM, through the admin, to the first scene at the table."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser import preparing
from tests.browser.accessibility import assert_accessible
from tests.browser.pages import assert_fits, live
from tests.browser.table import banner, log, press, stats, unfold

ROSTER = "Name;Kind;Power;Speed;Charm;DBK;Item 1\r\nЖанна;;4;3;2;1;sabre\r\nFedya;;1;2;3;4;car\r\n"


def test_a_new_gm_prepares_a_campaign_and_plays_its_first_scene(server, host, visit, tmp_path):
    gm = preparing.invite_gm(host, visit(viewport={"width": 1024, "height": 768}, has_touch=True), "Gleb")
    preparing.new_campaign(gm, "The ice rink")
    hub = gm.url
    preparing.add_scene(
        gm,
        "Thin ice",
        "Something is *skating*.",
        "It is a bear.",
        [("Stay upright", "Speed")],
        ["spare skate"],
    )
    preparing.add_encounter(gm, "Thin ice", "Pairs event", {"Basic bear": 1, "Advanced bear": 1})
    Image.new("RGB", (300, 200), "red").save(tmp_path / "score.png")
    preparing.add_handout(gm, "Thin ice", "The scores", "All sixes.", tmp_path / "score.png")

    (tmp_path / "roster.csv").write_bytes(ROSTER.encode("cp1251"))
    gm.get_by_role("link", name="Import a roster").click()
    gm.locator("[type=file]").set_input_files(tmp_path / "roster.csv")
    gm.get_by_role("button", name="Preview").click()
    gm.get_by_role("button", name="Import all 2").click()
    preparing.scene(gm, "Thin ice").locator(".fight").scroll_into_view_if_needed()
    expect(preparing.scene(gm, "Thin ice")).to_contain_text("Win")
    expect(preparing.scene(gm, "Thin ice")).to_contain_text("Жанна")
    assert_fits(gm)

    player = visit(phone=True)
    player.goto(preparing.invitation(gm))
    player.get_by_label("Your name").fill("Zoë")
    player.get_by_role("button", name="Take Жанна").tap()
    live(player)
    gm.get_by_role("link", name="Play", exact=True).first.click()
    press(live(gm), "Next scene: Thin ice", "#scene")
    expect(player.locator("#scene")).to_contain_text("Something is skating.")
    expect(gm.locator("#scene")).to_contain_text("It is a bear.")
    gm.locator("#scene .forecast-slot").scroll_into_view_if_needed()
    expect(gm.locator("#scene .forecast-slot")).to_contain_text("Win")
    assert_accessible(gm)

    press(gm, "Ask everyone", "#scene")
    banner(player).to_contain_text("make a Speed test")
    server.load_dice(1)
    press(player, "Speed")
    log(gm).to_contain_text("Жанна tests Speed: Stay upright")
    press(gm, "Give to Жанна", "#scene")
    expect(player.locator("#tools")).to_contain_text("spare skate")

    press(gm, "Show", "#scene")
    expect(player.locator("#drawer")).to_contain_text("All sixes.")
    expect(player.locator("#drawer img")).to_have_js_property("naturalWidth", 300)
    assert_accessible(player)
    press(player, "Close", "#drawer")
    unfold(player, "Your notes", "#menu")
    player.get_by_role("textbox", name="Your notes").fill("The judges\nare bears")
    expect(player.locator("#notes")).to_contain_text("Saved.")
    player.reload()
    unfold(live(player), "Your notes", "#menu")
    expect(player.get_by_role("textbox", name="Your notes")).to_have_value("The judges\nare bears")
    player.keyboard.press("Escape")
    press(player, "The scores", "#handouts")
    press(player, "Close", "#drawer")

    # The agent's form is opened before the wounds, and saved after them.
    desk = gm.context.new_page()
    desk.goto(hub)
    desk.get_by_role("link", name="Жанна").first.click()
    press(gm, "Start", "#scene")
    expect(player.locator("#bears .tile")).to_have_count(2)
    server.load_dice(6, 2, 6, 6)
    press(player, "Sabre")
    press(gm, "Play the bears' turn")
    press(player, "Dodge")
    player.get_by_role("button", name="Take the suggested split").tap()
    banner(player).to_contain_text("Round 2")
    desk.get_by_label("Name").first.fill("Zhanna")
    preparing.save(desk, "Zhanna")
    stats(player, "Zhanna").to_have_text(["4", "3", "0", "1"])
