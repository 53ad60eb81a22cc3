"""The main thread's time for a frame, while a crowded stage acts out the bears' turns."""

from argparse import Namespace
from contextlib import ExitStack

from benchmarks.harness.browser import chromium, frame_timer, go_live, new_window
from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.http_client import find, offered
from benchmarks.harness.processes import Failure
from benchmarks.harness.report import Line, Report
from benchmarks.harness.server import Bearpit
from benchmarks.harness.stats import percentile
from benchmarks.harness.table import Table

MOST_MS = 16
AGENTS, MORE_BEARS = 8, 9  # the bar has three already


def measure(options: Namespace, stack: ExitStack) -> Report:
    server = Bearpit(stack)
    table = Table([server], players=AGENTS)
    gm, frames = table.gm, []
    kind = find(r'name="kind" value="(\d+)"', gm.get(table.page))
    gm.post(table.action("add-bears").path, {"kind": kind, "count": str(MORE_BEARS)})
    gm.post(table.action("house-rules").path, {"bears_answer": "on", "bears_play": "on"})
    for player in table.players:
        player.post(table.action("set-answers").path, {"answers": "plain"})
    page = new_window(chromium(stack), server, table.players[0])
    go_live(page, table.page)
    page.locator(".actor > svg").nth(AGENTS + MORE_BEARS + 2).wait_for()
    next_frame = frame_timer(page)

    for _ in range(options.turns):
        gm.post(table.action("new-mission").path, {})
        if not (start := offered(gm.get(table.page), "start")):
            raise Failure("The GM is offered no fight to start.")
        gm.post(start.path, start.fields | {"ambush": "on"})
        page.locator(".acting").wait_for(state="attached")
        next_frame()
        frames += [next_frame() for _ in range(options.frames)]

    p95, median = percentile(frames, 95), percentile(frames, 50)
    line = Line("a frame, p95", f"{p95:.1f} ms", f"median {median:.1f}", f"under {MOST_MS}", p95 < MOST_MS)
    figures = {"p50_ms": median, "p95_ms": p95, "frames": len(frames)}
    return Report("Twenty figures on the stage", figures, [line], full_size=options.turns > 1)


SIZES = {"turns": Size(3, 1, "of twelve bears"), "frames": Size(150, 10, "timed in each turn")}
BENCHMARK = Benchmark("stage", __doc__, measure, SIZES)
main = BENCHMARK.main
