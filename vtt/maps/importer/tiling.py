"""From an uploaded picture to a folder of tiles. Runs in the process pool, so it imports no Django."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter

from rules.refusal import Refusal
from vtt.campaigns.images import MOST_ALONG_A_SIDE, for_screens, opened
from vtt.maps import tiles

MOST_MEGABYTES = 100
MOST_BYTES = MOST_MEGABYTES * 2**20
LONGEST_SIDE = MOST_ALONG_A_SIDE
WEBP_SIDE = 16_383
WEBP_PIXELS = 40 * 10**6  # its encoder works on a copy of the picture, and JPEG's doesn't
QUALITIES = (90, 70, 40, 10)
WHOLE = "whole"
BACKINGS = {"black": "#000000", "paper": "#e9dcbd"}  # those that are guessed, as `tokens.css` has them
SAMPLE_SIDE = 1024
DARK = 80  # of 255


@dataclass(frozen=True)
class Picture:
    name: str
    width: int
    height: int
    backing: str = ""  # if it is see-through


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal("too_big", "That file is over the limit of %(most)s MB.", most=MOST_MEGABYTES)


def cut_into(folder: Path, source: Path) -> Picture:
    """Write each tile as `LEVEL-X-Y`, and the clean picture as `WHOLE`, whose hash is the name."""
    data = source.read_bytes()
    picture = opened(data)
    is_clean = _is_clean(picture, data)
    picture = for_screens(picture)
    backing = _backing(picture) if picture.mode == "RGBA" else ""
    whole = data if is_clean else _as_webp(picture)
    if whole is None:
        picture, backing = _on(backing, picture), ""
        whole = _saved(picture, "JPEG")
    (folder / WHOLE).write_bytes(whole)
    for level, x, y, tile in tiles.cut(picture):
        (folder / f"{level}-{x}-{y}").write_bytes(tile)
    return Picture(hashlib.sha256(whole).hexdigest(), *picture.size, backing)


def _is_clean(picture: Image.Image, data: bytes) -> bool:
    """Whether the file has no metadata, like one of ours. It is kept as is, so its hash never changes."""
    if picture.format == "WEBP":
        at = 12
        for name in (b"VP8X", b"ALPH", b"VP8 ") if picture.mode == "RGBA" else (b"VP8 ",):
            if data[at : at + 4] != name:
                return False
            size = int.from_bytes(data[at + 4 : at + 8], "little")
            at += 8 + size + size % 2
        return at - len(data) in (0, 1)
    segments = [(name, len(content)) for name, content in getattr(picture, "applist", ())]
    bare_jfif = segments == [("APP0", 14)]
    return bare_jfif and picture.mode == "RGB" and data.find(b"\xff\xd9") == len(data) - 2


def _backing(picture: Image.Image) -> str:
    """The one on which its outlines would show, since they are usually its walls."""
    sample = picture.resize((SAMPLE_SIDE, SAMPLE_SIDE), Image.Resampling.NEAREST)
    drawn = sample.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    outline = ImageChops.subtract(drawn, drawn.filter(ImageFilter.MinFilter(3)))
    shades = sample.convert("L").histogram(outline)
    return "paper" if sum(shades[:DARK]) > sum(shades[-DARK:]) else "black"


def _on(backing: str, picture: Image.Image) -> Image.Image:
    if not backing:
        return picture
    flat = Image.new("RGB", picture.size, BACKINGS[backing])
    flat.paste(picture, mask=picture)
    return flat


def _as_webp(picture: Image.Image) -> bytes | None:
    """None if it is too large for that, and has to be a JPEG."""
    if max(picture.size) <= WEBP_SIDE and picture.width * picture.height <= WEBP_PIXELS:
        with suppress(ValueError):  # a large and detailed picture overflows WebP's first partition
            return _saved(picture, "WEBP")
    return None


def _saved(picture: Image.Image, format: str) -> bytes:
    """Small enough to be imported again."""
    for quality in QUALITIES:
        file = BytesIO()
        picture.save(file, format, quality=quality, method=1)
        if file.tell() <= MOST_BYTES:
            break
    return file.getvalue()
