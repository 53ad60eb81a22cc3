import json

import pytest

from tests.api.scripts import failure
from tests.downloads import saved


@pytest.fixture
def talk(olga, ivan, gm):
    for script, text in [(olga, "/w Ivan a"), (olga, "b"), (gm, "/gmroll d6"), *[(ivan, "/w Olga c")] * 3]:
        script.do(action="say", text=text)


@pytest.mark.parametrize("limit", [1, 2, 100])
def test_its_pages_add_up_to_the_saved_log(party, olga, gm, talk, limit):
    for script, browser in ((olga, party.olga), (gm, party.gm)):
        entries, page = [], {"place": "0", "more": True}
        while page["more"]:
            page = script.log(after=page["place"], limit=limit)
            assert 0 < len(page["entries"]) <= limit
            entries += page["entries"]
        whole = json.loads(saved(browser.get(f"/rooms/{party.room.key}/log.json")))["entries"]
        assert [one | {"at": ""} for one in entries] == [one | {"at": ""} for one in whole]
        numbers = [one["number"] for one in entries if one["number"]]
        assert numbers == list(range(1, len(numbers) + 1))
        assert len(entries) - len(numbers) == (4 if script is olga else 0)
        assert script.log(after=page["place"]) == {"entries": [], "place": page["place"], "more": False}


def test_a_number_alone_reads_on_from_that_entry(olga, talk):
    [number] = [one["number"] for one in olga.log()["entries"] if one["text"] == "Olga: b"]
    assert [one["text"][-1] for one in olga.log(after=number - 1)["entries"]] == list("abccc")
    assert [one["text"][-1] for one in olga.log(after=number)["entries"]] == list("ccc")


@pytest.mark.parametrize("after", ["999", "0-5"])
def test_a_place_that_a_restore_has_taken_away_is_refused(olga, talk, after):
    assert failure(olga.get(f"rooms/{olga.room}/log", after=after)) == (409, "past_the_end")
