"""A talk with a suspicion counter, a chase with a fall, and a disguised boss whom an objective beats."""

from playwright.sync_api import expect

from tests.browser import preparing
from tests.browser.accessibility import assert_accessible
from tests.browser.pages import live, turn_to
from tests.browser.preparing import add, fill, form, scene
from tests.browser.table import banner, join, log, press, sheet


def add_effect(gm, owner, fields):
    add(gm, f"Add an effect: {owner}", fields)


def write_it(gm):
    gm.goto("/admin/")
    preparing.new_campaign(gm, "The night train")
    preparing.add_scene(gm, "The corridor", tests=[("Bluff the guard", "Charm")])
    preparing.add_scene(gm, "The roof", tests=[("Jump the gap", "Speed")])
    preparing.add_scene(gm, "The dining car")

    add(scene(gm, "The corridor"), "Add a counter", {"Title": "Suspicion", "Full at": 1})
    gm.get_by_role("button", name="Add an effect: Bluff the guard").click()
    on = form(gm).get_by_label("On", exact=True)
    expect(on).to_be_hidden()
    fill(gm, {"When": "“Bluff the guard” fails", "Then": "Move a counter"})
    expect(on.locator("option")).to_have_text(["Choose…", "Suspicion"])
    fill(gm, {"On": "Suspicion", "Steps": 1})
    expect(gm.locator(".as-seen")).to_contain_text("“Suspicion” moves by +1")
    assert_accessible(gm)
    preparing.save(gm, "Move a counter")
    add_effect(gm, "Suspicion", {"Then": "Go to a scene", "On": "The roof"})
    fall = {"Then": "Deal damage", "On": "Whoever rolled, or else any one agent", "Points": 1}
    add_effect(gm, "Jump the gap", {"When": "“Jump the gap” fails"} | fall)

    gm.get_by_role("button", name="Add a person").click()
    for fold in ("Stats and skills", "Disguise"):
        form(gm).get_by_text(fold, exact=True).click()
    form(gm).get_by_label("Name", exact=True).fill("Don Medvedo")
    for stat in ("Power", "Speed"):
        form(gm).get_by_label(stat, exact=True).fill("4")
    fill(gm, {"Disguised as": "The waiter"})
    preparing.save(gm, "Don Medvedo")
    car = scene(gm, "The dining car")
    add(car, "Add an encounter", {"Title": "Dinner", "Don Medvedo": True, "Objective": "Stop the train"})
    add(car, "Add a test", {"What for": "Pull the brake", "Stat": "Power", "An objective in": "Dinner"})
    add_effect(gm, "Pull the brake", {"Then": "Win the fight"})
    won = {"When": "“Dinner” is won"}
    add_effect(gm, "Dinner", won | {"Then": "Tell a passage", "The passage": "The train stops."})
    add_effect(gm, "Dinner", won | {"Then": "Take off a disguise", "On": "Don Medvedo"})
    gm.get_by_role("button", name="Move up: Don Medvedo is unmasked").click()
    expect(car.locator(".fight .effects .name").first).to_have_text("Don Medvedo is unmasked")


def fail(server, gm, olga, stat):
    press(gm, "Ask", "#scene")
    banner(olga).to_contain_text(f"make a {stat} test")
    server.load_dice(6)
    press(olga, stat)


def invent(gm, tab, words, button):
    gm.get_by_role("button", name="Invent").click()
    expect(gm.locator("#new-scene-title")).to_be_focused()
    if tab != "Scene":
        press(gm, tab, ".folder-tabs")
    gm.keyboard.type(words)
    press(gm, button, "#drawer")
    expect(gm.locator("#drawer")).to_be_hidden()


def test_a_gm_writes_it_runs_it_and_invents_halfway(server, host, visit):
    gm = host
    write_it(gm)
    olga = join(visit(), preparing.invitation(gm), "Olga")
    gm.get_by_role("link", name="Play", exact=True).click()
    live(gm).evaluate("window.neverReloaded = true")

    press(gm, "Next scene: The corridor", "#scene")
    expect(olga.locator(".gauge")).to_contain_text("Suspicion0/1")
    fail(server, gm, olga, "Charm")
    expect(olga.locator("#title")).to_contain_text("The roof")
    fail(server, gm, olga, "Speed")
    olga.get_by_role("button", name="Take the suggested split").click()
    expect(sheet(olga, "Olga").locator(".stats b")).not_to_have_text(["4", "3", "2", "1"])

    invent(gm, "Scene", "The coal tender", "Open it now")
    invent(gm, "Person", "The stoker", "Walk on now")
    expect(olga.locator("#title")).to_contain_text("The coal tender")
    expect(sheet(olga, "The stoker")).to_have_count(1)

    press(gm, "Next scene: The dining car", "#scene")
    expect(gm.locator("#title")).to_contain_text("The dining car")
    press(gm, "Start", "#scene")
    expect(sheet(olga, "The waiter")).to_have_count(1)
    expect(olga.locator("#goal")).to_contain_text("Stop the train")
    assert "Medvedo" not in olga.content()
    server.load_dice(1)
    press(turn_to(olga, "stage"), "Objective")
    olga.locator("#drawer form:visible .primary").click()
    for words in ("The waiter is Don Medvedo!", "The train stops."):
        log(olga).to_contain_text(words)
    expect(gm.locator(".verdict")).to_be_visible()
    assert gm.evaluate("window.neverReloaded")
