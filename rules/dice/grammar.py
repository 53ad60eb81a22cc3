"""Turns what was typed into a tree, with every position as it was typed."""

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from rules.dice.limits import MOST_CHARACTERS, MOST_LEVELS
from rules.dice.mistakes import BadNotation, diagnose
from rules.dice.terms import faces_of, position_of
from rules.dice.words import label_end

# One character for one, so that positions hold.
_PLAIN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width ASCII
    | dict.fromkeys("﹢➕", "+")
    | dict.fromkeys("−–—―‐‑‒﹣˗➖", "-")
    | dict.fromkeys("×✖⨯∗﹡", "*")
    | dict.fromkeys("÷➗∕⁄", "/")
    | {"⩾": "≥", "⩽": "≤"}
    # Invisible: soft hyphens, joiners, direction marks and variation selectors.
    | dict.fromkeys("\u00ad\u061c\ufe0e\ufe0f\ufeff", " ")
    | dict.fromkeys(map(chr, (*range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2060, 0x206A))), " ")
)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")

_COMPARISON = r"(?:[<>]=?|[=≤≥])\s*-?[0-9]+"
_SELECTION = r"(?:[kd][hl]|[kd](?![a-z]))[0-9]*"
_TRIGGER = rf"(?:r[or]?|xo?|cs|!(?![!p]))(?:\s*{_COMPARISON}|[0-9]+)?"
# After a space, only what no one could mean as a word: "kh3" and "r<2", but not "khan" or "r".
_SURELY_MODIFIER = r"[kd][hl](?![^\W0-9])|(?:k|r[or]?|cs)[0-9]|(?:r[or]?|xo?|cs)\s*[<>=≤≥]|[!<>=≤≥]"
# What looks like more notation is never silently taken for a comment: "2d6 d8", "2d6 x 10", "2d6 (3)".
_SURELY_NOTATION = (
    r"[-+*\/)\[\]!<>=≤≥%^]|\.[0-9]|[0-9]+(?!\w)|x\s*[0-9]|\([\s(]*[-+0-9]|"
    r"[\s(]*[0-9]*[dдк](?:[0-9%]|f(?!\w))"
)

_DICE = r"(?:[0-9]+\s*d\s*(?=[0-9])|[0-9]*[dдк])(?:[0-9]+|%|f)"
_MODIFIER = rf"(?:(?<!\s)|(?={_SURELY_MODIFIER}))(?:{_SELECTION}|{_TRIGGER}|{_COMPARISON})"
_LABEL = r"\[[^\]]*\]"
_WORD_START = rf"(?<=\s)(?!{_SURELY_NOTATION})[^\s#]"

_TERM = re.compile(rf"[-+*/(\s]*(?:(?P<dice>{_DICE})(?:\s*(?P<modifier>{_MODIFIER}))*|[0-9]+)", re.IGNORECASE)
_AFTER_TERM = re.compile(rf"(?:\s|\)|{_LABEL})*(?:(?=(?P<sign>[-+*/]))|(?=(?P<word>{_WORD_START})))?", re.I)
_MASK = "\x01"  # stands for each character of a label without brackets; unprintable, so never typed

_GRAMMAR = rf"""
    start: sum COMMENT?
    sum: product ((PLUS | MINUS) product)*
    product: signed (TIMES signed)*
    signed: (PLUS | MINUS)* (pool | number | group) (LABEL | BARE_LABEL)*
    pool: DICE MODIFIER*
    number: NUMBER
    group: OPEN sum CLOSE

    DICE.2: /{_DICE}/i
    MODIFIER.2: /{_MODIFIER}/i
    COMMENT: /(?:#|{_WORD_START}).*/is
    LABEL: /{_LABEL}/
    BARE_LABEL.2: /{_MASK}+/
    NUMBER: /[0-9]+/
    PLUS: "+"
    MINUS: "-"
    TIMES: "*" | "/"
    OPEN: "("
    CLOSE: ")"
    %ignore /\s+/
"""


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def plain(text: str) -> str:
    """The text with typographic signs as their keyboard forms."""
    return text.translate(_PLAIN)


def parse(text: str) -> Tree[Token]:
    if len(text) > MOST_CHARACTERS:
        raise BadNotation(
            "too_long",
            "A roll may have %(most)s characters, and this one goes on at character %(place)s.",
            MOST_CHARACTERS,
            most=MOST_CHARACTERS,
        )
    if unprintable := _UNPRINTABLE.search(text):
        raise BadNotation("unprintable", "Character %(place)s isn't printable text.", unprintable.start())
    parser = _parser().parse_interactive(_disambiguated(text))
    brackets: list[int] = []
    try:
        for token in parser.iter_parse():
            _follow_brackets(token, brackets)
        tree: Tree[Token] = parser.feed_eof()  # type: ignore[no-untyped-call]
    except UnexpectedInput as error:
        stopped_at = error.token.type if isinstance(error, UnexpectedToken) else ""
        position = len(text) if stopped_at == "$END" else error.pos_in_stream or 0
        could_close = "CLOSE" in parser.accepts()  # type: ignore[no-untyped-call]
        if brackets and could_close and stopped_at in ("$END", "COMMENT"):
            raise BadNotation(
                "open_bracket", "The ( at character %(place)s needs a ) where its sum ends.", brackets[-1]
            ) from error
        raise diagnose(plain(text), position) from error
    return tree


def _disambiguated(typed: str) -> str:
    """Plain text of the same length, in which bare labels are masked and an x that multiplies is a *."""
    text = plain(typed)
    at, modified, labelled = 0, False, False
    while term := _TERM.match(text, at):
        if _multiplies(term):
            at = term.start("modifier")
            text = f"{text[:at]}*{text[at + 1 :]}"
            continue
        modified |= bool(term["modifier"])
        at = term.end()
        while (after := _AFTER_TERM.match(text, at)) and after["word"]:
            start = after.end()
            sum_so_far = re.sub(_LABEL, "", text[:start])
            in_brackets = sum_so_far.count("(") > sum_so_far.count(")")
            end = label_end(text, typed, start, in_brackets=in_brackets, modified=modified)
            if end is None:
                # In "1d8 slashing + 2d6 fire" the last word is a label like the first.
                if not (labelled and text[start:].rstrip().isalpha()):
                    return text
                end = len(text)
            text = text[:start] + _MASK * (end - start) + text[end:]
            at, labelled = end, True
        if not (after and after["sign"]):
            break
        at = after.end()
    return text


def _multiplies(term: re.Match[str]) -> bool:
    """3d6x5 explodes on 5, but no d6 shows 10, so 3d6x10 is ten times 3d6."""
    times = re.fullmatch("x([0-9]+)", term["modifier"] or "", re.IGNORECASE)
    return times is not None and int(times[1]) not in faces_of(term["dice"], term.start("dice"))


def _follow_brackets(token: Token, brackets: list[int]) -> None:
    if token.type == "CLOSE":
        del brackets[-1:]
    elif token.type == "OPEN":
        brackets.append(position_of(token))
        if len(brackets) > MOST_LEVELS:
            raise BadNotation(
                "too_deep",
                "Brackets may go %(most)s levels deep, and the one at character %(place)s is deeper.",
                brackets[-1],
                most=MOST_LEVELS,
            )
