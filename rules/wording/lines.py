"""The shape of a worded event, and the registry that finds its words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext

from rules.refusal import Large, Refusal, Term
from rules.wording.bots import BOT_MARK, bot_name


@dataclass(frozen=True)
class Line:
    """One line of a story or a log. Every field is plain text, but for `text` if it `is_markdown`."""

    text: str
    working: str = ""
    verdict: str = ""
    dice: tuple[int, ...] = ()
    speaker: str = ""
    tone: str = ""  # classes, such as "good", "bad", "heading", "chat" or "ruling"
    is_markdown: bool = False

    def __str__(self) -> str:
        speaker = self.speaker and f"{self.speaker}:"
        return " ".join(part for part in (speaker, self.text, self.working, self.verdict) if part)


Args = Mapping[str, Any]
Teller = Callable[[Args], Line]
_tellers: dict[str, Teller] = {}


def tells(code: str) -> Callable[[Teller], Teller]:
    def register(teller: Teller) -> Teller:
        _tellers[code] = teller
        return teller

    return register


def tells_plainly(code: str, message: str, tone: str = "") -> None:
    """Register an event whose line is one message, marked with `gettext_noop`, filled with its arguments."""
    _tellers[code] = lambda args: Line(gettext(message) % args, tone=tone)


def tell(code: str, args: Args) -> Line:
    bots = {key: bot_name(args[key]) for key in ("name", "other") if str(args.get(key)).endswith(BOT_MARK)}
    return _tellers[code]({**args, **bots} if bots else args)


def explain(refusal: Refusal) -> str:
    return gettext(refusal.message) % {key: _in_words(value) for key, value in refusal.details.items()}


def grouped(number: int) -> str:
    """As in 10,000, which a Russian would read as ten."""
    return number_format(int(number), force_grouping=True)


def _in_words(detail: object) -> object:
    match detail:
        case Refusal():
            return explain(detail)
        case Term():
            return gettext(detail)
        case Large():
            return grouped(detail)
    return detail
