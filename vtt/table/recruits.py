"""How a player comes by an agent: building one, taking a random one, or taking one that is free."""

from typing import Any, NamedTuple

from django import forms
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from rules import limits
from rules.bears import actions
from rules.bears.gear import SHELF, item_called
from rules.bears.recruits import SKILLS, random_agent
from rules.bears.sheet import Character as Sheet
from rules.bears.sheet import new_agent
from rules.bears.stats import AGENT_VALUES, Stat
from rules.dice.sources import SecureDice
from rules.refusal import Refusal
from rules.wording.bears import stat_name
from rules.wording.lines import tells_plainly
from vtt.campaigns.models import Campaign, Character, Seat
from vtt.campaigns.models.cast import AGENT_PORTRAITS
from vtt.rooms.models import new_key
from vtt.rooms.writes import Write
from vtt.table.fields import NameField
from vtt.table.panels.sheets import StatLine
from vtt.table.table import Table
from vtt.table.undo.steps import allow_for_outside_change, step

FREE = Q(kind=None, seat=None, claimable=True)  # an agent whom any player may take
NEW = ("built", "random")  # the ways to an agent who doesn't exist yet
FREE_AGENTS_SHOWN = 24
STAT_USES = {
    Stat.POWER: _("Close combat and physical feats"),
    Stat.SPEED: _("Dodging, shooting and agility"),
    Stat.CHARM: _("Dealing with people"),
    Stat.DBK: _("Drunken Bear Knowledge: lore, and watching a bear"),
}

tells_plainly("table.companion_taken", gettext_noop("%(name)s now plays %(agent)s."), "ruling")


class AgentChoice(NamedTuple):
    """One of a row of faces."""

    value: str
    name: str
    face: str
    stats: tuple[StatLine, ...]
    story: str
    is_out: bool = False


