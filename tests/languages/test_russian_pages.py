"""No page, refusal or frame has English left in it, or a number that a browser would misread."""

import json
import random
import re
import socket

import pytest
from django.conf import settings
from django.db import transaction
from django.template import base, defaulttags
from django.test import override_settings
from django.utils import translation

from rules.bears.kinds import KINDS
from rules.dojo.turns import moves
from tests.dojo.cast import duel_in, roll
from tests.downloads import saved
from tests.languages.english import english_in
from tests.screens import Screens
from tests.security.matrix import ROWS
from tests.security.roles import GMS_SECRET
from tests.security.rows import filled
from tests.security.world import World
from tests.table.random_play import a_direction, a_move
from tests.wire import do, done
from vtt.dojo.models import Bout, Member
from vtt.table.table import Table

pytestmark = pytest.mark.any_database

# For machines; a list of authors; and two that show the errors and files which other tests leave behind.
UNSWEPT = ("/healthz", "/credits/", "/admin/status/", "/admin/backups/")
PAGES = [row for row in ROWS if row.method == "GET" and not row.bearer and row.address not in UNSWEPT]
PEOPLE = {"Galina", "Gleb", "Hostess", "Olga", "Ivan", "Don", "Pavel Pavlovich", "Pavel Pav", "Pavlovich"}
THEIR_WORDS = {"Wrestling", "radio", "Radio", "axe", "Axe", "key", "Key", "nothing", GMS_SECRET}
CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопкрстувшхыз")
NOT_PROSE = {"format", "kind", "use", "stat", "picture", "portrait", "photo", "backdrop"}
NOT_PROSE |= {"when", "what", "lasts", "side", "id", "target", "foe", "during"}


def in_cyrillic(value):
    """What a Russian would have typed, as far as a search for English can tell."""
    if isinstance(value, dict):
        return {key: one if key in NOT_PROSE else in_cyrillic(one) for key, one in value.items()}
    if isinstance(value, list) and not all(isinstance(one, str) for one in value):  # those are ids
        return [in_cyrillic(one) for one in value]
    return value.lower().translate(CYRILLIC) if isinstance(value, str) else value


class RussianWorld(World):
    def __init__(self):
        with override_settings(LANGUAGE_CODE="ru"):
            super().__init__(typed=in_cyrillic)
        for client in self.clients.values():
            client.cookies[settings.LANGUAGE_COOKIE_NAME] = "ru"

    def english_in(self, html):
        return english_in(html, typed={*PEOPLE, *THEIR_WORDS, *KINDS, socket.gethostname()})


@pytest.fixture
def world(db, dice):
    translation.activate("ru")
    world = RussianWorld()
    translation.activate("ru")
    return world


@pytest.fixture(autouse=True)
def no_float_is_localised(monkeypatch):
    """Russian writes 0,5, which breaks SVG and scripts. Ask for it by `floatformat`, or turn it off."""
    render, localised = base.render_value_in_context, []

    def watch(value, context):
        if isinstance(value, float) and context.use_l10n is not False:
            localised.append((context.template_name, value))
        return render(value, context)

    monkeypatch.setattr(base, "render_value_in_context", watch)
    monkeypatch.setattr(defaulttags, "render_value_in_context", watch)
    yield
    assert localised == []


def test_english_is_noticed():
    html = """<p title="A hint">Привет, Olga, <b>hello</b> <code>pip</code> 2d6
        <i lang="en"><i>a</i> quotation</i><input placeholder="Type" data-done="Copied." data-do="attack">"""
    assert english_in(html, typed={"Olga"}) == {"A hint", "hello", "Type", "Copied."}


@pytest.mark.slow
def test_every_page_at_every_moment(world):
    found, read = {}, 0
    for moment in sorted({row.when for row in ROWS}):
        with transaction.atomic():
            calm = world._names
            getattr(world, moment)()
            names = world.names
            rooms = ("/table/{table}/", "/dojo/", "/dojo/duels/{duel}/", "/dojo/tv/")
            visits = {(at, role) for at in rooms for role in ("player", "GM")}
            for row in (row for row in PAGES if row.when == moment):
                roles = row.roles & {"host", "GM", "player", "stranger"} or row.roles
                visits |= {(row.address, role) for role in {*roles, "stranger"}}
            for address, role in sorted(visits):
                answer = world.clients[role].get(filled(address, names))
                if answer.get("Content-Type", "").startswith(("text/html", "text/plain")):
                    read += 1
                    body = saved(answer) if answer.streaming else answer.content
                    found |= dict.fromkeys(world.english_in(body.decode()), address)
            transaction.set_rollback(True)
            world._names = calm
    assert not found, "\n".join(f"{address}: {text}" for text, address in found.items())
    assert read > len(PAGES)


@pytest.mark.slow
def test_a_fights_frames_and_refusals(world, dice):
    party, rng, found = world.party, random.Random(0), set()
    dice.load(*(rng.randint(1, 6) for _ in range(400)))
    screens = Screens(party.room, [party.gm, party.olga, party.onlooker])
    party.do(party.gm, "start")
    for _ in range(50):
        action, fields = rng.choice([a_move, a_move, a_direction])(Table(party.room), rng)
        answer = do(party.gm, party.room, action, **party.fields(**fields))
        found |= world.english_in(answer.text + contents(screens))
    assert not found, "\n".join(found)


def test_a_duels_frames(world, dice):
    world.instructed()
    mat, rng, found = Bout.objects.latest("pk").room, random.Random(5), set()
    dice.load(*(rng.randint(1, 6) for _ in range(400)))
    fighters = [world.clients["player"], world.clients["GM"]]
    screens = Screens(mat, world.clients.values())
    while not (duel := duel_in(mat)).over:
        roll(fighters[duel.turn], mat, rng.choice(list(moves(duel))).value)
        frames = contents(screens)
        assert re.search("[а-я]", frames)
        found |= world.english_in(frames)
    assert not found, "\n".join(found)


def test_a_duel_with_a_bot(world, dice):
    player, bot = world.clients["player"], Member.objects.get(name="Old Smoky")
    done(player, world.hall, "challenge", opponent=bot.key)
    mat = Bout.objects.latest("pk").room
    pages = [
        player.get(f"/dojo/duels/{mat.key}/").text,
        world.clients["GM"].get(f"/dojo/duels/{mat.key}/").text,
    ]
    done(player, mat, "yield")
    ends = ("/dojo/", f"/dojo/duels/{mat.key}/transcript.txt", f"/dojo/fighters/{bot.key}/")
    pages += [player.get(address).text for address in ends]
    assert all("Старый Дымок" in page for page in pages)
    assert world.english_in("".join(pages)) == set()
    with translation.override("en"):
        assert str(Bout.objects.get(room=mat)).endswith("against Old Smoky (bot)")


def contents(screens):
    return "".join(json.loads(frame)["content"] for frame in screens.paint() if frame)
