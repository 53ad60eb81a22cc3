"""What can be changed about a character in the middle of a game: their face, name and skills."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from rules.bears.stats import Stat
from rules.wording.bears import stat_name
from rules.wording.lines import Args, Line, tells, tells_plainly
from rules.wording.stock import stock_name
from vtt.campaigns import photos
from vtt.campaigns.models import Character
from vtt.campaigns.models.cast import AGENT_PORTRAITS
from vtt.rooms.redaction import redacts
from vtt.rooms.viewers import Audience
from vtt.rooms.writes import Write
from vtt.table.fields import NameField

UPLOADED = "uploaded"  # the choice of face that keeps an uploaded picture

tells_plainly("table.renamed", gettext_noop("%(name)s now goes by %(new)s."), "ruling")
redacts("table.renamed", "table.skill_changed")(lambda args: None)


@tells("table.skill_changed")
def skill_changed(args: Args) -> Line:
    if not args["old"]:
        text = gettext("%(name)s gains a %(stat)s skill: %(new)s.")
    elif not args["new"]:
        text = gettext("%(name)s gives up the %(stat)s skill %(old)s.")
    else:
        text = gettext("%(name)s's %(stat)s skill is now %(new)s, in place of %(old)s.")
    skills = {key: stock_name(args[key]) for key in ("old", "new")}
    return Line(text % {**args, **skills, "stat": stat_name(Stat(args["stat"]))}, tone="ruling")


class FileForm(forms.Form):
    """Each field comes back with what the drawer showed, so an untouched one can't undo a later change."""

    name = NameField(label=_("Name"), show_hidden_initial=True)
    remove_photo = forms.BooleanField(required=False)

    def __init__(self, row: Character, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="file-%s", label_suffix="")
        self.row = row
        self.initial = {"name": row.name, "face": UPLOADED if row.photo else row.portrait}
        if not row.kind or row.is_person:
            self.fields["face"] = forms.ChoiceField(
                label=_("Face"),
                choices=[(UPLOADED, ""), *AGENT_PORTRAITS.items()],
                required=False,
                show_hidden_initial=True,
            )
        sheet = row.as_rules()
        # One for each stat, as when the character was made.
        self.skilled = list(sheet.full) if sheet.kind is None or sheet.kind.learns_skills else []
        for stat in self.skilled:
            label = gettext("%(stat)s skill") % {"stat": stat_name(stat)}
            self.fields[f"{stat}_skill"] = NameField(label=label, required=False, show_hidden_initial=True)
            self.initial[f"{stat}_skill"] = stock_name(sheet.skills.get(stat, ""))

    def skills(self) -> list[forms.BoundField]:
        return [self[f"{stat}_skill"] for stat in self.skilled]

    def save(self, write: Write, new_photo: str) -> None:
        """Not an edit by `editing`, which would let a player end the GM's chance to overrule their roll."""
        row = self.row
        edits = {name: self.cleaned_data[name] for name in self.changed_data if name in self.data}
        secret = row.hidden or row.is_disguised or not row.at_table
        if (name := edits.get("name", row.name)) != row.name:
            write.log("table.renamed", secret=secret, name=row.name, new=name)
            row.name = name
        secret = secret or row.as_rules().masked  # a bystander's skills aren't shown either
        for stat in self.skilled:
            old = row.skills.get(stat, "")
            if (new := edits.get(f"{stat}_skill", old)) != old:
                write.log("table.skill_changed", secret=secret, name=name, stat=stat.value, old=old, new=new)
                setattr(row, f"{stat}_skill", new)
        is_drawn = edits.get("face") in AGENT_PORTRAITS
        if is_drawn:
            row.portrait = edits["face"]
        row.save(update_fields=["name", "portrait", *(f"{stat}_skill" for stat in self.skilled)])
        if edits.get("remove_photo") or (is_drawn and not new_photo):
            photos.replace(row, "")
        elif new_photo and new_photo != row.photo:
            photos.replace(row, new_photo, write.by.id if write.by.audience is Audience.PLAYERS else "")
