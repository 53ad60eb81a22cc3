"""Times a move with line of sight against a chat line, and a drag's work in the browser."""

import time
from argparse import Namespace
from contextlib import ExitStack

from playwright.sync_api import Page
from websockets.sync.client import ClientConnection, connect

from benchmarks.rig.bearpit import Bearpit
from benchmarks.rig.browser import chromium, new_window
from benchmarks.rig.command import Benchmark, Size
from benchmarks.rig.crowd import PATIENCE_SECONDS
from benchmarks.rig.figures import Figures, percentile, spread
from benchmarks.rig.furnishing import furnish
from benchmarks.rig.processes import Failure
from benchmarks.rig.report import Line, Report, ratio, timing
from benchmarks.rig.visitors import Visitor
from vtt.server.bootstrap import say

SIDE = 60


def measure(options: Namespace, stack: ExitStack) -> Report:
    server = Bearpit(stack)
    maze = furnish(stack, server, "maze", SIDE)
    gm, players = Visitor(server.port, maze["gm"]), [server.player(token) for token in maze["seats"]]
    say("  moving")
    results = _latencies(server, maze, players[0], [gm, *players], options.moves)
    lines = [*(timing(name, it) for name, it in results.items()), ratio(results, "move", "chat", 3)]

    what, drag_ms = "a frame of the GM's drag, p95", None
    try:
        say("  dragging")
        page = new_window(chromium(stack), server, gm)
        page.goto(f"/table/{maze['room']}/")
        frames = _drag(page, maze["token"], options.frames)
        drag_ms = percentile(frames, 95)
        lines.append(Line(what, f"{drag_ms:.1f} ms", f"median {percentile(frames, 50):.1f}, n={len(frames)}"))
    except Failure as failure:
        lines.append(Line(what, "no figure", str(failure)))
    return Report(
        "A map of 200 tokens and 2,000 walls, to the last of seven pages",
        {"results": results, "drag_p95_ms": drag_ms},
        lines,
        full_size=True,
    )


def _latencies(
    server: Bearpit, maze: Figures, walker: Visitor, everyone: list[Visitor], moves: int
) -> dict[str, Figures]:
    """A move isn't logged, and the load generator waits only for the log, so these sockets are our own."""
    address = f"ws://127.0.0.1:{server.port}/rooms/{maze['room']}/socket/"
    with ExitStack() as seating:
        pages = [
            seating.enter_context(connect(address, additional_headers={"Cookie": one.cookie}, max_size=None))
            for one in everyone
        ]

        def timed(action: str, sign: str, **fields: str) -> float:
            walker.post(f"/rooms/{maze['room']}/do/{action}/", fields)
            for page in pages:
                _wait_for(page, sign)
            return 1000 * (time.monotonic() - walker.sent_at)

        chats, steps = [], []
        for number in range(moves + 1):
            to = f"{1.5 + number % (SIDE - 2)} 0.5"
            chats.append(timed("say", f"line {number}.", text=f"line {number}."))
            steps.append(
                timed("move-token", f"translate({to})", map=maze["map"], token=maze["token"], points=to)
            )
    return {"chat": spread(chats[1:]), "move": spread(steps[1:])}  # the first of each fills the caches


def _wait_for(page: ClientConnection, sign: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    try:
        while sign not in (frame := str(page.recv(timeout=deadline - time.monotonic()))):
            if frame.startswith('{"beat"'):
                page.send(frame)
    except TimeoutError as error:
        raise Failure(f"A page was never sent {sign!r}.") from error


def _drag(page: Page, token_key: str, count: int) -> list[float]:
    """Milliseconds of the main thread's processor time between one frame of a drag and the next."""
    page.locator("#board[data-ready]").wait_for()
    for _ in range(2):
        page.locator("#viewport").press("+")
    page.wait_for_timeout(1000)
    protocol = page.context.new_cdp_session(page)
    protocol.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        page.evaluate("new Promise(requestAnimationFrame)")
        metrics = protocol.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(one["value"] for one in metrics if one["name"] == "TaskDuration"))

    token = page.locator(f"#token-{token_key}")
    token.focus()  # which brings it into view
    page.wait_for_timeout(500)
    token.locator(".rim").hover(force=True)
    page.mouse.down()
    before, frames, held_at = busy(), [], set()
    for number in range(count):
        page.mouse.move(200 + 2 * number, 200 + number % 120)
        frames.append((now := busy()) - before)
        before = now
        if number % 60 == 0:
            held_at.add(token.get_attribute("transform"))
            before = busy()
    if len(held_at) == 1:
        raise Failure("The token didn't follow the pointer.")
    return frames


SIZES = {
    "moves": Size(40, 3, "timed, each after a chat line"),
    "frames": Size(240, 61, "of the drag", least=61, most=400),
}
BENCHMARK = Benchmark("board", __doc__, measure, SIZES)
main = BENCHMARK.main
