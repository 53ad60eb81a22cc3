from tests.campaigns.admin.desk import Form, url
from vtt.campaigns.models import Bear, Kind


def change(party, name, kind):
    Form(party.gm, url(Bear.objects.get(name=name))).save(kind=Kind.objects.get(name=kind).pk)
    bear = party[name]
    assert bear.kind.name == kind
    return [item.name for item in bear.items], bear.hidden


def test_stars_and_hiding_go_and_come_with_the_kind_and_other_items_stay(party):
    party.add("ninja", "Kage")
    party.do(party.gm, "give", who="Kage", item="axe")
    assert change(party, "Kage", "advanced") == (["axe"], False)
    assert change(party, "Kage", "ninja") == (["axe", "throwing stars"], True)


def test_a_ninjas_stars_dont_stop_it_becoming_a_bear_without_thumbs(party):
    party.add("ninja", "Kage")
    assert change(party, "Kage", "basic") == ([], False)


def test_a_bear_that_the_gm_hid_stays_hidden(party):
    party.do(party.gm, "hide", who="Misha")
    assert change(party, "Misha", "kingpin") == ([], True)


def test_a_bear_whose_blow_is_being_dodged_stays_in_sight(party, dice):
    party.bears_turn()
    dice.load(1)
    party.do(party.gm, "attack", by="Misha", target="Olga", claim="power")
    assert change(party, "Misha", "ninja") == (["throwing stars"], False)


def test_bears_in_the_wings_stop_hiding_when_their_kind_does(party):
    kind = party.campaign.kinds.create(name="Spy", power=2, speed=3, starts_hidden=True)
    party.add("Spy", "Kim")
    party.do(party.gm, "take-off", who="Kim")
    form = Form(party.gm, url(kind))
    del form.values["starts_hidden"]
    form.save()
    party.do(party.gm, "bring-on", who="Kim")
    assert not party["Kim"].hidden
