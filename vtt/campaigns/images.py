"""The one way in for every uploaded picture. Runs in the process pool, so it imports no Django."""

import re
import warnings
from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageOps, PngImagePlugin, UnidentifiedImageError

from rules.refusal import Large, Refusal

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF")
MOST_MEGAPIXELS = 150
MOST_ALONG_A_SIDE = 65_500  # JPEG's own limit. Each row of a picture has a cost of its own.
MOST_SCANS = 1000  # a progressive JPEG needs about ten, and each is a pass over all of it
LONGEST_SIDE = 2000
METADATA = ("exif", "xmp", "icc_profile")
# By EXIF's orientation. `ImageOps.exif_transpose` would write the other tags out again, and trip over them.
TURNS: dict[object, Image.Transpose] = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
PNG_START = b"\x89PNG\r\n\x1a\n"
_SVG = re.compile(rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<svg", re.DOTALL | re.IGNORECASE)

PngImagePlugin.MAX_TEXT_CHUNK = 16 * 2**20  # also its limit on a colour profile
Image.MAX_IMAGE_PIXELS = None  # `opened` has its own limit, with its own message
warnings.filterwarnings("ignore", module=r"PIL\.")  # about damaged metadata, which is dropped anyway


def opened(data: bytes, most_megapixels: int = MOST_MEGAPIXELS) -> Image.Image:
    """The whole picture, or its first frame, decoded; or a refusal that says what is wrong with it."""
    if _SVG.match(data[:4096]):
        raise Refusal("svg", "SVG pictures can't be used. Save it as a PNG, JPEG or WebP.")
    _check_size(*_webp_size(data), most_megapixels)
    try:
        picture = Image.open(BytesIO(_without_png_text(data)), formats=FORMATS)
        _check_size(*picture.size, most_megapixels)
        if data.startswith(b"\xff\xd8") and data.count(b"\xff\xda") > MOST_SCANS:
            raise Refusal("too_many_scans", "A JPEG can have %(most)s scans at most.", most=Large(MOST_SCANS))
        picture.load()
    except UnidentifiedImageError as error:
        raise Refusal("not_a_picture", "That isn't a PNG, JPEG, WebP, GIF or AVIF picture.") from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise Refusal("cut_off", "That picture is cut off or damaged.") from error
    return picture


def for_screens(picture: Image.Image) -> Image.Image:
    """Upright, in sRGB and with no metadata. It is RGBA if any of it is see-through, and otherwise RGB."""
    turn, profile = TURNS.get(_orientation(picture)), picture.info.get("icc_profile")
    if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        picture = picture.point(lambda value: value / 257).convert("L")
        picture.info = {}
    alpha = None
    if picture.has_transparency_data:
        alpha = (picture if "A" in picture.mode else picture.convert("RGBA")).getchannel("A")
    picture = _in_srgb(picture, profile)
    if alpha and alpha.getextrema() != (255, 255):
        picture.putalpha(alpha)
    picture.info = {}
    return picture if turn is None else picture.transpose(turn)


def _orientation(picture: Image.Image) -> object:
    try:
        return int(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except MemoryError:
        raise
    except Exception:  # Pillow lets through whatever a damaged tag raises, and the picture is still good
        return None


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    mode = {"1": "L", "L": "L", "LA": "L", "CMYK": "CMYK"}.get(picture.mode, "RGB")
    picture = picture if picture.mode == mode else picture.convert(mode)
    if profile:
        with suppress(ImageCms.PyCMSError):  # it is damaged, or is for another kind of picture
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(
                picture, BytesIO(profile), srgb, outputMode="RGB", inPlace=mode == "RGB"
            )
            picture = converted or picture
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def to_webp(data: bytes, longest_side: int = LONGEST_SIDE) -> bytes:
    """A WebP of a size for screens, upright, with no metadata. One that is all that already is left alone."""
    picture = opened(data)
    is_plain = not any(picture.info.get(name) for name in METADATA) and not getattr(
        picture, "is_animated", False
    )
    if picture.format == "WEBP" and is_plain and max(picture.size) <= longest_side:
        return data
    upright = for_screens(picture)
    upright.thumbnail((longest_side, longest_side))
    return _webp(upright)


def to_square(data: bytes, longest_side: int, most_megapixels: int) -> bytes:
    """The middle of the picture, as a WebP. It is always written afresh, so no upload decides its size."""
    upright = for_screens(opened(data, most_megapixels))
    side = min(longest_side, *upright.size)
    return _webp(ImageOps.fit(upright, (side, side)))


def _webp(picture: Image.Image) -> bytes:
    result = BytesIO()
    picture.save(result, "WEBP", quality=85)
    return result.getvalue()


def _check_size(width: int, height: int, most_megapixels: int) -> None:
    if width * height > most_megapixels * 10**6:
        raise Refusal("too_big", "A picture can have %(most)s megapixels at most.", most=most_megapixels)
    if max(width, height) > MOST_ALONG_A_SIDE:
        raise Refusal("too_long", "A picture's side can be %(most)s pixels at most.", most=MOST_ALONG_A_SIDE)


def _webp_size(data: bytes) -> tuple[int, int]:
    """Read from the header, as Pillow allocates two copies before it gives a size. (0, 0) if not a WebP."""
    bits = int.from_bytes(data[20:30], "little")
    match data[8:16] if data.startswith(b"RIFF") else b"":
        case b"WEBPVP8X":
            return (bits >> 32 & 0xFFFFFF) + 1, (bits >> 56) + 1
        case b"WEBPVP8L":
            return (bits >> 8 & 0x3FFF) + 1, (bits >> 22 & 0x3FFF) + 1
        case b"WEBPVP8 ":
            return bits >> 48 & 0x3FFF, bits >> 64 & 0x3FFF
    return 0, 0


def _without_png_text(data: bytes) -> bytes:
    """Editors leave megabytes of their history there, which Pillow takes for a bomb."""
    kept, start, at = [], 0, len(PNG_START)
    while data.startswith(PNG_START) and at < len(data) and (name := data[at + 4 : at + 8]) != b"IEND":
        end = at + int.from_bytes(data[at : at + 4]) + 12
        if name in (b"tEXt", b"zTXt", b"iTXt"):
            kept.append(data[start:at])
            start = end
        at = end if name.isalpha() else len(data)
    return b"".join([*kept, data[start:]]) if kept else data
