"""From an uploaded picture to a folder of tiles. Runs in the process pool, so it imports no Django."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageStat

from rules.refusal import Refusal
from vtt.campaigns.images import MOST_ALONG_A_SIDE, opened, turn_upright
from vtt.maps import tiles

MOST_MEGABYTES = 100
MOST_BYTES = MOST_MEGABYTES * 2**20
LONGEST_SIDE = MOST_ALONG_A_SIDE
WEBP_SIDE = 16_383
WEBP_PIXELS = 40 * 10**6  # its encoder works on a copy of the picture, and JPEG's doesn't
QUALITIES = (90, 70, 40, 10)
WHOLE = "whole"
_SVG = re.compile(rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<svg", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Picture:
    name: str
    width: int
    height: int


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal("too_big", "That file is over the limit of %(most)s MB.", most=MOST_MEGABYTES)


def checked(data: bytes) -> Image.Image:
    """Decoded and upright."""
    if _SVG.match(data[:4096]):
        raise Refusal("svg", "SVG pictures can't be used. Save it as a PNG, JPEG or WebP.")
    picture = opened(data)
    turn_upright(picture)
    return picture


def cut_into(folder: Path, source: Path) -> Picture:
    """Write each tile as `LEVEL-X-Y`, and the clean picture as `WHOLE`, whose hash is the name."""
    data = source.read_bytes()
    picture = checked(data)
    is_clean = _is_clean(picture, data)
    picture = flattened(picture)
    picture.info = {}
    whole = data if is_clean else _encoded(picture)
    (folder / WHOLE).write_bytes(whole)
    for level, x, y, tile in tiles.cut(picture):
        (folder / f"{level}-{x}-{y}").write_bytes(tile)
    return Picture(hashlib.sha256(whole).hexdigest(), *picture.size)


def _is_clean(picture: Image.Image, data: bytes) -> bool:
    """Whether the file has no metadata, like `_encoded`'s. It is kept as is, so its hash never changes."""
    if picture.format == "WEBP":
        only_chunk = int.from_bytes(data[16:20], "little") + 20
        return data[12:16] == b"VP8 " and len(data) - only_chunk in (0, 1)
    segments = [(name, len(content)) for name, content in getattr(picture, "applist", ())]
    bare_jfif = segments == [("APP0", 14)]
    return bare_jfif and picture.mode == "RGB" and data.find(b"\xff\xd9") == len(data) - 2


def flattened(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        return picture.point(lambda value: value / 257).convert("L").convert("RGB")
    if not picture.has_transparency_data:
        return picture if picture.mode == "RGB" else picture.convert("RGB")
    picture = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    flat = Image.new("RGB", picture.size, _backing(picture))
    flat.paste(picture, mask=picture)
    return flat


def _backing(picture: Image.Image) -> str:
    """What shows through transparent parts: dark, unless the picture is a drawing in dark ink."""
    sample = picture.resize((256, 256), Image.Resampling.NEAREST)
    drawn = ImageStat.Stat(sample.convert("L"), sample.getchannel("A"))
    return "black" if drawn.sum[0] > 50 * drawn.count[0] else "white"


def _encoded(picture: Image.Image) -> bytes:
    """Small enough to be imported again."""
    if max(picture.size) <= WEBP_SIDE and picture.width * picture.height <= WEBP_PIXELS:
        with suppress(ValueError):  # a large and detailed picture overflows WebP's first partition
            return _saved(picture, "WEBP")
    return _saved(picture, "JPEG")


def _saved(picture: Image.Image, format: str) -> bytes:
    for quality in QUALITIES:
        file = BytesIO()
        picture.save(file, format, quality=quality, method=1)
        if file.tell() <= MOST_BYTES:
            break
    return file.getvalue()
