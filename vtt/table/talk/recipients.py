"""Who a whisper is for. An unknown or ambiguous name is refused."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from rules import limits
from rules.refusal import Refusal
from vtt.table.access import TableAccess
from vtt.table.table import Table
from vtt.table.talk.typed import Typed

GMS = "gm"
QUOTED = re.compile(r"[\"“«„](.+?)[\"”»“][,:]?(?=\s|$)")
WORD = re.compile(r"\S+")


@dataclass(frozen=True)
class Addressee:
    id: str  # a viewer's, or GMS
    name: str

    @property
    def tagged(self) -> str:
        """Tells namesakes apart, and unlike a number in a list never passes to somebody else."""
        return f"{self.name}#{hashlib.sha256(self.id.encode()).hexdigest()[:3]}"


def addressee(table: Table, typed: Typed) -> tuple[Addressee, Typed]:
    """The person that `typed` begins by naming, and the rest of it."""
    known = list(addressees(table))
    found = [
        (one, end)
        for said, end in _openings(typed.text)
        for one in known
        if said in (_folded(one.name), _folded(one.tagged)) and (said != GMS or one.id == GMS)
    ]
    if not found:
        unknown = Refusal(
            "no_such_name",
            "Nothing was sent: start with a name, as in “/w gm hello”. You can whisper to %(names)s.",
            names=", ".join(dict.fromkeys(one.name for one in known)),
        )
        raise typed.mistake(unknown, 0, next((end for _, end in _openings(typed.text)), 0))
    longest, end = found[-1]
    if len({one.id for one, _ in found}) > 1:
        if len({_folded(one.name) for one, _ in found}) == 1:
            raise typed.mistake(_which_namesake(known, [one for one, _ in found]), 0, end)
        unclear = Refusal(
            "unclear_name",
            "Nothing was sent: that could mean %(names)s. Put the name in quotes, or use their other name.",
            names=" / ".join(one.name for one, _ in found),
        )
        raise typed.mistake(unclear, 0, end)
    return longest, typed.after(end)


def _which_namesake(known: list[Addressee], meant: list[Addressee]) -> Refusal:
    def described(one: Addressee) -> str:
        others = [other.name for other in known if other.id == one.id and other != one]
        return f"{one.tagged} ({others[0]})" if others else one.tagged

    return Refusal(
        "unclear_name",
        "Nothing was sent: several have that name. In the order that they came, they are %(names)s.",
        names=" / ".join(map(described, meant)),
    )


def addressees(table: Table) -> Iterator[Addressee]:
    yield Addressee(GMS, GMS)
    agents = dict(table.campaign.cast.filter(seat__isnull=False).values_list("seat", "name"))
    for seat in table.seats:
        for name in dict.fromkeys([seat.name, agents.get(seat.pk, seat.name)]):
            yield Addressee(seat.viewer_id, name)
    for gm in TableAccess(table.room).gms.values():
        yield Addressee(gm.id, gm.name)


def _openings(text: str) -> Iterator[tuple[str, int]]:
    """Each way that the text may begin with a name, shortest first, and where the name would end."""
    if quoted := QUOTED.match(text):
        yield _folded(quoted[1]), quoted.end()
    for word in list(WORD.finditer(text))[: limits.NAME_LENGTH // 2]:
        opening = _folded(text[: word.end()])
        for said in dict.fromkeys([opening, opening.rstrip(",:")]):
            yield said, word.end()


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
