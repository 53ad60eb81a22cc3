"""Windows neither replaces nor deletes a file while somebody reads it. Here, the refusal is imitated."""

from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from vtt.campaigns import pictures


@pytest.fixture(autouse=True)
def empty_shelf(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def in_use(*_):
    raise PermissionError


def test_a_file_that_is_being_read_can_be_stored_again_but_not_changed(monkeypatch, tmp_path):
    default_storage.save("bear", ContentFile(b"brown"))
    monkeypatch.setattr(Path, "replace", in_use)
    assert default_storage.save("bear", ContentFile(b"brown")) == "bear"
    with pytest.raises(PermissionError):
        default_storage.save("bear", ContentFile(b"polar"))
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"brown"]


@pytest.mark.django_db
def test_a_picture_that_is_being_read_is_deleted_next_time(monkeypatch):
    name = default_storage.save("pictures/bear.webp", ContentFile(b"brown"))
    with monkeypatch.context() as reading:
        reading.setattr("os.remove", in_use)
        pictures.delete_unused(["bear.webp"])
    assert default_storage.exists(name)
    pictures.delete_unused([])
    assert not default_storage.exists(name)
