"""What the hub needs of a kind of client. Pages are sent HTML (see `render`), and the API's sockets JSON."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable
from dataclasses import dataclass
from typing import Any, ClassVar

from vtt.accounts.visitors import Visitor
from vtt.rooms.realtime.room_view import RoomView
from vtt.rooms.viewers import Audience


@dataclass(frozen=True, kw_only=True)
class ClientState(ABC):
    """Who is at a socket, and what they have been sent."""

    renderer: ClassVar[type["Renderer"]]
    is_page: ClassVar[bool]  # counts as present, and is sent ephemeral messages

    visitor: Visitor
    language: str = "en"
    audience: Audience | None = None  # known from its first frame
    behind: bool = False  # has more of the log to come, once it has answered a heartbeat

    @property
    @abstractmethod
    def group_key(self) -> Hashable:
        """Clients with the same key are sent the same frames."""

    @abstractmethod
    def heartbeat(self) -> dict[str, object]: ...


@dataclass(frozen=True)
class Dismissal:
    close_code: int
    last_message: str = ""


Update = tuple[ClientState, str] | Dismissal  # the frame is empty if there is no news


class Renderer(ABC):
    """Works out what the clients of one kind lack, in the active language. It lasts for one round."""

    @abstractmethod
    def __init__(self, view: RoomView | None, clients: Collection[Any]) -> None:
        """There is no view if the room has been deleted."""

    @abstractmethod
    def update(self, client: Any) -> Update: ...
