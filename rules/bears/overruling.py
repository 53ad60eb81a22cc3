"""The GM's word on a roll that has fallen: the same die, against the target that it should have had."""

from collections import Counter
from dataclasses import replace

from rules.bears import actions
from rules.bears.actions import Roll
from rules.bears.belongings import carrying, less, without
from rules.bears.effects import What
from rules.bears.game import Game, Outcome, event
from rules.bears.referee import act, settle
from rules.bears.sheet import Side
from rules.dice.sources import ListedDice
from rules.events import Event
from rules.refusal import Refusal

# What may be done after a roll without ending the GM's chance to overrule it. None of it takes a turn.
KEEPS_ROLL_OPEN = (
    *(actions.Spread, actions.Drop, actions.PickUp, actions.HandOver, actions.Give, actions.Decline),
    *(actions.Reveal, actions.Enter, actions.TakeOver, actions.Heckle, actions.AskToSearch, actions.Fire),
)
# Going back to before a roll takes back its effects, but for these. After one of them it is left to undo.
CLOSES_ROLL = (What.GAIN_ITEM, What.LOSE_ITEM, What.ARRIVE, What.FLEE, What.UNMASK, What.HANDOUT, What.SCENE)


def amended(before: Game, roll: Roll, no_claim: bool, modifier: int) -> Game:
    """The game before the roll, had the GM spoken in time."""
    ruling = before[roll.by].now.ruling
    if no_claim and (ruling.no_claim or not (roll.claim.skill or roll.claim.item)):
        raise Refusal("no_claim", "That roll claimed no skill or item.")
    if not no_claim and not modifier:
        raise Refusal("no_change", "That would change nothing about the roll.")
    changed = replace(ruling, no_claim=ruling.no_claim or no_claim, modifier=ruling.modifier + modifier)
    return before.readied(roll.by, ruling=changed)


def overrule(before: Game, now: Game, roll: Roll, face: int, no_claim: bool, modifier: int) -> Outcome:
    """Judge `roll` again. If it comes out the same, what followed it stands: the game returned is `now`."""
    rolled, first_events = act(before, roll, ListedDice([face]))
    should_have = amended(before, roll, no_claim, modifier)
    try:
        after, events = act(should_have, roll, ListedDice([face]))
    except Refusal:
        # The item was what made the test possible at all, so it was never made.
        after, told = before, [event("voided", before[roll.by])]
    else:
        first, second = _the_roll(first_events), _the_roll(events)
        stands = first.args["success"] == second.args["success"]
        args = {"name": before[roll.by].name, "no_claim": no_claim, "modifier": modifier, "stands": stands}
        overruled = Event("bears.overruled", args, second.secret)
        if stands:
            return now, [overruled, second]
        told = [overruled, *events[events.index(second) :]]

    # `rolled` is the game just after the roll, so where `now` differs from it lies what was done since.
    after = _with_cast_since(after, rolled, now)
    after = _with_items_since(after, rolled, now, roll.by)
    after = _with_calls_since(after, rolled, now)
    after = _with_turns_since(after, before, now)
    after = _with_asides_since(after, rolled, now)
    told += [event("hid", one) for one in now.cast if after[one.id].hidden and not one.hidden]
    after, following = settle(after)
    return after, told + following


def _the_roll(events: list[Event]) -> Event:
    return next(one for one in events if "face" in one.args)


def _with_cast_since(after: Game, rolled: Game, now: Game) -> Game:
    """Newcomers stay, replaced agents stay away, and bears that were found some other way stay in sight."""
    for one in after.cast:
        if not now.find(one.id) and rolled.pending and rolled.pending.who == one.id:
            raise Refusal(
                "replaced_since",
                "%(name)s has left the table since that roll. Undo that first, and then overrule it.",
                name=one.name,
            )
    found = {one.id for one in now.cast if not one.hidden} & {one.id for one in rolled.cast if one.hidden}
    cast = (after.find(one.id) or one for one in now.cast)
    return replace(after, cast=tuple(replace(one, hidden=False) if one.id in found else one for one in cast))


def _with_items_since(after: Game, rolled: Game, now: Game, finder: str) -> Game:
    """Everybody keeps what they hold now, but for the prize of a search, which comes or goes with it."""
    game = replace(
        after, cast=tuple(replace(one, items=now[one.id].items) for one in after.cast), lying=now.lying
    )
    if not game.find(finder):
        return game
    had, should_have = Counter(rolled[finder].items), Counter(after[finder].items)
    for prize in should_have - had:
        game = game.having(carrying(game[finder], prize))
    for prize in had - should_have:
        # It may have been handed on, or dropped.
        holders = (one for one in game.cast if one.items.count(prize) > after[one.id].items.count(prize))
        if holder := next(holders, None):
            game = game.having(without(holder, prize))
        elif prize in game.lying:
            game = replace(game, lying=less(game.lying, prize))
    return game


def _with_calls_since(after: Game, rolled: Game, now: Game) -> Game:
    """A test that somebody has declined isn't asked of them again."""
    declined = {(call, id) for call, id in _asked(rolled) - _asked(now) if now.find(id) and not now[id].out}
    calls = (
        replace(call, waiting=tuple(id for id in call.waiting if (call.id, id) not in declined))
        for call in after.calls
    )
    return replace(after, calls=tuple(calls))


def _asked(game: Game) -> set[tuple[str, str]]:
    return {(call.id, id) for call in game.calls for id in call.waiting}


def _with_turns_since(after: Game, before: Game, now: Game) -> Game:
    """Going back into the roll's turn gives no extra go to whoever has since replaced an agent."""
    if after.encounter is None or _turn(after) != _turn(before):
        return after
    if now.encounter is None:
        spent = {one.id for one in now.cast if not before.find(one.id)}
    elif _turn(now) == _turn(before):
        spent = set(now.encounter.acted)
    else:
        spent = {one.id for one in now.side(after.encounter.side) if one.active}
    return replace(after, encounter=replace(after.encounter, acted=after.encounter.acted | spent))


def _with_asides_since(after: Game, rolled: Game, now: Game) -> Game:
    """Heckles and requests to search stand, unless the fight has since ended or goes on after all."""
    if bool(after.encounter) != bool(now.encounter):
        return after
    for one in now.cast:
        if then := rolled.find(one.id):
            heckled = after[one.id].now.heckled + max(0, one.now.heckled - then.now.heckled)
            after = after.readied(one.id, heckled=heckled, wish=one.now.wish)
    if after.encounter and now.encounter:
        hecklers = after.encounter.heckled | now.encounter.heckled
        after = replace(after, encounter=replace(after.encounter, heckled=hecklers))
    return after


def _turn(game: Game) -> tuple[int, Side] | None:
    return (game.encounter.round, game.encounter.side) if game.encounter else None
