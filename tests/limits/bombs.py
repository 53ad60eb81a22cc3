"""Small files that would be enormous if they were believed. Each is quick to make."""

import struct
import zipfile
import zlib

from PIL import Image

from tests.campaigns.archive.test_archive import text, zipped
from tests.campaigns.roster.test_reading import SHEET, repacked
from tests.maps.importer.files import plain, saved, uvtt

MB = 2**20


def deflated(piece, times):
    packer = zlib.compressobj(wbits=-15)
    return (packer.compress(piece) + packer.flush(zlib.Z_FULL_FLUSH)) * times + packer.flush()


def swelling(others, name, megabytes, declared=None):
    """A zip whose last member unpacks to that many megabytes, and may declare another size."""
    data = bytearray(zipped(others | {name: deflated(b" " * MB, megabytes)}, zipfile.ZIP_STORED))
    entry = data.rindex(b"PK\x01\x02")
    struct.pack_into("<H", data, entry + 10, zipfile.ZIP_DEFLATED)
    struct.pack_into("<I", data, entry + 24, declared or megabytes * MB)
    return bytes(data)


def many_members():
    """An index of half a million entries."""
    one = zipped({"a": ""})
    start, end = one.index(b"PK\x01\x02"), one.index(b"PK\x05\x06")
    index = one[start:end] * 500_000
    return one[:start] + index + struct.pack("<4s4H2IH", b"PK\x05\x06", 0, 0, 1, 1, len(index), start, 0)


