import json
import re
import textwrap
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from rules.refusal import Refusal
from tests.campaigns.notes.ferry import FERRY, FROM_DOCS, FROM_WORD, IN_RUSSIAN
from vtt.campaigns.archive import format
from vtt.campaigns.notes.files import text_in
from vtt.campaigns.notes.reader import read_notes


def scene_of(text, **options):
    notes = read_notes(f"# Ferry\n## Deck\n{text}", **options)
    return notes.document.scenes[0], notes.warnings


def foes_of(scene):
    return [(row.count, row.kind) for fight in scene.encounters for row in fight.foes]


def checked(tmp_path, data):
    (tmp_path / "ferry.md").write_bytes(data)
    call_command("import_campaign", tmp_path / "ferry.md", "--check", "--json", stdout=(out := StringIO()))
    return json.loads(out.getvalue())


def test_the_command_reads_every_convention_with_no_database(tmp_path):
    report = checked(tmp_path, FERRY.encode())
    gangway, engine_room = report["scenes"]
    assert (report["name"], report["warnings"]) == ("The Night Ferry", [])
    assert report["briefing"].startswith("The last boat")
    assert report["notes"].startswith("The purser")
    assert gangway["read_aloud"] == "The fog smells of wet fur, and the café has been licked entirely clean."
    assert gangway["notes"] == "The deckhand takes bribes, but **only** in herring."
    assert gangway["foes"] == [{"count": 2, "kind": "basic"}, {"count": 1, "kind": "advanced"}]
    assert [(one["stat"], one["failure"]) for one in gangway["tests"]] == [("charm", "You are given a mop.")]
    assert gangway["handouts"] == [
        {"title": "The passenger list", "text": "Forty names, all of them *Misha*."}
    ]
    assert engine_room["loot"] == [{"name": "brass telescope", "fancy": True}]


def wrapped(width, quoted="> "):
    def fill(line):
        hang = quoted if line.startswith(">") else " " * len(re.match(r"( *- )?", line)[0])
        return textwrap.fill(line, width, subsequent_indent=hang)

    return "\n".join(map(fill, FERRY.splitlines()))


