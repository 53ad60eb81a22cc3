"""The show: figures, the die, the narrator, sound, and the screens for a room or a stream."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.maps import open_a_map, token
from tests.browser.pages import live, say, turn_to, watch_for
from tests.browser.table import banner, direct, join, log, press, start_bar_fight, unfold

pytestmark = pytest.mark.moving

NOTE_POSES = """() => {
    window.poses = [];
    new MutationObserver(changes => {
        for (const { target } of changes) {
            poses.push(`${target.querySelector("p").textContent} ${target.dataset.pose}`);
        }
    }).observe(document.getElementById("actors"), { subtree: true, attributeFilter: ["data-pose"] });
}"""
COUNT_SOUNDS = """window.sounds = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) { sounds += 1; start.call(this, when); };"""
COUNT_ANIMATIONS = """window.animations = 0;
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) { animations += 1; return animate.apply(this, given); };"""
TREACHERY = """campaign.cast.filter(name="Boris").update(false_name="Nun")
    boris = campaign.cast.get(name="Boris").key
    story = [("tell", "The wimple **slips**." + " And slips." * 40), ("unmask", ""), ("join_agents", "")]
    for what, words in story:
        campaign.effects.create(when="cue", cue="Now", what=what, target=boris, words=words)
    add_map(campaign.play.scene, "off")"""


def figure(page, name):
    return page.locator(".actor", has_text=name)


def weaken(gm, name):
    direct(gm, name)
    unfold(gm, "Correct a stat", "#drawer")
    gm.locator("#drawer [name=power][value='0']").click()
    log(gm).to_contain_text(f"The GM corrects {name}")


@pytest.mark.expects("status of 404.*/characters/")  # an open drawer's refresh may cross with "Take off"
def test_a_blow_is_acted_out_and_the_verdict_waits_for_it(server, host, visit):
    olga = join(visit(), start_bar_fight(host), "Olga", ["sabre"])
    for name in ("Masha", "Boris"):
        direct(host, name)
        press(host, "Take off the table", "#drawer")
        expect(figure(olga, name)).to_have_count(0)
    weaken(host, "Misha")
    press(host, "Start the fight")
    expect(figure(olga, "Olga")).to_have_attribute("data-pose", "ready")
    expect(olga.locator(".actor > svg")).to_have_count(2)
    olga.evaluate(NOTE_POSES)
    was_thrown, host_was_told = watch_for(olga, "#throw"), watch_for(host, "#caption")
    server.load_dice(4, 6)
    press(olga, "Sabre")

    banner(olga).not_to_contain_text("Round")  # the controls have moved on already
    expect(olga.locator(".verdict")).to_be_hidden()
    was_thrown("under 5")
    expect(olga.locator(".verdict")).to_be_visible()
    expect(olga.locator(".verdict")).to_contain_text("Victory")
    expect(figure(olga, "Olga")).to_have_attribute("data-pose", "win")
    wanted = ["Olga swing", "Misha reel", "Misha fall", "Olga win"]
    assert [pose for pose in dict.fromkeys(olga.evaluate("poses")) if pose in wanted] == wanted
    host_was_told(olga.locator("#caption").text_content())

    press(host, "Undo", "#undo")
    expect(figure(olga, "Misha")).to_have_attribute("data-pose", "idle")
    expect(olga.locator(".verdict")).to_have_count(0)


def test_a_tap_on_a_figure_or_a_tile_aims(server, host, visit):
    olga = join(visit(phone=True), start_bar_fight(host), "Olga", ["sabre"])
    olga.get_by_role("button", name="Aim at Masha").tap()
    press(host, "Start the fight")
    expect(olga.locator("#target img")).to_have_attribute("alt", "Masha")
    box = figure(olga, "Boris").bounding_box()
    olga.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 3)
    press(olga, "More moves")
    expect(olga.locator("#drawer").get_by_role("radio", name="Boris")).to_be_checked()
    press(olga, "Sabre", "#drawer")
    log(host).to_contain_text("Olga attacks Boris.")


@pytest.mark.parametrize("is_wanted", [True, False])
def test_sound_and_motion_come_only_if_wanted(server, host, visit, is_wanted):
    olga = visit(reduced_motion="no-preference" if is_wanted else "reduce")
    olga.add_init_script(COUNT_SOUNDS + COUNT_ANIMATIONS)
    join(olga, start_bar_fight(host), "Olga", ["sabre"])
    if is_wanted:
        olga.locator("#open-menu").click()
        olga.get_by_label("Sound effects").check()
        olga.reload()
    press(host, "Start the fight")
    server.load_dice(6)
    press(live(olga), "Sabre")
    expect(olga.locator("#throw")).to_have_attribute("data-result", "failure")
    assert olga.evaluate("[sounds > 0, animations > 0]") == [is_wanted, is_wanted]


def test_the_tv_in_the_gms_own_browser_shows_what_onlookers_see(host, visit):
    gm, tv, overlay = host, host.context.new_page(), visit()
    start_bar_fight(gm)
    unfold(gm, "Bring on bears")
    gm.locator("#bear-name").fill("Shinobear")
    press(gm, "Ninja bear", "#tools")
    press(gm, "Players and links", "#menu")
    tv.goto(gm.get_by_label("TV view").input_value())
    overlay.goto(gm.get_by_label("Overlay").input_value())
    expect(live(tv).locator("#scene .words")).to_be_visible()
    expect(tv.locator("#qr")).to_be_hidden()
    gm.get_by_label("Show the invitation's QR code").check()
    expect(tv.locator("#qr img")).not_to_have_js_property("naturalWidth", 0)
    expect(tv.locator("#qr")).to_be_visible()
    gm.keyboard.press("Escape")

    say(gm, "Places, please")
    for page in (tv, overlay):
        expect(page.locator("#caption")).to_contain_text("Places, please")
        expect(page.locator(".actor > svg")).to_have_count(3)
        assert "Shinobear" not in page.content()
    corner = overlay.screenshot(omit_background=True, clip={"x": 0, "y": 200, "width": 1, "height": 1})
    assert Image.open(BytesIO(corner)).convert("RGBA").getpixel((0, 0))[3] == 0

    turn_to(gm, "story").locator("#scenes [title='The cellar']").click()
    press(gm, "Show", "#scene")
    expect(tv.locator("#drawer")).to_be_visible()
    expect(overlay.locator("#drawer")).to_be_hidden()


def test_words_marks_a_passage_and_an_unmasking(server, host, visit):
    gm, overlay = host, visit()
    olga = join(visit(phone=True), open_a_map(server, gm, TREACHERY), "Olga", ["sabre"])
    join(visit(), gm.get_by_label("Invitation link").input_value(), "Ivan").close()
    press(gm, "Players and links", "#menu")
    overlay.goto(gm.get_by_label("Overlay").input_value())
    gm.keyboard.press("Escape")
    live(overlay)
    speeches, billings = (
        [watch_for(page, part) for page in (olga, overlay)] for part in ("#speeches", "#billing")
    )
    press(gm, "Start the fight")
    press(olga, "Try something")
    olga.locator("#words").fill("I juggle <pickles>")
    olga.locator("#about-distract").tap()
    server.load_dice(1)
    press(olga, "Roll: Misha", "#drawer")
    for was_said in speeches:
        was_said("I juggle <pickles>")
    expect(figure(overlay, "Misha").get_by_text("Distracted")).to_be_visible()
    expect(token(olga, "Misha")).to_have_attribute("aria-label", "Misha, 8 of 8 left, Distracted")
    expect(token(olga, "Nun")).to_have_attribute("aria-label", "Nun")

    press(gm, "Now", "#story")
    for page in (olga, overlay):
        expect(page.locator("#passage strong")).to_have_text("slips")
        expect(figure(page, "Nun")).to_have_attribute("data-side", "bears")  # the beats wait behind it
    expect(olga.locator("#announcer")).to_contain_text("The wimple slips.")
    card, turn = (olga.locator(part).bounding_box() for part in ("#passage", "#turn"))
    assert card["y"] + card["height"] <= turn["y"]
    assert_accessible(olga)
    olga.locator("#passage button").tap()
    overlay.keyboard.press("Escape")
    for was_billed in billings:
        was_billed("Nun is Boris")
    for page in (olga, overlay):
        expect(figure(page, "Boris")).to_have_attribute("data-side", "agents")
        expect(page.locator("#passage")).to_be_hidden()
