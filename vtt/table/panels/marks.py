"""What is true of a character for now. Their tile and sheet show it, and their figure and token copy it."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.bears.sheet import Character, Ruling
from rules.wording.bears import ruling_terms, signed
from rules.wording.effects import modifier_terms


class Mark(NamedTuple):
    kind: str
    sign: str  # for where the words don't fit
    words: str


def marks_on(character: Character) -> Iterator[Mark]:
    now = character.now
    if character.true_name:  # which only the GM's game has
        yield Mark("disguise", "◐", _("Really %(name)s") % {"name": character.true_name})
    if character.hidden:
        yield Mark("lurking", "?", _("Hidden"))
    if now.fled:
        yield Mark("fled", "«", _("Fled"))
    if now.skips:
        words = _("Distracted") if now.skips == 1 else f"{_('Distracted')} ×{now.skips}"
        yield Mark("distracted", "✱", words)
    if now.edge and now.helped:
        yield Mark("helped", f"♥{now.edge}", _("Helped: +%(edge)s next test") % {"edge": now.edge})
    elif now.edge:
        yield Mark("edge", f"+{now.edge}", _("+%(edge)s next test") % {"edge": now.edge})
    if now.heckled:
        yield Mark("heckled", f"!{now.heckled}", _("Heckled: +%(edge)s next test") % {"edge": now.heckled})
    for one in now.modifiers:
        terms = modifier_terms(one.amount, one.lasts)
        yield Mark("earned", f"★{signed(one.amount)}", f"{terms}: {one.words}" if one.words else terms)
    if now.ruling != Ruling():
        yield Mark("ruling", "§", _("Next test: %(ruling)s.") % {"ruling": ruling_terms(asdict(now.ruling))})
    for label in now.labels:
        yield Mark("custom", "⚑", label)
