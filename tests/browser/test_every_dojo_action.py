"""Every action of the dojo, each reached through its control by somebody whom it is meant for."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.dojo import bow_in, button, give_up, hold, on_the_mat, press, sharpen
from tests.browser.pages import live, say
from vtt.dojo.hall import Hall
from vtt.dojo.mat import Mat
from vtt.dojo.tournaments.arena import Arena
from vtt.rooms.actions import actions_of

FAR_AWAY = "Asia/Kathmandu"


@pytest.fixture
def reached(visit, host):
    """The actions that have been carried out, by pages from `reached.visit`."""

    class Reached(set):
        def watch(self, page):
            page.context.on("response", self.note)
            return page

        def visit(self, **options):
            return self.watch(visit(**options))

        def note(self, answer):
            if answer.ok and (action := re.search("/do/(.+)/", answer.url)):
                self.add(action[1])

    found = Reached()
    found.watch(host)
    return found


def do(page, label, under=None):
    if under:
        page.get_by_text(under).click()
    with page.expect_response(
        lambda answer: "/do/" in answer.url and "/stir/" not in answer.url and answer.ok
    ):
        press(page, label)


def in_the_hall(server, ivory, markus):
    sharpen(server, ivory, 3)
    sharpen(server, markus, 3)
    do(markus, "Staff")
    press(ivory, "Name, colours")
    ivory.get_by_role("radio", name="Jade").check()
    ivory.get_by_label("As you enter").fill("Hop to it")
    do(ivory, "Save")
    do(ivory, "Post an open challenge")
    do(ivory, "Withdraw")
    do(ivory, "Challenge Markus")
    do(markus, "Decline")
    expect(ivory.locator("#news")).to_have_text("Markus has declined your challenge.")
    press(ivory, "Odds")
    drawer = ivory.locator("#drawer")
    expect(drawer.locator(".prospect:visible")).to_contain_text("34%")
    drawer.get_by_role("checkbox", name="Bruises").check()
    expect(drawer.locator(".prospect:visible")).to_contain_text("41%")
    drawer.get_by_role("radio", name="Best of 3").check()
    do(ivory, "Challenge them")
    do(markus, "Accept")
    on_the_mat(ivory, markus)


def on_the_mat_itself(server, ivory, markus, sensei):
    sensei.goto(ivory.locator("#duel-link").input_value())
    expect(sensei.locator(".stand.wears-jade .says")).to_contain_text("Hop to it")
    do(live(sensei), "Ivory win")
    do(sensei, "Offer to supervise")
    expect(button(ivory, "Welcome them")).to_be_in_viewport(ratio=1)
    do(ivory, "Welcome them")
    do(markus, "Welcome them")
    do(sensei, "Pause the duel")
    do(sensei, "Resume the duel")
    do(markus, "Ask them to step down")
    do(sensei, "Step down")
    server.load_dice(6, 1, 6)
    markus.get_by_label("Always parry").check()
    do(ivory, "Attack")
    expect(sensei.locator("#fighter-1 .bruised")).to_have_text("1 bruise")
    give_up(ivory, "Concede the whole series")
    expect(markus.locator("#turn")).to_contain_text("You win the series. Ivory concedes.")
    do(ivory, "Rematch")
    do(markus, "No, thank you")


def keep_order(host, sensei):
    say(sensei, "Something rude")
    press(live(host), "Keep order")
    do(host, "5 s")
    do(host, "Mute")
    expect(sensei.locator("#chat")).to_contain_text("You have been muted")
    do(host, "Lift")
    do(host, "Remove")
    do(host, "Off")
    host.keyboard.press("Escape")


def at_the_desk(server, host, ivory, markus, sensei):
    cup = hold(sensei, "The Golden Carrot")
    at = datetime.now(ZoneInfo(FAR_AWAY)) + timedelta(hours=2, minutes=30)
    sensei.get_by_label("Or start by itself at").fill(f"{at:%Y-%m-%dT%H:%M}")
    do(sensei, "Set the time")
    expect(sensei.locator("#interval .countdown")).to_contain_text("2:2")
    do(sensei, "Take back the start time")
    for page in (ivory, markus):
        page.goto(cup)
        do(live(page), "Enter the tournament")
    do(sensei, "Add Old Smoky", under="Add one bot…")
    do(sensei, "Remove Old Smoky", under="Take somebody off the list…")
    do(sensei, "Fill to 4")
    do(sensei, "All at once")
    do(sensei, "One match at a time")
    sensei.get_by_text("Pick the champion").click()
    do(sensei, "Ivory")
    sensei.get_by_label("Talk to the crowd").fill("Good evening")
    do(sensei, "Say")
    server.load_dice(1, 1, 1, 1)
    do(sensei, "Make the draw")
    on_the_mat(ivory, markus)
    do(sensei, "Pause between bouts")
    do(sensei, "The bracket")
    expect(sensei.locator("#card")).to_be_visible()
    do(sensei, "Follow the action")
    expect(sensei.locator(".ring")).to_contain_text("Markus")
    give_up(markus)
    expect(ivory.locator("#aftermath")).to_contain_text("You are through.")
    do(sensei, "Start the next")
    host.goto(cup)
    live(host).get_by_text("Rename it…").click()
    host.get_by_label("The new name").fill("The Plate")
    do(host, "Rename")
    do(markus, "Fight on")
    expect(markus.locator("#ribbon")).to_contain_text("The Plate · Bout 1")
    do(sensei, "Cancel the tournament", under="Call it off…")

    sensei.goto(markus.locator("#ribbon").get_attribute("href"))
    do(live(sensei), "Crown the leader", under="Call it off…")
    ivory.goto("/dojo/")
    hold(live(ivory), "Friday night", "King of the mat")
    do(ivory, "45")
    do(ivory, "Join the queue")
    do(ivory, "Leave the queue")


@pytest.mark.slow
def test_every_action_has_a_control(server, host, reached):
    ivory, markus = (
        bow_in(reached.visit(phone=True), "Ivory", "Rabbit"),
        bow_in(reached.visit(), "Markus", "Equine"),
    )
    in_the_hall(server, ivory, markus)
    sensei = bow_in(reached.visit(timezone_id=FAR_AWAY), "Sensei", "Badger")
    on_the_mat_itself(server, ivory, markus, sensei)
    for page in (host, sensei):
        page.goto("/dojo/")
    keep_order(host, live(sensei))
    at_the_desk(server, host, ivory, markus, sensei)

    ivory.goto("/dojo/")
    say(live(ivory), "Good night")
    press(ivory, "Name, colours")
    do(ivory, "Bow out", under="Leave…")
    expect(ivory.locator("#bow")).to_be_visible()
    host.goto("/dojo/")
    press(live(host), "Keep order")
    host.once("dialog", lambda dialog: dialog.accept())
    ivory.close()
    do(host, "Ban")
    assert reached == {name for room in (Hall, Mat, Arena) for name in actions_of(room)}
