"""What only the GM does to the game."""

from collections.abc import Callable
from dataclasses import asdict, replace

from django import forms
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.bears import actions
from rules.bears.choices import prompt_id
from rules.bears.game import Call, Result
from rules.bears.gear import item_called
from rules.bears.recruits import bear_name
from rules.bears.sheet import Ruling, new_bear
from rules.bears.trials import wish_of
from rules.dice.sources import SecureDice
from rules.refusal import Refusal
from rules.wording.lines import Args, Line, tells, tells_plainly
from vtt.campaigns.models import Character, Kind
from vtt.rooms.actions import Fields, check_prompt
from vtt.rooms.models import new_key
from vtt.rooms.viewers import GM, Audience
from vtt.rooms.writes import Write
from vtt.table.actions.moves import PointsForm, points_in
from vtt.table.actions.undoable import undoable
from vtt.table.fields import (
    REASON_LENGTH,
    CharactersField,
    EnumField,
    ModifierField,
    NameField,
    StatField,
    points_field,
)
from vtt.table.prepared import coming_on, heal_the_wings
from vtt.table.room_type import TableRoom

tells_plainly("table.automation", gettext_noop("The GM changes what the bears do by themselves."))


class WhoForm(forms.Form):
    who = forms.CharField(label=_("Character"))


class PromptForm(forms.Form):
    prompt = forms.CharField()


class SearchAskedForm(PromptForm, WhoForm):
    pass


class EndForm(PromptForm):
    result = EnumField(Result, label=_("Result"), required=False)


class CallForm(forms.Form):
    who = CharactersField(required=False)
    stat = StatField()
    reason = NameField(label=_("What for"), required=False, max_length=REASON_LENGTH)
    modifier = ModifierField()
    target = points_field(_("Target number"))
    needs = NameField(label=_("Needs an item"), required=False)
    item = NameField(label=_("Success finds"), required=False)
    fancy = forms.BooleanField(required=False)


class CallOffForm(forms.Form):
    call = forms.CharField()


class GiveForm(WhoForm):
    item = NameField(label=_("Item"))
    fancy = forms.BooleanField(required=False)


class RuleForm(WhoForm):
    modifier = ModifierField()
    target = points_field(_("Target number"))
    no_claim = forms.BooleanField(required=False)
    attack_stat = StatField(required=False)


class CorrectForm(WhoForm, PointsForm):
    pass


class OverruleForm(PromptForm):
    no_claim = forms.BooleanField(required=False)
    modifier = ModifierField()


class AddBearsForm(forms.Form):
    kind = forms.IntegerField(label=_("Kind"))
    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=limits.CAST_SIZE)
    name = NameField(
        label=_("Name"), required=False, max_length=limits.NAME_LENGTH - len(f" {limits.CAST_SIZE}")
    )
    hidden = forms.BooleanField(required=False)


class HouseRulesForm(forms.Form):
    equal_succeeds = forms.BooleanField(required=False)
    bonuses_stack = forms.BooleanField(required=False)
    heckling = forms.BooleanField(required=False)
    ruthless = forms.BooleanField(required=False)
    searches_wait = forms.BooleanField(required=False)
    bears_answer = forms.BooleanField(required=False)
    bears_play = forms.BooleanField(required=False)


def direction(name: str, form: type[forms.Form], build: Callable[[Fields], actions.Direction]) -> None:
    @undoable(name, GM, form, only_plays=True)
    def handle(room_type: TableRoom, write: Write, fields: Fields) -> None:
        if "prompt" in fields:
            check_prompt(
                fields["prompt"], room_type.table.state.prompt(room_type.table.game.encounters, Audience.GM)
            )
        room_type.table.play(write, build(fields))


def _call(form: Fields) -> actions.CallFor:
    prize = item_called(form["item"], form["fancy"]) if form["item"] else None
    terms = {name: form[name] for name in ("stat", "reason", "modifier", "target", "needs")}
    return actions.CallFor(Call(new_key(), tuple(form["who"]), prize=prize, **terms))


def _rule(form: Fields) -> actions.Rule:
    return actions.Rule(
        form["who"], Ruling(form["modifier"], form["target"], form["no_claim"], form["attack_stat"])
    )


