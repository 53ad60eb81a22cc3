from fractions import Fraction

import pytest

from tests.api.scripts import Script, failure
from tests.dojo.cast import Guest, furnish
from vtt.dojo.models import Bout
from vtt.rooms.models import Room


@pytest.fixture
def pair(db, dice):
    furnish()
    scripts = [
        Script(Guest().bow(name, species).member.person, Room.objects.get(key="hall"))
        for name, species in (("Ivory", "rabbit"), ("Markus", "equine"))
    ]
    for script in scripts:
        dice.load(3)
        script.do(**script.choices("roll-sharpness")[0]["body"])
    return scripts


def actions(script):
    return [one["body"]["action"] for one in script.choices()]


def test_from_a_challenge_to_a_rematch(pair, dice):
    ivory, markus = pair
    keys = [script.read("me")["fighter"]["key"] for script in pair]
    ivory.do(action="challenge", opponent=keys[1])
    [listed] = markus.read("hall")["challenges"]
    assert (listed["challenger"]["name"], listed["opponent"], listed["plain_defences"]) == (
        "Ivory",
        keys[1],
        False,
    )
    assert "withdraw" in actions(ivory)
    assert actions(markus)[:2] == ["accept", "decline"]

    [offer] = markus.choices("accept")
    key = markus.do(**offer["body"])["go_to"]
    assert ivory.read("rooms/hall/choices") == {"choices": [], "go_to": key}
    duel = ivory.read(f"duels/{key}")
    assert [one["win_chance"] for one in duel["fighters"]] == ["17/50", "33/50"]
    assert offer["win_chance"] == "33/50"

    for script in pair:
        script.room = key
        assert actions(script) == ["stir", "yield"]
        script.do(**script.choices("stir")[0]["body"], randomness="ab" * 32)
    [attack] = ivory.choices("roll")
    assert (attack["body"]["move"], attack["win_chance"], actions(markus)) == ("attack", "17/50", ["yield"])
    assert 0 < Fraction(attack["chance"]) < 1
    assert failure(markus.post(attack["body"])) == (409, "not_your_turn")
    ivory.do(**attack["body"])
    shown = [
        ivory.get(path).text for path in ("duels", f"duels/{key}", f"rooms/{key}/log", f"rooms/{key}/choices")
    ]
    assert Bout.objects.get().seed not in "".join(shown)


def test_duels_are_listed_newest_first_and_a_rematch_leads_on(pair):
    ivory, _ = pair
    first = ivory.room = ivory.do(**ivory.choices("challenge")[-1]["body"])["go_to"]
    ivory.do(action="yield")
    second = ivory.do(**ivory.choices("rematch")[0]["body"])["go_to"]
    assert ivory.read(f"rooms/{first}/choices") == {"choices": [], "go_to": second}

    def listed(**query):
        return [duel["key"] for duel in ivory.read("duels", **query)]

    assert (listed(), listed(live=True), listed(limit=1)) == ([second, first], [second], [second])
    [over] = ivory.read("duels", before=second)
    assert (over["ending"], over["winner"], over["turn"]) == ("yielded", over["fighters"][1]["key"], None)
