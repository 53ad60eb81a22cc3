"""Scenes, and their tests, loot and encounters."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules import limits
from vtt.campaigns.admin.forms import CONDITION, PartForm, PartRows, as_validation_error
from vtt.campaigns.admin.in_place import InPlaceAdmin
from vtt.campaigns.admin.owned import ArchivableAdmin, Rows
from vtt.campaigns.admin.picture_upload import PictureAdmin, PictureForm
from vtt.campaigns.models import Campaign, Character, Encounter, Foes, PlannedTest, Scene, Stock
from vtt.campaigns.models.cast import IS_PERSON


class PlannedAdmin(InPlaceAdmin):
    """Something with a place in a mission's order."""

    list_display = ["title", "scene", "campaign"]
    list_select_related = ["scene", "campaign"]
    search_fields = ["title"]
    buttons = ["copy", "move"]


@admin.register(PlannedTest)
class PlannedTestAdmin(InPlaceAdmin):
    campaign_path = "scene__campaign"
    add_title = _("New test")
    fields = ["reason", ("stat", "modifier", "needs"), ("success", "failure"), ("scene", "during"), CONDITION]
    list_display = ["reason", "scene"]
    search_fields = ["reason"]
    buttons = ["copy", "move"]
    on_deleting = _("The effects that it sets off go too.")

    def campaign_of(self, row: PlannedTest) -> Campaign:
        return row.scene.campaign


@admin.register(Stock)
class StockAdmin(InPlaceAdmin):
    """A scene's loot or, with no scene, an item in the armoury."""

    add_title = _("New item")
    list_display = ["name", "campaign", "fancy"]
    on_deleting = _("Anybody who was given one keeps it.")

    def get_fields(self, request: HttpRequest, obj: Stock | None = None) -> Any:
        is_loot = obj.scene_id if obj else "scene" in request.GET
        return [("name", "use"), "fancy", "note", "scene" if is_loot else "pickable"]


class SceneForm(PictureForm):
    class Meta(PictureForm.Meta):
        model = Scene
        fields = ["title", "read_aloud", "notes", "rest", "backdrop", *CONDITION]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["upload"].label = _("Or a picture of your own")
        self.fields["no_picture"].help_text = _("Until you do, it is shown in place of the backdrop.")


@admin.register(Scene)
class SceneAdmin(PictureAdmin, ArchivableAdmin, PlannedAdmin):
    form = SceneForm
    buttons = [*ArchivableAdmin.buttons, "move"]
    add_title = _("New scene")
    list_display = ["title", "campaign", "archived"]
    list_select_related = ["campaign"]
    on_deleting = _(
        "Its map, tests, loot and effects go too. Its encounters, handouts and counters stay, in no scene."
    )

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        removal = ["no_picture"] if obj and obj.picture else []
        return [
            (None, {"fields": ["title", "read_aloud", "notes", "rest", CONDITION]}),
            (_("Picture"), {"fields": ["backdrop", "upload", *removal], "classes": ["collapse"]}),
        ]


class FoesForm(PartForm):
    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        row = Foes(**{name: self.cleaned_data[name] for name in ("count", "kind", "names", "weapon")})
        if len(row.given_names) > row.count:
            self.add_error("names", _("There are more names than foes. Raise the number, or drop a name."))
        if any(len(name) > limits.NAME_LENGTH for name in row.given_names):
            fault = gettext("A name can have %(most)s characters at most. Put commas between names.")
            self.add_error("names", fault % {"most": limits.NAME_LENGTH})
        with as_validation_error():
            row.bears()


class FoesRows(PartRows):
    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        assert isinstance(self.data, QueryDict)
        foes = sum(row.count for row in self.rows_once_saved()) + len(self.data.getlist("bears"))
        agents = self.instance.campaign.party_size
        if foes + agents > limits.CAST_SIZE:
            raise forms.ValidationError(
                _("An encounter holds %(most)s characters. This has %(foes)s foes and %(agents)s agents."),
                params={"most": limits.CAST_SIZE, "foes": foes, "agents": agents},
            )


class RowsOfFoes(Rows):
    model = Foes
    form = FoesForm
    formset = FoesRows
    fields = [("count", "kind", "weapon"), "names", ("hidden", "late")]
    advice = _("One row for each kind: 2 basic bears, then 1 advanced.")
    add_label = _("Add a row of foes")

    def get_extra(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return 0 if obj else 1


class EncounterForm(PartForm):
    class Meta(PartForm.Meta):
        model = Encounter
        fields = ["title", "scene", "ambush", *CONDITION, "objective", "objective_hidden", "bears", "notes"]
        labels = {"bears": _("Bears and people with sheets of their own")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(field := self.fields.get("bears"), forms.ModelMultipleChoiceField):
            field.queryset = _fighters(self.campaign)


def _fighters(campaign: Campaign) -> QuerySet[Character]:
    """Bears, and people who have stats."""
    return campaign.cast.filter(extra=False).exclude(kind=None).exclude(IS_PERSON & Q(power=None))


@admin.register(Encounter)
class EncounterAdmin(PlannedAdmin):
    form = EncounterForm
    inlines = [RowsOfFoes]
    add_title = _("New encounter")
    on_deleting = _(
        "Its effects go too. Bears with sheets of their own stay, and so does a fight that has begun."
    )

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        has_bears = _fighters(self.campaign_for(request, obj)).exists()
        return [
            (None, {"fields": [("title", "scene"), "ambush", CONDITION]}),
            (None, {"fields": ["bears", "notes"] if has_bears else ["notes"], "classes": ["last"]}),
            (None, {"fields": ["objective", "objective_hidden"], "classes": ["last"]}),
        ]
