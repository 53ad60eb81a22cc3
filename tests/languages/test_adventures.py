"""In Russian an adventure has other words, and nothing else about it differs."""

import json
import re
from collections import Counter

import pytest
from django.utils import translation

from rules.bears.gear import PISTOL, SHELF, Item, Use, item_called
from rules.wording.stock import stock_name
from rules.wording.weapons import weapon_of
from vtt.campaigns.adventures import ADVENTURES, add_adventure, chances, copy_adventure
from vtt.campaigns.adventures.translations import WORDS, in_english, reworded
from vtt.campaigns.templatetags.campaigns import poster_url
from vtt.figures.wardrobe import VARIETY, look_of
from vtt.maps.models import Token
from vtt.table.auto_gm.offers import serves

each_adventure = pytest.mark.parametrize("slug", ADVENTURES)
in_russian = translation.override("ru")
RUSSIAN = WORDS["ru"]


def both(slug):
    english = ADVENTURES[slug].document
    with in_russian:
        return english, ADVENTURES[slug].document


def english_words():
    found = []
    for adventure in ADVENTURES.values():
        for file in (adventure.folder / "campaign.json", *adventure.folder.glob("sections/*/*.json")):
            reworded(json.loads(file.read_bytes()), lambda text: found.append(text) or text)
    return set(found)


def items_in(document):
    def parts(value):
        if isinstance(value, dict):
            yield value
            value = list(value.values())
        for one in value if isinstance(value, list) else ():
            yield from parts(one)

    for part in parts(document.model_dump(mode="json")):
        if part.get("weapon"):
            yield item_called(part["weapon"])
        elif "use" in part and part.get("what", "gain_item") == "gain_item":
            name = part.get("name") or part["words"]
            yield Item(name, use=Use(part["use"])) if part["use"] else item_called(name)


def test_every_string_is_translated_and_every_translation_is_used():
    with in_russian:
        wanted = {text for text in english_words() if stock_name(text) == text}
    assert sorted(wanted - set(RUSSIAN)) == []
    assert sorted(set(RUSSIAN) - wanted) == []
    assert [text for text in RUSSIAN.values() if re.search("[A-Za-z]", text)] == []


def test_no_two_strings_become_one():
    """Facts, choices and foes are told apart by their words."""
    assert [text for text, times in Counter(RUSSIAN.values()).items() if times > 1] == []


@each_adventure
def test_only_the_words_differ(slug):
    english, russian = (one.model_dump(mode="json") for one in both(slug))
    assert reworded(russian, in_english) == english != russian
    # Ids have no spaces or capitals, so this finds a field of prose that `WORDED` lacks.
    left = re.findall(r'"([A-Z][^"]*|[a-z]+ [a-z][^"]*)"', json.dumps(russian, ensure_ascii=False))
    with in_russian:
        assert [text for text in left if stock_name(text) == text] == []


@each_adventure
def test_the_forecast_is_the_same(slug):
    english, russian = (chances.worked_out(one, plays=10) for one in both(slug))
    assert russian == english


def test_items_look_the_same_and_serve_the_same_tests():
    documents = [both(slug) for slug in ADVENTURES]
    needs = {test.needs for english, _ in documents for test in english.all_tests()} - {""}
    pairs = [(item, item) for item in (PISTOL, *SHELF)]
    pairs += [pair for two in documents for pair in zip(*map(items_in, two), strict=True)]
    english = {one.name: (one.use, weapon_of(one), [serves(one, x) for x in needs]) for one, _ in pairs}
    russian = {
        was.name: (one.use, weapon_of(one), [serves(one, RUSSIAN[x]) for x in needs]) for was, one in pairs
    }
    assert russian == english


@each_adventure
def test_foes_keep_their_faces(slug):
    def faces(document):
        names = [bear.name for bear in document.bears]
        names += [x for one in document.all_encounters() for row in one.foes for x in row.names.split(", ")]
        return [look_of(portrait, name) for portrait in VARIETY for name in names]

    english, russian = both(slug)
    assert faces(russian) == faces(english)


def test_a_copy_is_stored_in_the_active_language(db):
    with in_russian:
        campaign = copy_adventure("bar", None)
    assert (campaign.name, campaign.scenes.first().title) == ("Драка в баре", "Мы закрываемся")
    assert Token.objects.filter(name="Пал Палыч").exists()
    campaign.play.scene = None
    assert poster_url(campaign).endswith("/bar.svg")


@pytest.mark.parametrize(
    ("first", "then", "title"), [("en", "ru", "Броневик"), ("ru", "en", "The armoured van")]
)
def test_an_adventure_in_another_language_does_not_double_the_agents(db, first, then, title):
    with translation.override(first):
        campaign = copy_adventure("bar", None, with_maps=False)
    with translation.override(then):
        assert add_adventure("van", campaign, with_maps=False).title == title
    assert campaign.cast.filter(kind=None).count() == 6
