"""Times a move with line of sight against a chat line, and a drag's work in the browser.

The map has 200 tokens and 2,000 wall segments. Everything runs on loopback, in a folder that is thrown away.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from statistics import median, quantiles
from urllib.parse import urlencode

import django
from playwright.sync_api import sync_playwright
from websockets.sync.client import ClientConnection, connect

from benchmarks.rig.processes import free_port
from vtt.startup.browser import on_path

SIDE = 60
WALLS = 2000
AGENTS, BEARS, PROPS = 6, 34, 160
FRAMES = 240
CSRF = "b" * 32


@dataclass(frozen=True)
class Setting:
    room: str
    map: str
    token: str  # the first player's
    sessions: list[str]  # the GM's, then the players'


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks board", description=__doc__)
    parser.add_argument("--repeats", type=int, default=40, choices=range(2, 1000), metavar="N")
    repeats = parser.parse_args(arguments).repeats
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(BEARPIT_DATA=folder, DJANGO_SETTINGS_MODULE="vtt.settings")
        with _serving() as port:
            django.setup()
            setting = _furnish()
            chat, move = _latencies(port, setting, repeats)
            frames = _drag(port, setting)
    print(f"Action to the last of {AGENTS + 1} pages, median of {repeats}, interleaved")
    print(f"chat line                {1000 * chat:6.1f} ms")
    print(f"move with line of sight  {1000 * move:6.1f} ms, {move / chat:.2f} times as long")
    print(f"The GM's drag, main thread, over {FRAMES} frames")
    print(f"median {1000 * median(frames):.1f} ms, p95 {1000 * quantiles(frames, n=20)[-1]:.1f} ms")


@contextmanager
def _serving() -> Iterator[int]:
    port = free_port()
    command = [sys.executable, "-c", "from vtt.cli import main; main()", "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            next(line for line in server.stdout if "Ctrl-C" in line)
            yield port
        finally:
            server.terminate()


def _furnish() -> Setting:
    from django.test import Client

    from rules.bears.recruits import random_agent
    from rules.bears.sheet import new_bear
    from rules.dice.sources import SeededDice
    from vtt.accounts.models import Person
    from vtt.campaigns.models import Campaign, Character, Kind
    from vtt.maps.models import Map
    from vtt.rooms.models import new_key

    chance = random.Random(1)

    def anywhere() -> dict[str, float]:
        return {"x": chance.randrange(SIDE) + 0.5, "y": chance.randrange(SIDE) + 0.5}

    campaign, gm = Campaign.objects.create(name="Maze"), Client()
    campaign.gms.add(person := Person.objects.create(username="GM", is_gm=True))
    gm.force_login(person)
    campaign.play.scene = campaign.scenes.create(title="Maze")
    campaign.play.save()
    # Short walls everywhere but along the top row, which the first player walks down into the unexplored.
    corners = [(chance.uniform(0, SIDE), chance.uniform(2, SIDE)) for _ in range(WALLS)]
    walls = [[x, y, x + chance.uniform(-0.7, 0.7), y + chance.uniform(-0.7, 0.7)] for x, y in corners]
    map = Map.objects.create(
        scene=campaign.play.scene, width=100 * SIDE, height=100 * SIDE, fog="sight", walls=walls
    )
    sessions = [gm.session.session_key or ""]
    for number in range(AGENTS):
        seat = campaign.seats.create(name=f"Player {number}")
        agent = random_agent(new_key(), seat.name, SeededDice(number))
        row = Character.enlist(campaign, agent, seat=seat, at_table=True)
        map.tokens.create(character=row, **anywhere() if number else {"x": 0.5, "y": 0.5})
        player = Client(SERVER_NAME="localhost")
        player.get(f"/seat/{seat.token}/")
        sessions.append(player.session.session_key or "")
    basic = Kind.objects.get(name="basic")
    for number in range(BEARS):
        bear = new_bear(new_key(), f"Bear {number}", basic.as_rules())
        map.tokens.create(character=Character.enlist(campaign, bear, basic, at_table=True), **anywhere())
    for _ in range(PROPS):
        map.tokens.create(art="crate", **anywhere())
    return Setting(campaign.room.key, map.key, map.tokens.all()[0].key, sessions)


def _latencies(port: int, setting: Setting, repeats: int) -> tuple[float, float]:
    def cookie(session: str) -> dict[str, str]:
        return {"Cookie": f"bearpit_session={session}; bearpit_csrf={CSRF}"}

    address = f"ws://127.0.0.1:{port}/rooms/{setting.room}/socket/"
    pages = [connect(address, additional_headers=cookie(one), max_size=None) for one in setting.sessions]
    http = HTTPConnection("127.0.0.1", port)
    headers = cookie(setting.sessions[1]) | {
        "X-CSRFToken": CSRF,
        "Content-Type": "application/x-www-form-urlencoded",
    }

    def timed(action: str, sign: str, **fields: str) -> float:
        began = time.perf_counter()
        http.request("POST", f"/rooms/{setting.room}/do/{action}/", urlencode(fields), headers)
        if reason := http.getresponse().read():
            raise RuntimeError(reason.decode())
        for page in pages:
            _wait_for(page, sign)
        return time.perf_counter() - began

    chats, moves = [], []
    for number in range(repeats + 1):
        place = f"{1.5 + number % (SIDE - 2)} 0.5"
        chats.append(timed("say", f"line {number}.", text=f"line {number}."))
        moves.append(
            timed("move-token", f"translate({place})", map=setting.map, token=setting.token, points=place)
        )
    for page in pages:
        page.close()
    # The first of each fills the caches.
    return median(chats[1:]), median(moves[1:])


def _wait_for(page: ClientConnection, sign: str) -> None:
    while sign not in (frame := str(page.recv(timeout=30))):
        if frame.startswith('{"beat"'):
            page.send(frame)


def _drag(port: int, setting: Setting) -> list[float]:
    """Seconds of the main thread's processor time between one frame of a drag and the next."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=on_path()).new_page()
        origin = f"http://127.0.0.1:{port}"
        page.context.add_cookies([{"name": "bearpit_session", "value": setting.sessions[0], "url": origin}])
        page.goto(f"{origin}/table/{setting.room}/")
        page.locator("#board[data-ready]").wait_for()
        for _ in range(2):
            page.locator("#viewport").press("+")
        page.wait_for_timeout(1000)
        protocol = page.context.new_cdp_session(page)
        protocol.send("Performance.enable", {"timeDomain": "threadTicks"})

        def busy() -> float:
            page.evaluate("new Promise(requestAnimationFrame)")
            metrics = protocol.send("Performance.getMetrics")["metrics"]
            return float(next(one["value"] for one in metrics if one["name"] == "TaskDuration"))

        token = page.locator(f"#token-{setting.token}")
        token.focus()  # which brings it into view
        page.wait_for_timeout(500)
        token.locator(".rim").hover(force=True)
        page.mouse.down()
        before, frames, held_at = busy(), [], set()
        for number in range(FRAMES):
            page.mouse.move(200 + 2 * number, 200 + number % 120)
            frames.append((now := busy()) - before)
            before = now
            if number % 60 == 0:
                held_at.add(token.get_attribute("transform"))
                before = busy()
        if len(held_at) == 1:
            raise RuntimeError("The token didn't follow the pointer, so nothing was measured.")
        return frames
