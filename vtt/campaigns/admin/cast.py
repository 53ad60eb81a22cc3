"""Agents, bears, kinds of foe and the armoury."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.bears import gear, sheet
from rules.bears.game import Blow
from rules.bears.gear import PISTOL
from rules.bears.stats import AGENT_VALUES, Points, Stat
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns import photos
from vtt.campaigns.admin.forms import PartRows, as_validation_error
from vtt.campaigns.admin.owned import Rows
from vtt.campaigns.admin.picture_upload import PictureAdmin, PictureForm
from vtt.campaigns.models import Agent, Bear, Character, Foes, Item, Kind
from vtt.campaigns.stored_game import StoredGame, editing

STATS = tuple(stat.value for stat in Stat)
SKILLS = [("power_skill", "speed_skill"), ("charm_skill", "dbk_skill")]
DISGUISE: Any = (
    _("Disguise"),
    {"fields": ["false_name", "false_portrait"], "classes": ["collapse", "last"]},
)


class StatsForm(PictureForm):
    @staticmethod
    def reencode(data: bytes) -> bytes:
        return photos.reencode(data)

    def set_picture(self, name: str) -> None:
        photos.replace(self.instance, name)

    def value(self, name: str) -> Any:
        """As it will be saved, though this form may not have the field."""
        return self.cleaned_data.get(name, getattr(self.instance, name))

    def clean(self) -> None:
        super().clean()
        if self.errors.keys() <= {"name", "upload"}:
            with as_validation_error():
                self.check(
                    {stat: value for stat in Stat if (value := self.value(stat)) is not None},
                    self.value("name") or gettext("This one"),
                )

    def check(self, stats: Points, name: str) -> None:
        raise NotImplementedError


class AgentForm(StatsForm):
    def check(self, stats: Points, name: str) -> None:
        sheet.check_agent_stats(stats)


class DisguisableForm(StatsForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "false_portrait" in self.fields:
            self.fields["false_portrait"].required = False
        if "false_name" in self.fields and self.instance.unmasked:
            self["false_name"].help_text = _("They have been unmasked. Another name disguises them again.")

    @property
    def skills(self) -> dict[Stat, str]:
        return {stat: skill for stat in Stat if (skill := self.value(f"{stat}_skill"))}

    @property
    def changed_columns(self) -> set[str]:
        return super().changed_columns | ({"unmasked"} if "false_name" in self.changed_data else set())

    def clean_false_portrait(self) -> str:
        return str(self.cleaned_data["false_portrait"] or self.instance.false_portrait)

    def save(self, commit: bool = True) -> Any:
        if "false_name" in self.changed_data:
            self.instance.unmasked = False
        return super().save(commit)


class BearForm(DisguisableForm):
    def check(self, stats: Points, name: str) -> None:
        sheet.new_bear("", name, self.cleaned_data["kind"].as_rules(), stats, self.skills)


class KindForm(StatsForm):
    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = Kind.usable_in(self.campaign).exclude(pk=self.instance.pk)
        if any(name.casefold() in (kind.name.casefold(), str(kind).casefold()) for kind in others):
            raise forms.ValidationError(_("There is already a kind with that name. Choose another."))
        return name

    def check(self, stats: Points, name: str) -> None:
        sheet.check_bear_stats(stats)
        if self.instance.pk:
            holds_items = self.cleaned_data["holds_items"]
            changed = Kind(campaign=self.campaign, name=name, holds_items=holds_items)
            for stat, value in stats.items():
                setattr(changed, stat, value)
            if faults := list(self._faults_under(changed)):
                raise forms.ValidationError(faults)

    def _faults_under(self, changed: Kind) -> Iterator[str]:
        """What the change would make illegal among those who are of this kind already."""
        for bear in self.instance.bears.exclude(extra=True, at_table=False):
            items = [item.as_rules() for item in bear.items.all()]
            try:
                sheet.new_bear("", bear.name, changed.as_rules(), bear.given_stats, bear.skills, items)
            except Refusal as refusal:
                yield _change_first(bear, refusal)
        for foes in Foes.objects.filter(kind=self.instance):
            foes.kind = changed
            try:
                foes.bears()
            except Refusal as refusal:
                yield _change_first(foes.encounter, refusal)


def _change_first(row: object, refusal: Refusal) -> str:
    return gettext("Change “%(name)s” first. %(reason)s") % {"name": row, "reason": explain(refusal)}


class ItemRows(PartRows):
    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        owner = self.instance
        rows = self.rows_once_saved()
        kind = owner.kind.as_rules() if owner.kind_id else None
        items = [row.as_rules() for row in rows]
        if owner._state.adding:
            for row in rows:
                row.picked = isinstance(owner, Agent)
            items += kind.kit if kind else [PISTOL]
        elif kind and (old := Kind.objects.filter(bears=owner.pk).exclude(pk=owner.kind_id).first()):
            lost, gained = _swap_kit(rows, old, owner.kind)
            items = [*(row.as_rules() for row in rows if row not in lost), *gained]
        with as_validation_error():
            sheet.check_picks([row.as_rules() for row in rows if row.picked])
            sheet.check_load(sheet.Character("", owner.name, {}, {}, kind, items=tuple(items)))


class Items(Rows):
    model = Item
    formset = ItemRows
    fields = [("name", "use", "fancy")]
    add_label = _("Add an item")


class AgentItems(Items):
    advice = _(
        "Besides the pistol, which is issued, an agent starts with two standard items or one fancy one."
    )

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [("name", "use", "fancy", "picked")] if obj else self.fields

    def get_extra(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return 0 if obj else 1


class PhotoAdmin(PictureAdmin):
    """An agent, a bear or a kind, whose uploaded picture is shown in place of the drawn one."""

    has_a_page = True
    change_form_template = "admin/campaigns/with_photo.html"

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        first, *rest = super().get_fieldsets(request, obj)
        photo = {
            "fields": ["upload", *(["no_picture"] if obj and obj.photo else [])],
            "description": _("A picture of your own takes the portrait's place. It is cut to a square."),
        }
        return [first, (None, photo), *rest]


@admin.register(Agent)
class AgentAdmin(PhotoAdmin):
    form = AgentForm
    add_title = _("New agent")
    fieldsets = [
        (None, {"fields": ["name", "portrait", "claimable"]}),
        (
            _("Stats and skills"),
            {
                "fields": [STATS, *SKILLS],
                "description": _("Share out 4, 3, 2 and 1. These are the stats when unhurt: wounds stay."),
            },
        ),
        (_("Story and notes"), {"fields": ["story", "notes"], "classes": ["collapse", "last"]}),
    ]
    inlines = [AgentItems]
    list_display = ["name", "campaign", *STATS]
    on_deleting = _("Their items go too. A player who had this agent keeps their seat, and can take another.")

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return dict(zip(STATS, AGENT_VALUES, strict=True))

    def save_model(self, request: HttpRequest, obj: Agent, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not change:
            obj.add_items([PISTOL])


@admin.register(Bear)
class BearAdmin(PhotoAdmin):
    form = BearForm
    change_form_template = "admin/campaigns/bear/change_form.html"
    add_title = _("New bear")
    fieldsets = [
        (None, {"fields": [("name", "kind"), "notes"]}),
        (
            _("Stats and skills"),
            {"fields": [STATS, *SKILLS], "description": _("A stat left empty comes from the kind.")},
        ),
        DISGUISE,
    ]
    inlines = [Items]
    list_display = ["name", "kind", "campaign"]
    on_deleting = _("It leaves the table, and every encounter that it is in.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Bear]:
        return super().get_queryset(request).filter(extra=False)

    def save_model(self, request: HttpRequest, obj: Bear, form: Any, change: bool) -> None:
        kind = form.cleaned_data["kind"].as_rules()
        if not change:
            obj.hidden = kind.starts_hidden
        form.old_kind = Kind.objects.filter(bears=obj.pk).first() if change else None
        super().save_model(request, obj, form, change)
        if not change:
            obj.add_items(kind.kit)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        with editing(form.instance.campaign):
            super().save_related(request, form, formsets, change)
            if change and "kind" in form.changed_data:
                _adopt_kind(form.instance, form.old_kind)


def _swap_kit(items: Iterable[Item], old: Kind, new: Kind) -> tuple[list[Item], list[gear.Item]]:
    """Which of these items go with the old kind, and what the new one adds."""
    held = {item.as_rules(): item for item in items}
    old_kit, new_kit = old.as_rules().kit, new.as_rules().kit
    lost = [held[item] for item in old_kit if item in held and item not in new_kit]
    return lost, [item for item in new_kit if item not in held]


def _adopt_kind(bear: Character, old: Kind) -> None:
    """Give a bear the kit and the hiding of the kind that it was just saved with. Call it in `editing`."""
    bear = Character.objects.select_related("kind", "campaign__play").get(pk=bear.pk)
    assert bear.kind is not None
    lost, gained = _swap_kit(bear.items.all(), old, bear.kind)
    for item in lost:
        item.delete()
    bear.add_items(gained)
    hides = bear.kind.as_rules().starts_hidden
    # If both kinds start alike, leave `hidden` as play or the GM set it.
    if hides != old.as_rules().starts_hidden:
        bear.hidden = hides and _can_hide(bear)
        bear.save(update_fields=["hidden"])


def _can_hide(bear: Character) -> bool:
    pending = StoredGame.load(bear.campaign).game.pending
    attacker = pending.attacker if isinstance(pending, Blow) else None
    return not bear.as_rules().out and bear.key not in (pending and pending.who, attacker)


@admin.register(Kind)
class KindAdmin(PhotoAdmin):
    form = KindForm
    add_title = _("New kind of foe")
    fields = ["name", "portrait", STATS, "holds_items", "boosts", "starts_hidden"]
    list_display = ["name", "campaign", *STATS]

    def save_model(self, request: HttpRequest, obj: Kind, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "starts_hidden" in form.changed_data:
            obj.bears.filter(at_table=False).update(hidden=obj.starts_hidden)

    def obstacles(self, row: Kind) -> list[str]:
        bear = gettext("%(name)s is of the kind “%(kind)s”. Give them another kind, or delete them.")
        extra = gettext("%(name)s, of the kind “%(kind)s”, is at the table. Send them away.")
        fight = gettext("The encounter “%(name)s” has a row of “%(kind)s”. Change or remove that row.")
        users = [
            *((extra if one.extra else bear, one) for one in row.bears.exclude(extra=True, at_table=False)),
            *((fight, foes.encounter) for foes in Foes.objects.filter(kind=row)),
        ]
        return [advice % {"name": user, "kind": row} for advice, user in users]

    def delete_model(self, request: HttpRequest, obj: Kind) -> None:
        with editing(self.campaign_of(obj)):
            obj.bears.filter(extra=True, at_table=False).delete()
            super().delete_model(request, obj)
