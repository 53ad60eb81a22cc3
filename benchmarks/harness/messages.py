"""What the load generator is asked, and answers. Times are `time.monotonic`, which processes share."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Endpoint:
    """One page's socket."""

    port: int
    path: str
    # When the server can be counted on to send it what is published.
    live_after: Literal["handshake", "welcome", "frame"]
    cookie: str = ""
    page: str = ""  # an address to load first
    keeps_frames: bool = False


@dataclass(frozen=True)
class Delivery:
    """How a group of sockets fared with what it was waiting for."""

    times: list[float]  # of those that got it, earliest first
    lost: int
    lowest_place: int
    histories: list[list[tuple[int, float]]]  # for each that keeps frames: every place reached, and when
    # These three are since the last delivery.
    frames: list[list[str]]  # for each endpoint that keeps them
    retries: int
    page_errors: int
    busy_seconds: float  # the generator's own processor time
