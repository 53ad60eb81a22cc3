"""What a new log entry tells the stage."""

import html
import json
import re

import pytest
from django.urls import reverse
from django.utils import translation

from tests.downloads import saved
from tests.table.directing import overrule, tell_a_passage
from vtt.rooms.log import LogCursor, LogReader
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import writing


def news(party, audience=Audience.PLAYERS):
    """The log as it reaches a page that was open from the start."""
    party.room.refresh_from_db()
    latest = LogCursor.latest(party.room, audience)
    return LogReader(party.room).render(latest, after=LogCursor(latest.with_secrets, 0))


def beats(party, audience=Audience.PLAYERS):
    tags = re.findall(r'<div class="entry[^>]* data-beat=[^>]*>', news(party, audience))
    found = (re.findall(r' data-(?!place)(\w+)(?:="([^"]*)")?', tag) for tag in tags)
    return [{name: html.unescape(value) for name, value in data} for data in found]


def unsaid(beats):
    assert all(beat.pop("says") for beat in beats)
    return beats


def swing(party, dice, *faces, target="Misha"):
    party.do(party.gm, "start")
    dice.load(*faces)
    party.do(party.olga, "attack", by="Olga", target=target, claim="power::sabre")


def test_an_attack_its_dodge_and_its_wound(party, dice):
    swing(party, dice, 4, 3)
    olga, misha = party["Olga"].id, party["Misha"].id
    assert unsaid(beats(party))[-4:] == [
        {"beat": "start"},
        {"beat": "swing", "who": olga, "whom": misha, "success": "", "needs": "under 5", "holds": "blade"},
        {"beat": "dodge", "who": misha, "whom": olga, "needs": "under 3"},
        {"beat": "hurt", "who": misha, "amount": "4"},
    ]
    assert "data-beat" not in party.page(party.olga)


def test_the_last_bear_falls(party, dice):
    for bear in ("Masha", "Boris"):
        party.do(party.gm, "take-off", who=bear)
    party.do(party.gm, "correct", who="Misha", power=1, speed=0)
    swing(party, dice, 4, 3)
    assert unsaid(beats(party))[-3:] == [
        {"beat": "hurt", "who": party["Misha"].id, "amount": "1"},
        {"beat": "out", "who": party["Misha"].id},
        {"beat": "won"},
    ]


def test_namesakes_are_told_apart(party, dice):
    party.add("basic", "Misha")
    _, second = (one.id for one in party.game.cast if one.name == "Misha")
    swing(party, dice, 4, 3, target=second)
    attack, dodge, wound = beats(party)[-3:]
    assert attack["whom"] == dodge["who"] == wound["who"] == second


def test_everybody_hears_the_same_and_nothing_of_a_hidden_bear(party, dice):
    party.add("ninja", "Kage")
    party.bears_turn()
    party.do(party.gm, "pass", by="Kage")
    for bear in ("Misha", "Masha"):
        party.do(party.gm, "pass", by=bear)
    assert beats(party) == beats(party, Audience.GM)
    assert [beat["beat"] for beat in beats(party)[-3:]] == ["ambush", "pass", "pass"]
    assert party["Kage"].id not in json.dumps(list(party.room.entries.values_list("args")))


def test_secrets_dont_move_the_narrator_on(party):
    party.bears_turn()
    party.do(party.gm, "pass", by="Misha")
    said = beats(party)[-1]["says"]
    party.room.entries.filter(code="bears.passed").update(number=party.room.all_entries + 1)
    assert beats(party)[-1]["says"] == said


def test_a_revealed_roll_is_not_acted_out(party, dice):
    party.add("ninja", "Kage")
    before = beats(party)
    party.do(party.gm, "test", by="Kage", claim="speed")
    party.do(party.gm, "reveal-roll", entry=party.room.entries.last().number)
    assert "Kage tests Speed" in news(party)
    assert beats(party) == before


def test_an_entry_from_before_the_stage_is_only_shown(party):
    before = beats(party)
    with writing(party.room.key) as write:
        write.log("bears.passed", name="Olga", side="agents")
    assert "Olga passes." in news(party)
    assert beats(party) == before


def test_it_is_said_in_the_readers_language(party, dice):
    swing(party, dice, 6)
    with translation.override("ru"):
        miss = beats(party)[-1]
    assert miss["needs"] == "меньше 5"
    assert re.search("[а-я]", miss["says"])


def test_a_name_stays_text(party):
    party.add("basic", '"><i>%s')
    assert '"><i>%s' in beats(party)[-1]["says"]
    assert "<i>" not in news(party)


@pytest.mark.parametrize(("modifier", "acted"), [(1, []), (-1, [("swing", False)])])
def test_an_overruled_roll_is_acted_again_only_if_its_result_changes(party, dice, modifier, acted):
    swing(party, dice, 4, 1)
    overrule(party, modifier=modifier)
    attacks = [(beat["beat"], "success" in beat) for beat in beats(party) if "holds" in beat]
    assert attacks == acted


def test_a_players_words_take_the_narrators_place(party, dice):
    party.do(party.gm, "start")
    dice.load(1)
    party.do(party.olga, "stunt", by="Olga", claim="power", aim="distract", target="Misha", words="<i>100%s")
    beat = beats(party)[-1]
    assert (beat["beat"], beat["words"]) == ("distract", "<i>100%s")
    assert beat["says"] == "Olga tries to distract Misha. It loses its next turn."


def test_a_passage_is_prose_in_the_log_and_the_saved_log(party):
    tell_a_passage(party, "The *train* <i>stops")
    for log in (news(party), saved(party.olga.get(reverse("log-html", args=[party.room.key]))).decode()):
        assert "The <em>train</em> &lt;i&gt;stops" in log
