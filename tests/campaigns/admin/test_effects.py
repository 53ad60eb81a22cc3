import html
from types import SimpleNamespace

import pytest
from django.urls import reverse
from django.utils import translation

from rules.bears.effects import What, When
from tests.campaigns.admin.desk import Form, add_url, place, url
from vtt.campaigns import bin, copies, effect_checks
from vtt.campaigns.admin.effect_lists import OCCASIONS
from vtt.campaigns.effect_words import describe, target_names
from vtt.campaigns.models import Bear, Effect, Kind, Npc
from vtt.campaigns.roster.exporter import lines_of


@pytest.fixture
def train(party):
    campaign = party.campaign
    scene = campaign.scenes.create(title="The roof")
    fight = campaign.encounters.create(title="The train", scene=scene)
    row = fight.foes.create(kind=Kind.objects.get(name="basic"), count=2, names="Tim, Tom")
    test = scene.tests.create(reason="Pull the brake", stat="power", during=fight)
    counter = campaign.counters.create(title="Suspicion", scene=scene)
    spy = Npc.objects.create(campaign=campaign, name="Lyuba", false_name="A nun", notes="Has the key")
    return SimpleNamespace(
        campaign=campaign, scene=scene, fight=fight, row=row, test=test, counter=counter, spy=spy
    )


def new(party, occasion):
    return Form(party.gm, f"{add_url('effect', party.campaign)}&occasion={occasion}")


def sentences(campaign):
    return [tuple(one) for one in describe(campaign.effects.all())]


def test_an_effect_is_chosen_from_lists_and_listed_where_it_belongs(party, train):
    new(party, f"round:{train.fight.key}").save(round=3, what="damage", target="agents")
    assert sentences(train.campaign) == [("Round 3 of “The train” begins", "Every agent takes a d6", False)]
    for page in (url(train.campaign), reverse("print-run-sheet", args=[train.campaign.pk])):
        assert "Every agent takes a d6" in party.gm.get(page).text


def test_what_the_choices_dont_need_is_ignored(party, train):
    junk = {
        "round": 0,
        "cue": "x",
        "foe": "nobody",
        "target": "agents",
        "amount": 99,
        "words": "x",
        "secret": "on",
    }
    new(party, f"success:{train.test.key}").save(what="win", **junk)
    assert Effect.objects.values_list(*junk).get() == (1, "", "", "", 0, "", False)
    Form(party.gm, url(Effect.objects.get())).save(occasion=f"full:{train.counter.key}")
    assert Effect.objects.values_list("when", "test", "counter").get() == ("full", None, train.counter.pk)


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"what": "damage"}, "Say whom or what"),
        ({"what": "skip", "target": "agents"}, "can't be done to that"),
        ({"what": "modifier", "target": "roller"}, "from -9 to 9, other than 0"),
        ({"what": "damage", "target": "roller", "amount": -1}, "or 0 for a d6"),
        ({"what": "damage", "target": "roller", "amount": "lots"}, "whole number"),
        ({"what": "mark", "target": "foes", "words": "x" * 31}, "the most is 30"),
        ({"what": "remember", "words": "one\ntwo"}, "one line"),
        ({"what": "tell"}, "needs some words"),
        ({"what": "win"}, "over by then"),
        ({"what": "win", "occasion": "cue:"}, "its button"),
        ({"what": "win", "occasion": "round:"}, "Choose again"),
        ({"what": "tell", "words": "x", "only_if": "never heard of"}, "Choose again"),
        ({}, "required"),
    ],
)
def test_nonsense_is_refused_with_its_cause(party, train, fields, fault):
    assert fault in html.unescape(new(party, f"won:{train.fight.key}").refused(**fields))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_occasion_and_effect_has_words(train, language, django_assert_max_num_queries):
    rows = [
        Effect(
            campaign=train.campaign, when=when, encounter=train.fight, what=what, target=train.row.parts[1]
        )
        for when in When
        for what in What
    ]
    with translation.override(language), django_assert_max_num_queries(12):
        said = describe(rows)
        assert all(OCCASIONS[when] % {"owner": ""} for when in When)
    assert len({one.when for one in said}) == len(When)
    assert len({one.then for one in said}) == len(What)
    assert {when for whens in effect_checks.OCCASIONS.values() for when in whens} == set(When)
    assert target_names(train.campaign)[train.row.parts[1]] == "Tom"


def test_a_row_that_arrives_is_late(party, train):
    new(party, f"half:{train.fight.key}").save(what="arrive", target=train.row.path)
    assert [foe.name for foe in train.campaign.encounters.get(pk=train.fight.pk).as_rules().late] == [
        "Tim",
        "Tom",
    ]


