"""Handouts, faces and maps all come in one way, so each file is tried as all three."""

import struct
from io import BytesIO

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from tests.maps.importer.files import saved
from vtt.campaigns.images import to_square, to_webp
from vtt.maps.importer.tiling import WHOLE, cut_into

BRICK = (180, 60, 40)
WALL = Image.new("RGB", (32, 32), BRICK)


@pytest.fixture(params=["handout", "face", "map"])
def taken(request, tmp_path):
    def as_map(data):
        (tmp_path / "source").write_bytes(data)
        cut_into(tmp_path, tmp_path / "source")
        return (tmp_path / WHOLE).read_bytes()

    ways = {"handout": to_webp, "face": lambda data: to_square(data, 384, 10), "map": as_map}
    return lambda data: Image.open(BytesIO(ways[request.param](data)))


def display_p3():
    """The built-in sRGB profile, with Display P3's primaries."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.51512, 0.2412, -0.00105),
        b"gXYZ": (0.29198, 0.69225, 0.04189),
        b"bXYZ": (0.1571, 0.06657, 0.78407),
    }
    for tag, xyz in primaries.items():
        [at] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, at + 8, *(round(value * 65536) for value in xyz))
    return bytes(profile)


def with_history():
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", "<layer/>" * 3_000_000, zip=True)
    return saved(WALL, pnginfo=text)


BRICKS = {
    "Display P3": lambda: saved(Image.new("RGB", (32, 32), (167, 69, 49)), icc_profile=display_p3()),
    "a damaged profile": lambda: saved(WALL, "JPEG", icc_profile=b"nonsense" * 40),
    "CMYK": lambda: saved(WALL.convert("CMYK"), "JPEG"),
    "megabytes of text": with_history,
    "bad EXIF": lambda: saved(WALL, exif=b"Exif\0\0not a TIFF"),
    "GIF": lambda: saved(WALL, "GIF", save_all=True, append_images=[Image.new("RGB", (32, 32))]),
    "AVIF": lambda: saved(WALL, "AVIF"),
}


@pytest.mark.parametrize("how", BRICKS)
def test_a_colour_is_the_same_however_it_was_saved(taken, how):
    picture = taken(BRICKS[how]())
    assert picture.getpixel((16, 16)) == pytest.approx(BRICK, abs=4)
    assert not picture.info.keys() & {"icc_profile", "exif", "xmp"}


def test_sixteen_bit_grey_keeps_its_shade(taken):
    assert taken(saved(Image.new("I;16", (16, 16), 101 * 257))).getpixel((4, 4))[0] == pytest.approx(
        101, abs=3
    )


def test_what_is_see_through_stays_so(taken):
    drawing = Image.new("RGBA", (64, 64))
    drawing.paste("black", (32, 32, 64, 64))
    picture = taken(saved(drawing))
    assert (picture.getpixel((4, 4))[3], picture.getpixel((50, 50))[3]) == (0, 255)
