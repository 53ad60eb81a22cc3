import pytest

from vtt.maps.models import Map


@pytest.fixture(autouse=True)
def stored(request, settings, tmp_path):
    """`stored()` lists everything under the maps' folder, which each test has to itself, and empty."""
    if "party" in request.fixturenames:
        request.getfixturevalue("party")
        Map.objects.all().delete()  # the adventure's own
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return lambda: sorted(settings.MEDIA_ROOT.glob("maps/**/*"))
