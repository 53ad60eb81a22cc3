"""Takes apart a line such as “- **Test (Charm):** Get past”, however it is bulleted or emphasised."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt

from rules import limits
from rules.names import without_overrides
from vtt.campaigns.notes.words import LABELS, folded

BULLET = re.compile(
    r"""(?: \\?[-*+–—]\s+ | -(?=\w) | [•◦‣⁃▪▫■□●○·§➢☐\uf0a7\uf0b7]\s* | o(?:\t|\s\s)
          | \(?(?:\d{1,3}|[a-z]|[ivx]{2,4})\\?[.)]\s+ | \\?\[[ xX]\\?\]\s+ )\s*""",
    re.VERBOSE,
)
_LEAD = re.compile(rf"[\s\u200e\u200f]*(?:{BULLET.pattern}){{0,3}}", re.VERBOSE)
_EMPHASIS = re.compile(r"(?:\\?[*_]){1,6}")
_HEAD = re.compile(r"([^\W\d]+(?:[ -][^\W\d]+){0,3}) ?(?:[(\[]([^()]*)[)\]])?")
_COLON = re.compile("[:：]")
LONGEST_HEAD = 80
_inline = MarkdownIt("commonmark", {"html": False, "maxNesting": 3})


@dataclass(frozen=True)
class Label:
    name: str  # folded
    detail: str  # what is in brackets, folded
    rest: str  # what follows the colon, as Markdown

    @property
    def word(self) -> str:
        """Which convention it names, if any."""
        return LABELS.get(self.name, "")


def unbulleted(text: str) -> str:
    return _LEAD.sub("", text, 1)


def label_of(text: str) -> Label | None:
    text = unbulleted(text)
    colon = _COLON.search(text, 0, LONGEST_HEAD)
    if not colon:
        return None
    head, rest = text[: colon.start()], text[colon.end() :].strip().removesuffix("\\").rstrip()
    parts = _HEAD.fullmatch(folded(_EMPHASIS.sub("", head).replace("\\", "")))
    if not parts:
        return None
    marks = _EMPHASIS.findall(head)
    if len(marks) % 2:  # the emphasis closes after the colon, or further on
        closer = _EMPHASIS.match(rest)
        rest = rest[closer.end() :] if closer else rest.replace(marks[0], "", 1)
    return Label(parts[1], (parts[2] or "").strip(), rest.strip())


def is_labelled(text: str) -> bool:
    """Whether it begins with a convention, or with what may be a slip for one."""
    label = label_of(text)
    return bool(label and (label.word or label.detail or " " not in label.name))


def plain(markdown: str) -> str:
    """The words alone, for a field that takes no Markdown. No such field is long enough to need them all."""
    (inline,) = _inline.parseInline(markdown[: 10 * limits.LINE_LENGTH])
    return " ".join(without_overrides("".join(token.content for token in inline.children or ())).split())
