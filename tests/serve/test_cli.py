import json
import re

import pytest
from django.core.management import get_commands

from tests.serve.talking import complaint
from vtt import __version__
from vtt.server.help_text import is_ours

SHOW = "from django.conf import settings; print(settings.%s)"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["sevre"], "Did you mean `serve`?"),
        (["runserver"], "started with `serve`"),
        (["serve", "--port", "99999"], "--port: '99999'"),
        (["serve", "--host", "everywhere"], "--host: 'everywhere'"),
        (["serve", "--public-url", "bears.example.org"], "--public-url: 'bears.example.org'"),
        (["serve", "--data"], "--data"),
        (["serve", "--loudly"], "--loudly"),
        (["referee"], "FILE"),
        (["referee", "lost.json"], "lost.json"),
        (["migrate"], "There is no data folder"),
    ],
)
def test_bad_input_gets_one_plain_message(bearpit, tmp_path, arguments, named):
    assert named in complaint(bearpit(*arguments))
    assert not any(tmp_path.iterdir())


def test_a_command_that_needs_the_database_says_so_if_it_was_never_made(bearpit, tmp_path):
    (tmp_path / "data").mkdir()
    assert "Run `serve` first" in complaint(bearpit("import_map", "inn.uvtt", "--scene=abc"))


@pytest.mark.parametrize("arguments", [["help"], ["check"], ["serve", "--help"]])
def test_a_command_that_only_reads_writes_nothing(bearpit, tmp_path, arguments):
    result = bearpit(*arguments)
    assert (result.returncode, result.stderr) == (0, "")
    assert not any(tmp_path.iterdir())


def test_the_referee_prints_json_alone_and_needs_no_data_folder(bearpit, tmp_path):
    fighters = [
        {"name": "Ivory", "species": "rabbit", "weapon": None, "sharpness_die": 3},
        {"name": "Markus", "species": "equine", "weapon": "shortsword", "sharpness_die": 4},
    ]
    play = {"defences": ["parry", "dodge", "parry"], "dice": [4, 5, 4, 2, 3, 1, 4, 2, 1]}
    script = tmp_path / "duel.json"
    script.write_text(json.dumps({"game": "dojo", "fighters": fighters} | play))
    result = bearpit("referee", script.name, "--json")
    assert (json.loads(result.stdout)["winner"], result.stderr) == ("Ivory", "")
    assert list(tmp_path.iterdir()) == [script]


def test_bearpit_data_names_the_folder_for_any_command(bearpit, tmp_path):
    (tmp_path / "data").mkdir()
    assert bearpit("migrate").returncode == 0
    assert (tmp_path / "data" / "bearpit.sqlite3").stat().st_size > 0


@pytest.mark.parametrize(
    ("tz", "zone"), [("Asia/Kamchatka", "Asia/Kamchatka"), (":Europe/Oslo", "Europe/Oslo")]
)
def test_the_time_zone_is_the_machines(bearpit, tz, zone):
    assert bearpit("shell", "-v0", "-c", SHOW % "TIME_ZONE", TZ=tz).stdout.strip() == zone


def test_a_time_zone_that_does_not_exist_stops_nothing(bearpit):
    assert bearpit("check", TZ="Siberia/Bear_Cave").returncode == 0


def test_the_test_command_passes_on_its_arguments_and_pytests_status(bearpit, tmp_path):
    (tmp_path / "test_two.py").write_text("def test_hit(): assert 3 < 5\ndef test_miss(): assert 6 < 5\n")
    result = bearpit("test", tmp_path / "test_two.py", "-k", "miss", "-n0")
    assert result.returncode == 1
    assert "1 failed, 1 deselected" in result.stdout


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "mysql://bears:hunter2@db/bearpit"),
        ("DATABASE_URL", "postgresql://bears:hunter2@db"),
        ("DATABASE_URL", "postgresql://bears:hunter2@db:port/bearpit"),
        ("DATABASE_URL", "hunter2"),
        ("REDIS_URL", "http://:hunter2@cache"),
        ("REDIS_URL", "redis://:hunter2@cache:port/0"),
        ("BEARPIT_LOG", "loudly"),
    ],
)
def test_a_bad_variable_is_named_and_its_password_is_not(bearpit, variable, value):
    message = complaint(bearpit("serve", **{variable: value}))
    assert variable in message
    assert "hunter2" not in message


@pytest.mark.parametrize("arguments", [["--version"], ["serve", "--version"]])
def test_the_version_is_bearpits_own(bearpit, arguments):
    assert bearpit(*arguments).stdout == f"Bearpit {__version__}\n"


def test_the_help_leads_with_serve_and_explains_each_of_our_commands(bearpit):
    listed = dict(re.findall(r"^  (\w+) +(\S.*)", bearpit("--help").stdout, re.MULTILINE))
    assert next(iter(listed)) == "serve"
    assert set(listed) == {"changepassword", "test", *filter(is_ours, get_commands())}


def test_a_terminal_that_lacks_a_letter_still_gets_the_rest(bearpit):
    result = bearpit("roll", "2d6", "# Медведь", "--faces", "3,6", PYTHONIOENCODING="cp437")
    assert (result.returncode, result.stderr) == (0, "")
    assert "???????" in result.stdout
