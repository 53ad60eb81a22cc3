from dataclasses import astuple
from itertools import combinations, product

import pytest

from rules.bears.recruits import BEAR_EPITHETS, BEAR_NAMES
from vtt.campaigns.adventures import ADVENTURES, copy_adventure
from vtt.campaigns.models import Character, Encounter
from vtt.campaigns.models.cast import AGENT_PORTRAITS, FOE_PORTRAITS
from vtt.figures.described import DESCRIBED
from vtt.figures.looks import Look, options_for
from vtt.figures.wardrobe import PORTRAITS, VARIETY, look_of

MADE_UP = [f"{name} {epithet}" for name, epithet in product(BEAR_NAMES, BEAR_EPITHETS)]


def differences(one, other):
    """Among what shows on a small token, or from across a room."""
    return sum(getattr(one, part) != getattr(other, part) for part in ("skin", "hat", "garment", "prop"))


def test_every_portrait_that_can_be_stored_has_a_look_of_its_own():
    assert set(PORTRAITS) == {*AGENT_PORTRAITS, *FOE_PORTRAITS}
    assert len({look.code for look in PORTRAITS.values()}) == len(PORTRAITS)


def test_an_agent_keeps_their_look_under_any_name():
    assert look_of("agents/3", "Olga") == look_of("agents/3", "Ivan") == PORTRAITS["agents/3"]


@pytest.mark.parametrize("portrait", FOE_PORTRAITS)
def test_a_code_gives_back_its_look(portrait):
    looks = [look_of(portrait, name) for name in ("", *MADE_UP, *DESCRIBED.get(portrait, ()))]
    assert [Look.from_code(look.code) for look in looks] == looks


@pytest.mark.parametrize("portrait", FOE_PORTRAITS)
def test_made_up_foes_mostly_differ_in_more_than_one_part(portrait):
    looks = [look_of(portrait, name) for name in MADE_UP[::3]]
    apart = [differences(*pair) > 1 for pair in combinations(looks, 2)]
    assert sum(apart) / len(apart) > 0.9


def test_a_kind_stays_recognisable():
    assert {look_of("bears/ninja", name).head for name in MADE_UP} == {"hood"}
    assert {look_of("bears/kingpin", name).mouth for name in MADE_UP} == {"cigar"}
    assert {look_of("bears/mafioso", name).garment for name in MADE_UP} == {"pinstripes"}


def test_no_two_foes_of_a_shipped_encounter_look_alike(party):
    for slug in ADVENTURES:
        copy_adventure(slug, party.gm.person)
    shipped = {(bear.picture, bear.name) for bear in Character.objects.exclude(kind=None)}
    for encounter in Encounter.objects.all():
        foes = [(kind.picture, bear.name) for bear, kind in encounter.line_up()]
        shipped |= set(foes)
        for one, other in combinations(foes, 2):
            assert differences(look_of(*one), look_of(*other)) > 1, (one, other)
    assert {(portrait, name) for portrait, names in DESCRIBED.items() for name in names} <= shipped


def test_every_drawn_part_is_worn_by_somebody():
    named = [(portrait, name) for portrait in VARIETY for name in (*MADE_UP, *DESCRIBED.get(portrait, ()))]
    worn = {
        part for look in (*PORTRAITS.values(), *(look_of(*one) for one in named)) for part in astuple(look)
    }
    for build, slot in product(
        ("basic", "average"), ("head", "eyes", "mouth", "hair", "extra", "hat", "garment", "prop")
    ):
        assert set(options_for(build)[slot]) <= worn
