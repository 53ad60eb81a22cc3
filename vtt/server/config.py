"""Settings that come from the environment: database, Redis, public address, rate limits and time zone."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
import tzlocal
from django.core.management import CommandError
from django.http.request import split_domain_port

from vtt.server.addresses import parse_public_url

Settings = dict[str, dict[str, Any]]

# One for each busy thread of `vtt.core.threads`, and two for the daily backup and requests that had to wait.
MOST_CONNECTIONS = 24
WAIT_SECONDS = 10
RECONNECT_SECONDS = 5
# A connection that a firewall has silently dropped fails within 25 seconds, instead of never.
KEEPALIVES = {
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
# Short, since games can go on without Redis.
REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 1}


def databases(url: str, sqlite_file: Path) -> Settings:
    return {"default": _postgresql(url) if url else _sqlite(sqlite_file)}


def channel_layers(url: str) -> Settings:
    if not url:
        return {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 1000}}}
    # Redis's pub/sub ignores the database's number, so two installations would hear each other.
    config = {"hosts": [{"address": url, **REDIS_TIMEOUTS}], "prefix": f"bearpit{_redis_path(url)}."}
    return {"default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": config}}


def caches(url: str) -> Settings:
    if not url:
        backend = "django.core.cache.backends.locmem.LocMemCache"
        return {"default": {"BACKEND": backend, "OPTIONS": {"MAX_ENTRIES": 50_000}}}
    backend = "django.core.cache.backends.redis.RedisCache"
    options = {**REDIS_TIMEOUTS, "pool_class": "vtt.core.cache.SharedPool"}
    # In a list, or Django would split it at a password's comma or semicolon.
    return {
        "default": {
            "BACKEND": backend,
            "LOCATION": [url],
            "KEY_FUNCTION": "vtt.core.cache.make_key",
            "OPTIONS": options,
        }
    }


def _sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,  # a new connection reads the whole schema again
        "OPTIONS": {
            # FULL, whatever this build's default: an acknowledged action survives a power cut.
            # On macOS that takes `fullfsync` too.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            # A deferred transaction that starts to write fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": WAIT_SECONDS,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    try:
        database: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql" or not database.get("NAME"):
        raise _not_like("DATABASE_URL", "postgresql://USER:PASSWORD@HOST:5432/NAME")
    pool = {"min_size": 1, "max_size": MOST_CONNECTIONS, "timeout": WAIT_SECONDS}
    # By default the pool backs off for minutes, so play would resume long after the database did.
    pool["reconnect_timeout"] = RECONNECT_SECONDS
    options = {"connect_timeout": WAIT_SECONDS, **KEEPALIVES} | database.get("OPTIONS", {}) | {"pool": pool}
    # A cursor that outlives its transaction would be lost behind PgBouncer.
    return database | {
        "ENGINE": "vtt.core.postgresql",
        "DISABLE_SERVER_SIDE_CURSORS": True,
        "OPTIONS": options,
    }


def _redis_path(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme == "unix" or (parts.scheme in ("redis", "rediss") and parts.port != 0):
            return parts.path.strip("/") or "0"
    except ValueError:
        pass
    raise _not_like("REDIS_URL", "redis://HOST:6379/0")


def _not_like(variable: str, example: str) -> CommandError:
    """The value isn't repeated, since it may hold a password."""
    return CommandError(f"{variable} is not an address such as {example}", returncode=2)


DEFAULT_RATES = {
    "ACTIONS_PER_SECOND": 20,
    "CROWD_LINES": 5,
    "FAILED_SIGN_INS": 10,
    "NEWCOMERS_PER_MINUTE": 300,
    "PICTURES_PER_MINUTE": 5,
}
HIGHEST_RATE = 1_000_000_000


def rates(environment: Mapping[str, str], defaults: Mapping[str, int] = DEFAULT_RATES) -> dict[str, int]:
    return {name: number(f"BEARPIT_{name}", environment) or usual for name, usual in defaults.items()}


def number(variable: str, environment: Mapping[str, str]) -> int | None:
    given = environment.get(variable, "").strip()
    if not given:
        return None
    if not (given.isdecimal() and len(given) < 20 and 1 <= int(given) <= HIGHEST_RATE):
        problem = f"{variable} must be a whole number from 1 to {HIGHEST_RATE:,}, not {given!r}."
        raise CommandError(problem, returncode=2)
    return int(given)


def time_zone() -> str:
    """This machine's zone, or the one that TZ names. UTC if it has none, as in many a container."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, OSError, ValueError):
        return "UTC"


PUBLIC_URL_VARIABLE = "BEARPIT_PUBLIC_URL"
A_YEAR = 365 * 24 * 60 * 60


def public_url() -> str:
    """Empty if there is none. Raises `ArgumentTypeError` if it is no address."""
    given = os.environ.get(PUBLIC_URL_VARIABLE, "").strip()
    return given and parse_public_url(given)


def host_names(public_url: str) -> list[str]:
    return [split_domain_port(urlsplit(public_url).netloc)[0]] if public_url else []


def security_settings(public_url: str) -> dict[str, Any]:
    trusted = {"CSRF_TRUSTED_ORIGINS": [public_url] if public_url else []}
    if not public_url.startswith("https:"):
        return trusted
    return trusted | {
        "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
        # `vtt.core.middleware` lifts these two for somebody who comes by localhost or the LAN.
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "SECURE_HSTS_SECONDS": A_YEAR,
        "SECURE_HSTS_INCLUDE_SUBDOMAINS": True,
        "SILENCED_SYSTEM_CHECKS": [
            # Django's redirect to HTTPS can't spare localhost, so `vtt.core.middleware` does the redirecting.
            "security.W008",
            # Putting a domain on the browsers' preload list is hard to undo, and is its owner's decision.
            "security.W021",
        ],
    }