direction("end", EndForm, lambda form: actions.End(form["result"]))
direction("take-off", WhoForm, lambda form: actions.Leave(form["who"]))
direction("hide", WhoForm, lambda form: actions.Hide(form["who"]))
direction("reveal", WhoForm, lambda form: actions.Reveal(form["who"]))
direction("restore", WhoForm, lambda form: actions.Restore(form["who"]))
direction("rest", forms.Form, lambda form: actions.Rest())
direction("call-test", CallForm, _call)
direction("call-off", CallOffForm, lambda form: actions.CallOff(form["call"]))
direction("give", GiveForm, lambda form: actions.Give(form["who"], item_called(form["item"], form["fancy"])))
direction("rule", RuleForm, _rule)
direction("correct", CorrectForm, lambda form: actions.Correct(form["who"], points_in(form)))


direction("deny-search", WhoForm, lambda form: actions.DenySearch(form["who"]))


@undoable("allow-search", GM, SearchAskedForm, only_plays=True)
def allow_search(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """The die is rolled at once, in the way that the player chose."""
    wish = wish_of(room_type.table.game[fields["who"]])
    check_prompt(fields["prompt"], prompt_id(room_type.table.game, fields["who"]))
    room_type.table.play(write, actions.Search(fields["who"], wish.claim, wish.prize))


@undoable("new-mission", GM, only_plays=True)
def new_mission(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """The same scene, with everybody restored. `missions` goes on to another story."""
    heal_the_wings(room_type.table.campaign)
    room_type.table.play(write, actions.NewMission())


@undoable("overrule", GM, OverruleForm)
def overrule(room_type: TableRoom, write: Write, fields: Fields) -> None:
    last = room_type.table.state.last_roll
    if last is None or last.id != fields["prompt"]:
        raise Refusal("too_late", "Play has gone on since that roll. Correct the sheets instead.")
    room_type.table.overrule(write, last, fields["no_claim"], fields["modifier"])


@undoable("add-bears", GM, AddBearsForm)
def add_bears(room_type: TableRoom, write: Write, fields: Fields) -> None:
    table = room_type.table
    kind = Kind.usable_in(table.campaign).filter(pk=fields["kind"]).first()
    if kind is None:
        raise Refusal("no_kind", "This campaign has no such kind of foe.")
    for number in range(1, fields["count"] + 1):
        name = fields["name"] or bear_name({one.name for one in table.game.cast}, SecureDice(), gettext)
        if fields["name"] and fields["count"] > 1:
            name = f"{name} {number}"
        bear = new_bear(new_key(), name, kind.as_rules(), items=kind.as_rules().kit)
        bear = replace(bear, hidden=bear.hidden or fields["hidden"])
        Character.enlist(table.campaign, bear, kind, extra=not fields["name"])
        table.play(write, actions.Enter(bear))


@undoable("bring-on", GM, WhoForm)
def bring_on(room_type: TableRoom, write: Write, fields: Fields) -> None:
    row = room_type.table.campaign.cast.filter(key=fields["who"]).first()
    if row is None:
        raise Refusal("nobody", "This campaign has no such character.")
    room_type.table.play(write, actions.Enter(coming_on(row)))


@undoable("house-rules", GM, HouseRulesForm, untold="table.automation")
def house_rules(room_type: TableRoom, write: Write, fields: Fields) -> None:
    campaign = room_type.table.campaign
    before = campaign.house_rules
    for name, value in fields.items():
        setattr(campaign, name, value)
    campaign.save(update_fields=list(fields))
    if campaign.house_rules != before:
        room_type.table.stored.game = replace(room_type.table.game, rules=campaign.house_rules)
        campaign.play.last_roll = None
        write.log("table.house_rules", **asdict(campaign.house_rules))
    room_type.table.play(write)


@tells("table.house_rules")
def house_rules_changed(args: Args) -> Line:
    under = gettext("An equal roll succeeds.") if args["equal_succeeds"] else gettext("An equal roll fails.")
    bonuses = (
        gettext("Skill and item add up.")
        if args["bonuses_stack"]
        else gettext("The better of skill and item counts.")
    )
    terms = [
        under,
        bonuses,
        gettext("Agents who are out can heckle.") if args.get("heckling") else "",
        "" if args.get("ruthless", True) else gettext("Bears go for whoever last hurt them."),
    ]
    return Line(gettext("The GM changes the house rules."), " ".join(filter(None, terms)), tone="ruling")


@undoable("play-side", GM, PromptForm, only_plays=True)
def play_side(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """Leave the rest of this side's turn to the tactics. It waits for any player who has to dodge."""
    table = room_type.table
    check_prompt(fields["prompt"], table.state.prompt(table.state.turn_id, Audience.GM))
    for character in table.game.yet_to_act():
        if table.state.player_of(character):
            write.log("table.acted_for", name=character.name)
    table.stored.play.bears_running = table.state.turn_id
    table.play(write)
