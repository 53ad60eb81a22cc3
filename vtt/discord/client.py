"""The one request that Bearpit makes of another site, and what the answer means."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.conf import settings
from django.utils.module_loading import import_string

from rules.refusal import Refusal
from vtt.discord.models import Trouble
from vtt.discord.webhook_urls import canonical

SUPPRESS_EMBEDS = 1 << 2
PATIENCE_SECONDS = 8
LONGEST_WAIT_SECONDS = 24 * 60 * 60
TROUBLES = {400: Trouble.REJECTED, 401: Trouble.GONE, 404: Trouble.GONE, 429: Trouble.LIMITED}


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
        headers={"User-Agent": "Bearpit"},
        extensions={"timeout": httpx.Timeout(PATIENCE_SECONDS).as_dict()},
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
