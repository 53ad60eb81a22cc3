"""What a GM can add to the campaign from the table, by the admin's own forms. Lock the table first.

None goes through `editing`, since none changes the game: the last roll can still be overruled afterwards.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.refusal import Refusal
from vtt.campaigns.admin.counters import CounterForm
from vtt.campaigns.admin.forms import PartForm, Textarea
from vtt.campaigns.admin.handouts import HandoutForm
from vtt.campaigns.admin.people import NpcForm
from vtt.campaigns.admin.plot import SceneForm
from vtt.campaigns.models import Campaign, Scene
from vtt.maps.importer import drafts
from vtt.maps.importer.forms import BlankForm
from vtt.rooms.actions import Fields, cleaned

BLANK_MAP = "blank-map"  # is offered among the backdrops

Request = tuple[str, Fields]  # a table's action, and its fields


@dataclass(frozen=True)
class Idea:
    campaign: Campaign
    scene: Scene | None  # the one that was open when the GM began to type
    data: QueryDict  # may be changed

    def saved(self, form_class: type[PartForm]) -> Any:
        form = form_class(self.data, campaign=self.campaign)
        cleaned(form)
        return form.save()

    def at_once(self, action: str, **fields: str) -> Request | None:
        return (action, fields) if self.data.get("at_once") else None


class NoteForm(forms.Form):
    note = forms.CharField(label=_("Note"), widget=Textarea)


def scene(idea: Idea) -> Request | None:
    has_map = idea.data.get("backdrop") == BLANK_MAP
    if has_map:
        idea.data["backdrop"] = ""
    row = idea.saved(SceneForm)
    row.put_after(idea.scene)
    if has_map:
        map = drafts.blank(**cleaned(BlankForm(idea.data))).map
        map.scene = row
        map.save()
    return idea.at_once("open-scene", scene=row.key)


def handout(idea: Idea) -> Request | None:
    idea.data["scene"] = str(idea.scene.pk) if idea.scene else ""
    row = idea.saved(HandoutForm)
    if reader := idea.data.get("reader"):
        return "slip-handout", {"handout": row.key, "reader": reader}
    return idea.at_once("show-handout", handout=row.key)


def person(idea: Idea) -> Request | None:
    return idea.at_once("bring-on", who=idea.saved(NpcForm).key)


def counter(idea: Idea) -> None:
    idea.data["scene"] = str(idea.scene.pk) if idea.scene and not idea.data.get("everywhere") else ""
    idea.saved(CounterForm)


def note(idea: Idea) -> None:
    """Only the new words are sent, so those that another GM has written meanwhile stay."""
    row = idea.scene or idea.campaign
    row.notes = "\n\n".join(filter(None, [row.notes.rstrip(), cleaned(NoteForm(idea.data))["note"]]))
    if len(row.notes) > limits.NOTES_LENGTH:
        raise Refusal(
            "notes_full", "The secret notes can have %(most)s characters at most.", most=limits.NOTES_LENGTH
        )
    row.save(update_fields=["notes"])


# Each saves its row, and may answer with the action that brings it to the table.
INVENTIONS: dict[str, Callable[[Idea], Request | None]] = {
    "scene": scene,
    "handout": handout,
    "person": person,
    "counter": counter,
    "note": note,
}
