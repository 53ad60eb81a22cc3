"""The smallest game, which also shows that a new one needs no change to `rooms`."""

from vtt.rooms.actions import action
from vtt.rooms.deadlines import deadline
from vtt.rooms.realtime.ephemeral import Relay, ephemeral
from vtt.rooms.room_types import RoomType, register
from vtt.rooms.viewers import NAMELESS, Audience, Viewer


@register("toy")
class Toy(RoomType):
    def viewer(self, visitor):
        return Viewer(Audience.GM, "boss", "Boss") if visitor.person_id else NAMELESS

    def shared_panels(self, audience, crowd):
        return {"receipts": f"{self.room.idempotency_keys.count()} receipts"}

    def own_panels(self, viewer, crowd):
        return {}


@deadline(Toy, "ring")
def ring(toy, write, due):
    write.log("chat.said", name="Bell", text=due.args["text"])
    if due.args["text"] == "cracked":
        raise OSError


@action(Toy, "mutter", Audience, lock_free=True)
def mutter(toy, write, fields):
    """Leaves nothing but its receipt."""


@ephemeral(Toy, "wave", every=1.5)
def wave(toy, batch):
    return [
        Relay({"waves": len(batch)}),
        Relay({"from": [viewer.name for viewer, _ in batch]}, [Audience.GM]),
    ]
