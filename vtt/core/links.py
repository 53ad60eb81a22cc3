"""Web addresses in typed text become links."""

from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from linkify_it import LinkifyIt

NEW_TAB = {"target": "_blank", "rel": "noreferrer"}  # which implies noopener

_CLOSING_QUOTES = str.maketrans("»”", ">>")  # linkify-it ends an address at ">", but not at these


class _AddressFinder(LinkifyIt):
    def match(self, text: str) -> Any:
        return super().match(text.translate(_CLOSING_QUOTES))

    def match_at_start(self, text: str) -> Any:
        return super().match_at_start(text.translate(_CLOSING_QUOTES))


# Only what begins with http:// or https://.
address_finder = _AddressFinder(
    {"ftp:": None, "mailto:": None, "//": None}, {"fuzzy_link": False, "fuzzy_email": False}
)


def with_links(text: str) -> SafeString:
    """Plain text as HTML."""
    parts, done = [], 0
    for found in address_finder.match(text) or ():
        link = format_html(
            '<a href="{0}" target="{target}" rel="{rel}" dir="ltr">{0}</a>', found.raw, **NEW_TAB
        )
        parts += [escape(text[done : found.index]), link]
        done = found.last_index
    return SafeString("".join([*parts, escape(text[done:])]))
