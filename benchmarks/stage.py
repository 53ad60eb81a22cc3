"""The main thread's time for a frame, while a crowded stage acts out the bears' turns.

Twelve bears ambush eight agents, at 1280×800. From Chromium's trace, the processor time of the main thread's
tasks is summed between one frame and the next.
"""

import json
from argparse import Namespace
from bisect import bisect
from contextlib import ExitStack
from typing import Any

from benchmarks.harness.browser import chromium, go_live, new_window
from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.http_client import find, offered
from benchmarks.harness.processes import Failure
from benchmarks.harness.report import Line, Report
from benchmarks.harness.server import Bearpit
from benchmarks.harness.stats import percentile
from benchmarks.harness.table import Table

MOST_MS = 16
AGENTS, MORE_BEARS = 8, 9  # the bar has three already
EVERY_FRAME = (
    "() => { const mark = () => { performance.mark('frame'); requestAnimationFrame(mark) }; mark() }"
)


def measure(options: Namespace, stack: ExitStack) -> Report:
    server = Bearpit(stack)
    table = Table([server], players=AGENTS)
    gm, frames = table.gm, []
    kind = find(r'name="kind" value="(\d+)"', gm.get(table.page))
    gm.post(table.action("add-bears").path, {"kind": kind, "count": str(MORE_BEARS)})
    gm.post(table.action("house-rules").path, {"bears_answer": "on", "bears_play": "on"})
    for player in table.players:
        player.post(table.action("set-answers").path, {"answers": "plain"})
    browser = chromium(stack)
    page = new_window(browser, server, table.players[0])
    go_live(page, table.page)
    page.locator(".actor > svg").nth(AGENTS + MORE_BEARS + 2).wait_for()
    page.evaluate(EVERY_FRAME)

    for _ in range(options.turns):
        gm.post(table.action("new-mission").path, {})
        if not (start := offered(gm.get(table.page), "start")):
            raise Failure("The GM is offered no fight to start.")
        browser.start_tracing(categories=["toplevel", "blink.user_timing"])
        gm.post(start.path, start.fields | {"ambush": "on"})
        page.locator(".acting").wait_for(state="attached")
        page.wait_for_timeout(1000 * options.seconds)
        frames += _frames(json.loads(browser.stop_tracing())["traceEvents"])

    p95, median = percentile(frames, 95), percentile(frames, 50)
    line = Line(
        "a frame, p95",
        f"{p95:.1f} ms",
        f"median {median:.1f}, longest {max(frames):.0f}, n={len(frames)}",
        f"under {MOST_MS}",
        p95 < MOST_MS,
    )
    figures = {"p50_ms": median, "p95_ms": p95, "frames": len(frames)}
    return Report("Twenty figures on the stage", figures, [line], full_size=options.turns > 1)


def _frames(events: list[dict[str, Any]]) -> list[float]:
    """For each frame, the milliseconds of processor time of the main thread's tasks since the one before."""
    marks = [one for one in events if one["name"] == "frame"]
    starts, thread = sorted(one["ts"] for one in marks), (marks[0]["pid"], marks[0]["tid"])
    frames = [0.0] * (len(starts) + 1)
    for task in events:
        if task["name"] == "ThreadControllerImpl::RunTask" and (task["pid"], task["tid"]) == thread:
            frames[bisect(starts, task["ts"])] += task.get("tdur", 0) / 1000
    if not any(frames):
        raise Failure("Chromium's trace has no tasks of the main thread.")
    return frames[1:-1]


SIZES = {"turns": Size(3, 1, "of twelve bears"), "seconds": Size(5, 1, "timed in each turn")}
BENCHMARK = Benchmark("stage", __doc__, measure, SIZES)
main = BENCHMARK.main
