"""A first guess at the size of a picture's squares."""

import re

from vtt.maps import limits

USUAL_SQUARES = (140, 70, 100, 128, 256, 200, 150, 72, 50)  # in pixels, as mapmakers export them
USUAL_COUNTS = range(8, 81)
FALLBACK_COUNT = 30
SHAPE_TOLERANCE = 0.03
_COUNTS = re.compile(r"(?<!\d)(\d{1,3}) ?[x×х] ?(\d{1,3})(?!\d)", re.IGNORECASE)
_DENSITY = re.compile(r"(?<![\dx×])(\d{2,3})[ _-]?(?:ppi|dpi|ppg|pps|px)", re.IGNORECASE)


def guess_square(file_name: str, width: int, height: int) -> float:
    """From a name such as `inn_22x16.jpg` or `inn 70ppi.png`, or else from what divides both sides."""
    longest = max(width, height)
    counted = [
        width / int(columns)
        for pair in _COUNTS.findall(file_name)
        for columns, rows in (pair, pair[::-1])
        if abs(int(columns) * height - int(rows) * width) < SHAPE_TOLERANCE * int(rows) * width
        if int(columns) != width
    ]
    stated = [int(pixels) for pixels in _DENSITY.findall(file_name)]
    usual = [
        one for one in USUAL_SQUARES if not (width % one or height % one) and longest // one in USUAL_COUNTS
    ]
    fitting = (one for one in (*counted, *stated, *usual) if fits(one, width, height))
    return next(fitting, min(longest / FALLBACK_COUNT, max(min(width, height), longest / limits.SIDE)))


def fits(square: float, width: int, height: int) -> bool:
    return max(width, height) / limits.SIDE <= square <= max(width, height)
