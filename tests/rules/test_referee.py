"""The `referee` command, as an outside script runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

MANAGE = Path(__file__).parents[2] / "manage.py"
BRAWL = {
    "game": "bears",
    "agents": [{"name": "Зоя", "stats": {"power": 4, "speed": 3, "charm": 2, "dbk": 1}}],
    "bears": [{"name": "Gosha", "kind": "basic"}],
    "steps": [
        {"do": "start"},
        {"do": "attack", "by": "Зоя", "target": "Gosha", "stat": "power"},
        {"do": "dodge", "by": "Gosha"},
        {"do": "spread", "by": "Gosha", "points": {"power": 3}},
    ],
    "dice": [3, 6],
}
DUEL = {
    "game": "dojo",
    "fighters": [
        {"name": "Rex", "species": "canine", "sharpness_die": 3},
        {"name": "Tom", "species": "cat", "sharpness_die": 3},
    ],
    "defences": ["parry"],
    "dice": [6, 1, 1],
}


@pytest.fixture
def referee(tmp_path):
    (tmp_path / "brawl.json").write_text(json.dumps(BRAWL, ensure_ascii=False), encoding="utf-8-sig")
    (tmp_path / "duel.json").write_text(json.dumps(DUEL), encoding="utf-16")

    def run(*arguments, encoding="utf-8"):
        env = {**os.environ, "BEARPIT_DATA": str(tmp_path / "data"), "PYTHONIOENCODING": encoding}
        env.pop("DJANGO_SETTINGS_MODULE", None)
        before = set(tmp_path.rglob("*"))
        command = [sys.executable, MANAGE, "referee", *arguments]
        done = subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, encoding=encoding, timeout=60
        )
        assert set(tmp_path.rglob("*")) == before, "the referee writes nothing"
        return done

    return run


def test_what_can_mean_only_one_thing_is_taken(referee, tmp_path):
    loose = DUEL | {"game": "Dojo", "defences": [" PARRY "], "dice": [6.0, "1", " 1 "]}
    (tmp_path / "loose.json").write_text(json.dumps(loose))
    (tmp_path / "half.json").write_text(json.dumps(DUEL | {"dice": [5.5, 1, 1]}))
    plain, tidied = referee("duel.json", "loose.json", "--json").stdout.splitlines()
    assert plain == tidied
    assert referee("half.json").returncode == 2


def test_json_is_one_line_for_each_file_and_nothing_else(referee):
    done = referee("brawl.json", "duel.json", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"stats": {"Зоя": BRAWL["agents"][0]["stats"], "Gosha": {"power": 2, "speed": 3}}, "dice_used": 2},
        {"first": "Tom", "winner": "Tom", "dice_used": 3},
    ]


def test_it_tells_the_story(referee):
    story = referee("brawl.json").stdout
    assert "Зоя attacks Gosha. Power 4: needs under 4. Rolled 3. Hit." in story
    assert "Gosha is hurt: Power 5 → 2." in story


def test_the_story_survives_a_legacy_code_page(referee):
    done = referee("brawl.json", encoding="cp1252")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Gosha is hurt" in done.stdout


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "can't be read"),
        (b'{"game":\n oops}', "line 2, column 2: not JSON"),
        (b'{"game": "Zo\xeb"}', "byte 12: not Unicode text"),
        (b'{"game": "bears", "dice": [1], "dice": [2]}', '"dice": given twice'),
        (json.dumps(BRAWL | {"dice": [3]}).encode(), "step 3 (dodge): Too few dice"),
    ],
    ids=["missing", "not JSON", "not Unicode", "repeated key", "illegal"],
)
def test_bad_input_gives_one_message_and_no_half_result(referee, tmp_path, content, message):
    if content is not None:
        (tmp_path / "bad.json").write_bytes(content)
    done = referee("brawl.json", "bad.json", "--json")
    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    assert line.startswith(f"bad.json: {message}")
