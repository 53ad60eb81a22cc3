import codecs
import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns.models import Campaign
from vtt.campaigns.roster.cast import Cast
from vtt.campaigns.roster.entries import Entry, Roster
from vtt.campaigns.roster.files import tables_in
from vtt.campaigns.roster.importer import Plan, apply_plan, plan_for
from vtt.campaigns.roster.reader import read_roster
from vtt.campaigns.roster.tables import MOST_BYTES


class Command(BaseCommand):
    help = "Read agents and bears from a CSV, TSV or xlsx file, to check them, or to add or update them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="the spreadsheet")
        purpose = parser.add_mutually_exclusive_group(required=True)
        purpose.add_argument("--check", action="store_true", help="only read it; needs no database")
        purpose.add_argument("--campaign", metavar="KEY", help="the last part of the table's address")
        parser.add_argument("--preview", action="store_true", help="with --campaign: show the changes only")
        parser.add_argument("--json", action="store_true", help="print them as a script's agents and bears")
        parser.add_argument(
            "--encoding", type=known_encoding, help="of a file that isn't Unicode, such as cp1250"
        )

    def handle(self, *args: str, **options: Any) -> None:
        path, plan = options["file"], None
        campaign = None if options["check"] else campaign_with_key(options["campaign"])
        cast = Cast(campaign)
        try:
            roster = _read(path, options["encoding"] or "", cast)
            if campaign:
                plan = plan_for(roster, cast)
                if not options["preview"]:
                    apply_plan(campaign, plan)
        except Refusal as refusal:
            advice = " The option is --encoding." if refusal.code == "unknown_encoding" else ""
            raise CommandError(f"{path}: {explain(refusal)}{advice}", returncode=2) from refusal
        for warning in roster.warnings:
            self.stderr.write(f"{path}: {warning}")
        if options["json"]:
            self.stdout.write(
                json.dumps({**roster.as_script(), **({"changes": plan.as_json()} if plan else {})})
            )
            return
        for line in _changes(plan) if plan else map(_summary, roster.entries):
            self.stdout.write(line)
        done = "Imported" if plan and not options["preview"] else "Checked"
        counts = f"Agents: {len(roster.agents)}. Bears: {len(roster.bears)}."
        if plan:
            counts += f" New: {len(plan.new)}. Changed: {len(plan.changed)}. The same: {len(plan.same)}."
        self.stdout.write(f"{done}. {counts}")


def campaign_with_key(key: str) -> Campaign:
    if campaign := Campaign.objects.filter(room__key=key).first():
        return campaign
    raise CommandError(f"--campaign: no campaign has the key {key!r}.", returncode=2)


def known_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError) as error:
        raise ArgumentTypeError(f"there is no text encoding {name!r}") from error
    return codecs.lookup(name).name


def _read(path: Path, encoding: str, cast: Cast) -> Roster:
    try:
        with path.open("rb") as file:
            roster = read_roster(*tables_in(file.read(MOST_BYTES + 1), encoding), cast)
    except OSError as error:
        raise CommandError(f"{path}: can't be read: {error.strerror}", returncode=2) from error
    if roster.problems:
        lines = [*roster.problems, *roster.warnings]
        raise CommandError("\n".join(f"{path}: {line}" for line in lines), returncode=2)
    return roster


def _changes(plan: Plan) -> Iterator[str]:
    for change in plan.new:
        yield f"New: {_summary(change.entry)}"
    for change in plan.changed:
        yield f"Changed: {change.entry.name}"
        yield from (f"  {one.column}: {one.old!r} -> {one.new!r}" for one in change.differences)
    for change in plan.same:
        yield f"The same: {change.entry.name}"


def _summary(entry: Entry) -> str:
    stats = ", ".join(f"{stat.term} {value}" for stat, value in entry.full.items())
    items = ", ".join(item.name for item in entry.items)
    return f"{entry.name} ({entry.kind_name}): {stats}" + (f"; {items}" if items else "")
