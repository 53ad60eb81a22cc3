"""Tells a label from a comment, and refuses words that may have been meant to change the total.

Words after a term are its label if the sum goes on after them: "1d8 slashing + 2d6". Otherwise they begin
the comment.
"""

import re

from rules.dice.mistakes import BadNotation

_DIGIT = r"[\d²³¹¼-¾⁰⁴-⁹₀-₉⅐-⅞①-⑳]"
_DICE = r"(?:[0-9]+\s*[dдк]\s*[0-9]+|[0-9]*[dдк](?:[0-9]+|%|f(?!\w)))"
_ORDINAL = r"[0-9]+(?:st|nd|rd|th|-[а-я]{1,2})\b"
_TERM = rf"[-+\s(]*(?!{_ORDINAL})(?:\.?{_DIGIT}|{_DICE})"
_COMPARED = r"\s*(?:[<>≤≥≠]|!?=)"
# Mathematical symbols, and the dots and crosses that stand in for them.
_OTHER_SIGN = r"[\^\\±·•⁺⁻₊₋∀-≇≉-⋿✕✗✘✚⨀-⫿]"

# Straight after a term, even a single letter is likelier to be a modifier than a word.
_LEADING_MODIFIER = re.compile(
    rf"""
      (?:[kdrxfeptbкдх]|[kpк][hlх]|r[aor]|xo|c[sf]|[sd]f|m[ais]|ie|min|max|мин|макс)
        (?:\s*{_DIGIT}|{_COMPARED})
    | (?:[kdrxfe]|r[or]|xo|c[sf])\s*(?:$|[-+*/)!\[\#])
    | (?![0-9]){_DIGIT}
    """,
    re.IGNORECASE | re.VERBOSE,
)

# The first alternative that fits decides, so `harmless` shields its signs from those below it.
_MARK = re.compile(
    rf"""
      (?P<comment>\#)
    | (?P<harmless>
          \[[^\]]*\] | \bw/(?!\s*(?:dis)?adv) | [-=]> | (?<=[^\W\d])=[0-9]+
        | \b[0-9]+(?:[-/][0-9]+)+\b                 # a range or a date
        | \b(?-i:[A-ZА-Я])[^\W\d]?-[0-9]{{2,}}\b    # a name such as AK-47
      )
    | (?P<dice>\b{_DICE}[\w!<>=]*(?:\s*[-+*/]\s*(?:{_DICE}|[0-9]+))*)
    | (?P<modifier>
          \b(?:(?:[kd][hl]|r[or]|xo)[0-9]*|(?:[kr]|c[sf]|min?|max?)[0-9]+)\b
        | \b(?:k|min|max)\s+[0-9]+\s*$
        | [<>≤≥≠=]=?\s*-?{_DIGIT}
      )
    | (?P<described>
          \b(?:adv|dis|disadv)\b
        | (?<!\bno\s)(?<!\bбез\s)(?:\bw/\s*|\b(?:with|с)\s+|\b)
            (?:(?:dis)?advantage\b(?!\s+of\b)|(?:преимуществ|помех)(?:[ао]|о[мй])\b)
        | \b(?:keep|drop|re-?roll|explod|остав|отбр[оа]с|перебр[оа]с)\w*\s+(?:the\s+|on\s+)?
            (?:[0-9]+s?\b|highest|lowest|best|worst|ones|sixes|лучш|худш|высш|низш|наи[бм]|единиц)
      )
    | (?P<arithmetic>
          (?:\b(?:[xх]|plus|minus|times|(?:multiplied|divided)\s+by|плюс|минус|(?:умнож|(?:раз|по)?дел)ить\s+на)
            |{_OTHER_SIGN}|(?<=\s)%)(?={_TERM})
        | \b[0-9]+[xх]\b
        | (?<=\s)(?:[+*/]\s*$|\+(?!{_TERM})\S)
      )
    | (?P<sign>[-+*/](?={_TERM}))
    | (?P<pause>[,;:|+] | (?<=\s)[-/](?=\s) | [.!?](?=\s+(?-i:[A-ZА-ЯЁ0-9])))
    | (?P<open>\()
    | (?P<close>\))
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LEADING_DESCRIPTION = re.compile(
    r"exploding\s*$|(?:best|worst|highest|lowest|m..imum)\s+[0-9]",
    re.IGNORECASE,
)

# Signs that are as likely to be part of a sentence as of a sum.
_DOUBTFUL_SIGN = re.compile(
    rf"""
      (?<=[^\W\d])-[0-9]+\b         # "level-3 spell"
    | (?<=\S)[-*/]\s                # "hit *hard* 2 times"
    | [-/]\s+[0-9]+\s+[^\W\d]       # "damage - 3 bears left"
    | /\s*{_DICE}                   # "to hit / 1d6 damage"
    """,
    re.IGNORECASE | re.VERBOSE,
)
# "AC 15 + 2", "with my +1 sword"
_DOUBTFUL_BEFORE_SIGN = re.compile(
    r"\b(?:[0-9]+|with|using|an?|the|my|his|her|its|our|your|their|of|со?)\s*$", re.IGNORECASE
)


def label_end(text: str, typed: str, start: int, *, in_brackets: bool, modified: bool) -> int | None:
    """Where the label that begins at `start` ends, or None if the comment begins there.

    `text` is `typed` with plain signs. A roll that is `modified` already may say so in words: "2d20kh adv".
    """
    if _LEADING_MODIFIER.match(text, start) or (not modified and _LEADING_DESCRIPTION.match(text, start)):
        raise _like_a_modifier(text, start)
    paused, depth = False, 0
    for mark in _MARK.finditer(text, start):
        at = mark.start()
        match mark.lastgroup:
            case "comment":
                break
            case "modifier":
                raise _like_a_modifier(text, at)
            case "described" if not modified:
                raise _like_a_modifier(text, at)
            case "arithmetic":
                raise _unclear(text, at)
            case "dice" if not depth:
                if paused:  # "for attack, 1d6 + 2 damage" speaks of another roll
                    break
                raise _unclear(text, at)
            case "sign":
                if paused or depth or _is_doubtful(text, typed, start, at):
                    raise _unclear(text, at)
                return at
            case "pause" if not depth:
                paused = True
            case "open":
                depth += 1
            case "close" if depth:
                depth -= 1
            case "close" if in_brackets:
                return at
    return None


def _is_doubtful(text: str, typed: str, start: int, sign: int) -> bool:
    is_dash = typed[sign] in "–—―" and text[sign + 1].isspace()
    return bool(
        is_dash or _DOUBTFUL_SIGN.match(text, sign) or _DOUBTFUL_BEFORE_SIGN.search(text, start, sign)
    )


def _quote(text: str, at: int) -> str:
    return " ".join(text[at:].split()[:2])[:20]


def _like_a_modifier(text: str, at: int) -> BadNotation:
    return BadNotation(
        "like_a_modifier",
        "“%(found)s” at character %(place)s looks like a modifier, but can't be read as one. Join it to its "
        "dice, as in 2d20kh or 4d6k3, or put # before a comment.",
        at,
        found=_quote(text, at),
    )


def _unclear(text: str, at: int) -> BadNotation:
    return BadNotation(
        "sum_or_comment",
        "Does “%(found)s” at character %(place)s count? If so, write it as in 1d8 [fire] + 2. If not, "
        "put # before the comment.",
        at,
        found=_quote(text, at),
    )
