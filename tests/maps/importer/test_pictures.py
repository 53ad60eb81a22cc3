import os

import pytest
from django.core.files.storage import default_storage
from PIL import Image

from rules.refusal import Refusal
from tests.downloads import whole_picture
from tests.maps.importer.files import plain, saved
from vtt.core import process_pool
from vtt.maps import tiles
from vtt.maps.importer.grids import guess_square
from vtt.maps.importer.pictures import release, sweep, take_picture
from vtt.maps.importer.tiling import WHOLE, cut_into
from vtt.uploads.storage import AtomicFileStorage

NOISE = Image.effect_noise((300, 200), 60).convert("RGB")


def test_a_photo_is_turned_upright_and_loses_its_metadata(stored):
    photo, exif = Image.new("RGB", (900, 600), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 100, 600))
    exif[0x0112], exif[0x010F] = 6, "Zenit of Galina"
    picture = take_picture(saved(photo, "JPEG", exif=exif, comment="Galina"))
    assert (picture.width, picture.height) == (600, 900)
    with default_storage.open(tiles.path(picture.name, 0, 1, 0)) as tile:
        assert Image.open(tile).getpixel((40, 40))[0] > 200
    assert not any(b"Galina" in file.read_bytes() for file in stored() if file.is_file())


@pytest.mark.parametrize(("ink", "backing"), [("white", "black"), ("black", "paper")])
def test_a_see_through_map_gets_a_backing_that_shows_its_walls(db, ink, backing, stored):
    drawing = Image.new("RGBA", (64, 64))
    drawing.paste(ink, (8, 8, 56, 56))
    drawing.paste("tan", (11, 11, 53, 53))
    picture = take_picture(saved(drawing))
    assert picture.backing == backing
    exported = whole_picture(picture.name)
    release(picture.name)
    assert take_picture(exported) == picture


@pytest.mark.parametrize("size", [(300, 200), (16_384, 8)])
def test_the_same_picture_has_the_same_name_here_at_once_and_elsewhere(db, size, monkeypatch, stored):
    source = saved(NOISE.resize(size))
    picture = take_picture(source)
    exported = whole_picture(picture.name)
    with monkeypatch.context() as patch:
        patch.delattr(process_pool, "run")
        assert take_picture(source) == take_picture(exported) == picture
    release(picture.name)
    assert not stored()
    assert take_picture(exported) == picture


@pytest.mark.parametrize(
    ("data", "code"),
    [
        *((saved(NOISE, format)[:-2000], "cut_off") for format in ("PNG", "JPEG", "WEBP")),
        (b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>', "svg"),
        (b"Dear Boris", "not_a_picture"),
        (plain(format="BMP"), "not_a_picture"),
        (saved(Image.new("1", (12_500, 12_001))), "too_big"),
        (plain(65_501, 1), "too_long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_picture_is_refused_by_cause_and_leaves_nothing(data, code, stored):
    with pytest.raises(Refusal) as refused:
        take_picture(data)
    assert (refused.value.code, stored()) == (code, [])


def test_a_picture_too_detailed_for_webp_is_kept_as_a_jpeg(tmp_path, monkeypatch):
    """It takes tens of megapixels of noise to make the encoder fail like this."""
    save = Image.Image.save

    def overflow(picture, file, format, **options):
        if format == "WEBP" and picture.width > tiles.SIDE:
            raise ValueError("encoding error 6")
        save(picture, file, format, **options)

    (tmp_path / "source").write_bytes(plain(600, 100))
    monkeypatch.setattr(Image.Image, "save", overflow)
    cut_into(tmp_path, tmp_path / "source")
    with Image.open(tmp_path / WHOLE) as kept:
        assert (kept.format, kept.size) == ("JPEG", (600, 100))


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(100 * 2**20 + 1)
    with pytest.raises(Refusal, match="100 MB"):
        take_picture(tmp_path / "big")


def test_a_full_disk_leaves_nothing(monkeypatch, stored):
    save = AtomicFileStorage._save

    def fill_up(storage, name, content):
        if name.endswith("whole"):
            raise OSError("No space left")
        return save(storage, name, content)

    monkeypatch.setattr(AtomicFileStorage, "_save", fill_up)
    with pytest.raises(OSError, match="No space"):
        take_picture(plain())
    assert not stored()


def test_the_sweep_spares_a_picture_only_while_it_may_be_on_its_way_to_a_map(db, stored):
    take_picture(plain())
    sweep()
    assert stored()
    for file in stored():
        os.utime(file, (0, 0))
    sweep()
    assert not stored()


@pytest.mark.parametrize(
    ("name", "size", "square"),
    [
        ("inn_22x16.jpg", (1650, 1200), 75),
        ("Inn [16 × 22].jpg", (1650, 1200), 75),
        ("inn_1650x1200_22x16.jpg", (1650, 1200), 75),
        ("inn 55ppi.png", (1650, 1200), 55),
        ("inn_0x0_5x5.png", (2800, 1400), 140),
        ("inn_400x300.png", (400, 300), 50),
        ("IMG_2041.jpg", (3003, 1999), 100.1),
    ],
)
def test_the_grid_is_guessed(name, size, square):
    assert guess_square(name, *size) == square
