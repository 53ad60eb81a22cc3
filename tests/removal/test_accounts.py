import pytest
from django.test import Client
from django.urls import reverse

from tests.party import signed_in
from tests.removal.traces import (
    PASSWORD,
    delete,
    give_a_password,
    in_the_bin,
    person_at,
    remove_account,
    rows,
    tables_holding,
)
from vtt.accounts import removal
from vtt.accounts.links import offer_new_password
from vtt.accounts.models import Person
from vtt.campaigns.copies import copy_campaign
from vtt.campaigns.models import Campaign
from vtt.rooms.models import Entry

ACCOUNT = "/account/"
WORDS = "zqx-zqx"
LINES = [
    WORDS,
    f"/me {WORDS}",
    f"/w Ivan {WORDS}",
    f"/w gm {WORDS}",
    f"{WORDS} [[1d6 # {WORDS}]] {WORDS}",
    f"/w Ivan [[1d6]] {WORDS}",
    f"/r 1d6 [{WORDS}] + 2 # {WORDS}",
    f"/r 1d6 {WORDS} + 2 {WORDS} [{WORDS}] + 1",
    f"/gr 1d6 {WORDS}",
]
# What removal does about each. Whoever adds a link to a person has to decide, and test it in this folder.
LINKS_TO_A_PERSON = {
    "api.Token.person": "deleted",
    "discord.Webhook.set_by": "deleted",
    "accounts.AccountLink.person": "deleted",
    "admin.LogEntry.user": "deleted",
    "campaigns.Campaign_gms.person": "deleted, once the campaign is handed on",
    "dojo.Member.person": "emptied, for the sake of others' records",
    "dojo.Instructor.person": "deleted, once the seat is vacated",
    "dojo_crowd.Sanction.person": "deleted",
    "dojo_crowd.Pundit.person": "deleted",
}


def chatter(party, client):
    for line in LINES:
        party.do(client, "say", text=line)
    party.do(party.gm, "reveal-roll", entry=party.room.entries.last().number)
    party.do(client, "save-roll", name=WORDS, text="1d6")
    party.do(party.ivan, "say", text="Quite so")


def shape_of_the_log(party):
    def totals(args):
        args = args.get("args", args)
        rolls = [part for part in [args.get("roll"), *args.get("parts", [])] if isinstance(part, dict)]
        return [roll["total"] for roll in rolls]

    return [(entry.number, entry.open_number, totals(entry.args)) for entry in party.room.entries.all()]


def test_every_link_to_a_person_has_been_thought_about():
    links = (one for one in Person._meta.get_fields(include_hidden=True) if one.one_to_many or one.one_to_one)
    assert {f"{one.related_model._meta.label}.{one.field.name}" for one in links} == set(LINKS_TO_A_PERSON)


def test_a_gms_words_go_and_the_dice_and_numbers_stay(party):
    chatter(party, party.gm)
    offer_new_password(party.gm.person)
    before = shape_of_the_log(party)
    assert tables_holding(WORDS) == {"rooms.Entry", "rooms.PrivateEntry", "talk.SavedRoll"}
    remove_account(party.gm)
    assert tables_holding(WORDS) == set()
    assert shape_of_the_log(party)[: len(before)] == before
    page = party.page(party.ivan)
    assert page.count("A line was removed.") == 3  # said, emoted, and whispered to him
    assert "Quite so" in page
    assert not Person.objects.exists()


@pytest.mark.parametrize("by_the_gm", [False, True])
@pytest.mark.parametrize("asked", [False, True])
def test_a_player_goes_with_their_words_only_if_asked(party, by_the_gm, asked):
    chatter(party, party.olga)
    before, blank = shape_of_the_log(party), {"erase_chat": "on"} if asked else {}
    if by_the_gm:
        party.do(party.gm, "remove-player", seat=party.campaign.seats.get(name="Olga").key, **blank)
    else:
        party.do(party.olga, "leave-table", **blank)
    assert bool(tables_holding(WORDS)) != asked
    assert all((WORDS in party.page(client)) != asked for client in (party.gm, party.ivan))
    assert shape_of_the_log(party)[: len(before)] == before
    assert party.olga.get(party.url).status_code == 403
    assert party.stats("Olga") == [4, 3, 1, 2]


