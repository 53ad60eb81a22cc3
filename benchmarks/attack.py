"""Times an attack at a table of six, against a bare Django view that saves a row and pushes our frame."""

from argparse import Namespace
from collections import defaultdict
from contextlib import ExitStack

from benchmarks.rig.bars import open_bars
from benchmarks.rig.bearpit import Bearpit
from benchmarks.rig.command import Benchmark, Size
from benchmarks.rig.crowd import Crowd
from benchmarks.rig.figures import Sample, summary, unmeasured
from benchmarks.rig.relays import start_relays
from benchmarks.rig.report import Report, ratio, timing
from vtt.server.bootstrap import say

WARM_UP = 5


def measure(options: Namespace, stack: ExitStack) -> Report:
    server, crowd = Bearpit(stack), Crowd(stack)
    relays, missing = start_relays(stack, options.peers)
    [bar] = open_bars(stack, server, [0])
    pages = stack.enter_context(crowd.seated(bar.seats))
    theirs = {name: stack.enter_context(it.watched_by(crowd, len(bar.seats))) for name, it in relays.items()}
    samples: dict[str, list[Sample]] = defaultdict(list)
    while (done := len(samples["bearpit"])) < WARM_UP + options.attacks:
        action, sample = bar.play(pages)
        server.process.settle()
        if action == "attack":
            samples["bearpit"].append(sample)
            for name, relay in relays.items():
                samples[name] += relay.replay([sample.frame], theirs[name])
            if done % 20 == WARM_UP:
                say(f"  {done - WARM_UP} of {options.attacks}")

    results = {name: summary(timed[WARM_UP:]) for name, timed in samples.items()}
    results |= {name: unmeasured(reason) for name, reason in missing.items()}
    return Report(
        "An attack at a table of six, to the last socket",
        {"results": results},
        [*(timing(name, it) for name, it in results.items()), ratio(results, "bearpit", "bare-django", 3)],
        full_size=True,
    )


BENCHMARK = Benchmark("attack", __doc__, measure, {"attacks": Size(40, 5, "timed")}, ("bare-django",))
main = BENCHMARK.main
