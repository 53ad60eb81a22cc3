"""Times a move with line of sight against a chat line, and a drag's work in the browser.

A map of squared paper with line of sight, 200 tokens (40 of them characters) and 2,000 wall segments, for a
GM and six players. It also times the browser's main thread during a drag.
"""

import time
from argparse import Namespace
from collections import defaultdict
from contextlib import ExitStack

from playwright.sync_api import Page
from websockets.sync.client import ClientConnection, connect

from benchmarks.harness.browser import chromium, new_window
from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.http_client import Press, Visitor
from benchmarks.harness.maze import SIDE, open_maze
from benchmarks.harness.processes import Failure
from benchmarks.harness.report import Line, Report, ratio, timing
from benchmarks.harness.server import OTHER, OURS, start_versions
from benchmarks.harness.sockets import TIMEOUT_SECONDS
from benchmarks.harness.stats import percentile, spread
from benchmarks.harness.table import Table
from vtt.server.bootstrap import say


def measure(options: Namespace, stack: ExitStack) -> Report:
    servers = start_versions(stack, options.against)
    mazes = {name: open_maze(server) for name, server in servers.items()}
    say("  moving")
    times: dict[str, list[float]] = defaultdict(list)
    with ExitStack() as sockets:
        pages = {name: _connect(sockets, table) for name, (table, _) in mazes.items()}
        for number in range(options.moves + 1):
            line, to = f"line {number}.", f"{1.5 + number % (SIDE - 2)} 0.5"
            for name, (table, token) in mazes.items():
                chat, move = (
                    table.action("say", text=line),
                    table.action("move-token", **token, points=to),
                )
                times[f"{name} chat"].append(_timed(table.players[0], chat, pages[name], line))
                times[f"{name} move"].append(_timed(table.players[0], move, pages[name], f"translate({to})"))
                servers[name].process.settle()
    results = {name: spread(timed[1:]) for name, timed in times.items()}  # the first fills the caches
    lines = [timing(name, it) for name, it in results.items()]
    lines.append(ratio(results, f"{OURS} move", f"{OURS} chat", 3))
    lines += [ratio(results, f"{OURS} {action}", f"{OTHER} {action}", 1) for action in ("chat", "move")]

    table, token = mazes[OURS]
    what, drag_ms = "a frame of the GM's drag, p95", None
    try:
        say("  dragging")
        page = new_window(chromium(stack), servers[OURS], table.gm)
        page.goto(table.page)
        frames = _drag(page, token["token"], options.frames)
        drag_ms = percentile(frames, 95)
        lines.append(Line(what, f"{drag_ms:.1f} ms", f"median {percentile(frames, 50):.1f}, n={len(frames)}"))
    except Failure as failure:
        lines.append(Line(what, "no figure", str(failure)))
    return Report(
        "A map of 200 tokens and 2,000 walls, to the last of seven pages",
        {"results": results, "drag_p95_ms": drag_ms},
        lines,
        full_size=options.moves >= 40,
    )


def _connect(stack: ExitStack, table: Table) -> list[ClientConnection]:
    addresses = ((f"ws://127.0.0.1:{one.port}{one.path}", {"Cookie": one.cookie}) for one in table.endpoints)
    return [
        stack.enter_context(connect(address, additional_headers=headers, max_size=None))
        for address, headers in addresses
    ]


def _timed(who: Visitor, press: Press, pages: list[ClientConnection], sign: str) -> float:
    who.post(press.path, press.fields)
    for page in pages:
        _wait_for(page, sign)
    return 1000 * (time.monotonic() - who.sent_at)


def _wait_for(page: ClientConnection, sign: str) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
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
BENCHMARK = Benchmark("board", __doc__, measure, SIZES, compares=True)
main = BENCHMARK.main
