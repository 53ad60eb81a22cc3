"""The adventures' own pictures. They are small and trusted, so they are tiled in this process."""

import hashlib
import threading
from io import BytesIO
from pathlib import PurePosixPath

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image

from vtt.maps import tiles
from vtt.maps.importer.pictures import whole_size
from vtt.maps.importer.tiling import WHOLE

_cutting = threading.Lock()


def keep_shipped(data: bytes) -> str:
    """Store it once, and return its name. `pictures.sweep` deletes only names that are a bare hash."""
    name = f"shipped-{hashlib.sha256(data).hexdigest()[:32]}"
    with _cutting:
        if whole_size(name) != len(data):
            cut = tiles.cut(Image.open(BytesIO(data)))
            files = {tiles.path(name, level, x, y): tile for level, x, y, tile in cut}
            # Written last: it marks the folder as complete.
            files[str(PurePosixPath(tiles.path(name, 0, 0, 0)).with_name(WHOLE))] = data
            for path, content in files.items():
                default_storage.save(path, ContentFile(content))
    return name