def png(width, height):
    """All black, and whole."""

    def chunk(kind, content):
        return (
            struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
        )

    header = chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0))
    pixels = b"\x78\x9c" + deflated(bytes(MB), (3 * width + 1) * height // MB + 1)
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def jpeg(side):
    data = bytearray(plain(16, 16, "JPEG"))
    struct.pack_into(">2H", data, data.index(b"\xff\xc0") + 5, side, side)
    return bytes(data)


def jpeg_of_endless_scans():
    data = saved(Image.new("L", (2000, 2000)), "JPEG", progressive=True)
    return data[:-2] + data[data.rindex(b"\xff\xda") : -2] * 50_000 + data[-2:]


def webp(kind, side=16_000):
    options = {"lossy": {}, "lossless": {"lossless": True}, "extended": {"xmp": b"<x/>"}}[kind]
    data = bytearray(saved(Image.new("RGB", (16, 16)), "WEBP", **options))
    if kind == "lossy":
        struct.pack_into("<2H", data, 26, side, side)
    elif kind == "lossless":
        struct.pack_into("<I", data, 21, (side - 1) << 14 | side - 1)
    else:
        data[24:30] = (side - 1).to_bytes(3, "little") * 2
    return bytes(data)


def document_with(key, value):
    return zipped({"campaign.json": text()[:-1] + b',"%s":%s}' % (key, value)})


def listed(one, times):
    return b"[" + (one + b",") * (times - 1) + one + b"]"


def with_maps(plan, count=1, **files):
    plans = {f"sections/maps/scene-{number}.json": plan for number in range(1, count + 1)}
    return zipped({"campaign.json": text(scenes=[{"title": "Inn"}] * count), **plans, **files})


def walls(count):
    return b'{"width":100,"height":100,"square":10,"walls":%s}' % listed(b"[0,0,1,1]", count)


def with_picture(role, picture):
    if role == "handout":
        handouts = [{"title": "Map", "picture": "it"}]
        return zipped({"campaign.json": text(handouts=handouts), "pictures/it": picture})
    token = b'"tokens":[{"art":"crate","x":1,"y":1,"picture":"it"}]'
    plan = b'{"width":100,"height":100,"square":10,%s}' % (token if role == "token" else b'"picture":"it"')
    return with_maps(plan, **{f"sections/maps/{'tokens' if role == 'token' else 'pictures'}/it": picture})


def sheet_with(cells):
    return repacked(SHEET, lambda old: old.replace(b"</sheetData>", cells + b"</sheetData>"))


def wide_roster(cell, columns, rows):
    header = b"Name," + b",".join(b"Item %d" % number for number in range(1, columns + 1)) + b"\n"
    return header + b"".join(b"Agent %d%s\n" % (row, (b"," + cell) * columns) for row in range(rows))


BOOK = {"xl/workbook.xml": ""}
DEEP = b"[" * 100_000 + b"]" * 100_000
# Each is its maker, and what its refusal must say.
PICTURES = {
    "png": (lambda: png(20_000, 20_000), "150 megapixels"),
    "png just past": (lambda: png(15_000, 10_001), "150 megapixels"),
    "png at the limit": (lambda: png(15_000, 10_000), "limit of memory"),
    "png one pixel wide": (lambda: png(1, 100_000_000), "65500 pixels"),
    "jpeg": (lambda: jpeg(65_000), "150 megapixels"),
    "jpeg scans": (jpeg_of_endless_scans, "1,000 scans"),
    "webp lossy": (lambda: webp("lossy"), "150 megapixels"),
    "webp lossless": (lambda: webp("lossless"), "150 megapixels"),
    "webp extended": (lambda: webp("extended"), "150 megapixels"),
}
MAP_FILES = {
    "picture": (lambda: uvtt(picture=png(20_000, 20_000)), "150 megapixels"),
    "webp": (lambda: uvtt(picture=webp("lossless")), "150 megapixels"),
    "deep": (lambda: b'{"resolution":%s}' % DEEP, "nested too deeply"),
    "values": (lambda: b'{"resolution":%s}' % listed(b"[]", 10_000_000), "2,000,000 values"),
}
ROSTERS = {
    "declared": (lambda: swelling(BOOK, SHEET, 2000), "limit of 100 MB"),
    "lying": (lambda: swelling(BOOK, SHEET, 2000, declared=500), "damaged"),
    "members": (many_members, "too many files"),
    "tags": (lambda: sheet_with(b"<row>" + b"<c/>" * 3_000_000 + b"</row>"), "10,000 rows"),
    "far row": (lambda: sheet_with(b'<row r="999999999"><c><v>1</v></c></row>'), "10,000 rows"),
    "far column": (lambda: sheet_with(b'<row><c r="XFD9"><v>1</v></c></row>' * 9000), "10,000 rows"),
    "commas": (lambda: b"Name,Kind\n" + b"," * 20 * MB, "10,000 rows"),
    "items": (lambda: wide_roster(b"hat", 290, 10_000), "10,000 rows"),
    "problems": (lambda: wide_roster(b"h\0t" + b"t" * 30, 50, 1000), "30,000 problems"),
}
ARCHIVES = {
    "declared": (lambda: swelling({"campaign.json": text()}, "pictures/it", 1025), "1 GB"),
    "document": (lambda: swelling({}, "campaign.json", 2000), "limit of 64 MB"),
    "lying": (lambda: swelling({}, "campaign.json", 2000, declared=500), "damaged"),
    "members": (many_members, "too many files"),
    "deep": (lambda: document_with(b"bears", DEEP), "nested too deeply"),
    "values": (lambda: document_with(b"bears", listed(b"[]", 5_000_000)), "2,000,000 values"),
    "parts": (lambda: document_with(b"scenes", listed(b'{"title":"a"}', 990_000)), "100,000"),
    "deep map": (lambda: with_maps(b'{"walls":%s}' % DEEP), "recursion limit"),
    "walls": (lambda: with_maps(walls(800_000)), "20,000 wall segments|4,000,000 values"),
    "full maps": (lambda: with_maps(walls(20_000), 200), "4,000,000 values"),
    "maps": (lambda: with_maps(walls(1), 1001), "1,000 maps"),
    **{
        role: (lambda role=role: with_picture(role, png(20_000, 20_000)), "150 megapixels")
        for role in ("handout", "map", "token")
    },
}
SCRIPTS = {
    "deep": (lambda: b'{"game":"bears","steps":%s}' % DEEP, "nested too deeply"),
    "values": (lambda: b'{"game":"bears","steps":%s}' % listed(b"{}", 3_000_000), "200,000 values"),
    "faults": (lambda: b'{"game":"bears","agents":%s}' % listed(b"{}", 99_000), "agents 1 name: missing"),
}
DICE = {
    "999999999999d6": "limit is 1,000",
    "600d2!": "limit is 1,000",
    "(" * 240 + "1" + ")" * 240: "20",
    "1+" * 250 + "1": "500",
    "9" * 200 + "*" + "9" * 200: "limit of 1,000,000,000,000,000",
}
