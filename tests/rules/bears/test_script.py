import json

import pytest

from rules.scripts.reading import read_script
from rules.scripts.script import BadScript

ANYA = {"name": "Anya", "stats": {"power": 4, "speed": 3, "charm": 2, "dbk": 1}}
GOSHA = {"name": "Gosha", "kind": "basic"}
START = {"do": "start"}
PUNCH = {"do": "attack", "by": "Anya", "target": "Gosha", "stat": "power"}
DODGE = {"do": "dodge", "by": "Gosha"}
SPREAD = {"do": "spread", "by": "Gosha", "points": {"power": 3}}
BORYA = ANYA | {"name": "Borya"}
STUNT = {"do": "stunt", "by": "Anya", "aim": "distract", "stat": "power", "target": "Gosha"}
HECKLE = {"do": "heckle", "by": "Borya", "target": "Anya"}
# A bear of Power 7 puts Borya out in two blows: 6, 6, 4 and 6.
BORYA_FALLS = [
    START | {"ambush": True},
    *({"do": "attack", "by": "Gosha", "target": "Borya", "stat": "power"}, {"do": "dodge", "by": "Borya"}),
    {"do": "spread", "by": "Borya", "points": {"power": 4, "charm": 2}},
    *({"do": "pass", "by": "Anya"}, {"do": "pass", "by": "Borya"}),
    *({"do": "attack", "by": "Gosha", "target": "Borya", "stat": "power"}, {"do": "dodge", "by": "Borya"}),
    {"do": "spread", "by": "Borya", "points": {"speed": 3, "dbk": 1}},
]


@pytest.fixture
def play(tmp_path):
    def play(**changes):
        script = {
            "game": "bears",
            "agents": [ANYA],
            "bears": [GOSHA],
            "steps": [START, PUNCH, DODGE, SPREAD],
            "dice": [3, 6],
        }
        path = tmp_path / "script.json"
        path.write_text(json.dumps(script | changes))
        return read_script(path).play().result

    return play


@pytest.mark.parametrize(
    "changes",
    [
        {"rules": None},
        {"rules": {}},
        {"rules": {"parry_or_dodge": False, "bonuses_stack": True}},
        {"comment": "A short one"},
        {"dice": [3, 6, 1, 1]},
        {"agents": [ANYA | {"skills": {}, "items": [], "notes": ""}]},
        {"agents": [ANYA | {"skills": None, "items": None, "notes": None}]},
        {"agents": [ANYA | {"skills": {"power": "", "speed": None}, "notes": "Hates bears"}]},
        {"agents": [ANYA | {"items": [{"name": "pistol"}, {"name": "suit", "fancy": True}]}]},
        {"bears": [GOSHA | {"stats": {"charm": None}, "items": [], "skills": {}, "notes": ""}]},
        {"bears": [GOSHA | {"kind": "ninja", "stats": {"power": 5, "speed": 3}}]},
        {
            "steps": [
                START | {"ambush": None},
                PUNCH | {"skill": False, "item": None},
                DODGE | {"item": ""},
                SPREAD,
            ]
        },
        {"steps": [START, PUNCH | {"stat": "speed", "item": "pistol"}, DODGE, SPREAD]},
        {
            "steps": [START, PUNCH | {"stat": "charm", "item": "pistol"}, DODGE, SPREAD],
            "rules": {"equal_succeeds": True},
        },
    ],
    ids=json.dumps,
)
def test_ways_to_write_the_same_fight(play, changes):
    assert play(**changes) == {
        "stats": {"Anya": ANYA["stats"], "Gosha": {"power": 2, "speed": 3}},
        "dice_used": 2,
    }


def test_a_script_may_stop_anywhere(play):
    assert [play(steps=[START, PUNCH, DODGE][:count])["dice_used"] for count in range(4)] == [0, 0, 1, 2]


def test_the_other_steps(play):
    steps = [
        {"do": "test", "by": "Anya", "stat": "charm"},
        START | {"ambush": True},
        {"do": "boost", "by": "Don", "target": "Gosha"},
        {"do": "pass", "by": "Gosha"},
        {"do": "watch", "by": "Anya", "target": "Don"},
        {"do": "attack", "by": "Gosha", "target": "Anya", "stat": "power"},
        {"do": "dodge", "by": "Anya"},
        {"do": "spread", "by": "Anya", "points": {"speed": 3, "charm": 2, "dbk": 1}},
        {"do": "end"},
        {"do": "heal", "by": "Anya", "target": "Anya", "stat": "power"},
        {"do": "spread", "by": "Anya", "points": {"speed": 2}},
    ]
    result = play(bears=[GOSHA, {"name": "Don", "kind": "kingpin"}], steps=steps, dice=[1, 2, 6, 6, 6, 2])
    assert result["stats"]["Anya"] == {"power": 4, "speed": 2, "charm": 0, "dbk": 0}


