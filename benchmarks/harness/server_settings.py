"""The settings of a server under test. It may be of another version, so this imports nothing of ours."""

import os
import random
from pathlib import Path

from vtt.settings import *  # noqa: F403

DOJO_PACE = float(os.environ.get("BENCHMARK_DOJO_PACE", 0))  # at 0, no pause for suspense
DOJO_MOVE_SECONDS = 3600  # nobody is moved for while a crowd is connecting
DICE_SOURCE = f"{__name__}.SeededDice"


class SeededDice:
    """One sequence for an installation, however many processes it has, so that all play the same fights."""

    def roll(self, sides: int = 6) -> int:
        with Path(os.environ["BEARPIT_DATA"], "dice-rolled").open("ab", buffering=0) as tally:
            tally.write(b".")
            return random.Random(tally.tell()).randint(1, sides)
