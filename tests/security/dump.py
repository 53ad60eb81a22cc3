"""Fills the data folder with the world, and keeps a copy of the database at each moment that is named.

python -m tests.security.dump [--hostile] MOMENT...
"""

import json
import sqlite3
import sys
from contextlib import closing

import django
from django.conf import settings
from django.db import connection
from django.test.utils import setup_test_environment


def main(arguments):
    from tests.security.hostile import hostile_world
    from tests.security.world import World

    world = hostile_world() if "--hostile" in arguments else World()
    names, moments = world._names, {}
    with closing(sqlite3.connect(":memory:")) as calm:
        connection.connection.backup(calm)
        for moment in set(arguments) - {"--hostile"}:
            getattr(world, moment)()
            moments[moment] = world.names
            with closing(sqlite3.connect(settings.DATA_DIR / f"{moment}.moment")) as copy:
                connection.connection.backup(copy)
            calm.backup(connection.connection)
            world._names = names
            world.dice.empty()
    sessions = {
        role: cookie.value
        for role, client in world.clients.items()
        if (cookie := client.cookies.get(settings.SESSION_COOKIE_NAME))
    }
    print(json.dumps({"moments": moments, "sessions": sessions}))


if __name__ == "__main__":
    from vtt.server import data_folder

    settings.SECRET_KEY = data_folder.get_or_create_key(settings.DATA_DIR)
    django.setup()
    setup_test_environment()
    main(sys.argv[1:])
