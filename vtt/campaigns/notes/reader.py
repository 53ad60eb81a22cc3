"""From the text of notes to a document. What follows no convention stays, in the secret notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from rules import limits
from rules.refusal import Refusal
from vtt.campaigns.archive import format
from vtt.campaigns.notes.foes import Kinds
from vtt.campaigns.notes.labels import plain
from vtt.campaigns.notes.lines import Line, lines_of
from vtt.campaigns.notes.sections import Progress, Remark, Section, handout_title

MOST_SCENES = 500


@dataclass(frozen=True)
class Notes:
    document: format.Document
    warnings: list[Remark]


def read_notes(
    text: str, name: str = "", kinds: Sequence[format.Kind] = (), scenes_only: bool = False
) -> Notes:
    """`name` is for notes that have none, and `kinds` are a campaign's own.

    With `scenes_only` no name is needed: a lone heading is a scene, and one above the scenes joins the plot.
    """
    lines = lines_of(text)
    if not any(line.text for line in lines):
        raise Refusal("empty", "There are no notes to read.")
    progress = Progress(Kinds(kinds))
    top, headings = _outline(lines, scenes_only)
    if len(headings) > MOST_SCENES:
        raise Refusal(
            "too_many_scenes", "Notes may have %(most)s scenes. Bring these in parts.", most=MOST_SCENES
        )
    name = " ".join(plain(name).split())[: limits.NAME_LENGTH]
    front = section = Section(progress, lines[0], is_scene=False)
    scenes = []
    if not headings:
        progress.warn(top or lines[0], _("There are no headings for scenes."), "## " + _("The first scene"))
    if not headings and not top:
        scenes.append(section := Section(progress, lines[0], title=name or _("The first scene")))
    for line in lines:
        if line in headings:
            scenes.append(section := Section(progress, line))
            section.title = section.short(plain(line.title), limits.NAME_LENGTH, line)
        elif line is top and not scenes_only:
            name = front.short(plain(line.title), limits.NAME_LENGTH, line)
        else:
            section.take(line)
    parts = [scene.as_scene() for scene in scenes]
    used = {foes.kind for scene in parts for fight in scene.encounters for foes in fight.foes}
    handouts, briefing, plot = front.texts()
    document = new_document(
        name=name or parts[0].title,
        briefing=briefing,
        notes=plot,
        kinds=[kind for kind in kinds if kind.id in used],
        scenes=parts,
        handouts=handouts,
    )
    return Notes(document, sorted(progress.warnings, key=lambda warning: warning.line))


def new_document(**parts: Any) -> format.Document:
    """With the rules of a new campaign."""
    return format.Document(
        format="bearpit-campaign", version=2, heckling=True, ruthless=False, searches_wait=True, **parts
    )


def _outline(lines: list[Line], scenes_only: bool) -> tuple[Line | None, set[Line]]:
    """The heading that names the whole, if one does, and those that begin scenes."""
    headings = [line for line in lines if line.level and plain(line.title) and not handout_title(line)]
    if not headings:
        return None, set()
    first, *others = headings
    if any(line.level <= first.level for line in others) or (scenes_only and not others):
        return None, {line for line in headings if line.level <= first.level}
    level = min((line.level for line in others), default=0)
    return first, {line for line in others if line.level == level}
