import pytest
from django.test import Client
from django.urls import reverse

from tests.table.undo.pressing import undo


@pytest.fixture
def telegram(party):
    row = party.campaign.handouts.create(title="Telegram", text="Trust nobody")
    slip(party, row, "Ivan")
    return row


def slip(party, row, name):
    party.do(party.gm, "slip-handout", handout=row.key, reader=party.campaign.seats.get(name=name).viewer_id)


def readers(party, row, **others):
    """Those who have it on their page, who must be those who can fetch it."""
    clients = {"Olga": party.olga, "Ivan": party.ivan, "onlooker": party.onlooker} | others
    address = reverse("handout", args=[party.room.key, row.key])
    found = [name for name, client in clients.items() if "Trust nobody" in client.get(address).text]
    assert found == [name for name, client in clients.items() if row.key in party.page(client)]
    return found


def test_it_goes_to_more_players_then_to_all_and_each_step_is_undone(party, telegram):
    assert readers(party, telegram) == ["Ivan"]
    slip(party, telegram, "Olga")
    assert readers(party, telegram) == ["Olga", "Ivan"]
    party.do(party.gm, "show-handout", handout=telegram.key)
    assert readers(party, telegram) == ["Olga", "Ivan", "onlooker"]
    party.do(party.gm, "take-back-handout", handout=telegram.key)
    assert readers(party, telegram) == []
    for expected in (["Olga", "Ivan", "onlooker"], ["Olga", "Ivan"], ["Ivan"], []):
        undo(party)
        assert readers(party, telegram) == expected


@pytest.mark.parametrize("erase", ["", "on"])
def test_it_goes_to_nobody_else_when_its_reader_leaves(party, telegram, erase):
    agent = party["Ivan"].id
    party.do(party.ivan, "leave-table", erase_chat=erase)
    assert readers(party, telegram, heir=party.join("Vera", take=agent)) == []
    assert "a player who has left" in party.page(party.gm)


def test_it_stays_with_a_seat_that_gets_a_new_link(party, telegram):
    party.do(party.gm, "reissue-link", seat=party.campaign.seats.get(name="Ivan").key)
    phone = Client()
    phone.get(reverse("seat", args=[party.campaign.seats.get(name="Ivan").issued]))
    assert readers(party, telegram, phone=phone) == ["phone"]
