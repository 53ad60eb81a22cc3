"""A Universal VTT file's plan, fitted to its picture. Runs in the process pool, without Django."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from rules.refusal import Refusal
from vtt.campaigns.images import for_screens, opened
from vtt.maps import limits
from vtt.maps.importer import tiling, uvtt
from vtt.maps.importer.spawn_point import guess_spawn_point


@dataclass(frozen=True)
class Unpacked:
    plan: uvtt.Plan
    square: tuple[float, float] | None  # its pixels across and down; None without a picture
    start: uvtt.Point


def unpack(source: Path, picture_file: Path | None = None, with_objects: bool = True) -> Unpacked:
    """Check the whole file. Its picture, if it has one, is written to `picture_file`."""
    with source.open("rb") as file:
        data = file.read(tiling.MOST_BYTES + 1)
    tiling.check_size(len(data))
    plan, data = uvtt.read(data, with_objects)
    if not data:
        plan.warnings.append(Refusal("no_picture", "This file has no picture, so its grid is blank."))
        return Unpacked(plan, None, guess_spawn_point(plan, None))
    try:
        picture = for_screens(opened(data))
    except Refusal as refusal:
        raise Refusal("bad_image", "In “image”: %(cause)s", cause=refusal) from refusal
    if picture_file:
        picture_file.write_bytes(data)
    return Unpacked(plan, _square(plan, picture), guess_spawn_point(plan, picture))


def _square(plan: uvtt.Plan, picture: Image.Image) -> tuple[float, float]:
    (columns, rows), stated = plan.size, plan.pixels_per_square
    across, down = picture.width / columns, picture.height / rows
    square = stated or across
    agrees = [abs(picture.width - columns * square) <= 1, abs(picture.height - rows * square) <= 1]
    if all(agrees):
        return square, square
    plan.warnings.append(
        Refusal(
            "other_size",
            "The picture is %(real)s pixels, but the file's grid makes it %(stated)s. Check the walls.",
            real=f"{picture.width} × {picture.height}",
            stated=f"{columns * square:.0f} × {rows * square:.0f}",
        )
    )
    # With one side right, or both within a square, it was trimmed or padded. Otherwise it was resized.
    is_near = abs(picture.width / square - columns) < 1 and abs(picture.height / square - rows) < 1
    if (any(agrees) or is_near) and max(picture.size) / square <= limits.SIDE:
        return square, square
    if picture.height / across > limits.SIDE:
        raise Refusal("misfit", "The picture's shape is nothing like that of %(place)s.", place="map_size")
    return across, down
