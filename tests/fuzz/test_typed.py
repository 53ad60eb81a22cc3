"""What a page sends: dice, chat lines, notes, places in the log and passing messages."""

import json

from django.urls import reverse
from hypothesis import strategies as st

from rules.dice import notation
from rules.dice.mistakes import BadNotation
from rules.dice.sources import SeededDice
from rules.wording.lines import explain
from tests.fuzz.damage import json_files
from tests.maps.conftest import at  # noqa: F401
from tests.wire import do
from vtt.accounts.visitors import Visitor
from vtt.campaigns.archive.validation import check
from vtt.campaigns.notes.reader import read_notes
from vtt.rooms.log import LogCursor
from vtt.rooms.realtime import ephemeral

DICE_WORDS = [
    *"0126dDF%!r<>=+-*/().,#[]{} \n²٣−×\0",
    *["d6", "2d6", "4dF", "d%", "kh", "kl", "dl", "dh", "ro", "!!", ">=", "<=", "1000", "9" * 15, "[fire]"],
]
CHAT_WORDS = [*DICE_WORDS, "[[", "]]", "[[d6]]", "/", "gm ", "Olga ", "Ivan", "Galina ", '"', "@", "%(x)s"]
COMMANDS = ["", "/", "//", "/r ", "/roll", "/gr ", "/w ", "/w gm ", "/w Ivan ", "/me ", "/help", "/İ"]


def made_of(words):
    return st.lists(st.sampled_from(words) | st.sampled_from(words[-15:]), max_size=10).map("".join)


def test_dice_notation(fuzz):
    def roll(text):
        try:
            record = notation.roll(text, SeededDice(1))
        except BadNotation as refusal:
            explain(refusal).encode()  # raises unless a page can show it
        else:
            json.dumps(record, allow_nan=False)

    begun = st.tuples(st.sampled_from(["", "d6", "3d6", "(2d6"]), made_of(DICE_WORDS)).map("".join)
    fuzz(begun | st.text(), roll, 400)


def test_notes_lose_no_words(fuzz):
    starts = [
        "",
        "  ",
        "\t",
        "# ",
        "## ",
        "### ",
        "> ",
        "- ",
        "  - ",
        "1. ",
        "```",
        "---",
        "===",
        "<!--",
        "\\",
    ]
    labels = ["", "", "Fight:", "Test (DBK):", "Tset:", "Success:", "**Loot", "Loot:", "Handout:", "-->"]
    rests = [
        "",
        " herring",
        " herring.",
        " 2 ninjas",
        f" {'long ' * 50}herring",
        " [a](herring)",
        "\u202e",
        "**",
    ]

    def read(lines):
        text, scenes_only = "\n".join(["Notes", *map("".join, lines)]), len(lines) % 2
        document = read_notes(text, "Name", scenes_only=scenes_only).document
        check(document)
        kept = document.model_dump_json(exclude={"name"} if scenes_only else None)
        assert kept.count("herring") >= text.count("herring")

    fuzz(st.lists(st.tuples(*map(st.sampled_from, (starts, labels, rests))), max_size=9), read, 300)


def test_chat_lines(fuzz, party):
    def say(text):
        assert do(party.olga, party.room, "say", text=text).status_code in (204, 409)

    fuzz(st.tuples(st.sampled_from(COMMANDS), made_of(CHAT_WORDS) | st.text(max_size=9)).map("".join), say)
    address, before = reverse("earlier", args=[party.room.key]), party.room.entries.count() + 1
    for upto in range(before, 0, -25):  # whatever was accepted can be shown
        assert party.gm.get(address, {"before": upto}).status_code == 200


def test_places(fuzz, party):
    def read(text):
        place = LogCursor.parse(text)
        assert place is None or LogCursor.parse(str(place)) == place
        query = {"before": text.partition("-")[2], "own": text.rpartition("-")[2]}
        assert party.olga.get(reverse("earlier", args=[party.room.key]), query).status_code in (200, 400)

    numbers = made_of(["-", "0", "1", "٣", "\n", "9" * 15, "9" * 5000])
    fuzz(st.tuples(st.sampled_from(["all-", "open-", ""]), numbers).map("".join) | st.text(), read, 60)


def test_passing_messages(fuzz, at):  # noqa: F811
    queue, gm = ephemeral.EphemeralQueue(at.party.room.key), Visitor(at.party.gm.person.pk)
    drag = {"name": "drag", "token": at.token("Olga").key, "x": 2, "y": 2.5}

    def relayed(message):
        data = ephemeral._parsed(message.decode(errors="replace"))
        return json.dumps(queue._handle(data["name"], [(gm, data)]) if data else [], allow_nan=False)

    assert drag["token"] in relayed(json.dumps(drag).encode())
    ruler = {"name": "ruler", "from_x": 1, "from_y": 2, "x": 3, "y": 4, "page": 5, "done": True}
    fuzz(json_files(drag, ruler, {"name": "ping", "x": 1, "y": 2}, {"name": "cheer", "side": 0}), relayed)
