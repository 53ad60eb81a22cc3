"""Random triggers, however senseless, and what a GM can do with them."""

from dataclasses import replace

from rules.bears import actions
from rules.bears.effects import (
    AGENTS,
    FOES,
    ON_CHARACTERS,
    ROLLER,
    Condition,
    Counter,
    Effect,
    Trigger,
    What,
    When,
)
from rules.bears.game import Call, Objective, Result, Script
from rules.bears.kinds import PERSON
from rules.bears.sheet import Character, Claim, Lasts, Side
from rules.bears.stats import Stat
from rules.bears.triggers import open_cues
from tests.rules.bears.bar import bear, item

FIGHT, TEST, OBJECTIVE, SCENE = "fight", "test", "objective", "scene"
TRUE_NAME, SECRET_COUNTER = "Don Medvedo", "Suspicion"
COUNTERS = (Counter("alarm", "Alarm", 2), Counter("suspicion", SECRET_COUNTER, 2, secret=True))
EXTRAS = [
    replace(bear("Waiter", "kingpin", "cosh"), disguised=True, true_name=TRUE_NAME),
    replace(bear("Turncoat", "advanced"), allegiance=Side.AGENTS),
    Character("Barman", "Barman", {}, {}, PERSON, allegiance=Side.NEITHER),
    replace(bear("Latecomer"), part=f"{FIGHT}/row/1"),
]
SOURCES = {
    When.OPENS: [SCENE],
    When.CUE: ["The roof falls"],
    When.CHOICE: ["Left", "Right"],
    When.SUCCESS: [TEST, OBJECTIVE],
    When.FAILURE: [TEST, OBJECTIVE],
    When.FULL: [one.id for one in COUNTERS],
}


def random_effect(rng, cast):
    what = rng.choice([*What, What.COUNT, What.COUNT, What.DAMAGE])
    ids = [one.id for one in (*cast, *EXTRAS)]
    if what in ON_CHARACTERS:
        target = rng.choice([ROLLER, AGENTS, FOES, FIGHT, f"{FIGHT}/row", *rng.sample(ids, 4)])
    else:
        target = {What.COUNT: rng.choice(COUNTERS).id, What.TEST_MODIFIER: OBJECTIVE}.get(what, FIGHT)
    amount = rng.choice([0, 2] if what is What.DAMAGE else [-2, 1, 2])
    return Effect(
        what, target, amount, rng.choice(["pistol", "100%"]), rng.choice([*Lasts]), secret=rng.random() < 0.2
    )


def random_script(rng, cast):
    triggers = []
    for number in range(25):
        when, condition = (
            rng.choice([*When]),
            Condition(*rng.choice([("", "")] * 4 + [("100%", ""), ("", "100%")])),
        )
        source, foe = rng.choice(SOURCES.get(when, [FIGHT])), rng.choice(["", rng.choice(cast).id])
        triggers.append(
            Trigger(str(number), when, source, random_effect(rng, cast), rng.randint(1, 3), foe, condition)
        )
    brake = Call(OBJECTIVE, (), Stat.POWER, "Pull the brake", planned=OBJECTIVE)
    return Script(tuple(triggers), COUNTERS, (Objective(brake, FIGHT),))


def telling(game, rng, step):
    one = rng.choice(game.cast)
    marked = next((it for it in game.cast if it.now.labels or it.now.modifiers or it.now.skips), one)
    return rng.choice(
        [
            actions.OpenScene(SCENE),
            actions.Cue(next((cue.source for cue in open_cues(game)), "")),
            actions.CallFor(Call(f"call{step}", (one.id,), Stat.SPEED, planned=TEST)),
            actions.Apply(
                replace(random_effect(rng, game.cast), what=What.COUNT, target="suspicion", amount=1)
            ),
            actions.Apply(
                replace(random_effect(rng, game.cast), what=rng.choice(sorted(ON_CHARACTERS)), target=one.id)
            ),
            actions.Apply(Effect(What.GET_UP, AGENTS)),
            actions.Unmark(marked.id, rng.choice(["", *marked.now.labels])),
            actions.Dismiss(next(iter(game.story.waiting), Effect(What.TELL))),
            actions.End(rng.choice([*Result])),
            actions.AskToSearch(one.id, Claim(Stat.SPEED), item("hat")),
            actions.DenySearch(next((asker.id for asker in game.cast if asker.now.wish), one.id)),
        ]
    )