def test_a_distracted_foes_lost_turn_has_no_step(play):
    assert play(steps=[START, STUNT, PUNCH, DODGE, SPREAD], dice=[1, 3, 6])["stats"]["Gosha"]["power"] == 2
    with pytest.raises(BadScript, match=r"step 3 .* bears' turn"):
        play(steps=[START, STUNT, PUNCH], dice=[6, 3])


def test_help_adds_the_die_to_a_friends_test(play):
    steps = [START, STUNT | {"by": "Borya", "aim": "help", "target": "Anya", "item": "pistol"}, PUNCH, DODGE]
    assert play(agents=[ANYA, BORYA], steps=steps, dice=[3, 6, 1])["dice_used"] == 3
    with pytest.raises(BadScript, match="nothing to dodge"):
        play(agents=[ANYA, BORYA], steps=steps, dice=[2, 6, 1])


def test_talking_down_fleeing_and_anything_else(play):
    weak, talk = GOSHA | {"stats": {"power": 1}}, STUNT | {"aim": "talk_down", "stat": "charm"}
    assert play(bears=[weak], steps=[START, talk], dice=[1])["stats"]["Gosha"] == {"power": 0, "speed": 0}
    flee = STUNT | {"aim": "flee", "stat": "speed", "target": None}
    with pytest.raises(BadScript, match=r"step 3 .* No encounter"):
        play(steps=[START, flee, {"do": "end"}], dice=[1])
    assert play(steps=[START, flee | {"aim": "other"}, {"do": "end"}], dice=[1])["dice_used"] == 1


def test_heckling_is_off_unless_the_rules_say(play):
    script = {
        "agents": [ANYA, BORYA],
        "bears": [GOSHA | {"stats": {"power": 7}}],
        "steps": [*BORYA_FALLS, HECKLE, PUNCH, DODGE],
        "dice": [6, 6, 4, 6, 3, 4, 1],
    }
    assert play(**script, rules={"heckling": True})["dice_used"] == 7
    with pytest.raises(BadScript, match=r"step 10 \(heckle\): Heckling is a house rule"):
        play(**script)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"game": "chess"}, "game: must be"),
        ({"dice": [3]}, r"step 3 \(dodge\): Too few dice"),
        ({"dice": [7]}, "step 2 .* Die 1 is 7"),
        ({"dice": [True]}, "dice 1: .*integer"),
        ({"rules": {"equal_suceeds": True}}, "rules equal_suceeds: not a known key"),
        ({"agents": [ANYA | {"name": ""}]}, "agents 1 name: missing or empty"),
        ({"agents": [ANYA | {"stats": {"power": 4}}]}, r"agent 1 \(Anya\): .*4, 3, 2 and 1"),
        ({"bears": [GOSHA, GOSHA]}, "bear 2 .* already"),
        ({"bears": [GOSHA | {"kind": "polar"}]}, "bear 1 .* no kind “polar”"),
        ({"steps": [{"do": "dance"}]}, "steps 1: .* one of .*'dance'"),
        ({"steps": [{}]}, 'steps 1: "do" is missing'),
        ({"steps": [PUNCH]}, "step 1 .* No encounter"),
        ({"steps": [START, PUNCH | {"target": "Yeti"}]}, "step 2 .* Yeti"),
        ({"steps": [START, PUNCH | {"skill": True}]}, "step 2 .* no Power skill"),
        ({"steps": [START, PUNCH | {"item": "axe"}]}, "step 2 .* no axe"),
        ({"steps": [START, PUNCH, SPREAD]}, "step 3 .* nothing to spread"),
        ({"steps": [START, {"do": "test", "by": "Anya", "stat": "dbk"}]}, "step 2 .* During an encounter"),
        ({"steps": [START, STUNT | {"aim": "juggle"}]}, "steps 2 .*aim: .*'talk_down'"),
        ({"steps": [START, STUNT | {"aim": None}]}, "steps 2 .*aim: missing"),
        ({"steps": [START, STUNT | {"target": None}]}, "step 2 .* needs a target"),
        ({"steps": [START, STUNT | {"aim": "other"}]}, "step 2 .* has no target"),
        ({"steps": [START, STUNT | {"aim": "help"}]}, "step 2 .* another agent"),
        ({"steps": [START, STUNT | {"aim": "flee", "target": None}]}, "step 2 .* test of Speed"),
        ({"steps": [START, STUNT | {"aim": "talk_down", "stat": "charm"}]}, "step 2 .* 4 points or fewer"),
        ({"steps": [START, HECKLE]}, "step 2 .* Borya"),
        ({"steps": [START, HECKLE | {"by": "Anya"}], "rules": {"heckling": True}}, "step 2 .* who is out"),
    ],
)
def test_bad_input_names_the_place_and_the_cause(play, changes, message):
    with pytest.raises(BadScript, match=message):
        play(**changes)
