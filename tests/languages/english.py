"""Finds the English that is left in a page."""

import re
from html.parser import HTMLParser

LABELS = {"alt", "aria-label", "placeholder", "title"}
UNREAD = {"code", "pre", "script", "style", "textarea"}
VOID = {"br", "hr", "img", "input", "link", "meta"}
# The same in any language: names of products and keys, formats, addresses, commands and dice.
UNTRANSLATED = re.compile(
    r"""
    \b(Bearpit|Ivory\ Bunny|Furcadia|Discord|JavaScript|WebSocket|iPhone|Redis|SQLite|PostgreSQL|Markdown)\b
    | \b(Safari|Chrome|Firefox|Dungeondraft)\b
    | \bBEARPIT_\w+
    | \b(Enter|Esc|Tab|Home|End|English|xlsx|[Zz]ip|WebP|Universal|https|openapi|(?!GM|DBK)[A-Z]{2,5})\b
    | \b(True|False)\b  # Django's icons in the admin's lists
    | \b(Windows|Mac|KOI8)\b  # code pages
    | https?://\S+ | (--|(?<!\w)[/?]|\.)[a-z][\w-]*(\ gm)? | \{\w+\} | \b\d*d\d+\w* | \b[0-9a-f]{12}\b
    """,
    re.VERBOSE,
)


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self._unread = [], []

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        is_unread = tag in UNREAD or attributes.get("lang") == "en"
        if tag not in VOID and (tag in self._unread or (is_unread and not self._unread)):
            self._unread.append(tag)
        elif not self._unread:
            self.texts += [value for name, value in attrs if value and _is_read(name, value)]

    def handle_endtag(self, tag):
        if tag in self._unread:
            self._unread.pop()

    def handle_data(self, data):
        if not self._unread:
            self.texts.append(data)


def _is_read(attribute, value):
    """Scripts get their sentences from `data-` attributes."""
    return attribute in LABELS or (attribute.startswith("data-") and re.match(r"[A-Z][a-z]+[ .…]", value))


def english_in(html, typed=()):
    """The pieces of visible text and of labels that have English words, besides what people `typed`."""
    reader = _Reader()
    reader.feed(html)
    theirs = sorted(typed, key=len, reverse=True)
    found = set()
    for text in {" ".join(text.split()) for text in reader.texts}:
        rest = text
        for words in theirs:
            rest = rest.replace(words, "")
        if re.search(r"[A-Za-z]{2}", UNTRANSLATED.sub("", rest)):
            found.add(text)
    return found
