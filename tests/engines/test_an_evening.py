"""The same journeys as in Chromium, in the two other engines."""

import random

from selenium.webdriver import Keys

from tests.maps.importer.files import path, uvtt


def start_the_bar_fight(server, gm, **players):
    gm.open(server.host_link)
    gm.type("username", "Galina")
    gm.type("password", "honey and vodka" + Keys.ENTER)
    gm.press("Start the bar fight")
    gm.live()
    invitation = gm.sees("#invite input").get_attribute("value")
    for name, player in players.items():
        player.open(invitation)
        player.type("power_skill", "Bear wrestling")
        player.type("name", name + Keys.ENTER)
        player.live()
        gm.sees("#agents", name)


def fight(gm, players):
    """Everybody takes the usual choice, until one side has won."""

    def place(person):
        return person.sees("#line").get_attribute("data-place")

    gm.press("Start the fight")
    for person in (gm, *players):
        person.sees("#turn .banner", "Round 1")
    while gm.find("#turn .round"):
        before = {person: place(person) for person in (gm, *players)}
        mover = next((one for one in players if one.find("#turn .banner.yours")), gm)
        mover.press("", "#play-side button" if mover is gm else "#turn .best")
        for person, was in before.items():
            person.until(lambda person=person, was=was: place(person) != was, "The move didn't arrive")


def add_a_map(gm, scene, file):
    gm.press("Add a scene")
    gm.type("title", scene + Keys.ENTER)
    gm.sees(".act:last-child", scene)
    gm.press("Add a map", ".act:last-child button")
    gm.sees(".act:last-child .dossier [type=file]").send_keys(str(file))
    gm.press("Upload")
    gm.press("Prepare the map", ".act:last-child a")
    gm.sees("#board[data-ready]")
    gm.press("Done", "a")


def test_the_bar_fight_and_two_uploaded_maps(server, visit, tmp_path):
    people = gm, olga, ivan = visit(), visit(), visit()
    start_the_bar_fight(server, gm, Olga=olga, Ivan=ivan)
    olga.type("text", "Hello" + Keys.SHIFT + Keys.ENTER)
    olga.type("text", "/w gm psst" + Keys.ENTER)
    gm.sees("#log", "psst")
    assert "psst" not in ivan.sees("#log", "Hello").text

    server.load_dice(*random.Random(1).choices(range(1, 7), k=1000))
    fight(gm, [olga, ivan])
    assert ivan.sees(".verdict").get_attribute("id") == gm.sees(".verdict").get_attribute("id")

    table, maps = gm.driver.current_url, {"The inn": (8, 6), "The yard": (12, 7)}
    gm.press("Desk")
    gm.open(gm.sees("a", "Prepare this campaign").get_attribute("href"))
    for scene, size in maps.items():
        (file := tmp_path / f"{size[0]}.uvtt").write_bytes(uvtt(size, line_of_sight=[path(7, 0, 7, size[1])]))
        add_a_map(gm, scene, file)
    gm.open(table)
    gm.live()
    for scene, (columns, rows) in maps.items():
        gm.press(scene, "#scenes button")
        for person in people:
            person.sees(f"#board[data-ready] #hand[viewBox='0 0 {columns} {rows}']")
        x, y = map(float, olga.sees(".token[aria-label^=Olga]").get_attribute("data-at").split())
        olga.drag((x, y), (x, y - 1))
        ivan.sees(f".token[aria-label^=Olga][data-at='{x} {y - 1}']")


def test_a_duel_is_fought_and_watched(server, visit):
    people = ivory, markus, spectator = visit(), visit(), visit()
    server.load_dice(3, 4)
    for fighter, name, species in ((ivory, "Ivory", "Rabbit"), (markus, "Markus", "Equine")):
        fighter.open("/dojo/")
        fighter.type("name", name)
        fighter.press(species, "#bow label")
        fighter.press("Bow in", "#bow button")
        fighter.live()
        fighter.press("sharpness", "#me button")
        fighter.sees("#me", "rolled")
    server.load_dice(4, 5, 1, 4, 2, 1)
    ivory.press("Markus", "main button")
    markus.press("Accept")
    ivory.sees("#attack")
    spectator.open(ivory.driver.current_url)
    spectator.live()
    for fighter, move in [(ivory, "attack"), (markus, "parry"), (markus, "attack"), (ivory, "attack")]:
        fighter.press("", f"#{move}")
    markus.press("", "#parry")
    for person in people:
        person.sees("#to-the-replay")
    assert "Parry: 5 + 1 = 6, needs 4. Stopped." in spectator.sees("#log").get_attribute("textContent")
    assert server.dice_left == 0


def test_a_scripts_error_is_noticed(visit):
    person = visit()
    person.open("/rules/")
    person.driver.execute_script("document.querySelector('main').innerHTML = '<p class=error>No honey'")
    person.driver.execute_script("document.body.setAttribute('style', 'color: red')")
    person.until(lambda: "style-src" in person.driver.execute_script("return sessionStorage.errors ?? ''"))
    assert "Error notice: No honey" in person.take_errors()
