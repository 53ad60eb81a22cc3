"""Matches a roster's rows, by name, with the characters that a campaign has already."""

from collections import Counter, defaultdict, deque
from collections.abc import Container, Iterable, Mapping

from vtt.campaigns.models import Campaign, Character, Kind
from vtt.campaigns.roster import columns, exporter

Key = tuple[str, bool]  # a name, and whether it is a bear's


class Cast:
    """Each character is matched at most once. Namesakes go in the order in which an export lists them."""

    def __init__(self, characters: Iterable[Character] = (), kinds: Mapping[str, Kind] | None = None) -> None:
        self.characters = list(characters)
        self._labels = {kind.pk: label for label, kind in (kinds or {}).items()}
        self._unmatched: dict[Key, deque[Character]] = defaultdict(deque)  # by the name as it is spelt
        self._spellings: dict[Key, deque[str]] = defaultdict(deque)  # these two by `name_key`
        self._left = Counter[Key]()
        for one in self.characters:
            self._unmatched[one.name, bool(one.kind)].append(one)
            self._spellings[key := (columns.name_key(one.name), bool(one.kind))].append(one.name)
            self._left[key] += 1

    @classmethod
    def of(cls, campaign: Campaign, kinds: Mapping[str, Kind]) -> "Cast":
        return cls(exporter.listed(campaign), kinds)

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
