import codecs
import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.bears.kinds import KINDS, Kind
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns.models import Campaign
from vtt.campaigns.roster import kinds
from vtt.campaigns.roster.enlisting import enlist
from vtt.campaigns.roster.entries import Entry, Roster
from vtt.campaigns.roster.files import tables_in
from vtt.campaigns.roster.reading import read_roster
from vtt.campaigns.roster.tables import MOST_BYTES


class Command(BaseCommand):
    help = "Read agents and bears from a CSV, TSV or xlsx file, to check them or to add them to a campaign."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="the spreadsheet")
        purpose = parser.add_mutually_exclusive_group(required=True)
        purpose.add_argument("--check", action="store_true", help="only read it; needs no database")
        purpose.add_argument("--campaign", metavar="KEY", help="the last part of the table's address")
        parser.add_argument("--json", action="store_true", help="print them as a script's agents and bears")
        parser.add_argument("--encoding", type=_encoding, help="of a file that isn't Unicode, such as cp1250")

    def handle(self, *args: str, **options: Any) -> None:
        path, encoding = options["file"], options["encoding"] or ""
        if options["check"]:
            roster = _read(path, encoding, KINDS)
        else:
            campaign = Campaign.objects.filter(room__key=options["campaign"]).first()
            if not campaign:
                raise CommandError(
                    f"--campaign: no campaign has the key {options['campaign']!r}.", returncode=2
                )
            labels = kinds.labelled(campaign)
            roster = _read(path, encoding, kinds.as_rules(labels))
            enlist(campaign, roster, labels)
        for warning in roster.warnings:
            self.stderr.write(f"{path}: {warning}")
        if options["json"]:
            self.stdout.write(json.dumps(roster.as_script()))
            return
        for entry in roster.entries:
            self.stdout.write(_summary(entry))
        done = "Checked" if options["check"] else "Imported"
        self.stdout.write(f"{done}. Agents: {len(roster.agents)}. Bears: {len(roster.bears)}.")


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError) as error:
        raise ArgumentTypeError(f"there is no text encoding {name!r}") from error
    return codecs.lookup(name).name


def _read(path: Path, encoding: str, known: Mapping[str, Kind]) -> Roster:
    try:
        with path.open("rb") as file:
            roster = read_roster(*tables_in(file.read(MOST_BYTES + 1), encoding), known)
    except OSError as error:
        raise CommandError(f"{path}: can't be read: {error.strerror}", returncode=2) from error
    except Refusal as refusal:
        advice = " The option is --encoding." if refusal.code == "unknown_encoding" else ""
        raise CommandError(f"{path}: {explain(refusal)}{advice}", returncode=2) from refusal
    if roster.problems:
        lines = [*roster.problems, *roster.warnings]
        raise CommandError("\n".join(f"{path}: {line}" for line in lines), returncode=2)
    return roster


def _summary(entry: Entry) -> str:
    stats = ", ".join(f"{stat.term} {value}" for stat, value in entry.full.items())
    items = ", ".join(item.name for item in entry.items)
    return f"{entry.name} ({entry.kind_name}): {stats}" + (f"; {items}" if items else "")
