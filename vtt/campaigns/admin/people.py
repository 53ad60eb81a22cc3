"""People in the story, who are neither agents nor bears."""

from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from rules.bears.sheet import Side
from rules.bears.stats import Points
from vtt.campaigns.admin.cast import DISGUISE, SKILLS, STATS, DisguisableForm, Items, PhotoAdmin
from vtt.campaigns.archive.validation import FACES, check_person
from vtt.campaigns.models import Kind, Npc
from vtt.campaigns.models.cast import SIDES


class NpcForm(DisguisableForm):
    class Meta(DisguisableForm.Meta):
        model = Npc
        fields = ["name", "portrait", "notes", *STATS, *SKILLS[0], *SKILLS[1], "side", *DISGUISE[1]["fields"]]
        labels = {"portrait": _("Face"), "notes": _("Their secret")}

    def __init__(self, *args: Any, instance: Npc | None = None, **kwargs: Any) -> None:
        instance = instance or Npc(kind=Kind.of_people(), portrait="agents/9", side=Side.NEITHER.value)
        instance.side = instance.side or Side.BEARS.value  # as play leaves one who has fought the agents
        super().__init__(*args, instance=instance, **kwargs)
        if "side" in self.fields:
            self.fields["side"].widget.choices = list(SIDES.items())
        if isinstance(face := self.fields.get("portrait"), forms.ChoiceField):
            face.choices = list(FACES.items())

    def _get_validation_exclusions(self) -> set[str]:
        """The model's own choices of portrait are an agent's, and a person may be a bear."""
        return {*super()._get_validation_exclusions(), "portrait"}  # type: ignore[misc]

    def clean_side(self) -> str:
        return str(self.cleaned_data["side"] or self.instance.side)

    def check(self, stats: Points, name: str) -> None:
        check_person(name, stats, self.skills, Side(self.value("side")))


@admin.register(Npc)
class NpcAdmin(PhotoAdmin):
    form = NpcForm
    has_a_page = False
    buttons = ["copy", "move"]
    add_title = _("New person")
    fieldsets = [
        (None, {"fields": ["name", "notes", "portrait"]}),
        (
            _("Stats and skills"),
            {
                "fields": [STATS, *SKILLS, "side"],
                "description": _("Leave these empty for a bystander. To fight, they need Power and Speed."),
                "classes": ["collapse"],
            },
        ),
        DISGUISE,
    ]
    inlines = [Items]
    list_display = ["name", "campaign"]
    on_deleting = _("They leave the table, and every encounter that they are in.")
