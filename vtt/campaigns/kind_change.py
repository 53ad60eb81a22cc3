"""What a bear loses and gains by becoming another kind."""

from collections.abc import Iterable

from rules.bears import gear
from rules.bears.game import Blow
from vtt.campaigns.models import Character, Item, Kind
from vtt.campaigns.stored_game import StoredGame


def swap_kit(items: Iterable[Item], old: Kind, new: Kind) -> tuple[list[Item], list[gear.Item]]:
    """Which of these items go with the old kind, and what the new one adds."""
    held = {item.as_rules(): item for item in items}
    old_kit, new_kit = old.as_rules().kit, new.as_rules().kit
    lost = [held[item] for item in old_kit if item in held and item not in new_kit]
    return lost, [item for item in new_kit if item not in held]


def adopt_kind(bear: Character, old: Kind) -> None:
    """Give a bear the kit and the hiding of the kind that it was just saved with. Call it in `editing`."""
    bear = Character.objects.select_related("kind", "campaign__play").get(pk=bear.pk)
    assert bear.kind is not None
    lost, gained = swap_kit(bear.items.all(), old, bear.kind)
    for item in lost:
        item.delete()
    bear.add_items(gained)
    hides = bear.kind.as_rules().starts_hidden
    # If both kinds start alike, leave `hidden` as play or the GM set it.
    if hides != old.as_rules().starts_hidden:
        bear.hidden = hides and _can_hide(bear)
        bear.save(update_fields=["hidden"])


def _can_hide(bear: Character) -> bool:
    pending = StoredGame.load(bear.campaign).game.pending
    attacker = pending.attacker if isinstance(pending, Blow) else None
    return not bear.as_rules().out and bear.key not in (pending and pending.who, attacker)
