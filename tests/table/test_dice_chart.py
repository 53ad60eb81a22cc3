from collections import Counter

import pytest
from django.test import Client

from rules.dice.evenness import chi_squared_tail
from tests.services import free_port
from tests.table.directing import overrule
from tests.table.talk.logs import say
from tests.wire import done
from vtt.rooms.dice_stats import charts, tally
from vtt.rooms.models import Entry, Room
from vtt.server import config
from vtt.table.undo.actions import latest_step


def counted(party):
    return sorted(tally(Room.objects.get(pk=party.room.pk)).elements(), key=str)


def chart(party, client):
    return client.get(f"/rooms/{party.room.key}/dice-chart/")


def test_every_open_die_counts_as_it_fell(party, dice):
    dice.load(1, 5, 20, 3, 2, 7)
    for line in ("/r 2d6kh1", "I get [[d20]]", "/me tries [[dF]]", "/r d7 + d100"):
        say(party, party.olga, line)
    assert counted(party) == [("F", 1), (100, 7), (20, 20), (6, 1), (6, 5), (7, 2)]
    page = chart(party, party.onlooker).text
    assert "2 rolls of a d6" in page
    assert "1–10 came up 1 time." in page
    assert "1 roll of an odd-sized die" in page


def test_the_chart_does_without_redis(party, settings):
    say(party, party.olga, "/r 2d6")
    settings.CACHES = config.caches(f"redis://127.0.0.1:{free_port()}/0")
    assert "2 rolls of a d6" in chart(party, party.olga).text


def test_secrets_and_whispers_change_nobodys_chart(party):
    say(party, party.olga, "/r d6")
    before = chart(party, party.olga).text
    for line in ("/w gm [[d6]]", "/w Ivan [[d6]]", "/gr 3d6"):
        say(party, party.olga, line)
    done(party.gm, party.room, "reveal-roll", entry=party.room.entries.last().number)
    assert {chart(party, one).text for one in (party.gm, party.olga, party.onlooker)} == {before}
    assert chart(party, Client()).status_code == 403


def test_an_overruled_die_counts_once_and_an_undone_one_still_counts(party, dice):
    party.do(party.gm, "start")
    dice.load(6)
    party.do(party.olga, "attack", by="Olga", target="Misha", claim="power")
    assert counted(party) == [(6, 6)]
    overrule(party, modifier=-1)
    assert party.room.entries.filter(code="bears.attacked").count() == 2
    done(party.gm, party.room, "undo", prompt=latest_step(party.campaign).key)
    assert counted(party) == [(6, 6)]


def test_stunts_heckles_and_rolled_damage_count(party, dice):
    party.do(party.gm, "house-rules", heckling="on", bears_answer="on")
    party.do(party.gm, "start")
    party.do(party.gm, "correct", who="Ivan", power=0, speed=0, charm=0, dbk=0)
    dice.load(2, 3, 5)
    party.do(party.ivan, "heckle", by="Ivan", target="Olga")
    for amount in (0, 1):
        party.do(party.gm, "effect", who="Misha", what="damage", amount=amount)
    party.do(party.olga, "stunt", by="Olga", claim="power", aim="other")
    assert counted(party) == [(6, 2), (6, 3), (6, 5)]


def test_only_new_entries_are_read_unless_the_log_is_another(party, dice):
    dice.load(1, 2)
    say(party, party.olga, "/r d6")
    assert counted(party) == [(6, 1)]
    Entry.objects.filter(code="talk.rolled").update(code="chat.said")
    say(party, party.olga, "/r d6")
    assert counted(party) == [(6, 1), (6, 2)]
    party.room.entries.update(at="2001-01-01T00:00Z")  # as if restored
    assert counted(party) == [(6, 2)]


@pytest.mark.parametrize(
    ("counts", "reading"),
    [
        ([29, 0, 0, 0, 0, 0], "too few"),
        ([5, 5, 5, 5, 5, 5], "ordinary"),
        ([8, 12, 9, 14, 7, 10], "ordinary"),
        ([5, 8, 9, 8, 10, 20], "unusual"),
        ([5, 5, 5, 5, 5, 35], "rare"),
    ],
)
def test_the_reading(counts, reading):
    (drawn,) = charts(Counter({(6, face): count for face, count in enumerate(counts, 1)}))
    assert drawn.reading == reading


@pytest.mark.parametrize(
    ("statistic", "freedom", "chance"),
    [
        (3.841, 1, 0.05),
        (5.991, 2, 0.05),
        (11.070, 5, 0.05),
        (20.515, 5, 0.001),
        (36.191, 19, 0.01),
        (1e6, 5, 0),
    ],
)
def test_chi_squared_matches_the_tables(statistic, freedom, chance):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(chance, rel=0.001)
