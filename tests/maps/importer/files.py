"""Small pictures and Universal VTT files."""

import base64
import json
from io import BytesIO

from PIL import Image


def saved(picture, format="PNG", **options):
    file = BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def plain(width=400, height=300, format="PNG", colour="tan"):
    return saved(Image.new("RGB", (width, height), colour), format)


def path(*numbers):
    return [{"x": x, "y": y} for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def box(left, top, right, bottom):
    return path(left, top, right, top, right, bottom, left, bottom, left, top)


def uvtt(size=(8, 6), origin=(0, 0), picture=None, **keys):
    """Its squares are 50 pixels."""
    resolution = {"map_size": path(*size)[0], "map_origin": path(*origin)[0], "pixels_per_grid": 50}
    image = base64.b64encode(picture or plain(round(50 * size[0]), round(50 * size[1]))).decode()
    return json.dumps({"format": 0.3, "resolution": resolution, "image": image} | keys).encode()