def test_a_condition_is_chosen_from_the_facts_that_are_remembered(party, train):
    new(party, f"choice:{train.scene.key}").save(cue="Bribe him", what="remember", words="Bribed")
    form = Form(party.gm, url(train.fight))
    assert "never happen" in form.refused(only_if="Bribed", unless="Bribed")
    form.save(only_if="")
    Effect.objects.all().delete()
    form = Form(party.gm, url(train.fight))
    assert "no effect remembers this" in form.text
    form.save(title="The express")
    assert train.campaign.encounters.get(title="The express").unless == "Bribed"


def test_effects_change_places_only_within_their_occasion(party, train):
    for when, words in (("won", "a"), ("lost", "b"), ("won", "c")):
        last = train.campaign.effects.create(when=when, encounter=train.fight, what="tell", words=words)
    for _ in range(2):
        assert party.gm.post(url(last, "move"), {"earlier": 1}).url == place(train.campaign, last)
        assert [one.words for one in train.campaign.effects.all()] == ["c", "b", "a"]


def test_two_gms_edits_of_an_effect_are_merged_or_shown(party, train):
    effect = train.campaign.effects.create(when="won", encounter=train.fight, what="tell", words="Hurrah")
    first, second, third = (Form(party.gm, url(effect)) for _ in range(3))
    first.save(occasion=f"lost:{train.fight.key}")
    second.save(words="Alas")
    assert Effect.objects.values_list("when", "words").get() == ("lost", "Alas")
    assert "Somebody else" in third.refused(occasion=f"opens:{train.scene.key}")
    assert "“The train” is lost</textarea>" in third.text


@pytest.fixture
def wired(train):
    add = train.campaign.effects.create
    add(when="opens", scene=train.scene, what="arrive", target=train.spy.key)
    add(when="success", test=train.test, what="count", target=train.counter.key, amount=1)
    add(when="full", counter=train.counter, what="skip", target=train.fight.key)
    add(when="out", encounter=train.fight, foe=train.row.parts[0], what="flee", target=train.row.path)
    return train


def test_a_copied_scenes_effects_name_what_was_copied(wired):
    copy = copies.copy_part(wired.scene)
    test, counter, fight = copy.tests.get(), copy.counters.get(), copy.encounters.get()
    row = fight.foes.get()
    assert test.during == fight
    named = [owner.effects.values_list("target", "foe").get() for owner in (copy, test, counter, fight)]
    assert named == [(wired.spy.key, ""), (counter.key, ""), (fight.key, ""), (row.path, row.parts[0])]
    assert wired.counter.effects.get().target == wired.fight.key


def test_a_copy_starts_masked(train):
    train.spy.unmasked = True
    assert copies.copy_part(train.spy).public_name == "A nun"


@pytest.mark.parametrize("order", [1, -1])
def test_everything_comes_back_from_the_bin_in_any_order(party, wired, order):
    before = sentences(wired.campaign)
    for row in (wired.counter.effects.get(), wired.spy, wired.counter, wired.fight, wired.scene):
        party.gm.post(url(row, "delete"), {"post": "yes"})
        assert party.gm.get(url(wired.campaign)).status_code == 200
    assert not wired.campaign.effects.exists()
    for item in list(wired.campaign.bin_items.all())[::order]:
        if wired.campaign.bin_items.filter(pk=item.pk).exists():
            bin.bring_back(item)
    assert sentences(wired.campaign) == before
    assert wired.scene.tests.get().during == wired.scene.encounters.get()
    assert wired.scene.counters.exists()


def test_an_effect_on_something_deleted_is_flagged_and_can_still_be_edited(party, wired):
    party.gm.post(url(wired.spy, "delete"), {"post": "yes"})
    assert "Does nothing" in party.gm.get(url(wired.campaign)).text
    form = Form(party.gm, url(wired.scene.effects.get()))
    assert "Say whom or what" in form.refused(what="scene")
    form.save(what="arrive", words="At last")
    assert wired.scene.effects.get().target == wired.spy.key


def test_people_are_not_bears_and_fight_only_with_stats(party, train):
    assert "Lyuba" not in str(lines_of(train.campaign))
    assert not Bear.objects.filter(name="Lyuba").exists()
    assert f'name="bears" value="{train.spy.pk}"' not in Form(party.gm, url(train.fight)).text
    Form(party.gm, url(train.spy)).save(power=2, speed=2)
    Form(party.gm, url(train.fight)).save(bears=train.spy.pk)
    assert "A nun" in Form(party.gm, url(train.fight)).text.partition("line-up")[2]
    sheets, run_sheet = (
        party.gm.get(reverse(f"print-{one}", args=[train.campaign.pk])) for one in ("sheets", "run-sheet")
    )
    assert "Lyuba" not in sheets.text.partition("off-paper")[2]
    assert all(
        words in run_sheet.text for words in ("Lyuba", "Disguised as A nun", "Has the key", "Suspicion")
    )
