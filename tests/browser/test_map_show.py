"""The camera, the tokens' acting, and keeping tokens clear of controls and of each other."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.maps import Fingers, is_at, look, on_screen, open_a_map, ready, stroke, token, use
from tests.browser.table import banner, join, press

pytestmark = pytest.mark.moving

# Forty squares by thirty of paper. Agents come on at 8.5 4.5, and Boris has fallen under Masha.
FIELD = """
    map = add_map(campaign.play.scene, "off")
    map.picture, map.width, map.height = "", 2560, 1920
    map.save()
    for name, x in (("Misha", 15.5), ("Masha", 14.5), ("Boris", 14.5)):
        map.tokens.create(character=campaign.cast.get(name=name), x=x, y=6.5)
    campaign.cast.filter(name="Boris").update(wounds=dict.fromkeys(["power", "speed", "charm", "dbk"], 9))
"""
IS_ON_TOP = """rim => {
    const { x, y, width, height } = rim.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return top?.closest(".token") === rim.closest(".token");
}"""


@pytest.fixture
def invitation(server, host):
    return open_a_map(server, host, FIELD)


def tell(page, event, **detail):
    """As the table's script does."""
    for role in detail.keys() & {"who", "whom"}:
        detail[role] = token(page, detail[role]).get_attribute("data-who")
    script = "([name, detail]) => document.dispatchEvent(new CustomEvent(name, { detail }))"
    page.evaluate(script, [f"bearpit:{event}", detail])


def start_fighting(page):
    ready(page).evaluate("document.body.dataset.fighting = ''")
    tell(page, "fight")
    return ready(page)


def can_see(page, *names):
    return all(token(ready(page), name).locator(".rim").evaluate(IS_ON_TOP) for name in names)


def camera(page):
    return ready(page).locator("#world").bounding_box()


def drag(page, name, to):
    token(ready(page), name).locator(".rim").hover()
    page.mouse.down()
    page.mouse.move(*on_screen(page, *to), steps=4)
    page.mouse.up()


def test_the_camera_follows_a_fight_until_it_is_moved_by_hand(host, invitation, visit):
    gm, olga = host, ready(join(visit(phone=True), invitation, "Olga"))
    assert can_see(olga, "Olga")
    assert not can_see(olga, "Misha")
    press(gm, "Start the fight")
    banner(olga).to_contain_text("Your turn")
    assert can_see(olga, "Olga", "Misha", "Masha")

    drag(gm, "Misha", (35.5, 25.5))
    is_at(olga, "Misha", "35.5 25.5")
    assert can_see(olga, "Misha")
    assert not can_see(olga, "Olga")
    tell(olga, "beat", beat="swing", who="Olga", whom="Masha")
    assert can_see(olga, "Olga", "Masha")

    fingers, before = Fingers(olga), camera(olga)
    fingers.drag((8.5, 4.5), (9.5, 4.5), let_go=False)
    tell(olga, "beat", beat="hurt", who="Misha")
    assert camera(olga) == before
    fingers.touch("End")
    is_at(olga, "Olga", "9.5 4.5")
    assert camera(olga) != before

    tell(olga, "beat", beat="hurt", who="Masha")
    fingers.drag((14.5, 7.5), (13, 7.5))
    expect(olga.get_by_label("Follow")).not_to_be_checked()
    before = camera(olga)
    tell(olga, "beat", beat="hurt", who="Misha")
    assert camera(olga) == before

    look(gm, "Show the whole map")
    use(gm, "Ping")
    stroke(gm, (38, 7), (38, 7))
    label, view = olga.locator(".far-ping"), olga.locator("#viewport").bounding_box()
    expect(label).to_be_visible()
    expect(label).to_have_text("Galina")
    assert label.bounding_box()["x"] + label.bounding_box()["width"] == pytest.approx(
        view["x"] + view["width"], abs=1
    )
    expect(gm.locator(".far-ping")).to_be_hidden()

    use(olga, "Follow")
    assert can_see(olga, "Olga", "Misha")
    olga.set_viewport_size({"width": 360, "height": 640})
    assert can_see(olga, "Olga", "Misha")
    look(olga, "Zoom in")
    assert not can_see(olga, "Olga", "Misha")
    assert can_see(start_fighting(olga), "Olga", "Misha")


