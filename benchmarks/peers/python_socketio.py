"""python-socketio's AsyncServer on uvicorn, with everybody in one room."""

import json
import sys
from collections.abc import Awaitable, Callable
from typing import Any

import socketio
import uvicorn

Message = dict[str, Any]
server = socketio.AsyncServer(async_mode="asgi", transports=["websocket"])


async def connect(sid: str, environ: Message) -> None:
    await server.enter_room(sid, "room")


async def publish(
    scope: Message, receive: Callable[[], Awaitable[Message]], send: Callable[[Message], Awaitable[None]]
) -> None:
    body, more = b"", True
    while more:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body", False)
    await server.emit("frame", json.loads(body), room="room")
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


if __name__ == "__main__":
    server.on("connect", connect)
    application = socketio.ASGIApp(server, other_asgi_app=publish)
    uvicorn.run(
        application, port=int(sys.argv[1]), log_level="warning", lifespan="off", ws_per_message_deflate=False
    )
