"""For tests that run Django inside pytest's own process."""

import atexit
import shutil
import tempfile
from pathlib import Path

from vtt.server.config import DEFAULT_RATES, HIGHEST_RATE
from vtt.settings import *  # noqa: F403
from vtt.settings import DATABASES

DATA_DIR = Path(tempfile.mkdtemp(prefix="bearpit-tests-"))
atexit.register(shutil.rmtree, DATA_DIR, ignore_errors=True)
# In a file, because threads and locking behave differently in memory.
DATABASES["default"]["NAME"] = DATA_DIR / "unused.sqlite3"
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
DISCORD_TRANSPORT = "tests.discord.transport.ToTheStandIn"
DICE_SOURCE = "tests.loaded_dice.LoadedDice"
DUEL_DICE_SOURCE = "tests.loaded_dice.LoadedDuelDice"
MEDIA_ROOT = DATA_DIR / "uploads"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CLOCK_RUNS = False
DOJO_PACE = 0
RATES = dict.fromkeys(DEFAULT_RATES, HIGHEST_RATE)
