"""The rates that a host can change through the environment."""

from collections.abc import Mapping

from django.core.management import CommandError

DEFAULTS = {"ACTIONS_PER_SECOND": 20, "CROWD_LINES": 5, "FAILED_SIGN_INS": 10, "NEWCOMERS_PER_MINUTE": 300}
HIGHEST = 1_000_000_000


def read(environment: Mapping[str, str], defaults: Mapping[str, int] = DEFAULTS) -> dict[str, int]:
    return {name: _number(f"BEARPIT_{name}", environment) or usual for name, usual in defaults.items()}


def _number(variable: str, environment: Mapping[str, str]) -> int | None:
    given = environment.get(variable, "").strip()
    if not given:
        return None
    if not (given.isdecimal() and len(given) < 20 and 1 <= int(given) <= HIGHEST):
        problem = f"{variable} must be a whole number from 1 to {HIGHEST:,}, not {given!r}."
        raise CommandError(problem, returncode=2)
    return int(given)
