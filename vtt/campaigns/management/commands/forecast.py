import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules import limits
from rules.bears.forecast.omissions import Omission, left_out
from rules.bears.forecast.playing import forecast
from rules.bears.forecast.proposals import difficulty_of
from rules.bears.forecast.questions import Question
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns.archive import format
from vtt.campaigns.archive.parser import parse
from vtt.campaigns.archive.sources import DOCUMENT, DOCUMENT_BYTES, opened
from vtt.campaigns.forecasts.display import OMISSIONS, percent
from vtt.campaigns.forecasts.documents import Outline


class Command(BaseCommand):
    help = "Forecast each encounter of a campaign file, and the run of its scenes. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a campaign.json, or its folder or zip")
        parser.add_argument("--agents", type=int, metavar="N", help="the party's size, if not the campaign's")
        parser.add_argument(
            "--choose",
            action="append",
            default=[],
            metavar="WORDS",
            help="a choice that the run makes, or a fact that it remembers; may be repeated",
        )
        parser.add_argument("--json", action="store_true", help="print the figures as JSON")

    def handle(self, *args: str, **options: Any) -> None:
        if options["agents"] is not None and not 1 <= options["agents"] <= limits.PARTY_SIZE:
            raise CommandError(f"--agents goes from 1 to {limits.PARTY_SIZE}.", returncode=2)
        try:
            # The document alone: a missing picture is no reason to withhold a forecast.
            with opened(options["file"]) as source:
                document = parse(source.read(DOCUMENT, DOCUMENT_BYTES))
            report = _report(document, options["agents"], options["choose"])
        except Refusal as refusal:
            raise CommandError(f"{options['file']}: {explain(refusal)}", returncode=2) from refusal
        if options["json"]:
            self.stdout.write(json.dumps(report))
            return
        self.stdout.write(f"{report['name']}, for {', '.join(report['party'])}")
        for entry in filter(None, [*report["encounters"], report["run"]]):
            self.stdout.write(f"\n{entry['title']}: {_in_words(entry, report)}")


def _report(document: format.Document, size: int | None, choices: list[str]) -> dict[str, Any]:
    outline = Outline(document, size)
    path, homes = outline.path(choices), outline.homes

    def entry(title: str, question: Question) -> dict[str, Any]:
        omissions = left_out(question, outline.script, homes, is_run=question is path.run)
        try:
            return {
                "title": title,
                **_figures(question),
                "switched": _figures(question.switched),
                "left_out": {one.value: names for one, names in omissions.items()},
            }
        except Refusal as refusal:
            return {"title": title, "problem": explain(refusal)}

    taken = {
        "scenes": path.scenes,
        "fights": [one.title for one in path.run.ahead],
        "choices": path.choices,
        "forks": path.forks,
    }
    return {
        "name": document.name,
        "party": [agent.name for agent in outline.party],
        "equal_succeeds": document.equal_succeeds,
        "encounters": [entry(one.title, outline.question(one)) for one in outline.fights],
        "run": entry("The whole run", path.run) | {"path": taken} if path.run.ahead else None,
    }


def _figures(question: Question) -> dict[str, Any]:
    figures = forecast(question)
    return {
        "difficulty": difficulty_of(figures).value,
        **{name: round(getattr(figures, name), 4) for name in ("win", "lose", "stall", "margin", "rounds")},
        "median_rounds": figures.median_rounds,
        "slog": figures.is_slog,
        "rounds_out": round(figures.share_out, 4),
        "mostly_last_foe": figures.drags_on_one,
        "rounds_on_last_foe": round(figures.share_on_one, 4),
        "plays": figures.plays,
        "out": [round(figures.goes_out(place), 4) for place in range(len(question.party))],
    }


def _in_words(entry: dict[str, Any], report: dict[str, Any]) -> str:
    if "problem" in entry:
        return f"no forecast. {entry['problem']}"
    endings = ", ".join(f"{name} {percent(entry[name])}" for name in ("win", "lose", "stall"))
    outs = (f"{name} {percent(share)}" for name, share in zip(report["party"], entry["out"], strict=True))
    switch = "failed" if report["equal_succeeds"] else "succeeded"
    omissions = (
        f"{OMISSIONS[Omission(one)]} ({', '.join(names)})" if names else str(OMISSIONS[Omission(one)])
        for one, names in entry["left_out"].items()
    )
    lines = [
        entry["difficulty"] + (", but a slog" if entry["slog"] else ""),
        f"{endings} (±{100 * entry['margin']:.1f} points), {entry['rounds']:.1f} rounds",
        f"median: {entry['median_rounds']} rounds; agents' rounds out: {percent(entry['rounds_out'])}",
    ]
    if entry["mostly_last_foe"]:
        lines.append(f"{percent(entry['rounds_on_last_foe'])} of the fight is spent on one last foe")
    lines += [
        f"goes out: {', '.join(outs)}",
        f"if an equal roll {switch}: win {percent(entry['switched']['win'])}",
        f"left out: {'; '.join(omissions)}",
    ]
    if (path := entry.get("path")) and path["forks"]:
        lines.append(f"path: {' > '.join(path['scenes'])}")
        lines += [f"chooses: {words}" for words in path["choices"]]
    return "\n  ".join(lines)
