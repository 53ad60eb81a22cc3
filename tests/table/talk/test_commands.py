import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.party import OLGA
from tests.table.talk.logs import entries, last, say, texts
from tests.wire import do, done, refused, unchanged


def newest(party):
    return party.room.entries.last()


def tray(party, client):
    return client.get(reverse("tray", args=[party.room.key]))


@pytest.mark.parametrize("text", ["/roll 2d6+10", "/r 2d6+10", " /R2d6+10", "/r 2д6+10"])
def test_a_roll_is_shown_to_all(party, dice, text):
    dice.load(3, 4)
    say(party, party.olga, text)
    assert newest(party).args["roll"]["total"] == 17
    assert last(party, party.onlooker).startswith("Olga")
    assert "17" in last(party, party.onlooker)


def test_inline_rolls_stand_among_words_that_stay_text(party, dice):
    dice.load(3, 4, 5)
    say(party, party.olga, "/me <i>drinks</i> [[2d6[vodka]]] and [[d6+20]] more")
    words, first, _, second, end = newest(party).args["parts"]
    assert (words, first["total"], second["total"], end) == ("<i>drinks</i> ", 7, 25, " more")
    assert last(party, party.ivan).startswith("Olga <i>drinks</i>")


def test_a_line_has_one_budget_of_dice(party):
    say(party, party.olga, "[[500d6]] [[500d6]]")
    assert "dice" in refused(party.olga, party.room, "say", text="[[500d6]] [[500d6]] [[d6]]")


@pytest.mark.parametrize(
    ("text", "pointed_at"),
    [
        ("/r 2d6 + * 3", "*"),
        ("🐻 takes [[d6]] and [[2d6 + * 3]]", "*"),
        ("/w Ivan take [[1 + * 2]]", "*"),
        ("take [[2d6", "[["),
        ("/wisper Ivan psst", "/wisper"),
        ("/ w Ivan psst", "/"),
        ("/w Ivna psst", "Ivna"),
        ("/w Misha psst", "Misha"),
        ("/w Ivan", ""),
        ("/w", ""),
        ("/r", ""),
        ("/me", ""),
    ],
)
def test_a_mistake_is_pointed_at_and_nothing_is_posted(party, text, pointed_at):
    with unchanged(party.room):
        response = do(party.olga, party.room, "say", text=text)
    start, end = map(int, response["Mistake-At"].split("-"))
    assert (response.status_code, text[start:end]) == (409, pointed_at)


def test_a_mistakes_place_is_counted_in_the_whole_line(party):
    assert "Character 12" in refused(party.olga, party.room, "say", text="Take [[1 + * 2]]")


def test_two_slashes_say_one(party):
    say(party, party.olga, "//r is how you roll")
    assert last(party, party.ivan) == "Olga /r is how you roll"


def test_help_is_for_whoever_asked(party):
    say(party, party.olga, "/help")
    assert "/gmroll" in last(party, party.olga)
    assert "/gmroll" not in party.page(party.gm)


@pytest.mark.parametrize("name", ["Пётр Ильич", "пётр  ильич,", '"Пётр Ильич"', "«ПЁТР ИЛЬИЧ»", "Red Fox:"])
def test_a_whisper_finds_a_player_by_either_name(party, name):
    pyotr = party.join("Пётр Ильич", **OLGA)
    party.campaign.cast.filter(name="Пётр Ильич").update(name="Red Fox")
    say(party, party.olga, f"/w {name} psst")
    assert last(party, pyotr) in ("Olga whispers to Пётр Ильич psst", "Olga whispers to Red Fox psst")


def test_an_ambiguous_name_is_refused_until_it_is_quoted(party):
    terrible = party.join("Ivan the Terrible", **OLGA)
    assert "could mean" in refused(party.olga, party.room, "say", text="/w Ivan the Terrible is a bear")
    say(party, party.olga, '/w "Ivan" the Terrible is a bear')
    assert last(party, party.ivan) == "Olga whispers to Ivan the Terrible is a bear"
    assert "is a bear" not in party.page(terrible)


def test_two_players_of_one_name_are_told_apart(party):
    second = party.join("Ivan", take="random")
    tags = re.findall(r"Ivan#\w+", refused(party.olga, party.room, "say", text="/w Ivan psst"))
    for tag, words in zip(tags, ("to the first", "to the second"), strict=True):
        say(party, party.olga, f"/w {tag} {words}")
    heard = [re.findall("to the (first|second)", party.page(one)) for one in (party.ivan, second)]
    assert [set(words) for words in heard] == [{"first"}, {"second"}]


