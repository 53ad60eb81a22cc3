"""For a server that a test starts in a process of its own."""

import gc
import os

from vtt.core import process_pool
from vtt.server import config
from vtt.settings import *  # noqa: F403
from vtt.settings import ALLOWED_HOSTS

os.environ.setdefault("BEARPIT_BACKUP_DIR", "off")

ALLOWED_HOSTS = [*ALLOWED_HOSTS, "bearpit.test"]
DISCORD_TRANSPORT = "tests.discord.transport.ToTheStandIn"
DICE_SOURCE = "tests.loaded_dice.LoadedDice"
DUEL_DICE_SOURCE = "tests.loaded_dice.LoadedDuelDice"
DOJO_MOVE_SECONDS = 600  # so that a slow machine doesn't have the clock move for a test
DOJO_PACE = float(os.environ.get("TEST_DOJO_PACE", 0.05))
HEARTBEAT_SECONDS = float(os.environ.get("TEST_HEARTBEAT_SECONDS", 1))
RATES = config.rates(os.environ, dict.fromkeys(config.DEFAULT_RATES, config.HIGHEST_RATE))
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

process_pool.NICENESS = 0  # or the other tests would starve a forecast
gc.set_threshold(50_000)  # it starts sooner
