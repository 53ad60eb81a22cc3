"""The recap, service records and "previously", which are all made from the public log."""

import re
from datetime import timedelta

from django.db.models import F
from django.urls import reverse

from tests.campaigns.admin.desk import Form, png, url
from tests.table.directing import overrule, tell_a_passage
from tests.table.test_missions import begin, now
from tests.table.undo.pressing import undo
from vtt.campaigns import pictures
from vtt.rooms.models import Entry
from vtt.table.recap import story


def recap(party, query="", client=None):
    return (client or party.onlooker).get(f"{party.url}recap/?{query}").text


def record(party, name):
    """Missions, bears felled and times out."""
    page = party.olga.get(reverse("service-record", args=[party.room.key, party[name].id])).text
    return [int(figure) for figure in re.findall(r"<dd>(\d+)</dd>", page)]


def fell_misha(party, dice, **told):
    party.do(party.gm, "correct", who="Misha", power=1, speed=0)
    party.do(party.gm, "start")
    dice.load(3, 6)
    party.do(party.olga, "attack", by="Olga", target="Misha", claim="power", **told)
    assert party["Misha"].out


def try_a_stunt(party, dice, words, claim, face):
    party.do(party.gm, "start")
    dice.load(face)
    party.do(party.olga, "stunt", by="Olga", aim="other", claim=claim, words=words)
    party.do(party.gm, "end", result="truce")


def test_it_retells_the_mission_and_leaves_out_what_was_undone_or_secret(party, dice):
    party.add("ninja", "Shadow")
    party.do(party.gm, "correct", who="Shadow", power=0, speed=0)
    party.do(party.gm, "disguise", who="Masha", false_name="Barman", false_portrait="agents/9")
    party.do(party.gm, "correct", who="Masha", power=0, speed=0)
    fell_misha(party, dice, words="<b>The samovar</b>")
    party.do(party.gm, "end", result="won")
    tell_a_passage(party, "The *band* plays on.")
    party.do(party.olga, "say", text="Gossip")
    party.do(party.gm, "give", who="Olga", item="a gold tooth")
    party.do(party.gm, "give", who="Olga", item="a mistake")
    undo(party)
    seat = party.campaign.seats.get(name="Olga")
    slipped = party.campaign.handouts.get(title="The invitation")
    party.do(party.gm, "slip-handout", handout=slipped.key, reader=seat.viewer_id)
    party.do(party.gm, "pin", text="Thursday")
    saved = recap(party, "download", party.gm)
    for words in (
        "&lt;b&gt;The samovar",
        "Misha",
        "Barman",
        "<em>band</em>",
        "Victory",
        "a gold tooth",
        "Last orders",
    ):
        assert words in saved
    for words in ("Shadow", "Masha", "Gossip", "a mistake", "The invitation", "Thursday", "The cellar"):
        assert words not in saved
    assert saved == recap(party, "download", party.olga) == recap(party, "download")
    assert party.room.key not in saved
    assert not re.search(r'(src|href)="(?!data:)', saved)


def test_the_best_stunts_are_the_longest_odds_and_one_failure_until_their_words_are_erased(party, dice):
    for words, claim, face in [
        *(("Easy", "power", 1), ("Also easy", "power", 1), ("Fair", "speed", 1), ("Unlikely", "dbk", 1)),
        *(("Unlucky", "power", 6), ("Hopeless", "charm", 1)),
    ]:
        try_a_stunt(party, dice, words, claim, face)
    assert re.findall('auto">(.*)</blockquote>', recap(party)) == [
        "Unlikely",
        "Fair",
        "Also easy",
        "Hopeless",
    ]
    party.do(party.olga, "leave-table", erase_chat="on")
    assert "blockquote" not in recap(party)


