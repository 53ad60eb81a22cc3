"""A hall full of members: what a chat line costs, what idling costs, and how late duels' dice are.

A line's cost runs until every page has it and the server is quiet. Lines stop after 15 seconds. The 100
fighters are not among the 200 in the hall. They use standing orders, and a duel that ends is replaced; fewer
than 45 on, on average, misses the target. A die is late by the time from its deadline, read from the
database, until both fighters' pages have it.
"""

import time
from argparse import Namespace
from contextlib import ExitStack

from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.dojo import bow_in, named_spectators
from benchmarks.harness.http_client import Visitor
from benchmarks.harness.paced_duels import PacedDuels
from benchmarks.harness.processes import Failure
from benchmarks.harness.report import Line, Report, ratio, timing
from benchmarks.harness.server import OURS, Bearpit, checkouts
from benchmarks.harness.sockets import SocketPool, Sockets
from benchmarks.harness.stats import Figures, Sample, summary, unmeasured
from vtt.server.bootstrap import say

MOST_IDLE, MOST_LATE_MS = 0.02, 250
# These bound the time spent on a server that can't keep up.
TIMEOUT_SECONDS, SECONDS_FOR_LINES = 90, 15
PARTS = ("nameless", "members", "idle", "dice")


def measure(options: Namespace, stack: ExitStack) -> Report:
    pool, lines = SocketPool(stack), []
    results: dict[str, Figures] = {}
    for name, checkout in checkouts(stack, options.against).items():
        parts: dict[str, Figures] = {}
        with ExitStack() as running:  # one at a time, since a jammed server would slow the next
            server = Bearpit(running, name, checkout, {"BENCHMARK_DOJO_PACE": "1"})
            try:
                _measure(options, running, server, pool, parts)
            except Failure as failure:
                parts |= {part: unmeasured(str(failure)) for part in PARTS if part not in parts}
        results |= {f"{name} {part}": it for part, it in parts.items()}
        rows = judged(name, results, options.duels)
        lines += rows if name == OURS else [Line(it.what, it.figure, it.spread) for it in rows]
    return Report(
        f"A hall of {options.sockets}, and then with {options.duels} duels on",
        {"sockets": options.sockets, "duels": options.duels, "results": results},
        lines,
        options.sockets >= 200 and options.duels >= 50,
    )


def _measure(
    options: Namespace, stack: ExitStack, server: Bearpit, pool: SocketPool, parts: dict[str, Figures]
) -> None:
    speaker, members = bow_in(server, "Speaker"), named_spectators(server, options.sockets)
    duels = PacedDuels(stack, server, pool, options.duels)
    with pool.connected([server.endpoint("hall")] * options.sockets) as pages:
        say("  lines among the nameless")
        parts["nameless"] = _chat(server, speaker, pages, options.lines)

    say("  lines among members")
    pages = pool.connect([server.endpoint("hall", one) for one in members], at_once=len(members))
    stack.callback(pages.leave)
    if lost := pages.collect(TIMEOUT_SECONDS).lost:
        raise Failure(f"{lost} members could not join within {TIMEOUT_SECONDS} s.")
    parts["members"] = _chat(server, speaker, pages, options.lines)

    say("  idle")
    before = server.process.processor_seconds
    time.sleep(options.idle)
    busy = (server.process.processor_seconds - before) / options.idle
    parts["idle"] = {"busy": round(busy, 4), "lost": pages.collect(0).lost}

    say("  duels")
    dice = duels.keep_going(options.seconds)
    parts["dice"] = dice | {"lost": (dice["lost"] or 0) + pages.collect(0).lost}


def _chat(server: Bearpit, speaker: Visitor, pages: Sockets, most: int) -> Figures:
    def line(number: int) -> Sample:
        pages.expect_news()
        speaker.post("/rooms/hall/do/say/", {"text": f"Line {number}, to the whole hall."})
        sample = Sample.of(speaker.sent_at, pages.collect(TIMEOUT_SECONDS))
        server.process.settle()
        return sample

    line(0)  # which also waits out the redrawing for the last arrivals
    before, deadline = server.process.processor_seconds, time.monotonic() + SECONDS_FOR_LINES
    samples = [line(1)]
    while len(samples) < most and time.monotonic() < deadline:
        samples.append(line(len(samples) + 1))
    seconds = server.process.processor_seconds - before
    return summary(samples) | {"cpu_ms": round(1000 * seconds / len(samples), 2)}


def judged(name: str, results: dict[str, Figures], duels: int) -> list[Line]:
    lines = []
    for who in ("nameless", "members"):
        lines.append(timing(f"{name}: a line among {who}", it := results[f"{name} {who}"]))
        if "cpu_ms" in it:
            lines.append(Line("  processor time", f"{it['cpu_ms']:.1f} ms"))
    lines.append(ratio(results, f"{name} members", f"{name} nameless", 2, of="cpu_ms"))

    what, target, idle = f"{name}: idle, share of a core", f"under {MOST_IDLE:.0%}", results[f"{name} idle"]
    if "missing" in idle:
        lines.append(Line(what, "no figure", "", target, False))
    else:
        met = idle["busy"] < MOST_IDLE and not idle["lost"]
        lines.append(Line(what, f"{idle['busy']:.1%}", f"{idle['lost']} sockets lost", target, met))

    what, target, dice = "  the latest die", f"at most {MOST_LATE_MS}", results[f"{name} dice"]
    lines.append(timing(f"{name}: a die's lateness", dice))
    if "missing" in dice:
        return [*lines, Line(what, "no figure", "", target, False)]
    # A duel that ends takes a moment to replace, but a server mustn't pass by being too slow to start them.
    met = dice["max_ms"] <= MOST_LATE_MS and dice["duels_on"] >= 0.9 * duels and not dice["lost"]
    load = f"{dice['duels_on']:.1f} duels on, {dice['busy']:.0%} of a core"
    return [*lines, Line(what, f"{dice['max_ms']:.0f} ms", load, target, met)]


SIZES = {
    "sockets": Size(200, 5, "people in the hall", most=5000),
    "lines": Size(40, 3, f"the most that are timed in {SECONDS_FOR_LINES} seconds"),
    "idle": Size(20, 2, "seconds of idling; a heartbeat comes every 10", most=3600),
    "duels": Size(50, 2, "on at once", most=500),
    "seconds": Size(30, 10, "for which they are kept on", least=10, most=3600),
}
BENCHMARK = Benchmark("hall", __doc__, measure, SIZES, compares=True)
main = BENCHMARK.main