class CompanionForm(forms.Form):
    name = NameField(label=_("Your name"))
    take = forms.CharField(required=False)
    suggested = forms.CharField(required=False)  # if they left it at that, any companion will do
    once = forms.CharField()

    def __init__(self, seat: Seat | None, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if seat:
            del self.fields["name"]


class RecruitForm(forms.Form):
    name = NameField(label=_("Your name"))
    take = forms.CharField()  # "built", "random", "either", or the key of a free agent
    once = forms.CharField()
    agent_name = NameField(label=_("Agent's name"), required=False)
    portrait = forms.ChoiceField(choices=list(AGENT_PORTRAITS.items()), required=False)
    item_1 = NameField(label=_("An item of your own"), required=False)
    item_2 = NameField(label=_("And another"), required=False)
    item_1_fancy = forms.BooleanField(required=False)

    def __init__(self, campaign: Campaign, seat: Seat | None, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if seat:  # the player has a name already, and so has an agent who is ready
            self.fields["name"].label = _("Your next agent's name")
            self.fields["name"].required = self.data.get("take", "either") in (*NEW, "either")
        armoury = (item.as_rules() for item in campaign.stock.filter(scene=None, pickable=True))
        self.shelf = list({item.name: item for item in (*SHELF, *armoury)}.values())
        choices = [(item.name, item.name) for item in self.shelf]
        self.fields["picks"] = forms.MultipleChoiceField(choices=choices, required=False)
        for stat, value in zip(Stat, AGENT_VALUES, strict=True):
            self.fields[stat] = forms.IntegerField(label=stat_name(stat), required=False, initial=value)
            self.fields[f"{stat}_skill"] = NameField(required=False)

    def clean(self) -> None:
        """Enter in the name box takes the agent that is being built, if there is one."""
        super().clean()
        if self.cleaned_data.get("take") == "either":
            built = set(self.changed_data) - {"name", "take", "once", "agent_name", "portrait"}
            self.cleaned_data["take"] = "built" if built else "random"

    def chosen_portrait(self) -> str:
        chosen: str = self.data.get("portrait", "")
        return chosen if chosen in AGENT_PORTRAITS else self.initial["portrait"]

    def stat_rows(self) -> list[dict[str, object]]:
        return [
            {
                "value": self[stat],
                "skill": self[f"{stat}_skill"],
                "use": STAT_USES[stat],
                "example": SKILLS[stat][0],
            }
            for stat in Stat
        ]

    def sheet(self) -> Sheet:
        data = self.cleaned_data
        name = data["agent_name"] or data["name"]
        if data["take"] == "random":
            return random_agent(new_key(), name, SecureDice())
        picks = [item for item in self.shelf if item.name in data["picks"]]
        own = [(data["item_1"], data["item_1_fancy"]), (data["item_2"], False)]
        picks += [item_called(item, fancy) for item, fancy in own if item]
        stats = {stat: data[stat] or 0 for stat in Stat}
        skills = {stat: data[f"{stat}_skill"] for stat in Stat if data[f"{stat}_skill"]}
        return new_agent(new_key(), name, stats, skills, picks)


def seat_token(place: object, once: str) -> str:
    """A form that is sent twice, before any cookie is set, arrives at the same seat."""
    return salted_hmac("seat", f"{place} {once}", algorithm="sha256").hexdigest()[:32]


def _unclaimed(campaign: Campaign) -> QuerySet[Character]:
    return campaign.cast.filter(FREE).prefetch_related("items")


def free_agents(campaign: Campaign) -> list[Character]:
    return [row for row in _unclaimed(campaign)[:FREE_AGENTS_SHOWN] if not row.as_rules().out]


def unused_portrait(campaign: Campaign) -> str:
    used = set(campaign.cast.filter(kind=None, at_table=True).values_list("portrait", flat=True))
    portraits = [portrait for portrait in AGENT_PORTRAITS if portrait not in used] or list(AGENT_PORTRAITS)
    return portraits[SecureDice().roll(len(portraits)) - 1]


def companions_for(table: Table, seat: Seat | None) -> list[Character] | None:
    """Whom they may take over from the referee, the standing first. None if they may bring a new agent."""
    if not table.setup.refereed:
        return None
    campaign = table.campaign
    rows = sorted(_unclaimed(campaign).filter(at_table=True), key=lambda row: row.as_rules().out)
    party = campaign.cast.filter(kind=None, at_table=True)
    if seat and party.filter(seat=seat).exists():
        return [row for row in rows if not row.as_rules().out]
    return rows if rows or party.count() >= limits.PARTY_SIZE else None


def take_companion(table: Table, write: Write, seat: Seat, form: CompanionForm) -> None:
    """An agent whom the seat had stays, as a companion."""
    _former_agent(table, seat)
    rows, take = companions_for(table, seat) or [], form.cleaned_data["take"]
    if take not in ("", "either", form.cleaned_data["suggested"]):
        rows = [row for row in rows if row.key == take]
    if not rows:
        raise _taken()
    row = min(rows, key=lambda one: one.key != take)
    table.campaign.cast.filter(seat=seat).update(seat=None)
    table.campaign.cast.filter(pk=row.pk).update(seat=seat)
    write.log("table.companion_taken", name=seat.name, agent=row.name)
    allow_for_outside_change(table.campaign, write)


def _former_agent(table: Table, seat: Seat) -> Character | None:
    former = table.campaign.cast.filter(seat=seat).first()
    if former and former.at_table and not table.game[former.key].out:
        raise Refusal(
            "has_agent", "%(name)s is still standing, so you can't take another agent.", name=former.name
        )
    return former


def _taken() -> Refusal:
    return Refusal("agent_taken", "Somebody has just taken that agent. Choose another.")


def recruit(table: Table, write: Write, seat: Seat, form: RecruitForm) -> None:
    """Give the seat its agent. One that it had, out or off the table, is carried away and left free."""
    former = _former_agent(table, seat)
    if companions_for(table, seat) is not None:
        raise Refusal("party_changed", "The party has just changed. Reload this page.")
    row = _chosen(table.campaign, form)
    if former:
        # The new agent was stored before the step, so an undo doesn't delete what the player built.
        with step(table, write):
            for agent, holder in ((former, None), (row, seat)):
                agent.seat = holder
                agent.save(update_fields=["seat"])
            table.play(write, actions.TakeOver(former.key, row.as_rules()))
        return
    table.campaign.cast.filter(pk=row.pk).update(seat=seat)
    if not row.at_table:
        table.play(write, actions.Enter(row.as_rules()))
    allow_for_outside_change(table.campaign, write)


def _chosen(campaign: Campaign, form: RecruitForm) -> Character:
    take = form.cleaned_data["take"]
    if take in NEW:
        portrait = form.cleaned_data["portrait"] or unused_portrait(campaign)
        return Character.enlist(campaign, form.sheet(), portrait=portrait)
    row = _unclaimed(campaign).filter(key=take).first()
    if row is None or row.as_rules().out:
        raise _taken()
    return row
