import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns.models import Scene
from vtt.maps.importer import changes, drafts
from vtt.maps.importer.uvtt_picture import unpack
from vtt.maps.models import Map


class Command(BaseCommand):
    help = "Read a Universal VTT file, to check it or to make it a scene's map."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a .uvtt, .dd2vtt or .df2vtt file")
        purpose = parser.add_mutually_exclusive_group(required=True)
        purpose.add_argument("--check", action="store_true", help="only read it; needs no database")
        purpose.add_argument("--scene", metavar="KEY", help="shown on the scene's “Add a map” page")
        parser.add_argument("--replace", action="store_true", help="discard the map that the scene has")
        parser.add_argument(
            "--open-portals", choices=["doors", "windows"], default="doors", help="Dungeondraft's are windows"
        )
        parser.add_argument("--no-objects", action="store_true", help="leave out the outlines of objects")
        parser.add_argument("--json", action="store_true", help="print its size, walls, doors and warnings")

    def handle(self, *args: str, **options: Any) -> None:
        path = options["file"]
        scene = None if options["check"] else _scene(options["scene"], options["replace"])
        try:
            choices = drafts.Choices(options["open_portals"], not options["no_objects"])
            plan = unpack(path, with_objects=choices.with_objects).plan
            if scene:
                changes.attach(scene, drafts.from_uvtt(path.resolve(), choices))
        except OSError as error:
            raise CommandError(f"{path}: can't be read: {error.strerror}", returncode=2) from error
        except Refusal as refusal:
            advice = " It would fit with --no-objects." if refusal.code == "too_many_objects" else ""
            raise CommandError(f"{path}: {explain(refusal)}{advice}", returncode=2) from refusal
        walls, warnings = [*plan.walls, *plan.objects], [explain(one) for one in plan.warnings]
        if options["json"]:
            found = {"columns": plan.columns, "rows": plan.rows, "walls": walls, "doors": plan.doors}
            self.stdout.write(json.dumps(found | {"warnings": warnings}))
            return
        for warning in warnings:
            self.stderr.write(f"{path}: {warning}")
        self.stdout.write(
            f"{'Imported' if scene else 'Checked'}. Squares: {plan.columns} by {plan.rows}. "
            f"Wall segments: {len(walls)}. Doors: {len(plan.doors)}."
        )


def _scene(key: str, replace: bool) -> Scene:
    scene = Scene.objects.filter(key=key, campaign__binned=None).first()
    if not scene:
        raise CommandError(f"--scene: no scene has the key {key!r}.", returncode=2)
    if not replace and Map.objects.filter(scene=scene).exists():
        raise CommandError("--scene: that scene has a map. Add --replace to discard it.", returncode=2)
    return scene
