import json
import re
from copy import deepcopy
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from rules.dice.committed import CommittedDice, encode
from rules.dojo.actions import Forfeit, Instruct, Order, Yield
from rules.dojo.audit import Discrepancy, audit
from rules.dojo.duel import Side
from rules.dojo.record import DiceRecord
from tests.rules.dojo import stranger
from tests.rules.dojo.recording import recorded

ROOT = Path(__file__).parents[3]
FIXTURE = ROOT / "tests/fixtures/dice-record-1.json"
INTERRUPTIONS = [
    Yield(Side.CHALLENGER),
    Yield(Side.OPPONENT),
    Forfeit(frozenset({Side.OPPONENT})),
    Forfeit(frozenset(Side)),
    Instruct("Sensei", Order.STOP),
]


@pytest.fixture
def record():
    return json.loads(FIXTURE.read_bytes())


@pytest.fixture
def verify(tmp_path):
    def verify(content, *options):
        path, out = tmp_path / "record.json", StringIO()
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        try:
            call_command("verify", path, *options, stdout=out)
        except SystemExit as failed:
            return failed.code, out.getvalue()
        except CommandError as bad:
            return bad.returncode, str(bad)
        return 0, out.getvalue()

    return verify


def fails_at(record):
    try:
        audit(DiceRecord.model_validate_json(json.dumps(record)))
    except Discrepancy as found:
        return found.entry
    return None


