import html
import re

import pytest

from tests.table.talk.logs import last, say


@pytest.mark.parametrize(
    ("typed", "addresses"),
    [
        ("(see https://a.org/b_(c)?d=1&copy=2).", ["https://a.org/b_(c)?d=1&copy=2"]),
        ("«https://пример.рф/путь», HTTP://a.org:8000!", ["https://пример.рф/путь", "HTTP://a.org:8000"]),
        ('<b>https://a.org/"title="x</b> &amp;', ['https://a.org/"title="x']),
        ("/w Ivan https://a.org", ["https://a.org"]),
        ("javascript:alert(1) www.a.org me@a.org ftp://a.org", []),
    ],
)
def test_web_addresses_are_links_and_the_rest_stays_as_typed(party, typed, addresses):
    say(party, party.olga, typed)
    link = r'<a href="([^"]*)" target="_blank" rel="noreferrer" dir="ltr">\1</a>'
    assert list(map(html.unescape, re.findall(link, party.page(party.ivan)))) == addresses
    assert last(party, party.ivan).endswith(typed.removeprefix("/w Ivan"))
