"""Which addresses are Discord's webhooks. Of what a GM types, only an id, a token and a thread are used."""

import re

from rules.refusal import Refusal

_WEBHOOK = re.compile(
    r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?"
    r"/webhooks/(?P<id>[0-9]{17,20})/(?P<token>[A-Za-z0-9_-]{32,128})/?"
    r"(?P<thread>\?thread_id=[0-9]{17,20})?"
)


def canonical(address: str) -> str:
    """The version is named because the default one counts its waits in milliseconds."""
    found = _WEBHOOK.fullmatch(address)
    if found is None:
        raise Refusal(
            "not_a_webhook",
            "That isn't a Discord webhook's address. Copy the whole of one: "
            "it starts with https://discord.com/api/webhooks/",
        )
    return f"https://discord.com/api/v10/webhooks/{found['id']}/{found['token']}{found['thread'] or ''}"
