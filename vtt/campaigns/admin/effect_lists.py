"""The lists from which an effect is chosen. An option's `data-` attributes are for `admin_site/effect.js`."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.bears.effects import ON_CHARACTERS, What, When
from vtt.campaigns import effect_checks as checks
from vtt.campaigns.admin.forms import Select
from vtt.campaigns.effect_checks import Sort
from vtt.campaigns.effect_words import NO_OWNER, WHENS, Named, Names
from vtt.campaigns.models.effects import GROUPS

CHOOSE = ("", _("Choose…"))
# Where the sentence has a part that another field gives.
OCCASIONS = WHENS | {
    When.CUE: _("You say so, with a button of your own"),
    When.CHOICE: _("The party chooses, at a fork"),
    When.ROUND: _("A round of “%(owner)s” begins"),
    When.HALF: _("A foe is down to half in “%(owner)s”"),
    When.OUT: _("A foe is out in “%(owner)s”"),
}
HEADINGS = {
    **dict.fromkeys((Sort.ROLLER, Sort.AGENTS, Sort.FOES), _("Whoever is there")),
    Sort.AGENT: _("Agents"),
    Sort.BEAR: _("Bears"),
    Sort.PERSON: _("People in the story"),
    Sort.TEST: _("Tests"),
    Sort.HANDOUT: _("Handouts"),
    Sort.COUNTER: _("Counters"),
    Sort.SCENE: _("Scenes"),
}
CAN_WAIT = {*ON_CHARACTERS, What.AMBUSH, What.NO_AMBUSH, What.SKIP, What.TEST_MODIFIER}
WORDS = dict.fromkeys(CAN_WAIT, _("Why, for the players (optional)")) | {
    What.TELL: _("The passage"),
    What.REMEMBER: _("The fact, such as “bribed the guard”"),
    What.MARK: _("The mark, such as “on fire”"),
    What.GAIN_ITEM: _("The item"),
    What.LOSE_ITEM: _("The item (left empty, their latest)"),
}
AMOUNTS = {
    What.MODIFIER: _("By how much (below 0 is harder)"),
    What.TEST_MODIFIER: _("By how much (below 0 is harder)"),
    What.DAMAGE: _("Points (empty or 0 for a d6)"),
    What.COUNT: _("Steps (below 0 is back)"),
}


def fields_for_when(when: When) -> list[str]:
    needed = {"cue": when in checks.CUES, "round": when is When.ROUND, "foe": when in checks.WOUNDS}
    return [name for name, is_needed in needed.items() if is_needed]


def fields_for_what(what: What) -> list[str]:
    needed = {
        "target": what in checks.TARGETS,
        "amount": what in checks.AMOUNTS,
        "lasts": what is What.MODIFIER,
        "words": what in WORDS,
        "use": what is What.GAIN_ITEM,
        "fancy": what is What.GAIN_ITEM,
        "secret": what in CAN_WAIT,
    }
    return [name for name, is_needed in needed.items() if is_needed]


def occasion_value(when: str, owner: str) -> str:
    return f"{when}:{owner}"


def occasions(names: Names) -> Select:
    """Grouped by scene."""
    headings = {one.pk: one.name for one in names.by_key.values() if one.sort is Sort.SCENE}
    headings[None] = gettext("For any scene")
    groups: dict[int | None, list[tuple[str, str]]] = {pk: [] for pk in headings}
    about = {}
    for owner in (NO_OWNER, *names.by_key.values()):
        for when in checks.OCCASIONS.get(owner.sort, ()):
            value = occasion_value(when, owner.key)
            label = OCCASIONS[when] % {"owner": owner.name}
            if when in checks.CUES and owner.name:  # a closed list doesn't show the group
                label = f"{label} ({owner.name})"
            groups.setdefault(owner.scene_id, []).append((value, label))
            about[value] = {"data-needs": " ".join(fields_for_when(when))}
    return Select([CHOOSE, *((heading, groups[pk]) for pk, heading in headings.items())], about)


def effects() -> Select:
    about = {
        what.value: {
            "data-needs": " ".join(fields_for_what(what)),
            "data-sorts": " ".join(checks.TARGETS.get(what, ())),
            "data-amount": AMOUNTS.get(what, ""),
            "data-words": WORDS.get(what, ""),
            "data-longest": checks.longest_words(what),
        }
        for what in What
    }
    groups = [(name, [(what.value, label) for what, label in one.items()]) for name, one in GROUPS.items()]
    return Select([CHOOSE, *groups], about)


def targets(names: Names, sorts: Collection[Sort], chosen: str, empty: tuple[str, Any] = CHOOSE) -> Select:
    """An encounter heads a group of its own, with its rows and their members."""
    offered = [
        one for one in names.by_key.values() if one.sort in sorts and (one.offered or one.key == chosen)
    ]
    groups: dict[Any, list[tuple[str, str]]] = defaultdict(list)
    for one in offered:
        groups[HEADINGS.get(one.sort) or _encounter_of(one, names)].append((one.key, one.name))
    choices = [(getattr(group, "name", group), options) for group, options in groups.items()]
    about: dict[str, dict[str, str]] = {one.key: {"data-sort": one.sort} for one in offered}
    # One that is deleted stays chosen, so that the effect can still be edited while that is in the bin.
    gone = [(chosen, gettext("(deleted)"))] if chosen and chosen not in about else []
    return Select([empty, *gone, *choices], about)


def _encounter_of(one: Named, names: Names) -> Named:
    return names.by_key[one.key.partition("/")[0]]
