"""Counts the bytes that a browser with an empty cache is sent to open a table and a duel.

All that Chromium is sent with an empty cache, as compressed on the wire and with headers: the page, scripts,
styles, fonts, art and the socket's first frames. Map tiles, fog, and the table's figures and backdrops are
left out. A browser that also fetches the manifest and an icon takes a few KB more.
"""

import re
from argparse import Namespace
from collections import Counter
from contextlib import ExitStack
from itertools import product
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Page

from benchmarks.harness.browser import chromium, go_live, new_window
from benchmarks.harness.command import Benchmark, Size
from benchmarks.harness.dojo import Dojo
from benchmarks.harness.report import Line, Report
from benchmarks.harness.server import Bearpit
from benchmarks.harness.sockets import SocketPool
from benchmarks.harness.table import Table
from vtt.server.bootstrap import say

TABLE_KILOBYTES, DUEL_KILOBYTES = 120, 100
LANGUAGES = {"en": "", "ru": ", in Russian"}
PICTURE = re.compile(r"/tiles/|/veil$|/figures/.*\.svg$|/art/backdrops/")  # the table's; a duel's art counts
SOCKET = "the socket's frames"


def measure(options: Namespace, stack: ExitStack) -> Report:
    server, browser = Bearpit(stack), chromium(stack)
    table = Table([server])
    dojo = Dojo(server, SocketPool(stack))
    results, lines = {}, []
    with dojo.duel() as duel:
        pages = (
            ("a table, for a player", table.players[0], table.page),
            ("a table, for the GM", table.gm, table.page),
            ("a duel, for a spectator", None, duel.page),
            ("a duel, for a fighter", dojo.fighters[0], duel.page),
        )
        for (language, suffix), (page, visitor, address) in product(LANGUAGES.items(), pages):
            name = page + suffix
            say(f"  {name}")
            items = _load(new_window(browser, server, visitor, language), address)
            results[name] = {"bytes": items.total(), "items": dict(items.most_common())}
            total, most = items.total() / 1000, TABLE_KILOBYTES if address == table.page else DUEL_KILOBYTES
            lines.append(
                Line(name, f"{total:.1f} KB", f"{len(items)} items", f"at most {most}", total <= most)
            )
            lines += [Line("", f"{size / 1000:.1f}", it) for it, size in items.most_common(options.largest)]
    return Report("First load, without the table's pictures", {"results": results}, lines, full_size=True)


def _load(page: Page, address: str) -> Counter[str]:
    """By path, as they crossed the wire, with their headers."""
    items: Counter[str] = Counter()
    paths: dict[str, str] = {}

    def asked(event: dict[str, Any]) -> None:
        url = urlsplit(event["request"]["url"])
        if url.scheme == "http" and not PICTURE.search(url.path):
            paths[event["requestId"]] = url.path

    def loaded(event: dict[str, Any]) -> None:
        if path := paths.get(event["requestId"]):
            items[path] += int(event["encodedDataLength"])

    def pushed(event: dict[str, Any]) -> None:
        items[SOCKET] += len(event["response"]["payloadData"].encode())

    protocol = page.context.new_cdp_session(page)
    protocol.on("Network.requestWillBeSent", asked)
    protocol.on("Network.loadingFinished", loaded)
    protocol.on("Network.webSocketFrameReceived", pushed)
    protocol.send("Network.enable")
    go_live(page, address)
    before = -1
    while before != (before := len(paths) + len(items)):  # until nothing more is fetched
        page.wait_for_timeout(1000)
    page.close()
    return items


BENCHMARK = Benchmark("weight", __doc__, measure, {"largest": Size(5, 3, "items listed for each", least=0)})
main = BENCHMARK.main