def another(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    return ("1" if value[0] == "0" else "0") + value[1:] if value else "staff"


def test_the_stored_record_still_opens(verify):
    code, said = verify(FIXTURE.read_bytes(), "--json")
    verdict = json.loads(said)
    assert (code, verdict["ok"], verdict["rolls"], verdict["winner"]) == (0, True, 8, "Markus")


def test_the_manuals_vector_is_right(record):
    manual = (ROOT / "docs/fair-dice.md").read_text(encoding="utf-8")
    vector = dict(re.findall(r"^(\S.{12}) (.+)$", manual.split("### Test vector")[1].split("```")[1], re.M))
    vector = {name.strip(): value.split("   ")[0] for name, value in vector.items()}
    inputs = json.loads(f"[{vector.pop('inputs')}]")
    assert stranger.sha("bearpit-1 commitment", vector["seed"], *inputs) == vector["commitment"]
    assert vector == {
        **{name: record[name] for name in ("seed", "commitment", "seal")},
        **{f"{who}.randomness": one["randomness"] for who, one in zip("ab", record["fighters"], strict=True)},
        **{f"draw{pair}": stranger.draw(record, *pair).hex() for pair in [(1, 0), (2, 0), (2, 1)]},
        "faces": ", ".join(str(stranger.die(record, number)) for number in range(1, 9)),
        "outcome.seal": record["outcome"]["seal"],
    }
    assert f"`{encode('Zoë', -1, None, True).decode()}`" in manual


def test_honest_records_pass_both_checkers_however_they_end():
    records = [recorded(luck) for luck in range(50)]
    records += [recorded(1, one, after) for one in INTERRUPTIONS for after in (0, 3)]
    assert len({record["outcome"]["ending"] for record in records}) == 5
    assert {(fails_at(record), stranger.first_failure(record)) for record in records} == {(None, None)}


@pytest.mark.parametrize("interruption", [None, *INTERRUPTIONS])
def test_a_change_to_any_value_fails_at_its_own_entry(interruption):
    honest = recorded(1, interruption, after=4)

    def parts(record):
        yield from ((0, part) for part in (record, *record["fighters"]))
        yield from enumerate([*record["rolls"], record["outcome"]], 1)

    for index, (number, part) in enumerate(parts(honest)):
        for key in part.keys() - {"format", "version", "fighters", "rolls", "outcome"}:
            changed = deepcopy(honest)
            value = 0 if (key, part[key]) == ("winner", None) else another(part[key])
            list(parts(changed))[index][1][key] = value
            assert (fails_at(changed), stranger.first_failure(changed)) == (number, number), key


@pytest.mark.parametrize("interruption", [None, Yield(Side.OPPONENT)])
def test_a_dropped_added_or_moved_roll_fails_where_it_happened(interruption):
    record = recorded(1, interruption, after=4)
    rolls = record["rolls"]
    for index, roll in enumerate(rolls):
        before, after = rolls[:index], rolls[index + 1 :]
        assert fails_at(record | {"rolls": before + after}) == index + 1
        assert fails_at(record | {"rolls": [*before, roll, roll, *after]}) == index + 2
        if after:
            assert fails_at(record | {"rolls": [*before, after[0], roll, *after[1:]]}) == index + 1


def test_fresh_seals_do_not_hide_a_false_die_move_or_outcome(record):
    rolls, outcome = record["rolls"], record["outcome"]
    one_more = rolls[-1] | {"face": stranger.die(record, 9)}
    forgeries = [
        (3, {"rolls": [*rolls[:2], rolls[2] | {"face": 6}, *rolls[3:]]}),
        (3, {"rolls": [*rolls[:2], rolls[2] | {"side": 0}, *rolls[3:]]}),
        (3, {"rolls": [*rolls[:2], rolls[2] | {"move": "parry"}, *rolls[3:]]}),
        (3, {"rolls": rolls[:2] + rolls[3:]}),
        (8, {"rolls": rolls[:-1]}),
        (9, {"rolls": [*rolls, one_more]}),
        (9, {"outcome": outcome | {"winner": 0}}),
        (9, {"outcome": outcome | {"ending": "yielded"}}),
        (3, {"rolls": rolls[:2], "outcome": outcome | {"ending": "stopped"}}),
    ]
    assert [fails_at(stranger.sealed(record | change)) for _, change in forgeries] == [
        n for n, _ in forgeries
    ]


def test_a_bot_may_not_add_randomness():
    assert fails_at(recorded(1, bot=True)) == 0


@pytest.mark.parametrize("sides", [1, 2, 6, 7, 20, 256])
def test_every_face_has_the_same_number_of_bytes(sides):
    class OneByte(CommittedDice):
        def _draw(self, attempt):
            if attempt:
                raise LookupError
            return self.rolled - 1

    dice, faces = OneByte("00", []), []
    for _ in range(256 - 256 % sides):
        faces.append(dice.roll(sides))
    assert sorted(faces) == sorted([*range(1, sides + 1)] * (256 // sides))
    for _ in range(256 % sides):
        with pytest.raises(LookupError):
            dice.roll(sides)


def test_verify_names_the_first_entry_that_fails(verify, record):
    record["rolls"][3]["face"] = record["rolls"][6]["face"] = 6
    cause = "the die is recorded as 6, but the seed gives 5"
    assert verify(record) == (1, f"The record fails at entry 4: {cause}.\n")
    assert json.loads(verify(record, "--json")[1]) == {"ok": False, "entry": 4, "cause": cause}


def test_verify_holds_a_record_to_the_commitment_that_was_kept(verify, record):
    assert verify(record, "--commitment", f" {record['commitment'].upper()}")[0] == 0
    assert verify(recorded(2), "--commitment", record["commitment"]) == (
        1,
        "The record fails at entry 0: the commitment is not the one that you kept.\n",
    )
    assert verify(record, "--commitment", "ce06")[0] == 2


def test_a_name_cannot_steer_the_terminal(verify, record):
    record["fighters"][1]["name"] = "\x1b[2JMarkus"
    assert "Winner: ?[2JMarkus." in verify(stranger.sealed(record))[1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (b"", "it is empty"),
        (b"[]", "format: must be"),
        pytest.param(b" " * (10 * 2**20 + 1), "limit of 10 MB", id="huge"),
        ({"version": 3}, "version: 3 is newer"),
        ({"seed": "abc"}, "seed: "),
        ({"rolls": [{"number": "one"}]}, "rolls 1 number: "),
        ({"outcome": None}, "outcome: missing"),
    ],
)
def test_what_is_not_a_record_is_bad_input(verify, record, change, message):
    code, said = verify(change if isinstance(change, bytes) else record | change)
    assert code == 2
    assert message in said
