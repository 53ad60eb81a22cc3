"""Every action of the table and its map, each reached through a control by somebody whom it is meant for."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.maps import edit_the_campaign, on_screen, open_a_map, ready, stroke, token, use
from tests.browser.pages import caught_up, say, turn_to
from tests.browser.table import banner, direct, join, log, make_a_test, more, press, start_bar_fight, unfold
from vtt.rooms.actions import actions_of
from vtt.table.room_type import TableRoom

BY_THE_API_ALONE = {"size-token"}  # the token's drawer sends its size with `dress-token`
IN_A_STORY = {
    *("allow-search", "count", "cue", "deny-search", "dismiss", "get-up", "go-on", "heckle", "pick-up"),
    *("remember", "show-objective", "stunt", "tell-outcome", "unmark", "volunteer", "who-runs"),
}
WITH_NO_GM = {"next-adventure", "show-out"}  # pressed in test_play_now.py
NIGHT_TRAIN = """from tests.table.night_train import night_train
    campaign.cast.exclude(kind=None).update(at_table=False)
    train = night_train(campaign)
    campaign.encounters.update(objective_hidden=True)
    train.scene.tests.create(reason="Duck", stat="speed", only_if="On the roof")"""


class Reached(set):
    """`with reached(page, action)` waits until what is done inside has had that action carried out."""

    def __call__(self, page, action):
        self.add(action)
        return caught_up(page).expect_response(
            lambda answer: answer.url.endswith(f"/do/{action}/") and answer.ok
        )

    def by_pressing(self, action, page, *button):
        with self(page, action):
            press(page, *button)

    def by_directing(self, action, gm, who, button, under=None):
        expect(gm.locator("#drawer")).to_be_hidden()
        direct(gm, who)
        if under:
            unfold(gm, under, "#drawer")
        self.by_pressing(action, gm, button, "#drawer")
        expect(gm.locator("#drawer")).to_be_hidden()


def work_the_map(reached, gm, olga):
    for page, tools, action, start, end in [
        (olga, ["Move"], "move-token", (8.5, 4.5), (7.5, 4.5)),
        (olga, ["Draw"], "draw", (5, 2), (7, 2)),
        (olga, ["Eraser"], "erase", (6, 1), (6, 3)),
        (gm, ["Walls"], "add-wall", (2, 1), (2, 3)),
        (gm, ["Knock down"], "remove-walls", (1, 2), (3, 2)),
        (gm, ["Fog"], "fog", (11, 1), (13, 3)),
    ]:
        use(page, *tools)
        with reached(page, action):
            stroke(page, start, end)
    reached.by_pressing("all-fog", gm, "Lift all", "#maptools")
    reached.by_pressing("fog-kind", gm, "No fog", "#maptools")
    use(gm, "Walls")
    reached.by_pressing("walls-hold", gm, "Walls stop players", "#maptools")
    for tool, action, place in (("Place", "add-prop", (3.5, 6.5)), ("The way in", "way-in", (4.5, 1.5))):
        use(gm, tool)
        with reached(gm, action):
            gm.mouse.click(*on_screen(gm, *place))
    use(gm, "Move")
    reached.by_pressing("door", gm, "Open the door", "#board")
    for action, button in (("dress-token", "Save"), ("remove-prop", "Remove the prop")):
        token(gm, "Crate").click()
        press(gm, "Token", "#token-menu")
        reached.by_pressing(action, gm, button, "#drawer")


def talk(reached, gm, olga):
    with reached(olga, "say"):
        say(olga, "Evening")
    press(gm, "Dice tray", "#chat")
    with reached(gm, "speak-as"):
        gm.get_by_label("Speak as").select_option(label="Misha")
    press(gm, "d6", ".felt")
    gm.get_by_label("In secret").check()
    reached.by_pressing("save-roll", gm, "Save", "#tray")
    reached.by_pressing("forget-roll", gm, "Forget", "#saved-rolls")
    reached.by_pressing("roll-dice", gm, "Roll", "#tray")
    reached.by_pressing("reveal-roll", gm, "Reveal", "#log")
    unfold(olga, "Your notes", "#menu")
    with reached(olga, "save-notes"):
        olga.get_by_role("textbox", name="Your notes").fill("Boris has thumbs")
    olga.keyboard.press("Escape")


def fight(reached, server, gm, olga):
    unfold(gm, "Bring on bears")
    gm.locator("#bear-name").fill("Don")
    reached.by_pressing("add-bears", gm, "Kingpin", "#tools")
    reached.by_pressing("start", gm, "Start the fight")
    server.load_dice(6)
    reached.by_pressing("attack", olga, "Sabre")
    reached.by_pressing("undo", gm, "Undo", "#undo")
    server.load_dice(6)
    reached.by_pressing("watch", olga, "Watch")
    press(gm, "Overrule", ".bar")
    reached.by_pressing("overrule", gm, "Judge that roll at +1", "#drawer")
    server.load_dice(6)
    reached.by_directing("boost", gm, "Don", "DBK", under="Boost a lackey")
    server.load_dice(2, 6, 6, 6)
    reached.by_pressing("play-side", gm, "Play the bears' turn")
    reached.by_pressing("dodge", olga, "Dodge")
    with reached(olga, "spread"):
        olga.get_by_role("button", name="Take the suggested split").click()
    banner(olga).to_contain_text("Your turn")
    with reached(olga, "pass"):
        more(olga, "Pass")
    reached.by_pressing("end", gm, "End the encounter", "#next")
    server.load_dice(6)
    with reached(olga, "heal"):
        olga.locator("#turn-heal .best").click()
    reached.by_pressing("rest", gm, "Let the agents rest", "#tools")


def rule(reached, server, gm, olga):
    reached.by_directing("correct", gm, "Misha", "1", under="Correct a stat")
    for action, button in [
        ("restore", "Restore"),
        ("rule", "Next test at +1"),
        ("hide", "Hide"),
        ("reveal", "Reveal"),
        ("take-off", "Take off the table"),
    ]:
        reached.by_directing(action, gm, "Misha", button)
    reached.by_pressing("bring-on", gm, "Misha", "#tools")
    direct(gm, "Olga")
    unfold(gm, "Items", "#drawer")
    gm.get_by_label("A new item").fill("ladle")
    reached.by_pressing("give", gm, "Give", "#drawer")
    for action, item, button in (("hand-over", "ladle", "Hand to Boris"), ("drop", "pistol", "Drop it")):
        press(olga, "Hand over", "#tools")
        olga.get_by_role("radio", name=item).check()
        reached.by_pressing(action, olga, button, "#drawer")
    with reached(olga, "test"):
        make_a_test(olga)
    press(olga, "Search for an item")
    olga.get_by_label("What are you looking for?").fill("a mop")
    reached.by_pressing("search", olga, "Power", "#drawer-search")
    unfold(gm, "Call for a test")
    reached.by_pressing("call-test", gm, "Call for Speed", "#tools")
    reached.by_pressing("call-off", gm, "Call off")
    unfold(gm, "House rules")
    with reached(gm, "house-rules"):
        gm.get_by_label("Skill and item add up").check()
    reached.by_pressing("new-mission", gm, "Restore everybody", "#tools")


def invent_somebody(reached, gm):
    press(gm, "Invent", ".bar")
    press(gm, "Person", ".folder-tabs")
    gm.keyboard.type("Zoya")
    press(gm, "Save for later", "#drawer")
    reached.by_pressing("bring-on", gm, "Zoya", "#tools")
    reached.by_directing("give-stats", gm, "Zoya", "Give these stats", under="Give them stats")
    for button in ("Join the agents", "Turn on the agents", "Stand aside"):
        reached.by_directing("effect", gm, "Zoya", button)
    direct(gm, "Zoya")
    unfold(gm, "Disguise", "#drawer")
    gm.get_by_label("False name").fill("Porter")
    reached.by_pressing("disguise", gm, "Put on the disguise", "#drawer")


def follow_the_script(reached, gm, olga):
    with reached(gm, "open-scene"):
        turn_to(gm, "story").locator("#scenes [title='The cellar']").click()
    reached.by_pressing("planned-test", gm, "Ask Olga", "#next")
    reached.by_pressing("decline", olga, "Don't try")
    reached.by_pressing("give-loot", gm, "Give to Olga", "#scene")
    unfold(gm, "Slip it to one player", "#scene")
    reached.by_pressing("slip-handout", gm, "Olga", "#scene details[id^=slip-][open]")
    reached.by_pressing("show-handout", gm, "Show to all", "#scene")
    expect(olga.locator("#drawer")).to_be_visible()
    reached.by_pressing("take-back-handout", gm, "Take back", "#scene")
    reached.by_pressing("planned-encounter", gm, "Start the fight")


def go_on_to_next_week(reached, gm, olga):
    unfold(gm, "Pin a line for the group", "#menu")
    gm.locator("#pin-text").fill("Thursday")
    reached.by_pressing("pin", gm, "Pin it", "#menu")
    expect(olga.locator("#pinned")).to_contain_text("Thursday")
    gm.keyboard.press("Escape")
    for action, button in (("begin-adventure", "The armoured van"), ("begin-mission", "Start it over")):
        press(gm, "The next mission", "#tools")
        reached.by_pressing(action, gm, button, "#drawer")
        expect(gm.locator("#drawer")).to_be_hidden()


def go_home(reached, gm, olga, ivan):
    unfold(olga, "Dodging and taking wounds", "#menu")
    with reached(olga, "set-answers"):
        olga.get_by_label("Do it for me", exact=True).check()
    unfold(olga, "Leave the table", "#menu")
    reached.by_pressing("leave-table", olga, "Give up my seat", "#menu")
    log(gm).to_contain_text("Olga leaves the table.")
    press(gm, "Players and links", "#menu")
    with reached(gm, "show-invitation"):
        gm.get_by_label("Show the invitation's QR code").check()
    reached.by_pressing("renew-link", gm, "Renew the onlookers' link", "#drawer")
    reached.by_pressing("reissue-link", gm, "Issue a new link", "#drawer")
    expect(ivan.get_by_text(re.compile("no longer have a seat"))).to_be_visible()
    reached.by_pressing("remove-player", gm, "Remove the player", "#drawer")


@pytest.mark.expects("status of 404.*/characters/")  # an open drawer's refresh may cross with "Take off"
def test_every_action_has_a_control_that_works(server, host, visit):
    gm, reached = host, Reached()
    invitation = open_a_map(server, gm, "add_map(campaign.play.scene, 'sight')")
    olga = ready(join(visit(), invitation, "Olga", ["sabre"], charm=1))
    for page in (gm, olga):
        page.on("dialog", lambda dialog: dialog.accept())
    work_the_map(reached, gm, olga)
    talk(reached, gm, olga)
    fight(reached, server, gm, olga)
    rule(reached, server, gm, olga)
    invent_somebody(reached, gm)
    follow_the_script(reached, gm, olga)
    go_on_to_next_week(reached, gm, olga)
    go_home(reached, gm, olga, ivan=join(visit(), invitation, "Ivan"))
    assert reached == actions_of(TableRoom).keys() - BY_THE_API_ALONE - IN_A_STORY - WITH_NO_GM


def test_so_has_every_action_of_a_story_with_effects(server, host, visit):
    gm, reached = host, Reached()
    invitation = start_bar_fight(gm)
    edit_the_campaign(server, NIGHT_TRAIN)
    olga, ivan = join(visit(), invitation, "Olga", ["sabre"]), join(visit(), invitation, "Ivan")
    gm.on("dialog", lambda dialog: dialog.accept())
    gm.locator("#scenes [title='The night train']").click()
    expect(gm.locator("#next")).to_contain_text("Bluff the guard")
    press(gm, "Ask Olga", "#next")
    server.load_dice(1)
    press(olga, "Charm")
    reached.by_pressing("tell-outcome", gm, "Show the outcome", "#follow_up")
    expect(turn_to(olga, "story").get_by_text("He salutes.").first).to_be_visible()
    reached.by_pressing("dismiss", gm, "Set aside", "#earned")
    reached.by_pressing("count", gm, "Suspicion +1", "#story")
    reached.by_pressing("cue", gm, "Go by the corridor", "#next")
    reached.by_pressing("remember", gm, "Remember that it is so", "#scene")
    for action, button in (("deny-search", "There is none"), ("allow-search", "Yes: roll for it")):
        press(olga, "Search for an item")
        olga.get_by_label("What are you looking for?").fill("a mop")
        press(olga, "Power", "#drawer-search")
        reached.by_pressing(action, gm, button)
        expect(gm.locator("#allow-search")).to_be_hidden()
    press(olga, "Hand over", "#tools")
    olga.get_by_role("radio", name="napkin").check()
    press(olga, "Drop it", "#drawer")
    press(ivan, "Pick up")
    reached.by_pressing("pick-up", ivan, "Pick up: napkin", "#drawer")

    press(gm, "Start the fight")
    reached.by_pressing("show-objective", gm, "Show the objective", "#goal")
    press(olga, "Try something")
    olga.get_by_label("What do you do?").fill("I throw the samovar")
    olga.locator("#about-distract").click()
    server.load_dice(1)
    reached.by_pressing("stunt", olga, "Roll: Soup", "#drawer")
    log(ivan).to_contain_text("I throw the samovar")
    reached.by_directing("unmark", gm, "Soup", "Clear the effects")
    direct(gm, "Olga")
    unfold(gm, "A modifier, or a fixed wound", "#drawer")
    gm.get_by_label("How much").fill("9")
    press(gm, "As damage", "#drawer")
    olga.get_by_role("button", name="Take the suggested split").click()
    direct(gm, "Olga")
    press(gm, "Takes a d6", "#drawer")
    reached.by_pressing("heckle", olga, "Heckle")
    press(gm, "End the encounter", "#next")
    reached.by_pressing("get-up", gm, "Get them up")
    press(gm, "Let the agents rest", "#tools")

    turn_to(gm, "story").locator("#scenes [title='The cellar']").click()
    reached.by_pressing("who-runs", gm, "Let the referee", "#tools")
    reached.by_pressing("volunteer", olga, "Try it")
    reached.by_pressing("go-on", olga, "Go on")
    press(gm, "Take over")
    log(olga).to_contain_text("takes over from the referee")
    assert reached == IN_A_STORY
