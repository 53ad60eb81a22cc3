"""The table that a run ends with."""

import platform
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.harness.stats import Figures


@dataclass(frozen=True)
class Line:
    what: str
    figure: str
    spread: str = ""
    target: str = ""
    met: bool | None = None  # None where there is nothing to judge


@dataclass(frozen=True)
class Report:
    title: str
    figures: Figures
    lines: list[Line]
    full_size: bool  # a target says nothing of a run at another size

    def verdict(self, line: Line) -> str:
        if not line.target:
            return ""
        if line.met is None:
            return "not measured"
        return ("met" if line.met else "MISSED") if self.full_size else "other size"


def timing(name: str, figures: Figures) -> Line:
    if "missing" in figures:
        return Line(name, "no figure", figures["missing"].splitlines()[0])
    lost = f", {figures['lost']} LOST" if figures.get("lost") else ""
    quartiles = f"{figures['p25_ms']:.1f} to {figures['p75_ms']:.1f}"
    spread = f"{quartiles}, p99 {figures['p99_ms']:.1f}, n={figures['samples']}{lost}"
    return Line(name, f"{figures['p50_ms']:.1f} ms", spread)


def ratio(results: Mapping[str, Figures], ours: str, theirs: str, most: float, of: str = "p50_ms") -> Line:
    """Ours over theirs. Whatever the times, a target is missed if one of our frames was lost."""
    what, target = f"{ours} / {theirs}", f"at most {most:.3g}"
    mine, other = results.get(ours, {}), results.get(theirs, {})
    if mine.get(of) is None or not other.get(of):
        return Line(what, "", target=target, met=False if mine.get("lost") else None)
    times = mine[of] / other[of]
    by = {"p99_ms": "by p99", "cpu_ms": "by processor time"}.get(of)
    spread = by or f"{mine['p25_ms'] / other['p75_ms']:.2f} to {mine['p75_ms'] / other['p25_ms']:.2f}"
    return Line(what, f"{times:.2f}", spread, target, times <= most and not mine.get("lost"))


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return (
        f"{model[1] if model else platform.machine()}, {psutil.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, {platform.system()} {platform.release()}, "
        f"Python {platform.python_version()}"
    )


def table(reports: Sequence[Report]) -> str:
    heading = ("", "Figure", "Spread (quartiles)", "Target", "")
    blocks = [
        [(f"  {it.what}", it.figure, it.spread, it.target, report.verdict(it)) for it in report.lines]
        for report in reports
    ]
    rows = [heading, *(row for block in blocks for row in block)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def laid_out(row: Sequence[str]) -> str:
        return "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()

    text = [laid_out(heading)]
    for report, block in zip(reports, blocks, strict=True):
        text += [report.title, *map(laid_out, block), ""]
    return "\n".join([*text, hardware()])
