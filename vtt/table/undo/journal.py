"""Notes which of a game's rows an action makes, changes or deletes, and puts them back.

It receives the `save` and `delete` signals, so an action needs no undo code of its own. `QuerySet.update`
and `bulk_create` send none, so an undoable action must not use them on the game's rows.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model
from django.db.models.deletion import Collector
from django.db.models.signals import post_save, pre_delete, pre_save

from rules.refusal import Refusal
from vtt.campaigns.models import Campaign, Character, Handout, Item, Play, Seat, Stock
from vtt.maps.models import Token
from vtt.table.talk.models import Voice

WATCHED = (Play, Campaign, Character, Item, Handout, Stock, Token)
# No rule depends on these, so they are deleted with their character, and never block an undo.
COSMETIC = (Token, Voice)

Values = dict[str, Any]  # by column


class Change(NamedTuple):
    """What happened to one row. One that was made has no `before`, and one that was deleted no `after`."""

    model: str
    pk: int
    before: Values | None
    after: Values | None


class Journal:
    def __init__(self, loaded: Iterable[Model]) -> None:
        self._before: dict[tuple[type[Model], int], Values | None] = {
            _name(row): _values(row) for row in loaded
        }
        self._after: dict[tuple[type[Model], int], Values | None] = {}

    def altered(self, row: Model) -> set[str]:
        """The columns in which the database's row differs from what it was."""
        before = self._before[_name(row)] or {}
        return {column for column, value in self._stored(row).items() if before.get(column) != value}

    def changes(self) -> list[Change]:
        found = []
        for (model, pk), after in self._after.items():
            before = self._before[model, pk]
            if before and after:
                before = {column: value for column, value in before.items() if after[column] != value}
                # Whoever has taken an agent since it came on would lose it if it went off again.
                guarded = [*before, *(["seat_id"] if "at_table" in before else [])]
                # Only play changes a `Play`, so there is nothing to check it against.
                after = {} if model is Play else {column: after[column] for column in guarded}
            if before or after:
                found.append(Change(model._meta.label, pk, before, after))
        return found

    def read(self, row: Model) -> None:
        if _name(row) not in self._before:
            self._before[_name(row)] = type(row)._base_manager.filter(pk=row.pk).values().first()

    def saved(self, row: Model, fields: Iterable[str] | None = None) -> None:
        self._before.setdefault(_name(row), None)
        self._after[_name(row)] = self._stored(row) | _values(row, fields)

    def deleted(self, row: Model) -> None:
        self._before.setdefault(_name(row), _values(row))
        self._after[_name(row)] = None

    def _stored(self, row: Model) -> Values:
        return self._after.get(_name(row)) or self._before[_name(row)] or {}


_open: ContextVar[Journal | None] = ContextVar("journal", default=None)


@contextmanager
def journalling(loaded: Iterable[Model]) -> Iterator[Journal]:
    """`loaded` are whole, unchanged rows, which then cost no query. Never mutate a value of theirs."""
    journal = Journal(loaded)
    token = _open.set(journal)
    try:
        yield journal
    finally:
        _open.reset(token)


def put_back(changes: list[Change]) -> None:
    """Refuses where that would lose something done to the same rows since. Call it in a transaction."""
    # What was made goes first, newest first; what was deleted comes back with owners before their things.
    made = [change for change in changes if change.before is None]
    rest = sorted((_without_lost_seat(one) for one in changes if one.before is not None), key=_rank)
    for change in (*reversed(made), *rest):
        model = apps.get_model(change.model)
        if _can_be_put_back(model, change):
            _put_back(model, change)
        elif model not in COSMETIC:
            raise _edited_since()


def _rank(change: Change) -> tuple[int, bool]:
    # A seat has one agent, so it is taken from one before it is given back to another.
    return WATCHED.index(apps.get_model(change.model)), bool((change.before or {}).get("seat_id"))


def _without_lost_seat(change: Change) -> Change:
    """A player who took another agent may have left since, and then neither agent is theirs."""
    if not (change.before and change.after and "seat_id" in change.before):
        return change
    if Seat.objects.filter(pk=change.before["seat_id"] or change.after["seat_id"]).exists():
        return change
    return change._replace(before=change.before | {"seat_id": None}, after=change.after | {"seat_id": None})


def _can_be_put_back(model: type[Model], change: Change) -> bool:
    if change.after is not None:
        now = model._base_manager.filter(pk=change.pk).values().first()
        if now is None or now | change.after != now:
            return False
    return all(
        field.related_model._base_manager.filter(pk=pk).exists()
        for field in model._meta.concrete_fields
        if isinstance(field.related_model, type) and (pk := (change.before or {}).get(field.attname))
    )


def _put_back(model: type[Model], change: Change) -> None:
    rows = model._base_manager.filter(pk=change.pk)
    if change.before is None:
        doomed = Collector(DEFAULT_DB_ALIAS)
        doomed.collect(list(rows))
        with_it = {*doomed.data, *(more.model for more in doomed.fast_deletes if more.exists())}
        if with_it - {model, *COSMETIC}:
            raise _edited_since()
        doomed.delete()
    elif change.after is None:
        model._base_manager.create(**change.before)
    else:
        rows.update(**change.before)


def _edited_since() -> Refusal:
    return Refusal(
        "edited_since",
        "That can't be undone: something that it changed has since been edited, deleted or taken by a "
        "player, and that would be lost. Correct the sheets instead.",
    )


def _name(row: Model) -> tuple[type[Model], int]:
    return type(row), row.pk


def _values(row: Model, only: Iterable[str] | None = None) -> Values:
    return {
        field.attname: getattr(row, field.attname)
        for field in row._meta.concrete_fields
        if only is None or field.name in only
    }


def _will_save(instance: Model, **kwargs: object) -> None:
    if (journal := _open.get()) and not instance._state.adding:
        journal.read(instance)


def _has_saved(instance: Model, update_fields: frozenset[str] | None, **kwargs: object) -> None:
    if journal := _open.get():
        journal.saved(instance, update_fields)


def _will_delete(instance: Model, **kwargs: object) -> None:
    if journal := _open.get():
        journal.deleted(instance)


for watched in WATCHED:
    pre_save.connect(_will_save, watched)
    post_save.connect(_has_saved, watched)
    pre_delete.connect(_will_delete, watched)
