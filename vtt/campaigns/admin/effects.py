"""An effect's form and pages."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from rules.bears.effects import What, When
from rules.bears.sheet import Lasts
from rules.names import without_overrides
from vtt.campaigns import bin
from vtt.campaigns import effect_checks as checks
from vtt.campaigns.admin import effect_lists as lists
from vtt.campaigns.admin.forms import CONDITION, PartForm, offer
from vtt.campaigns.admin.plot import PlannedAdmin
from vtt.campaigns.effect_checks import Sort
from vtt.campaigns.effect_words import NO_OWNER, Names, Sentence, describe
from vtt.campaigns.models import Effect, Foes
from vtt.campaigns.models.effects import OWNERS
from vtt.campaigns.stored_game import editing

# Each of these is needed by only some occasions or effects.
DETAILS = ("cue", "round", "foe", "target", "amount", "lasts", "words", "use", "fancy", "secret")
LASTS = {
    Lasts.TEST.value: _("Their next test"),
    Lasts.ATTACK.value: _("Their next attack"),
    Lasts.FIGHT.value: _("A whole fight"),
}


class EffectForm(PartForm):
    """Whatever the chosen occasion and effect don't need is ignored, and saved empty."""

    occasion = forms.CharField(label=_("When"))
    also_merged = ("occasion",)

    class Meta(PartForm.Meta):
        model = Effect
        fields = ["occasion", "what", *DETAILS, *CONDITION]

    def __init__(
        self, *args: Any, instance: Effect | None = None, initial: Any = None, **kwargs: Any
    ) -> None:
        initial = {"amount": None, **(initial or {})}
        if instance and instance.pk:
            initial = {
                "occasion": lists.occasion_value(instance.when, instance.owner.key if instance.owner else "")
            }
        super().__init__(*args, instance=instance, initial=initial, **kwargs)
        self.names = names = Names(self.campaign.pk, self.mission)
        offer(self.fields["occasion"], lists.occasions(names))
        offer(self.fields["foe"], lists.targets(names, checks.WATCHED, self.instance.foe, ("", _("Any foe"))))
        offer(self.fields["target"], lists.targets(names, set(Sort), self.instance.target))
        self.fields["what"].widget = lists.effects()
        self.fields["lasts"].widget.choices = list(LASTS.items())
        self["words"].help_text = ""
        for name in DETAILS:
            self.fields[name].required = False
            self.fields[name].widget.attrs["data-detail"] = True

    @property
    def changed_columns(self) -> set[str]:
        """Play changes no effect, and the row was read under the lock."""
        return {"when", "what", *OWNERS, *DETAILS, *CONDITION}

    @property
    def sentence(self) -> Sentence | None:
        """For the preview, once the choices make one."""
        return None if self.errors or not self.instance.what else self.names.sentence(self.instance)

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        when_value, _colon, key = data.get("occasion", "").partition(":")
        when, what = when_value and When(when_value), data.get("what") and What(data["what"])
        needed = [
            *(lists.fields_for_when(when) if when else ()),
            *(lists.fields_for_what(what) if what else ()),
        ]
        for name in DETAILS:
            if name not in needed or (name not in self.errors and data[name] in (None, "")):
                self.errors.pop(name, None)
                data[name] = Effect._meta.get_field(name).get_default()  # type: ignore[union-attr]
        if not (when and what):
            return
        if what is not What.TELL and "words" in data:
            data["words"] = without_overrides(data["words"])
        owner = self.names.by_key.get(key, NO_OWNER)
        self.instance.when = when.value
        for name in OWNERS:
            setattr(self.instance, f"{name}_id", owner.pk if name == owner.sort else None)
        for name, fault in self._faults(when, owner.sort, what).items():
            if name not in self.errors:
                self.add_error(name, fault)

    def _faults(self, when: When, owner: Sort, what: What) -> checks.Faults:
        data = self.cleaned_data
        foe, target = (self.names.sort_of(data.get(name, "")) for name in ("foe", "target"))
        faults = checks.occasion_faults(when, owner, data.get("cue", ""), foe, what)
        faults |= checks.effect_faults(what, target, data.get("amount", 0), data.get("words", ""))
        if data.get("target") and target is None and "what" not in self.changed_data:
            del faults["target"]  # it suited this effect before it was deleted
        return faults

    def _save_m2m(self) -> None:
        """Django calls this once the row is saved. A row of foes that arrives isn't there from the start."""
        super()._save_m2m()  # type: ignore[misc]
        effect = self.instance
        is_new = {"what", "target"}.intersection(self.changed_data)
        if is_new and effect.what == What.ARRIVE and self.names.sort_of(effect.target) is Sort.ROW:
            encounter, row = effect.target.split("/")
            rows = Foes.objects.filter(encounter__campaign=self.campaign, encounter__key=encounter, key=row)
            rows.update(late=True)


@admin.register(Effect)
class EffectAdmin(PlannedAdmin):
    form = EffectForm
    add_title = _("New effect")
    fieldsets = [
        (None, {"fields": ["occasion", ("cue", "round", "foe"), CONDITION]}),
        (None, {"fields": [("what", "target"), "amount", "lasts", "words", ("use", "fancy"), "secret"]}),
    ]
    list_display = ["__str__", "words", "campaign"]
    search_fields = ["words", "cue"]
    list_select_related = ["campaign"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"occasion": request.GET.get("occasion")}

    def delete_model(self, request: HttpRequest, obj: Effect) -> None:
        (sentence,) = describe([obj])
        with editing(obj.campaign):
            bin.put_in_part(obj, obj.campaign, name=f"{sentence.when}: {sentence.short}")
