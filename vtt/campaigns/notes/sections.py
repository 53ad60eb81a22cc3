"""Sorts the lines of one scene into its parts. Where a line's place is in doubt, it is the secret notes."""

import re
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from rules import limits
from rules.refusal import Large, Refusal
from rules.wording.lines import explain
from vtt.campaigns.archive import format
from vtt.campaigns.notes.conventions import (
    Convention,
    Fight,
    Loot,
    Outcome,
    Slip,
    Test,
    convention_in,
    suggestion_for,
)
from vtt.campaigns.notes.foes import Kinds
from vtt.campaigns.notes.labels import label_of, plain
from vtt.campaigns.notes.lines import Line, Sort

MOST_CONVENTIONS = 5000
MOST_WARNINGS = 200
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_CALLOUT = re.compile(r"\s*\[!\w+\]")  # as in Obsidian and on GitHub


@dataclass(frozen=True)
class Remark:
    line: int
    message: str
    suggestion: str = ""

    def __str__(self) -> str:
        said = _("Line %(line)s: %(message)s") % {"line": self.line, "message": self.message}
        advice = _("Try “%(line)s”.") % {"line": self.suggestion}
        return f"{said} {advice}" if self.suggestion else said


def handout_title(line: Line) -> str:
    label = label_of(line.title)
    return plain(label.rest) if label and label.word == "handout" and not label.detail else ""


@dataclass
class Progress:
    """What all the sections of one reading share."""

    kinds: Kinds
    warnings: list[Remark] = field(default_factory=list)
    conventions: int = 0

    def warn(self, line: Line, message: str, suggestion: str = "") -> None:
        if len(self.warnings) < MOST_WARNINGS:
            self.warnings.append(Remark(line.number, message, suggestion))
        elif len(self.warnings) == MOST_WARNINGS:
            self.warnings.append(Remark(line.number, _("From here on, warnings are not listed.")))

    def convention_in(self, line: Line) -> Convention | None:
        found = convention_in(line.title or line.text, self.kinds)
        self.conventions += bool(found)
        if self.conventions > MOST_CONVENTIONS:
            raise Refusal(
                "too_many_conventions",
                "Notes may have %(most)s lines of fights, tests and loot. Bring these in parts.",
                most=Large(MOST_CONVENTIONS),
            )
        return found


@dataclass
class _Prose:
    """Markdown gathered from here and there. Each unbroken run of lines is a block of its own."""

    start: Line
    lines: list[str] = field(default_factory=list)
    _margin: int | None = None

    def add(self, text: str, is_code: bool = False) -> None:
        if not text and not is_code and not (self.lines and self.lines[-1]):
            return
        if text:  # what was nested under a convention would turn into code
            indent = len(text) - len(text.lstrip())
            self._margin = min(indent, indent if self._margin is None else self._margin)
        self.lines.append(text[self._margin :])

    def end_run(self, was_nested: bool = False) -> None:
        self.add("")
        self._margin = None if was_nested else 0

    def text(self) -> str:
        text = "\n".join(self.lines).strip("\n")
        if len(text) > limits.NOTES_LENGTH:
            raise Refusal(
                "long_prose",
                "The text from line %(line)s is over %(most)s characters. Part it with more headings.",
                line=self.start.number,
                most=Large(limits.NOTES_LENGTH),
            )
        return text


