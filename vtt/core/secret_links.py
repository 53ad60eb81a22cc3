"""Addresses that let in whoever has them, and so must stay out of logs and referrers."""

import re

_SLASH = "(?:/|%2F)"
SECRET_LINK = re.compile(
    rf"({_SLASH}(?:welcome|new-password|join|seat|watch){_SLASH}+|(?:[?&]|%3F|%26)pass(?:=|%3D)"
    r"|/webhooks/[0-9]+/)[\w-]+",
    re.IGNORECASE,
)
API_TOKEN_PREFIX = "bearpit_"
_API_TOKEN = re.compile(rf"({API_TOKEN_PREFIX})[0-9a-f]{{16,}}")
# PostgreSQL quotes the row that broke a constraint, with any token that is in it.
_QUOTED_ROW = re.compile(r"(DETAIL: +(?:Key \(.*?\)=|Failing row contains )).*")


def without_tokens(text: str) -> str:
    for secret in (SECRET_LINK, _API_TOKEN, _QUOTED_ROW):
        text = secret.sub(r"\1[secret]", text)
    return text
