import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.accounts.models import Person
from vtt.campaigns.archive import format
from vtt.campaigns.management.commands.import_roster import campaign_with_key, known_encoding
from vtt.campaigns.notes.destinations import Destination
from vtt.campaigns.notes.files import MOST_BYTES, text_in


class Command(BaseCommand):
    help = "Read notes from a Markdown or text file, to check them, or to make a campaign or a mission."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="the notes")
        purpose = parser.add_mutually_exclusive_group(required=True)
        purpose.add_argument("--check", action="store_true", help="only read them; needs no database")
        purpose.add_argument("--gm", metavar="NAME", help="make a new campaign for the GM with this account")
        purpose.add_argument("--campaign", metavar="KEY", help="add a mission to the table with this key")
        parser.add_argument("--json", action="store_true", help="print what was understood as JSON")
        parser.add_argument(
            "--encoding", type=known_encoding, help="of a file that isn't Unicode, such as cp1250"
        )

    def handle(self, *args: str, **options: Any) -> None:
        path = options["file"]
        gm = None if options["gm"] is None else _gm(options["gm"])
        destination = Destination(
            None if options["campaign"] is None else campaign_with_key(options["campaign"])
        )
        try:
            with path.open("rb") as file:
                text, guess = text_in(file.read(MOST_BYTES + 1), options["encoding"] or "")
            notes = destination.read(text, path.stem)
            campaign = None if options["check"] else destination.save(notes.document, gm)
        except OSError as error:
            raise CommandError(f"{path}: can't be read: {error.strerror}", returncode=2) from error
        except Refusal as refusal:
            advice = " The option is --encoding." if refusal.code == "unknown_encoding" else ""
            raise CommandError(f"{path}: {explain(refusal)}{advice}", returncode=2) from refusal
        if guess:
            self.stderr.write(f"{path}: read as {guess.encoding}, as in “{guess.example}”. See --encoding.")
        for warning in notes.warnings:
            self.stderr.write(f"{path}: {warning}")
        if options["json"]:
            report = _report(notes.document) | {"warnings": list(map(str, notes.warnings))}
            self.stdout.write(json.dumps(report | ({"campaign": campaign.room.key} if campaign else {})))
            return
        self.stdout.write("\n".join(_summary(notes.document)))
        done = f"Imported, at {campaign.get_absolute_url()}" if campaign else "Checked"
        self.stdout.write(f"{done}. Scenes: {len(notes.document.scenes)}. Warnings: {len(notes.warnings)}.")


def _gm(name: str) -> Person:
    gm = Person.objects.named(name)
    if gm and gm.is_active and gm.is_staff:
        return gm
    raise CommandError(f"--gm: no GM has the account name {name!r}.", returncode=2)


def _report(document: format.Document) -> dict[str, Any]:
    def handouts(part: format.Scene | format.Document) -> list[dict[str, str]]:
        return [{"title": one.title, "text": one.text} for one in part.handouts]

    def foes(*fights: format.Encounter) -> list[dict[str, object]]:
        return [{"count": row.count, "kind": row.kind} for fight in fights for row in fight.foes]

    scenes = [
        {
            "title": scene.title,
            "read_aloud": scene.read_aloud,
            "notes": scene.notes,
            "foes": foes(*scene.encounters),
            "fights": [{"foes": foes(fight), "ambush": fight.ambush} for fight in scene.encounters],
            "tests": [
                test.model_dump(mode="json", include={"stat", "modifier", "reason", "success", "failure"})
                for test in scene.tests
            ],
            "loot": [{"name": one.name, "fancy": one.fancy} for one in scene.loot],
            "handouts": handouts(scene),
        }
        for scene in document.scenes
    ]
    front = document.model_dump(include={"name", "briefing", "notes"})
    return front | {"handouts": handouts(document), "scenes": scenes}


def _summary(document: format.Document) -> Iterator[str]:
    yield document.name
    for number, scene in enumerate(document.scenes, 1):
        yield f"{number}. {scene.title}"
        yield from (f"   Test ({test.stat.term}): {test.reason}" for test in scene.tests)
        for fight in scene.encounters:
            yield f"   Fight: {', '.join(f'{row.count} {row.kind}' for row in fight.foes)}"
        yield from (f"   Loot{' (fancy)' * one.fancy}: {one.name}" for one in scene.loot)
        yield from (f"   Handout: {one.title}" for one in scene.handouts)
