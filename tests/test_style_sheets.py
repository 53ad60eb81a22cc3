import re

import pytest
from django.conf import settings

OURS = [file for file in settings.ASSETS.glob("static/**/*.css") if "vendor" not in file.parts]
# Newer than Safari 16.4, Chrome 111 or Firefox 115, and a rule that uses one is dropped there.
TOO_NEW = {
    "light-dark()": r"light-dark\(",
    "nesting": r"&[\s.:>]",
    "relative colours": r"(rgb|hsl|lab|lch|color)\(from ",
}


@pytest.mark.parametrize("feature", TOO_NEW)
def test_no_style_needs_a_newer_browser_than_we_support(feature):
    assert OURS
    styles = {file.name: re.sub(r"/\*.*?\*/", "", file.read_text("utf-8"), flags=re.DOTALL) for file in OURS}
    assert [name for name, style in styles.items() if re.search(TOO_NEW[feature], style)] == []
