"""Turns an uploaded picture into a safe one. Runs in the process pool, so it imports no Django."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from rules.refusal import Large, Refusal

FORMATS = ("PNG", "JPEG", "WEBP")
MOST_MEGAPIXELS = 150
MOST_ALONG_A_SIDE = 65_500  # JPEG's own limit. Each row of a picture has a cost of its own.
MOST_SCANS = 1000  # a progressive JPEG needs about ten, and each is a pass over all of it
LONGEST_SIDE = 2000
METADATA = ("exif", "xmp", "icc_profile")

Image.MAX_IMAGE_PIXELS = None  # `opened` has its own limit, with its own message
warnings.filterwarnings("ignore", module=r"PIL\.")  # about damaged metadata, which is dropped anyway


def opened(data: bytes, most_megapixels: int = MOST_MEGAPIXELS) -> Image.Image:
    """The whole picture, decoded; or a refusal that says what is wrong with it."""
    _check_size(*_webp_size(data), most_megapixels)
    try:
        picture = Image.open(BytesIO(data), formats=FORMATS)
        _check_size(*picture.size, most_megapixels)
        if data.startswith(b"\xff\xd8") and data.count(b"\xff\xda") > MOST_SCANS:
            raise Refusal("too_many_scans", "A JPEG can have %(most)s scans at most.", most=Large(MOST_SCANS))
        picture.load()
    except UnidentifiedImageError as error:
        raise Refusal("not_a_picture", "That isn't a PNG, JPEG or WebP picture.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise _damaged() from error
    return picture


def turn_upright(picture: Image.Image) -> None:
    try:
        ImageOps.exif_transpose(picture, in_place=True)
    except MemoryError:
        raise
    except Exception as error:  # Pillow writes the tags out again, trusting the types that they claim
        raise _damaged() from error


def to_webp(data: bytes, longest_side: int = LONGEST_SIDE) -> bytes:
    """A WebP of a size for screens, upright, with no metadata. One that is all that already is left alone."""
    picture = opened(data)
    is_plain = not any(picture.info.get(name) for name in METADATA) and not getattr(
        picture, "is_animated", False
    )
    if picture.format == "WEBP" and is_plain and max(picture.size) <= longest_side:
        return data
    upright = _upright_in_colour(picture)
    upright.thumbnail((longest_side, longest_side))
    return _webp(upright)


def to_square(data: bytes, longest_side: int, most_megapixels: int) -> bytes:
    """The middle of the picture, as a WebP. It is always written afresh, so no upload decides its size."""
    upright = _upright_in_colour(opened(data, most_megapixels))
    side = min(longest_side, *upright.size)
    return _webp(ImageOps.fit(upright, (side, side)))


def _upright_in_colour(picture: Image.Image) -> Image.Image:
    turn_upright(picture)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def _webp(picture: Image.Image) -> bytes:
    picture.info = {}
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


def _damaged() -> Refusal:
    return Refusal("cut_off", "That picture is cut off or damaged.")