def test_a_player_called_gm_doesnt_get_the_gms_whispers(party):
    party.campaign.seats.filter(name="Ivan").update(name="GM")
    say(party, party.olga, "/w gm psst")
    assert last(party, party.gm) == "Olga whispers to the GM psst"
    assert "psst" not in party.page(party.ivan)


def test_a_player_speaks_as_their_own_agent_while_they_have_it(party):
    party.campaign.cast.filter(name="Olga").update(name="Red Fox")
    for other in ("Ivan", "Misha"):
        assert "can't speak as" in refused(party.olga, party.room, "speak-as", who=party[other].id)
    done(party.olga, party.room, "speak-as", who=party["Red Fox"].id)
    say(party, party.olga, "Hello")
    party.campaign.cast.filter(name="Red Fox").update(seat=None)
    say(party, party.olga, "Goodbye")
    assert texts(party.page(party.ivan))[-2:] == ["Red Fox Hello", "Olga Goodbye"]


def test_a_hidden_bear_is_only_a_voice(party):
    party.add("ninja", "Shadow")
    done(party.gm, party.room, "speak-as", who=party["Shadow"].id)
    assert "Shadow is hidden" in party.page(party.gm)
    for text in ("/r d6", "/me coughs", "/w Olga boo", "/gmroll d6", "Boo"):
        say(party, party.gm, text)
    done(party.gm, party.room, "reveal-roll", entry=newest(party).number - 1)
    assert "A voice Boo" in texts(party.page(party.olga))
    assert "Shadow" not in party.page(party.olga) + tray(party, party.olga).text
    party.do(party.gm, "reveal", who="Shadow")
    say(party, party.gm, "Boo")
    assert last(party, party.olga) == "Shadow Boo"


def test_revealing_appends_an_open_entry_once(party, dice):
    dice.load(4)
    say(party, party.olga, "/gmroll d6+70")
    before = list(party.room.entries.values())
    number = entries(party.page(party.gm))[-1][0]
    assert "reveal-roll" not in party.page(party.olga)
    assert "isn't yours" in refused(party.olga, party.room, "reveal-roll", entry=number)
    done(party.gm, party.room, "reveal-roll", entry=number)
    assert list(party.room.entries.values())[:-1] == before
    assert last(party, party.ivan).startswith("Revealed Olga")
    assert "74" in last(party, party.ivan)
    assert "already" in refused(party.gm, party.room, "reveal-roll", entry=number)


def test_a_hidden_bears_test_can_be_revealed_after_a_warning(party, dice):
    party.add("ninja", "Shadow")
    dice.load(2)
    party.do(party.gm, "test", by="Shadow", claim="speed")
    assert "with the name of the hidden bear" in party.page(party.gm)
    done(party.gm, party.room, "reveal-roll", entry=newest(party).number)
    assert "Rolled 2" in last(party, party.olga)


def test_only_secret_rolls_can_be_revealed(party):
    for text in ("/r d6", "/w gm [[d6]]"):
        say(party, party.olga, text)
    for number in range(1, newest(party).number + 2):
        assert "isn't a secret roll" in refused(party.gm, party.room, "reveal-roll", entry=number)


def test_saved_rolls_follow_their_owner_and_nobody_else(party):
    done(party.olga, party.room, "save-roll", text="2d6+1", name="Haymaker")
    assert "already have" in refused(party.olga, party.room, "save-roll", text="d6", name="Haymaker")
    refused(party.olga, party.room, "save-roll", text="2d6+*", name="Broken")
    phone = Client()
    phone.get(reverse("seat", args=[party.campaign.seats.get(name="Olga").token]))
    key = party.room.saved_rolls.get().key
    done(party.ivan, party.room, "forget-roll", roll=key)
    everyone = (phone, party.ivan, party.gm, party.onlooker)
    assert ["Haymaker" in tray(party, one).text for one in everyone] == [True, False, False, False]
    assert tray(party, Client()).status_code == 403
    done(phone, party.room, "forget-roll", roll=key)
    assert "Haymaker" not in tray(party, party.olga).text


def test_there_is_a_limit_to_saved_rolls(party):
    for count in range(1, 31):
        done(party.gm, party.room, "save-roll", text=f"{count}d6")
    assert "30 rolls" in refused(party.gm, party.room, "save-roll", text="d8")
