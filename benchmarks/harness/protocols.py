"""As much of the websocket and Socket.IO protocols as a listener needs. No JSON is parsed."""

import re
from functools import lru_cache
from typing import NamedTuple

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
NOWHERE = -1
PLACE = re.compile(rb'"place": ?"(?:open|all)-(\d+)')
LINE = re.compile(rb"Heckle (\d+)!")


class Parsed(NamedTuple):
    """What some bytes from a server amount to."""

    reply: bytes = b""
    place: int = NOWHERE
    lines: int = 0  # a bit for each numbered chat line
    welcomed: bool = False  # by Socket.IO, which has a handshake of its own
    closed: bool = False
    frames: tuple[bytes, ...] = ()  # those with a place
    rest: bytes = b""  # the start of a message that is still arriving


def chat_line(number: int) -> str:
    return f"Heckle {number}! My grandmother parries better than that."


def frame(opcode: int, payload: bytes, masked: bool) -> bytes:
    """A client has to mask what it sends; a mask of zeros leaves it as it is."""
    size, flag = len(payload), 0x80 if masked else 0
    if size < 126:
        length = bytes([flag | size])
    elif size < 2**16:
        length = bytes([flag | 126]) + size.to_bytes(2)
    else:
        length = bytes([flag | 127]) + size.to_bytes(8)
    return bytes([0x80 | opcode]) + length + bytes(4 if masked else 0) + payload


def parse(data: bytes) -> Parsed:
    reply, place, lines, welcomed, closed = b"", NOWHERE, 0, False, False
    frames: tuple[bytes, ...] = ()
    start = 0
    while message := _message_at(data, start):
        opcode, payload, start = message
        one = _understand(opcode, payload)
        reply += one.reply
        place = max(place, one.place)
        lines |= one.lines
        welcomed |= one.welcomed
        closed |= one.closed
        frames += one.frames
    return Parsed(reply, place, lines, welcomed, closed, frames, data[start:])


def _message_at(data: bytes, start: int) -> tuple[int, bytes, int] | None:
    """Its opcode, its payload with any fragments joined, and where it ends. None until it is whole."""
    payload, at = b"", start
    while at + 2 <= len(data):
        size, body = data[at + 1], at + 2
        if size >= 126:
            body += 2 if size == 126 else 8
            size = int.from_bytes(data[at + 2 : body])
        if body + size > len(data):
            return None
        payload += data[body : body + size]
        if data[at] & 0x80:
            return data[start] & 0x0F, payload, body + size
        at = body + size
    return None


@lru_cache(maxsize=256)
def _understand(opcode: int, payload: bytes) -> Parsed:
    if opcode == PING:
        return Parsed(reply=frame(PONG, payload, masked=True))
    if opcode == CLOSE:
        return Parsed(closed=True)
    if payload.startswith(b'{"beat"'):
        return Parsed(reply=frame(TEXT, payload, masked=True))
    if payload.startswith(b"0{"):  # Engine.IO is open: ask for Socket.IO's main namespace
        return Parsed(reply=frame(TEXT, b"40", masked=True))
    if payload.startswith(b"40"):
        return Parsed(welcomed=True)
    if payload == b"2":  # Engine.IO's ping
        return Parsed(reply=frame(TEXT, b"3", masked=True))
    lines = sum(1 << int(number) for number in set(LINE.findall(payload)))
    if found := PLACE.search(payload):
        return Parsed(place=int(found[1]), lines=lines, frames=(payload,))
    return Parsed(lines=lines)
