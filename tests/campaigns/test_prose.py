import re

import pytest

from vtt.campaigns.templatetags.prose import prose


@pytest.mark.parametrize(
    ("typed", "shown"), [("22", "33"), ("1321", "3443"), ("31", "33"), ("123456", "345666")]
)
def test_headings_start_under_the_pages_own_and_skip_no_level(typed, shown):
    html = prose("\n".join(f"{'#' * int(level)} Title" for level in typed))
    assert "".join(re.findall(r"<h(\d)>Title</h\1>", html)) == shown
