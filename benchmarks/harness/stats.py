"""From the times at which sockets were reached to medians and their spread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import ceil
from time import process_time
from typing import Any, Self

from benchmarks.harness.messages import Delivery

Figures = dict[str, Any]


@dataclass(frozen=True)
class Sample:
    """One action, in milliseconds from just before its request was sent."""

    first_ms: float | None  # None if it reached nobody
    last_ms: float | None
    lost: int
    generator_ms: float
    frame: str  # as one of the sockets got it

    @classmethod
    def of(cls, began: float, delivery: Delivery, frame: str = "") -> Self:
        ends = [1000 * (at - began) for at in delivery.times[:1] + delivery.times[-1:]]
        if delivery.frames:
            frame = max(delivery.frames[-1], key=len, default="")
        first, last = ends or (None, None)
        return cls(first, last, delivery.lost, 1000 * delivery.busy_seconds, frame)

    def later_by(self, milliseconds: float) -> Self:
        if self.first_ms is None or self.last_ms is None:
            return self
        return replace(self, first_ms=self.first_ms + milliseconds, last_ms=self.last_ms + milliseconds)


def processor_seconds(work: Callable[..., object], *arguments: object) -> float:
    began = process_time()
    work(*arguments)
    return process_time() - began


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank, so of fewer than 100 values the 99th is the largest."""
    return round(sorted(values)[max(ceil(len(values) * percent / 100), 1) - 1], 2)


def spread(milliseconds: Sequence[float]) -> Figures:
    ranks = {f"p{percent}_ms": percentile(milliseconds, percent) for percent in (50, 25, 75, 99)}
    return ranks | {"max_ms": percentile(milliseconds, 100), "samples": len(milliseconds)}


def unmeasured(reason: str) -> Figures:
    return dict.fromkeys(("p50_ms", "p99_ms", "lost", "kb_per_socket")) | {"missing": reason}


def summary(samples: Sequence[Sample]) -> Figures:
    ends = [(it.first_ms, it.last_ms) for it in samples if it.first_ms is not None and it.last_ms is not None]
    lost = sum(one.lost for one in samples)
    if not ends:
        return unmeasured(f"None of {len(samples)} actions reached any socket in full.") | {"lost": lost}
    return spread([last for _, last in ends]) | {
        "lost": lost,
        "to_publish_ms": percentile([first for first, _ in ends], 50),
        "publish_to_last_ms": percentile([last - first for first, last in ends], 50),
        "generator_ms": percentile([one.generator_ms for one in samples], 50),
        "frame_bytes": percentile([len(one.frame.encode()) for one in samples], 50),
    }
