"""Checks a Discord webhook's address, and posts to it. Bearpit calls no other site."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from django.conf import settings
from django.utils.module_loading import import_string

from rules.refusal import Refusal
from vtt import __version__
from vtt.discord.models import Trouble

SUPPRESS_EMBEDS = 1 << 2
TIMEOUT_SECONDS = 8
LONGEST_WAIT_SECONDS = 24 * 60 * 60
TROUBLES = {
    400: Trouble.REJECTED,
    401: Trouble.GONE,
    403: Trouble.FORBIDDEN,
    404: Trouble.GONE,
    429: Trouble.LIMITED,
}


@dataclass(frozen=True)
class Answer:
    trouble: Trouble | None = None
    wait: float = 0  # the seconds that Discord asks for before the next request
    all_wait: bool = False  # that goes for every webhook of this server


def send(address: str, content: str) -> Answer:
    import httpx  # here, since it would slow the start of every command

    try:
        url = httpx.URL(canonical(address)).copy_add_param("wait", "true")  # or a failure goes unreported
    except Refusal:
        return Answer(Trouble.FOREIGN)
    request = httpx.Request(
        "POST",
        url,
        json={"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS},
        headers={
            "User-Agent": f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, {__version__}) Bearpit"
        },
        extensions={"timeout": httpx.Timeout(TIMEOUT_SECONDS).as_dict()},
    )
    try:
        # Unlike a client, a transport follows no redirect and logs no address.
        with import_string(settings.DISCORD_TRANSPORT)() as transport:
            response = transport.handle_request(request)
            response.close()
    except httpx.TransportError:
        return Answer(Trouble.UNREACHABLE)
    return _answer(response.status_code, response.headers)


def _answer(status: int, headers: Mapping[str, str]) -> Answer:
    trouble = None if 200 <= status < 300 else TROUBLES.get(status, Trouble.FAILING)
    spent = headers.get("X-RateLimit-Remaining") == "0"
    reset = _seconds(headers.get("X-RateLimit-Reset-After", "")) if spent else 0
    wait = max(reset, _seconds(headers.get("Retry-After", "")))
    return Answer(trouble, wait, all_wait="X-RateLimit-Global" in headers)


def _seconds(header: str) -> float:
    try:
        seconds = float(header)
    except ValueError:
        return 0
    return min(seconds, LONGEST_WAIT_SECONDS) if seconds > 0 else 0


_WEBHOOK = re.compile(
    r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?"
    r"/webhooks/(?P<id>[0-9]{17,20})/(?P<token>[A-Za-z0-9_-]{32,128})/?"
    r"(?P<thread>\?thread_id=[0-9]{17,20})?"
)


def canonical(address: str) -> str:
    """Rebuilt from its id, token and thread alone. v10, as the default API gives waits in milliseconds."""
    found = _WEBHOOK.fullmatch(address)
    if found is None:
        raise Refusal(
            "not_a_webhook",
            "That isn't a Discord webhook's address. Copy the whole of one: "
            "it starts with https://discord.com/api/webhooks/",
        )
    return f"https://discord.com/api/v10/webhooks/{found['id']}/{found['token']}{found['thread'] or ''}"
