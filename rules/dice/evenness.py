"""How surprising a count of faces would be from a fair die: Pearson's chi-squared test."""

from collections.abc import Sequence
from math import erfc, exp, lgamma, log, sqrt

FEWEST_PER_FACE = 5  # expected. Below this the test's approximation is poor.


def chance_of_as_uneven(counts: Sequence[int]) -> float | None:
    """How often a fair die strays at least this far from even, or None with too few throws to say."""
    expected = sum(counts) / len(counts)
    if expected < FEWEST_PER_FACE:
        return None
    return chi_squared_tail(sum((count - expected) ** 2 for count in counts) / expected, len(counts) - 1)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The upper incomplete gamma function, which is a finite sum for whole degrees of freedom."""
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, terms + odd * erfc(sqrt(half)))