LABEL = r"(?m)(?<=- )([^:]+):"
TYPED = {
    "crlf": FERRY.replace("\n", "\r\n"),
    "cr": FERRY.replace("\n", "\r"),
    "hard spaces": FERRY.replace(" ", "\xa0"),
    "wide colons": FERRY.replace(": ", "："),
    "stars": FERRY.replace("- ", "* "),
    "word's bullets": FERRY.replace("  - ", "o\t").replace("- ", "•\t"),
    "numbers": FERRY.replace("- ", "1. "),
    "no bullets": FERRY.replace("  - ", "").replace("- ", ""),
    "bold with the colon": re.sub(LABEL, r"**\1:**", FERRY),
    "bold without it": re.sub(LABEL, r"__\1__:", FERRY),
    "bold with the space": re.sub(f"{LABEL} ", r"**\1: **", FERRY),
    "bold throughout": re.sub(r"(?m)(?<=[-#] )(.+)$", r"**\1**", FERRY),
    "capitals": re.sub(LABEL, lambda found: found[0].upper(), FERRY),
    "setext": re.sub(r"(?m)^## (.*)", r"\1\n---", FERRY).replace("# The Night Ferry", "The Night Ferry\n==="),
    "no blank lines": FERRY.replace("\n\n", "\n"),
    "indented": textwrap.indent(FERRY, "    "),
    "escapes": re.sub(r"[#>()-]", r"\\\g<0>", FERRY),
    "anchors": re.sub(r"(?m)^#.*", r"\g<0> {#a-b}", FERRY),
    "no space": FERRY.replace("# ", "#").replace("> ", ">"),
    **{f"wrapped at {width}": wrapped(width) for width in (36, 40, 50, 60, 72)},
    "wrapped lazily": wrapped(50, quoted=""),
}
SAVED = {
    **{name: text.encode() for name, text in TYPED.items()},
    **{name: FERRY.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "word": FROM_WORD.encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_notes_read_the_same_however_they_were_typed_or_saved(way):
    assert read_notes(text_in(SAVED[way])[0]) == read_notes(FERRY)


def test_a_paste_from_google_docs_where_an_indent_alone_is_no_quotation():
    in_italics = re.sub(r"> (The last.*)", r"> *\1*", FERRY)
    assert read_notes(text_in(FROM_DOCS.encode())[0]) == read_notes(in_italics)


def test_a_windows_file_whose_only_oddity_is_a_hard_space():
    assert text_in(b"#\xa0The\xa0Night\xa0Ferry")[0] == "#\xa0The\xa0Night\xa0Ferry"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_russian(encoding):
    notes = read_notes(text_in(IN_RUSSIAN.encode(encoding))[0])
    (scene,) = notes.document.scenes
    assert foes_of(scene) == [(2, "basic"), (1, "advanced"), (1, "kingpin"), (3, "ninja")]
    assert (scene.tests[0].stat, scene.tests[0].failure) == ("charm", "Вам дают швабру.")
    assert (scene.loot[0].fancy, scene.handouts[0].title) == (True, "Список пассажиров")
    assert (scene.notes, notes.warnings) == ("", [])


def test_ways_to_count_foes_and_a_campaigns_own_kinds():
    own = [
        format.Kind(id=name[0], name=name, stats={"power": 2, "speed": 2})
        for name in ("Mafioso", "Cloak and dagger man", "Unused")
    ]
    line = (
        "Fight (ambush): 2x Basic, ninja x3; an advanced bear, and a dozen mafiosi + 2 cloak and dagger men."
    )
    document = read_notes(f"# Ferry\n## Deck\n{line}", kinds=own).document
    assert foes_of(document.scenes[0]) == [(2, "basic"), (3, "ninja"), (1, "advanced"), (12, "M"), (2, "C")]
    assert document.kinds == own[:2]
    assert [(one.title, one.ambush) for one in document.all_encounters()] == [("Deck", True)]


@pytest.mark.parametrize(
    ("line", "suggestion"),
    [
        ("Fight: 2 basci bears", "Fight: 2 basic bears"),
        ("- Fight: a kingpin and tow ninjsa", "Fight: a kingpin, two ninja"),
        ("Fight: 3 bears", "Fight: 3 basic"),
        ("Fight: 3 sleepy ninjas", "Fight: 3 ninjas"),
        ("Fight: ninjas", "Fight: 2 ninjas"),
        ("Fight: 999 ninjas", "Fight: 2 basic bears"),
        ("Fight: 0 ninjas", "Fight: 2 basic bears"),
        ("Figth: a ninja", "Fight: a ninja"),
        ("Enemies: 2 ninjas", "Fight: 2 ninjas"),
        ("Fight 2 ninjas", "Fight: 2 ninjas"),
        ("Tset (Charm): Sing", "Test (Charm): Sing"),
        ("Test (Sped): Run", "Test (Speed): Run"),
        ("Test: Sing", "Test (Charm): Sing"),
        ("DBK test: Think", "Test (DBK): Think"),
        ("Test (Power) Lift it", "Test (Power): Lift it"),
        ("Success: Tea", "Test (Charm): …"),
        ("Loot (fnacy): a hat", "Loot (fancy): a hat"),
        ("Loot:", "Loot: …"),
        ("Handout: A map", "### Handout: A map"),
        ("### Hnadout: A map", "### Handout: A map"),
        ("Драка: один обчыный медведь", "Драка: один обычный медведь"),
    ],
)
def test_a_near_miss_is_pointed_out_and_stays_in_the_notes(line, suggestion):
    scene, warnings = scene_of(line)
    assert [(one.line, one.suggestion) for one in warnings] == [(3, suggestion)]
    assert scene == format.Scene(title="Deck", notes=line)


@pytest.mark.parametrize(
    "text",
    [
        "Night: quiet.\nRest: none.\nLook: a door.\nFight or flee, as they like.",
        "```\n# Not a scene\n> Not read aloud\n\n\nFight: a ninja\n```",
        "<!--\n## Cut\n> Not read aloud\n-->",
        "- If they ask:\n  > He lies.",
        "| Who | Wants |\n|---|---|\n| The purser, who is a bear | herring |",
        "### Secrets\n\n1. *One*\n   - [two](https://example.com)\n\n<b>three</b> & \\*four\\*",
    ],
)
def test_what_follows_no_convention_is_kept_as_it_is(text):
    assert scene_of(text) == (format.Scene(title="Deck", notes=text), [])


@pytest.mark.parametrize(
    "text",
    [
        "> Fog.\nSECRET",
        "> The fog is thick and it has no full stop\nSECRET",
        "> Fog. <!-- SECRET -->",
        "> [!note]\n> SECRET",
        "> Fog.\n\n\\> SECRET",
        "The purser is a SECRET bear.\n---",
        "SECRET\nThe hold\n---",
        "- Test (Charm): Sing\n  SECRET",
        "- Loot: a hat\n    - SECRET",
        "### Handout: A map\nNorth.\n### Truth\nSECRET",
        "### Handout: A map\nNorth.\n\nFight: 2 SECRET bears\n\nSECRET",
        "Test (Power): Lift\nTest: Sing\nSuccess: SECRET",
    ],
)
def test_a_secret_beside_something_public_stays_secret(text):
    scene = scene_of(text)[0]
    assert scene.notes.count("SECRET") == text.count("SECRET")
    assert "SECRET" not in scene.model_dump_json(exclude={"notes"})


def test_a_convention_in_a_quotation_is_text():
    assert scene_of("> Fight: a ninja") == (format.Scene(title="Deck", read_aloud="Fight: a ninja"), [])


def test_an_outcome_takes_what_is_nested_under_it():
    scene = scene_of(
        "- Test (Speed -1): Jump\n  - Success:\n    - Dry\n    - Smug\n  - Loot: hat\n  - Failure: Wet"
    )[0]
    assert [(one.modifier, one.success, one.failure) for one in scene.tests] == [(-1, "- Dry\n- Smug", "Wet")]


@pytest.mark.parametrize(
    ("text", "name", "titles"),
    [
        ("# A\n## a\n# B", "file", ["A", "B"]),
        ("## Name\n#### A\n##### a\n#### B", "Name", ["A", "B"]),
        ("## A\n## B\n# Appendix", "file", ["A", "B", "Appendix"]),
        ("---\ntags: x\n---\n# Name\n## A\n## Handout: Map", "Name", ["A"]),
        ("Just words.", "file", ["file"]),
    ],
)
def test_which_headings_are_scenes(text, name, titles):
    document = read_notes(text, "file").document
    assert (document.name, [scene.title for scene in document.scenes]) == (name, titles)


def test_more_scenes_need_no_name():
    assert read_notes("## Hold\n> Damp.", scenes_only=True).document.scenes[0].read_aloud == "Damp."
    assert read_notes("# Act two\nPlot.\n## Hold", scenes_only=True).document.notes == "# Act two\nPlot."


def test_text_past_a_fields_limit_is_kept_in_the_notes():
    line = f"Loot: {'very ' * 30}long rope"
    scene, (warning,) = scene_of(line)
    assert (len(scene.loot[0].name), scene.notes) == (80, line)
    assert "80 characters" in warning.message


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a" * 500_001, "500,000 characters"),
        ("a\n" * 20_001, "20,000 lines"),
        ("# a\n" * 501, "500 scenes"),
        ("# a\n## b\n" + "c" * 100_001, "line 2 is over 100,000"),
    ],
    ids=range(4),
)
def test_limits_are_named(text, limit):
    with pytest.raises(Refusal) as refused:
        read_notes(text)
    assert limit in str(refused.value)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"%PDF-1.7", "isn't Markdown"),
        (b"<html>" + b"<b>" * 101, "too deeply"),
        (b"{\\rtf1", "isn't Markdown"),
    ],
)
def test_a_bad_file_exits_with_one_message(tmp_path, data, cause):
    with pytest.raises(CommandError, match=cause) as error:
        checked(tmp_path, data)
    assert error.value.returncode == 2
