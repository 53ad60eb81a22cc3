import json
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.dice.committed import HEX_256
from rules.dojo.audit import Discrepancy, audit
from rules.dojo.record import DiceRecord, RecordedFighter
from rules.scripts.records import read_record
from rules.scripts.script import BadScript


class Command(BaseCommand):
    help = "Check a duel's downloaded dice record: the commitment, every die, and the outcome by the rules."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a duel's dice record, as downloaded")
        parser.add_argument("--commitment", metavar="HEX", help="the one that you kept before the duel")
        parser.add_argument("--json", action="store_true", help="print the verdict as JSON")

    def handle(self, *args: str, **options: Any) -> None:
        path, kept = options["file"], _kept(options["commitment"])
        try:
            record = read_record(path)
        except BadScript as error:
            raise CommandError(f"{path}: {error}", returncode=2) from error
        try:
            audit(record, kept)
        except Discrepancy as found:
            verdict = {"ok": False, "entry": found.entry, "cause": found.cause}
            self.stdout.write(json.dumps(verdict) if options["json"] else f"The record fails at {found}.")
            raise SystemExit(1) from found
        self.stdout.write(json.dumps(_summary(record)) if options["json"] else "\n".join(_in_words(record)))


def _kept(typed: str | None) -> str | None:
    if typed is None:
        return None
    if not re.fullmatch(HEX_256, commitment := "".join(typed.lower().split())):
        raise CommandError("--commitment: must be 64 hexadecimal digits", returncode=2)
    return commitment


def _summary(record: DiceRecord) -> dict[str, Any]:
    winner = record.outcome.winner
    return {
        "ok": True,
        "rolls": len(record.rolls),
        "ending": record.outcome.ending,
        "winner": None if winner is None else record.fighters[winner].name,
        "added_randomness": [bool(fighter.randomness) for fighter in record.fighters],
        "commitment": record.commitment,
        "last_seal": record.outcome.seal,
    }


def _in_words(record: DiceRecord) -> Iterator[str]:
    winner = record.outcome.winner
    yield "The record holds: every die comes from the seed, and the outcome follows by the rules."
    yield f"Dice: {len(record.rolls)}. Ending: {record.outcome.ending}."
    yield "No winner." if winner is None else f"Winner: {_name(record.fighters[winner])}."
    for fighter in record.fighters:
        yield f"{_name(fighter)} added {'randomness' if fighter.randomness else 'no randomness'}."
    if not any(fighter.randomness for fighter in record.fighters):
        yield "So the server alone chose these dice, and this doesn't show that they were fair."
    yield f"Commitment: {record.commitment}"
    yield f"Last seal:  {record.outcome.seal}"


def _name(fighter: RecordedFighter) -> str:
    """A name in somebody else's file must not be able to steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in fighter.name)
