"""Keeps one crowd on one duel for minutes, counting what is lost and what each spectator costs in memory.

There is an action every 2 seconds. One in ten is a roll while the duel lasts; the rest are the fighters'
chat. The memory is the highest seen.
"""

import time
from argparse import Namespace
from contextlib import ExitStack

from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.dojo import NAMED, Dojo, named_spectators
from benchmarks.harness.report import Line, Report, timing
from benchmarks.harness.server import Bearpit
from benchmarks.harness.sockets import SocketPool
from benchmarks.harness.stats import Sample, summary
from vtt.server.bootstrap import say

SECONDS_BETWEEN_ACTIONS = 2.0  # about the pace of a duel's dice
# A duel hasn't the dice for minutes of that, so its fighters talk in between.
ACTIONS_PER_ROLL = 10
MOST_KILOBYTES = 40


def measure(options: Namespace, stack: ExitStack) -> Report:
    count, server = options.sockets, Bearpit(stack)
    dojo = Dojo(server, SocketPool(stack))
    named = named_spectators(server, count * options.named // 100)
    dojo.warm_up()
    empty = server.process.kilobytes
    samples: list[Sample] = []
    memory: list[float] = []
    say(f"  seating {count:,}")
    with dojo.duel() as duel, duel.watched_by(count, named) as spectators:
        began, busy_before = time.monotonic(), server.process.processor_seconds
        while (elapsed := time.monotonic() - began) < options.seconds:
            is_due = len(samples) % ACTIONS_PER_ROLL == 0
            samples.append(duel.roll(spectators) if is_due and not duel.over else duel.talk(spectators))
            memory.append(round((server.process.kilobytes - empty) / count, 1))
            if is_due:
                say(f"  {elapsed:.0f} s: {sum(one.lost for one in samples)} lost, {memory[-1]} KB each")
            time.sleep(max(0, began + elapsed + SECONDS_BETWEEN_ACTIONS - time.monotonic()))
        busy = (server.process.processor_seconds - busy_before) / elapsed

    ours, most = summary(samples), max(memory)
    ours |= {
        "kb_per_socket": most,
        "kb_at_first": memory[0],
        "kb_at_last": memory[-1],
        "busy": round(busy, 2),
    }
    growth = f"{memory[0]} at first, {memory[-1]} at last"
    lines = [
        timing("action to the last socket", ours),
        Line("frames lost", f"{ours['lost']:,}", f"of {count * len(samples):,}", "none", not ours["lost"]),
        Line(
            "memory each, at most", f"{most} KB", growth, f"at most {MOST_KILOBYTES}", most <= MOST_KILOBYTES
        ),
        Line("the server's share of a core", f"{busy:.0%}"),
    ]
    return Report(
        f"{count:,} spectators for {options.seconds} s",
        {"sockets": count, "seconds": options.seconds, "results": {"bearpit": ours}},
        lines,
        count >= 10_000 and options.seconds >= 300,
    )


SIZES = {
    "sockets": Size(10_000, 100, "spectators"),
    "named": NAMED,
    "seconds": Size(300, 5, "how long they stay"),
}
BENCHMARK = Benchmark("soak", __doc__, measure, SIZES)
main = BENCHMARK.main
