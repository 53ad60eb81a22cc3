import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def roll(tmp_path):
    def run(*arguments, encoding="utf-8"):
        data = tmp_path / "data"
        result = subprocess.run(
            [sys.executable, "-c", "from vtt.cli import main; main()", "roll", *arguments],
            env=os.environ
            | {
                "BEARPIT_DATA": str(data),
                "DJANGO_SETTINGS_MODULE": "vtt.settings",
                "PYTHONIOENCODING": encoding,
            },
            capture_output=True,
            encoding=encoding,
        )
        assert not data.exists()
        return result

    return run


@pytest.mark.parametrize(
    ("arguments", "total", "used"),
    [
        (["2d6", "--faces", "3,6,99"], 9, 2),
        (["--faces", "-1,0,-1,1", "-4dF"], 1, 4),
        (["-d1", "-", "2"], -3, 1),
    ],
)
def test_json(roll, arguments, total, used):
    record = json.loads(roll(*arguments, "--json").stdout)
    assert (record["total"], record["dice_used"]) == (total, used)


def test_words_survive_a_legacy_code_page(roll):
    assert roll("2d6 ой", "--faces=3,6", encoding="cp1252").stdout == "2d6 (3, 6) = 9 # ??\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["2d6 +"], "missing at character 6"),
        (["2d6", "--faces", "3"], "Too few faces"),
        (["2d6", "--faces", "3,x"], "face 2 is 'x'"),
    ],
)
def test_bad_input_gets_one_plain_message(roll, arguments, message):
    result = roll(*arguments, "--json")
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert message in line
