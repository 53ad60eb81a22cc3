from tests.dojo.conftest import enter, hall, host, ivory, markus, mat, sensei, stranger  # noqa: F401
from tests.maps.conftest import at, live_at  # noqa: F401
