"""Something to do at a table, chosen at random: an action's name, and its fields."""

from rules.bears.belongings import lying_about
from rules.bears.choices import choices
from rules.bears.gear import PISTOL
from rules.bears.triggers import open_cues
from vtt.campaigns.models import Kind, PlannedTest
from vtt.rooms.viewers import Audience
from vtt.table.actions.effects import BY_HAND
from vtt.table.fields import claim_value


def a_move(table, rng):
    offered = [(one, choice) for one in table.game.cast for choice in choices(table.game, one.id)]
    if not offered:
        return "new-mission", {}
    one, choice = rng.choice([pair for pair in offered if pair[1].do == "attack"] * 3 + offered)
    fields = {"by": one.id, "item": "radio", **(choice.suggested or {})}
    if ways := choice.usual + choice.unusual:
        fields["claim"] = claim_value(rng.choice(ways).claim)
    if target := choice.targets and rng.choice(choice.targets):
        fields["target"] = target.id
    if choice.aim:
        fields["aim"] = choice.aim
    return choice.do, fields | ({"call": choice.call.id} if choice.call else {})


def a_direction(table, rng):
    campaign, game = table.campaign, table.game
    one, other = (rng.choice(game.cast) for _ in range(2))
    anyone, handout = rng.choice(campaign.cast.all()).key, campaign.handouts.first().key
    held = rng.choice(one.items).name if one.items else "nothing"

    def planned(name, rows):
        key = rng.choice(rows.all()).key
        return {name: key, "prompt": table.state.prompt(campaign.play.used.count(key), Audience.GM)}

    switches = ("equal_succeeds", "bonuses_stack", "bears_answer", "bears_play", "heckling", "ruthless")
    directions = {
        **{name: {} for name in ("start", "end", "rest", "new-mission")},
        **{name: {"who": one.id} for name in ("hide", "reveal", "restore", "take-off")},
        **{name: {"handout": handout} for name in ("show-handout", "take-back-handout")},
        "effect": {"who": one.id, "what": rng.choice(BY_HAND), "words": "damp"},
        "get-up": {},
        "pick-up": {"by": one.id, "item": rng.choice([*lying_about(game), PISTOL]).name},
        "count": {"counter": next((counter.id for counter in game.script.counters), "none"), "by": 1},
        "cue": {"cue": next((cue.source for cue in open_cues(game)), "none")},
        "planned-test": planned("test", PlannedTest.objects.filter(scene__campaign=campaign)),
        "bring-on": {"who": anyone},
        "correct": {"who": one.id, "power": 0},
        "rule": {"who": one.id, "modifier": 1},
        "give": {"who": one.id, "item": "axe"},
        "drop": {"by": one.id, "item": held},
        "hand-over": {"by": one.id, "item": held, "target": other.id},
        "call-test": {"who": [one.id], "stat": "speed", "item": "key"},
        "add-bears": {"kind": rng.choice(Kind.usable_in(campaign)).pk, "count": 2},
        "house-rules": dict.fromkeys(rng.sample(switches, 3), "on"),
        "open-scene": {"scene": rng.choice(["", *campaign.scenes.values_list("key", flat=True)])},
        "planned-encounter": planned("encounter", campaign.encounters),
        "give-loot": {"who": one.id, **planned("stock", campaign.stock)},
        "play-side": {"prompt": table.state.prompt(table.state.turn_id, Audience.GM)},
        "overrule": {"prompt": table.state.last_roll.id if table.state.last_roll else "", "modifier": -3},
    }
    return rng.choice(list(directions.items()))
