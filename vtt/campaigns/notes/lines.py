"""From the text of notes to its lines, each marked as a heading, a quotation, code or plain text."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from rules.refusal import Large, Refusal
from vtt.campaigns.notes.labels import BULLET, is_labelled, label_of

MOST_LETTERS = 500_000
MOST_LINES = 20_000
NARROWEST_WRAP, WIDEST_WRAP = 24, 120

_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\u200b\u2060\ufeff\ud800-\udfff]")
_FRONT_MATTER = re.compile(r"---\n\w+:.*\n(?:.+\n){0,50}?---$", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.!?…。][\"'”’»)*_]{0,4}$")
_UNFINISHED = re.compile(r"(,|\b(and|the|of|и))$")
_QUOTE_MARK = re.compile(r" {0,3}> ?")


class Sort(Enum):
    TEXT = auto()
    HEADING = auto()
    QUOTATION = auto()
    CODE = auto()


@dataclass(frozen=True)
class Line:
    number: int  # in the notes as they were given
    text: str
    sort: Sort = Sort.TEXT
    level: int = 0  # of a heading
    title: str = ""  # of a heading, as Markdown
    is_unclosed: bool = False  # it opens code that runs to the end of the notes

    @property
    def indent(self) -> int:
        spaced = self.text.expandtabs(4)
        return len(spaced) - len(spaced.lstrip())

    @property
    def unquoted(self) -> str:
        return _QUOTE_MARK.sub("", self.text, 1) if self.sort is Sort.QUOTATION else self.text


def _ends_every_paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Markdown would let a quotation or an underlined heading take in the secret on the line beside it."""
    return silent


_blocks = MarkdownIt("commonmark", {"maxNesting": 100}).disable(["inline", "text_join", "reference"])
_blocks.block.ruler.before(
    "paragraph", "one_line", _ends_every_paragraph, {"alt": ["paragraph", "blockquote"]}
)


def lines_of(text: str) -> list[Line]:
    if len(text) - text.count("\r\n") > MOST_LETTERS:
        raise Refusal(
            "too_long", "Notes may have %(most)s characters. Bring these in parts.", most=Large(MOST_LETTERS)
        )
    lines = [
        Line(number, part)
        for number, line in enumerate(re.split(r"\r{0,2}\n|\r", _tidied(text).rstrip()), 1)
        for part in line.splitlines() or [""]  # Word's own line and page breaks
    ]
    if len(lines) > MOST_LINES:
        raise Refusal(
            "too_long", "Notes may have %(most)s lines. Bring these in parts.", most=Large(MOST_LINES)
        )
    source = textwrap.dedent("\n".join(line.text for line in lines))
    lines = [Line(line.number, text) for line, text in zip(lines, source.split("\n"), strict=True)]
    return [replace(line, text=line.text.rstrip()) for line in _unwrapped(_marked(lines))]


def _tidied(text: str) -> str:
    text = unicodedata.normalize("NFC", _SPACES.sub(" ", _UNSEEN.sub("", text)))
    # Google Docs exports a typed “>” or “#” with a backslash. Beside a real one, the backslash is meant.
    for mark in ">#":
        if not re.search(rf"(?:^|[\r\n]){mark}", text):
            text = re.sub(rf"(?<![^\r\n])(?:\\{mark})+", lambda marks: marks[0].replace("\\", ""), text)
    return text


def _marked(lines: list[Line]) -> list[Line]:
    marked = dict(enumerate(lines))
    source = "\n".join(line.text for line in lines)
    if front := _FRONT_MATTER.match(source):
        source = "\n" * front[0].count("\n") + source[front.end() :]
    source = re.sub(r"(?m)^(#{2,6}|\A#)(?=[^\W\d])", r"\1 ", source)  # “##The roof”
    for token, following in pairwise([*_blocks.parse(source), None]):
        if not token or not token.map:
            continue
        start, end = token.map
        if token.type == "heading_open" and following and not token.level:
            if token.markup == "-" and _is_above_a_rule(lines[start].text, lines[end - 1].text):
                marked[end - 1] = replace(lines[end - 1], text="\n---")  # so that it is shown as one
                continue
            title = re.sub(r"\{#[^{}]*\}$", "", following.content).strip()  # Google Docs adds an anchor
            level = int(token.tag[1])
            marked[start] = Line(lines[start].number, f"{'#' * level} {title}", Sort.HEADING, level, title)
            for underline in range(start + 1, end):
                del marked[underline]
        elif token.type == "blockquote_open" and not token.level:
            marked |= {place: replace(lines[place], sort=Sort.QUOTATION) for place in range(start, end)}
        elif token.type in ("fence", "html_block") and marked[start].sort is not Sort.QUOTATION:
            marked |= {place: replace(lines[place], sort=Sort.CODE) for place in range(start, end)}
            if end == len(lines) and end - start > 1 and (token.markup or ">") not in lines[-1].text:
                marked[start] = replace(marked[start], is_unclosed=True)
    return list(marked.values())


def _is_above_a_rule(text: str, dashes: str) -> bool:
    """Dashes under a sentence or a convention were meant as a dividing line."""
    label = label_of(text)
    if label and label.word:
        return label.word != "handout"
    return len(dashes.strip()) < len(text.strip()) and text.rstrip().endswith(".")


def _unwrapped(lines: list[Line]) -> Iterator[Line]:
    """Joins the lines that an editor broke at its margin, since Bearpit shows every line break."""
    breaks = [above for above, line in pairwise(lines) if _may_join(above, line) and _runs_on(above, line)]
    margin = max((len(line.text) for line in lines if line.sort in (Sort.TEXT, Sort.QUOTATION)), default=0)
    is_wrapped = len(breaks) > 1 and NARROWEST_WRAP <= margin <= WIDEST_WRAP
    first, texts = lines[0], [lines[0].text]
    for above, line in pairwise(lines):
        if _may_join(above, line) and (
            _runs_on(above, line) or (is_wrapped and _is_pushed_down(above, line, margin))
        ):
            texts[-1:] = [texts[-1].rstrip(), line.unquoted.strip()]
        else:
            yield replace(first, text=" ".join(texts))
            first, texts = line, [line.text]
    yield replace(first, text=" ".join(texts))


def _may_join(above: Line, line: Line) -> bool:
    text = line.unquoted.strip()
    return (
        above.sort in (Sort.TEXT, Sort.QUOTATION)
        and line.sort in (Sort.TEXT, above.sort)
        and bool(text and re.search(r"\w", above.text))
        and not above.text.endswith(("  ", "\\", "|"))  # Markdown's own line breaks, and a table
        and not text.startswith(("#", ">", "|", "<", "---", "===", "```", "~~~"))
        and not BULLET.match(text)
        and not is_labelled(text)
    )


def _runs_on(above: Line, line: Line) -> bool:
    """Whether the break is plainly in mid-sentence."""
    before, text = above.text.rstrip(), line.unquoted.lstrip(" \t*_(“\"'«")
    is_hanging = line.indent > above.indent
    if _SENTENCE_END.search(before[-5:]) or not (is_hanging or len(before) >= NARROWEST_WRAP):
        return False
    return text[:1].islower() or bool(_UNFINISHED.search(before[-5:]))


def _is_pushed_down(above: Line, line: Line, margin: int) -> bool:
    """Whether its first word had no room above. After a full stop, it must also be marked as belonging."""
    if len(above.text) + 1 + len(line.unquoted.split()[0]) <= margin:
        return False
    is_plain = above.sort is line.sort and not is_labelled(above.text)
    return is_plain or line.indent > above.indent or not _SENTENCE_END.search(above.text.rstrip()[-5:])
