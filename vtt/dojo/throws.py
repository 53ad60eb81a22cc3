"""The dojo's dice, for a room's chart: a duel's rolls, and the day's sharpness in the hall."""

from rules.wording.lines import Args
from vtt.dojo.show.story import ROLLS
from vtt.rooms.dice_chart.tally import Throw, counts_dice


@counts_dice(*ROLLS, "dojo.sharpness")
def one_die(args: Args) -> list[Throw]:
    return [(6, args["die"])]