class Section:
    """A scene, or what comes before the first."""

    def __init__(self, progress: Progress, start: Line, title: str = "", is_scene: bool = True) -> None:
        self.progress, self.title, self.is_scene = progress, title, is_scene
        self.aloud, self.notes = _Prose(start), _Prose(start, _margin=0)
        self.fights: list[Fight] = []
        self.loot: list[format.Stock] = []
        self.tests: list[tuple[dict[str, Any], dict[str, _Prose]]] = []  # each with its outcomes
        self.handouts: list[tuple[str, _Prose]] = []
        self._above = start
        self._in_callout = False
        # Where further lines may belong.
        self._test: Line | None = None
        self._outcome: _Prose | None = None
        self._handout: _Prose | None = None

    def take(self, line: Line) -> None:
        above, self._above = self._above, line
        if line.is_unclosed:
            self.progress.warn(line, _("This is never closed, so all that follows is taken as plain text."))
        if self._outcome and line.text and (line.level or line.indent <= self._outcome.start.indent):
            self._outcome = None
        if line.level:
            self._test = None
            if self._handout and line.level <= self._handout.start.level:
                self._handout = None
        if title := handout_title(line):
            self._handout = _Prose(line, _margin=0)
            self.handouts.append((self.short(title, limits.NAME_LENGTH, line), self._handout))
            self.notes.end_run()
        elif line.sort in (Sort.TEXT, Sort.HEADING) and (found := self.progress.convention_in(line)):
            self._outcome = self._handout = None
            self._follow(found, line)
        elif prose := self._outcome or self._handout:
            prose.add(line.text, line.sort is Sort.CODE)
        elif line.sort is Sort.QUOTATION:
            self._quote(line, above)
        else:
            if line.text and above.sort is Sort.QUOTATION and line.sort is Sort.TEXT and _is_cut_short(above):
                self.progress.warn(line, _("This has no “>”, so it stays secret."), f"> {line.text[:80]}")
            self.notes.add(line.text, line.sort is Sort.CODE)

    def short(self, text: str, most: int, line: Line) -> str:
        """For a field of plain words. What it can't hold, such as a link's address, stays in the notes."""
        if len(text) > most:
            message = _("Only %(most)s characters fit here. The whole line is kept in the secret notes.")
            self.progress.warn(line, message % {"most": most})
        comments = _COMMENT.search(text)
        if len(text) > most or comments or "](" in line.text:
            self.notes.end_run(was_nested=True)
            self.notes.add(line.text)
        text = _COMMENT.sub("", text).strip() or "…"
        return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"

    def _quote(self, line: Line, above: Line) -> None:
        if above.sort is not Sort.QUOTATION or above is line:
            self._in_callout = bool(_CALLOUT.match(line.unquoted))
            self.aloud.end_run()
            self.notes.end_run()
            if self._in_callout:
                self.progress.warn(
                    line, _("A callout stays secret. Without this mark, players would see it.")
                )
        if self._in_callout:
            self.notes.add(line.text)
        else:
            self.aloud.add(line.unquoted)

    def _follow(self, found: Convention, line: Line) -> None:
        ends_the_test = isinstance(found, Fight) and self._test and line.indent <= self._test.indent
        if ends_the_test or (isinstance(found, Slip) and found.meant.word == "test"):
            self._test = None
        match found:
            case Slip():
                is_listed = len(self.progress.warnings) < MOST_WARNINGS  # suggestions take time
                suggestion = suggestion_for(found.meant, self.progress.kinds) if is_listed else ""
                return self._keep(line, explain(found.cause), suggestion)
            case _ if not self.is_scene:
                return self._keep(
                    line, _("This comes before any scene's heading."), "## " + _("The first scene")
                )
            case Outcome() if not self._test:
                return self._keep(line, _("This outcome has no test above it."), _("Test (Charm): …"))
            case Outcome() if found.field in self.tests[-1][1]:
                return self._keep(line, _("The test above has this outcome already."), _("Test (Charm): …"))
            case Outcome():
                self._outcome = self.tests[-1][1][found.field] = _Prose(
                    line, [found.text] if found.text else []
                )
            case Test():
                reason = self.short(found.reason, limits.LINE_LENGTH, line)
                self.tests.append(({"stat": found.stat, "modifier": found.modifier, "reason": reason}, {}))
                self._test = line
            case Loot():
                name = self.short(found.name, limits.NAME_LENGTH, line)
                self.loot.append(format.Stock(name=name, fancy=found.fancy))
            case Fight():
                self.fights.append(found)
        return self.notes.end_run(was_nested=True)

    def _keep(self, line: Line, cause: str, suggestion: str) -> None:
        self.progress.warn(line, _("%(cause)s It stays in the secret notes.") % {"cause": cause}, suggestion)
        self.notes.add(line.text)

    def _shown(self, prose: _Prose) -> str:
        """An editor hides a comment, but players would see it, so it moves to the notes."""
        text = prose.text()
        for comment in _COMMENT.findall(text):
            self.notes.end_run()
            self.notes.add(comment)
        return _COMMENT.sub("", text).strip("\n").rstrip()

    def texts(self) -> tuple[list[format.Handout], str, str]:
        """Its handouts, what is read aloud, and the secret notes."""
        handouts = [format.Handout(title=title, text=self._shown(text)) for title, text in self.handouts]
        return handouts, self._shown(self.aloud), self.notes.text()

    def as_scene(self) -> format.Scene:
        tests = [
            format.Test(**test, **{name: self._shown(text) for name, text in outcomes.items()})
            for test, outcomes in self.tests
        ]
        # Named after the scene: a list of its foes would give away those who are hidden.
        stem = self.title[: limits.NAME_LENGTH - len(f" ({MOST_CONVENTIONS})")]
        encounters = [
            format.Encounter(title=f"{stem} ({n})" if n > 1 else self.title, foes=one.foes, ambush=one.ambush)
            for n, one in enumerate(self.fights, 1)
        ]
        handouts, aloud, notes = self.texts()
        return format.Scene(
            title=self.title,
            read_aloud=aloud,
            notes=notes,
            tests=tests,
            encounters=encounters,
            loot=self.loot,
            handouts=handouts,
        )


def _is_cut_short(quotation: Line) -> bool:
    return quotation.text[-1].isalnum() or quotation.text[-1] == ","
