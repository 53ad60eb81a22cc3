"""The card on the campaign's page, and the keeping of the address."""

import logging
import zipfile
from io import BytesIO

import pytest
from django.urls import reverse

from tests.campaigns.admin.desk import url
from tests.discord.stand_in import ADDRESS, ID, TOKEN
from tests.party import signed_in
from tests.table.talk.logs import say
from vtt.campaigns import bin
from vtt.campaigns.archive.exporter import pack
from vtt.campaigns.copies import copy_campaign
from vtt.core.logs import RedactingFormatter
from vtt.discord.client import canonical
from vtt.discord.models import Trouble, Webhook
from vtt.discord.outbox import post_due

PATH = f"/api/webhooks/{ID}/{TOKEN}"
CANONICAL = f"https://discord.com/api/v10/webhooks/{ID}/{TOKEN}"


@pytest.mark.parametrize(
    "address",
    [
        ADDRESS,
        CANONICAL,
        f"{ADDRESS}/",
        f"https://discordapp.com{PATH}",
        f"https://ptb.discord.com{PATH}",
        f"https://canary.discord.com/api/v6/webhooks/{ID}/{TOKEN}",
    ],
)
def test_every_spelling_leads_to_one_host(address):
    assert canonical(address) == CANONICAL


def test_anything_else_is_refused_and_not_repeated(party, press):
    for address in [
        "",
        f"http://discord.com{PATH}",
        f"//discord.com{PATH}",
        f"https://example.test{PATH}",
        f"https://discord.com.example.test{PATH}",
        f"https://notdiscord.com{PATH}",
        f"https://cdn.discord.com{PATH}",
        f"https://discordxcom{PATH}",
        f"https://discord.com.{PATH}",
        f"https://dіscord.com{PATH}",
        f"https://discord.com@example.test{PATH}",
        f"https://bear@discord.com{PATH}",
        f"https://discord.com\\@example.test{PATH}",
        f"https://discord.com:443{PATH}",
        f"https://example.test/{ADDRESS}",
        f"https://discord.com/api/webhooks/{ID}",
        f"https://discord.com/api/webhooks/{'٣' * 18}/{TOKEN}",
        f"{ADDRESS}/../../../users",
        f"{ADDRESS}/github",
        f"{ADDRESS}?wait=false",
        f"{ADDRESS}#part",
        f"{ADDRESS}\nHost: example.test",
        f"{ADDRESS}\0",
        ADDRESS + TOKEN * 9,
    ]:
        answer = press("connect", address=address)
        assert "a Discord webhook" in answer.text, address
        assert answer["HX-Retarget"] == "#discord-fault"
        assert TOKEN not in answer.text
    assert not Webhook.objects.exists()


def test_connecting_sends_a_test_and_no_history(party, press, discord):
    say(party, party.olga, "/roll 1d6")
    assert "A test message is on its way" in press("connect", address=f" {ADDRESS}?thread_id={ID}\n").text
    assert not discord.requests, "The GM's request waited for Discord."
    post_due()
    [(address, body)] = discord.requests
    assert address == f"{CANONICAL}?thread_id={ID}&wait=true"
    assert body["content"].startswith("The wire is open")
    assert len(discord.lines) == 1
    assert "Discord took the last message" in party.gm.get(url(party.campaign)).text


def test_a_test_can_be_sent_again_and_disconnecting_ends_it(wired, press, discord):
    press("test")
    post_due()
    post_due()
    assert len(discord.messages) == 1
    say(wired, wired.olga, "/roll 1d6")
    assert "Webhook address" in press("disconnect").text
    post_due()
    assert len(discord.requests) == 1


def test_the_address_is_in_no_page_archive_or_copy(wired):
    yuri = signed_in("Yuri", is_gm=True)
    wired.campaign.gms.add(yuri.person)
    for gm in (wired.gm, yuri):
        for address in (url(wired.campaign), reverse("discord-status", args=[wired.campaign.pk])):
            page = gm.get(address).text
            assert "Connected by Galina" in page
            assert TOKEN[-8:] not in page
    with zipfile.ZipFile(BytesIO(b"".join(pack(wired.campaign)))) as archive:
        assert not any(TOKEN.encode() in archive.read(name) for name in archive.namelist())
    copy_campaign(wired.campaign, wired.gm.person)
    assert Webhook.objects.get().campaign == wired.campaign


def test_the_address_is_not_logged(wired, discord, caplog):
    caplog.set_level(logging.DEBUG)
    say(wired, wired.olga, "/roll 1d6")
    post_due()
    assert discord.messages
    assert caplog.text
    assert TOKEN not in caplog.text
    line = RedactingFormatter().format(logging.makeLogRecord({"msg": f"Can't post to {CANONICAL}"}))
    assert line.endswith(f"/webhooks/{ID}/[secret]")


def test_a_stored_address_is_checked_again(wired, discord):
    Webhook.objects.update(address=f"http://127.0.0.1:{discord.server_port}{PATH}", test_due=True)
    post_due()
    assert not discord.requests
    assert Webhook.objects.values_list("address", "trouble").get() == ("", Trouble.FOREIGN)


def test_it_stops_when_its_gm_is_shown_out(wired, discord):
    yuri = signed_in("Yuri", is_gm=True)
    wired.campaign.gms.set([yuri.person])
    say(wired, wired.olga, "/roll 1d6")
    post_due()
    assert not discord.requests
    assert "no longer runs this campaign" in yuri.get(url(wired.campaign)).text


def test_it_is_silent_in_the_bin_and_goes_with_the_campaign(wired, discord):
    say(wired, wired.olga, "/roll 1d6")
    bin.put_in(wired.campaign)
    post_due()
    assert not discord.requests
    bin.purge(wired.campaign.bin_items.get())
    assert not Webhook.objects.exists()