def test_tokens_act_out_a_blow_unless_motion_is_reduced(host, invitation):
    def acting(name):
        return token(host, name).evaluate("token => token.parentNode.getAnimations().length")

    tell(host, "beat", beat="pass", who="Misha")
    assert not acting("Misha")
    # Each is stopped two thirds of the way through, so that a slow machine doesn't miss it.
    host.evaluate("""() => document.addEventListener("bearpit:beat", () => {
        for (const one of document.getElementById("world").getAnimations({ subtree: true })) {
            one.pause();
            one.currentTime = one.effect.getTiming().duration * 0.6;
        }
    })""")
    before = token(host, "Misha").bounding_box()
    tell(host, "beat", beat="swing", who="Misha", whom="Masha")
    assert token(host, "Misha").bounding_box()["x"] < before["x"] - before["width"] / 3
    for count, beat in enumerate(("shoot", "dodge", "hurt", "out"), 1):
        tell(host, "beat", beat=beat, who="Boris", whom="Misha")
        assert acting("Boris") == count
    token(host, "Misha").press("ArrowDown")
    is_at(host, "Misha", "15.5 7.5")
    assert acting("Misha")

    host.emulate_media(reduced_motion="reduce")
    tell(host, "beat", beat="hurt", who="Masha")
    assert not acting("Masha")
    before = camera(host)
    host.evaluate("() => document.getElementById('world').ontransitionrun = () => window.glided = true")
    assert camera(start_fighting(host)) != before
    assert not host.evaluate("window.glided")


def test_each_token_of_a_stack_can_be_taken_up(host, invitation):
    gm = start_fighting(host)
    assert can_see(gm, "Masha", "Boris")
    height = "token => Number(token.parentNode.style.zIndex)"
    assert token(gm, "Boris").evaluate(height) < token(gm, "Masha").evaluate(height)
    drag(gm, "Misha", (14.5, 6.5))
    is_at(gm, "Misha", "14.5 6.5")
    assert can_see(gm, "Misha", "Masha", "Boris")

    taken = set()
    token(gm, "Misha").focus()
    for _ in range(3):
        gm.keyboard.press("Escape")
        gm.keyboard.press("Enter")
        taken.add(gm.evaluate("document.activeElement.dataset.name"))
    assert taken == {"Misha", "Masha", "Boris"}

    drag(gm, "Boris", (12.5, 6.5))
    is_at(gm, "Boris", "12.5 6.5")
    is_at(gm, "Masha", "14.5 6.5")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_on_a_small_phone_every_tool_fits_and_none_covers_a_token(host, invitation, visit, language):
    gm = visit(phone=True, locale=language, storage_state=host.context.storage_state())
    gm.set_viewport_size({"width": 360, "height": 640})
    gm.goto(host.url)
    bar, view = start_fighting(gm).locator("#maptools"), gm.locator("#viewport")
    gm.locator("#tool-fog").check()
    gm.locator("[name=fog][value=painted]").click()
    expect(gm.locator("#fog-lift")).to_be_attached()
    for tool in ("fog", "walls", "place", "draw", "view", "move"):
        gm.locator(f"#tool-{tool}").check()
        box, above = bar.bounding_box(), ready(gm) and view.bounding_box()
        assert box["height"] == pytest.approx(44 if tool == "move" else 88, abs=1), tool
        assert box["y"] >= above["y"] + above["height"] - 1
        assert bar.evaluate("bar => bar.scrollWidth <= bar.clientWidth"), tool
    expect(bar.get_by_role("radio", name={"en": "View", "ru": "Вид"}[language])).to_be_attached()
    assert_accessible(gm)

    for _ in range(2):  # the second time, it is too big to have the menu beside it
        token(gm, "Misha").locator(".rim").tap()
        expect(gm.locator("#token-menu")).to_be_visible()
        menu, rim = (
            ready(gm).locator(one).bounding_box() for one in ("#token-menu", "[data-name=Misha] .rim")
        )
        assert menu["x"] >= rim["x"] + rim["width"] - 2 or menu["x"] + menu["width"] <= rim["x"] + 2
        assert 0 <= menu["x"] <= 360 - menu["width"]
        Fingers(gm).spread(15.5, 6.5)

    gm.evaluate("document.body.classList.add('tv')")
    expect(bar).to_be_hidden()