def test_only_a_player_has_a_seat_to_leave(party):
    assert "isn't yours" in party.refuse(party.gm, "leave-table", erase_chat="on")
    assert "only watching" in party.refuse(party.onlooker, "leave-table", erase_chat="on")


def test_words_are_blanked_in_the_bin_too(party):
    party.do(party.gm, "say", text=WORDS)
    delete(party.gm, party.campaign)
    remove_account(party.gm)
    assert tables_holding(WORDS) == set()


def test_each_campaign_meets_the_fate_that_the_page_foretold(party):
    galina, host, gleb = party.gm, signed_in("Host", is_host=True), signed_in("Gleb", is_gm=True)
    shared, unplayed = (copy_campaign(party.campaign, galina.person) for _ in range(2))
    shared.gms.add(gleb.person)
    page = galina.get(ACCOUNT).text
    assert f"“{party.campaign}”, for its players. The host becomes its GM" in page
    assert f"“{shared}”, with its other GMs" in page
    assert f"“{unplayed}”, which has no players" in page
    remove_account(galina)
    assert "Host, the host, now runs this table" in party.page(party.olga)
    party.do(host, "start")
    assert shared.gms.get() == gleb.person
    assert not Campaign.objects.contains(unplayed)
    host.post(in_the_bin(unplayed, "restore"))
    assert host.get(unplayed.get_absolute_url()).status_code == 200


def test_every_browser_is_signed_out_but_seats_are_kept(party):
    gleb, laptop = signed_in("Gleb", is_gm=True), Client()
    give_a_password(gleb)
    gleb.get(reverse("seat", args=[party.campaign.seats.first().token]))
    laptop.force_login(person_at(gleb))
    assert laptop.get(ACCOUNT).status_code == 200
    gleb.post(ACCOUNT, {"sure": "on", "password": PASSWORD})
    assert [client.get(ACCOUNT).status_code for client in (gleb, laptop)] == [403, 403]
    assert gleb.get(party.url).status_code == 200


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        ({"sure": "on", "password": "a guess"}, "isn&#x27;t your password"),
        ({"sure": "on"}, "required"),
        ({"password": PASSWORD}, "Tick the box"),
    ],
)
def test_it_takes_the_password_and_a_tick(db, sent, reason):
    gleb = signed_in("Gleb", is_gm=True)
    give_a_password(gleb)
    assert reason in gleb.post(ACCOUNT, sent).text
    assert Person.objects.exists()


def test_the_host_removes_others_and_nobody_removes_the_host(party, django_capture_on_commit_callbacks):
    host = signed_in("Host", is_host=True)
    give_a_password(host)
    his, hers = (reverse("admin:accounts_person_remove", args=[one.person.pk]) for one in (host, party.gm))
    before = rows()
    sure = {"sure": "on", "password": PASSWORD}
    refused = [(host, ACCOUNT), (host, his), (party.gm, his), (party.gm, hers), (party.olga, ACCOUNT)]
    assert {client.post(address, sure).status_code for client, address in refused} == {403}
    assert "The host becomes its GM" in host.get(hers).text
    assert "Tick the box" in host.post(hers).text
    assert rows() == before
    host.post(hers, {"sure": "on"})
    with django_capture_on_commit_callbacks(execute=True):
        host.post(in_the_bin(party.gm.person, "purge"))
    assert Person.objects.get() == host.person


def test_a_removal_that_is_cut_short_can_be_asked_for_again(party):
    def fail(**kwargs):
        raise OSError("disk")

    party.do(party.gm, "say", text=WORDS)
    removal.pre_remove.connect(fail)
    with pytest.raises(OSError, match="disk"):
        removal.remove(party.gm.person)
    removal.pre_remove.disconnect(fail)
    remove_account(party.gm)
    assert (Person.objects.count(), Entry.objects.filter(code="chat.blanked").count()) == (0, 1)


def test_a_line_sent_during_the_removal_goes_too(party):
    host = signed_in("Host", is_host=True)
    lines = [WORDS]

    def interrupt(**kwargs):
        if lines:
            party.campaign.gms.add(party.gm.person)
            party.do(party.gm, "say", text=lines.pop())

    removal.pre_remove.connect(interrupt)
    removal.remove(party.gm.person)
    removal.pre_remove.disconnect(interrupt)
    assert (lines, tables_holding(WORDS)) == ([], set())
    assert party.campaign.gms.get() == host.person