def test_an_earlier_mission_keeps_its_pictures_and_its_handouts_as_they_were_shown(party):
    cellar, unopened = party.campaign.scenes.all()[2:4]
    for scene, colour in ((cellar, "red"), (unopened, "blue")):
        scene.picture = pictures.keep(pictures.reencode(png(colour).read()))
        scene.save()
    handout = party.campaign.handouts.get(title="The invitation")
    party.do(party.gm, "open-scene", scene=cellar.key)
    party.do(party.gm, "show-handout", handout=handout.key)
    begin(party, adventure="van")

    def is_served(row):
        address = reverse("recap-picture", args=[party.room.key, row.picture])
        return party.onlooker.get(address).status_code == 200

    assert all(
        words in recap(party, "mission=1") for words in (cellar.picture, handout.picture, "Case closed")
    )
    assert "Last orders" in recap(party, "mission=1")
    assert "The cellar" not in recap(party)
    assert "To be continued" in recap(party)
    assert [is_served(row) for row in (cellar, handout, unopened)] == [True, True, False]
    party.campaign.handouts.filter(pk=handout.pk).update(text="Next week's twist")
    assert "twist" not in recap(party, "mission=1")
    assert not is_served(handout)
    assert "no such mission" in recap(party, "mission=3")


def test_a_service_record_follows_overruling_undo_missions_and_renames(party, dice):
    fell_misha(party, dice)
    assert (record(party, "Olga"), record(party, "Ivan")) == ([1, 1, 0], [1, 0, 0])
    overrule(party, modifier=1)
    assert record(party, "Olga") == [1, 1, 0]
    overrule(party, modifier=-3)
    assert record(party, "Olga") == [1, 0, 0]
    undo(party)
    party.do(party.gm, "correct", who="Masha", power=0, speed=0)
    party.do(party.gm, "correct", who="Olga", power=0, speed=0, charm=0, dbk=0)
    begin(party, adventure="van")
    party.join("Zoya", power=4, speed=3, charm=2, dbk=1, picks=["sabre", "car"])
    assert (record(party, "Olga"), record(party, "Zoya")) == ([2, 1, 1], [1, 0, 0])

    for entry in party.room.entries.all():  # as the first release wrote them
        entry.args = {key: value for key, value in entry.args.items() if key not in ("who", "whom")}
        entry.save()
    Form(party.gm, url(party.campaign.cast.get(name="Olga"))).save(name="Olya")
    assert record(party, "Olya") == [2, 1, 1]


def test_a_long_log_is_abridged(party, monkeypatch):
    monkeypatch.setattr(story, "MOST_ENTRIES", 3)
    for number in range(5):
        tell_a_passage(party, f"Passage {number}")
    assert re.findall(r"Passage (\d)", recap(party)) == ["2", "3", "4"]
    assert "It is a long story" in recap(party)


def test_a_player_who_has_been_away_is_reminded_once(party):
    tell_a_passage(party, "The band plays on.")
    assert "previously" not in party.page(party.olga)
    Entry.objects.update(at=F("at") - timedelta(hours=4))
    party.do(party.ivan, "say", text="Evening")
    assert (
        "The band plays on." in party.page(party.olga).partition('id="previously"')[2].partition("</ul>")[0]
    )
    assert not any("previously" in party.page(one) for one in (party.olga, party.ivan, party.onlooker))


def test_the_pinned_line_is_for_the_seated_alone(party):
    party.do(party.gm, "pin", text="<i>Thursday</i> https://call.example/bears")
    for client in (party.gm, party.olga):
        for page in (party.page(client), client.get("/").text):
            assert '&lt;i&gt;Thursday&lt;/i&gt; <a href="https://call.example/bears"' in page
    tv = reverse("table-tv", args=[party.campaign.onlookers])
    for page in (party.page(party.onlooker), party.onlooker.get("/").text, party.gm.get(tv).text):
        assert "Thursday" not in page
    assert "300" in party.refuse(party.gm, "pin", text="x" * 301)
    party.do(party.gm, "pin", text="")
    assert now(party).pinned == ""
