import pytest

from tests.security.matrix import ROWS
from tests.security.site import Site


@pytest.fixture(scope="package")
def running_site(tmp_path_factory, migrated_data):
    site = Site(
        tmp_path_factory.mktemp("site"), migrated_data, {"in_full_swing", *(row.when for row in ROWS)}
    )
    yield site
    site.close()


@pytest.fixture
def site(running_site):
    """A traceback in the server's log fails the test that caused it."""
    running_site.go_to("calm")
    logged = len(running_site.server.errors)
    yield running_site
    assert "Traceback" not in running_site.server.errors[logged:]
