"""The table's dice, for its chart. A revealed roll is left out, since the GM picks which to reveal."""

from collections.abc import Iterator

from rules.wording.lines import Args
from vtt.rooms.dice_stats import Throw, counts_dice, precedes_a_repeat

TESTS = [
    f"bears.{name}" for name in ("attacked", "stunt", "dodged", "watched", "boosted", "healed", "tested")
]

precedes_a_repeat("bears.overruled")


@counts_dice(*TESTS)
def in_a_test(args: Args) -> list[Throw]:
    return [(6, args["face"])]


@counts_dice("bears.heckled", "bears.harmed")
def outside_a_test(args: Args) -> list[Throw]:
    return [(6, args["die"])] if "die" in args else []


@counts_dice("talk.rolled", "talk.said", "talk.emoted")
def in_talk(args: Args) -> Iterator[Throw]:
    """Every die that fell, whether it was kept, dropped or rolled again."""
    for roll in [args.get("roll"), *args.get("parts", ())]:
        for part in roll["parts"] if isinstance(roll, dict) else ():
            yield from ((part["sides"], die["face"]) for die in part.get("dice", ()))
