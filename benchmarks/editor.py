"""Times opening a campaign's page in Chromium, with five scenes and with many.

Until Chromium's `load` event, with a warm cache and no forecasts. Each scene has a test, a fight, a handout
and an effect. The page draws ten scenes, and lists the rest.
"""

import json
from argparse import Namespace
from contextlib import ExitStack
from statistics import median

from benchmarks.harness.browser import chromium, new_window
from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.http_client import Visitor
from benchmarks.harness.report import Line, Report
from benchmarks.harness.server import Bearpit

FEW, MOST_RATIO = 5, 3
LOADED = "performance.getEntriesByType('navigation')[0].loadEventStart"


def measure(options: Namespace, stack: ExitStack) -> Report:
    server = Bearpit(stack)
    gm = Visitor(server.port, server.host_session)
    addresses = [gm.upload("/campaigns/import/", _archive(scenes)).go_to for scenes in (FEW, options.scenes)]
    page = new_window(chromium(stack), server, gm)
    # A forecast would slow the next opening. Playwright's own way to block one switches the cache off.
    protocol = page.context.new_cdp_session(page)
    protocol.send("Network.enable")
    protocol.send("Network.setBlockedURLs", {"urls": ["*/encounters/*/forecast/*"]})
    times: list[list[float]] = [[], []]
    for _ in range(options.repeats + 1):
        for address, its_times in zip(addresses, times, strict=True):
            page.goto(address)
            its_times.append(page.evaluate(LOADED))
    few, many = (median(its_times[1:]) for its_times in times)
    lines = [
        Line(f"{FEW} scenes", f"{few:.0f} ms"),
        Line(f"{options.scenes} scenes", f"{many:.0f} ms"),
        Line("many / few", f"{many / few:.2f}", "", f"at most {MOST_RATIO}", many <= MOST_RATIO * few),
    ]
    figures = {"milliseconds": {"few": few, "many": many}}
    return Report("A campaign's page, until it has loaded", figures, lines, full_size=options.scenes >= 200)


def _archive(scenes: int) -> bytes:
    scene = {
        "read_aloud": "The fog smells of **wet fur**. " * 10,
        "tests": [{"reason": "Get aboard", "stat": "charm"}],
        "encounters": [{"title": "A brawl", "foes": [{"kind": "basic", "count": 2}]}],
        "handouts": [{"title": "A ticket", "text": "One way."}],
        "effects": [{"when": "opens", "what": "get_up", "target": "agents"}],
    }
    every = [scene | {"title": f"Scene {number}"} for number in range(scenes)]
    return json.dumps({"format": "bearpit-campaign", "version": 2, "name": "Saga", "scenes": every}).encode()


SIZES = {"scenes": Size(200, 20, "in the long campaign"), "repeats": Size(10, 2, "openings of each")}
BENCHMARK = Benchmark("editor", __doc__, measure, SIZES)
main = BENCHMARK.main
