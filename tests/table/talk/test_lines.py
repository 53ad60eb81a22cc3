"""Several lines at once, as they are pasted."""

import pytest

from tests.api.scripts import Script
from tests.table.talk.logs import say, texts
from tests.wire import do


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\r", "\u2028", "\n\n  ", "\n\u200b", "\n\xa0"])
@pytest.mark.parametrize("secret", ["/w gm psst", "/gr d6 psst"])
def test_a_secret_on_the_second_line_stays_secret(party, gap, secret):
    say(party, party.olga, f"Hello{gap}{secret}")
    assert texts(party.page(party.ivan))[-1] == "Olga Hello"
    assert "psst" in texts(party.page(party.gm))[-1]


@pytest.mark.parametrize("first", ["/me waves", "/r d6 luck", "//slash"])
def test_so_it_does_after_another_command_and_in_the_api(party, first):
    Script(party.campaign.seats.first(), party.room).do(action="say", text=f"{first}\n/w gm psst")
    assert ["psst" in party.page(client) for client in (party.gm, party.ivan)] == [True, False]


def test_plain_lines_stay_one_message(party):
    say(party, party.olga, "Roses are red,\n\nbears are brown")
    assert party.room.entries.last().args["text"] == "Roses are red,\n\nbears are brown"


def test_one_bad_line_sends_nothing_and_is_pointed_at(party):
    answer = do(party.olga, party.room, "say", text="Hello\n/nope")
    assert (answer.status_code, answer["Mistake-At"]) == (409, "6-11")
    assert "Hello" not in party.page(party.ivan)


def test_the_limit(party):
    say(party, party.olga, "/r d6\n" * 10)
    assert "10 messages" in party.refuse(party.olga, "say", text="/r d6\n" * 11)


def test_a_whisper_doesnt_become_a_rolls_comment(party):
    assert "everybody would read it" in party.refuse(party.olga, "roll-dice", text="d6 # luck\n/w gm psst")
