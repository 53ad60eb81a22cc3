"""The characters and kinds that a campaign has already, and matching a roster's rows with them by name."""

from collections import Counter, defaultdict, deque
from collections.abc import Container

from django.db.models import QuerySet

from rules.bears.kinds import KINDS
from vtt.campaigns.models import Campaign, Character, Kind
from vtt.campaigns.models.cast import IS_PERSON
from vtt.campaigns.roster import columns

Key = tuple[str, bool]  # a name, and whether it is a bear's


def listed(campaign: Campaign) -> QuerySet[Character]:
    """The agents and bears, but for those made for one fight."""
    return (
        campaign.cast.filter(extra=False).exclude(IS_PERSON).select_related("kind").prefetch_related("items")
    )


def labelled(campaign: Campaign) -> dict[str, Kind]:
    """The usable kinds, by what the Kind column calls them. One whose name is taken gets a number."""
    labels: dict[str, Kind] = {}
    taken = {columns.AGENT, ""}
    for kind in sorted(Kind.usable_in(campaign), key=lambda kind: not kind.is_standard):
        label, number = kind.name, 1
        while columns.plain(label) in taken:
            number += 1
            label = f"{kind.name} ({number})"
        taken.add(columns.plain(label))
        labels[label] = kind
    return labels


class Cast:
    """Each character is matched at most once. Namesakes go in the order in which an export lists them."""

    def __init__(self, campaign: Campaign | None = None) -> None:
        """With no campaign there is nobody, and only the game's own kinds. That needs no database."""
        self.characters = list(listed(campaign)) if campaign else []
        self.kinds = labelled(campaign) if campaign else {name: Kind(name=name) for name in KINDS}
        self._labels = {kind.pk: label for label, kind in self.kinds.items()}
        self._unmatched: dict[Key, deque[Character]] = defaultdict(deque)  # by the name as it is spelt
        self._spellings: dict[Key, deque[str]] = defaultdict(deque)  # these two by `name_key`
        self._left = Counter[Key]()
        for one in self.characters:
            self._unmatched[one.name, bool(one.kind)].append(one)
            self._spellings[key := (columns.name_key(one.name), bool(one.kind))].append(one.name)
            self._left[key] += 1

    def match(self, name: str, is_bear: bool | None, names: Container[str]) -> Character | None:
        """`is_bear` is None if the file doesn't say. Whoever is spelt as in `names` is kept for that row."""
        sides = (False, True) if is_bear is None else (is_bear,)
        queues = [queue for side in sides if (queue := self._unmatched[name, side])]
        queues = queues or [other for side in sides if (other := self._respelt(name, side, names))]
        if not queues:
            return None
        one = min(queues, key=lambda queue: queue[0].pk).popleft()
        self._left[columns.name_key(name), bool(one.kind)] -= 1
        return one

    def has_unmatched(self, name: str, is_bear: bool, spelt_so: bool = False) -> bool:
        return bool(
            self._unmatched[name, is_bear] if spelt_so else self._left[columns.name_key(name), is_bear]
        )

    def kind_name(self, one: Character) -> str:
        return self._labels[one.kind_id] if one.kind_id else columns.AGENT

    def _respelt(self, name: str, is_bear: bool, names: Container[str]) -> deque[Character] | None:
        spellings = self._spellings[columns.name_key(name), is_bear]
        while spellings and (spellings[0] in names or not self._unmatched[spellings[0], is_bear]):
            spellings.popleft()
        return self._unmatched[spellings[0], is_bear] if spellings else None
