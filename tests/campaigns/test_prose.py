import re

import pytest

from vtt.campaigns.templatetags.prose import prose


@pytest.mark.parametrize(
    ("typed", "shown"), [("22", "33"), ("1321", "3443"), ("31", "33"), ("123456", "345666")]
)
def test_headings_start_under_the_pages_own_and_skip_no_level(typed, shown):
    html = prose("\n".join(f"{'#' * int(level)} Title" for level in typed))
    assert "".join(re.findall(r"<h(\d)[^>]*>Title</h\1>", html)) == shown


@pytest.mark.parametrize(
    "typed",
    [
        *["2d6*10 and 1d4*5", "2d6 * 10 and 1d4 * 5", "2d6 *10 and 1d4 *5", "2*(1d4+1)*3", "2**3 or 4**5"],
        *["d%*d6 or 4dF*d4", "2к6*10 и 3*к4", "level*2 and 3*level", "(a+b)*(c+d)*(e)", "d6[a]*2, d6[b]*3"],
    ],
)
def test_a_multiplication_keeps_its_stars(typed):
    assert f'<p dir="auto">{typed}</p>' in prose(typed)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("*2d6*10* and **1d4*5**", "<em>2d6*10</em> and <strong>1d4*5</strong>"),
        ("3 *big* 4, *2d6* 10, *1d4*-1", "3 <em>big</em> 4, <em>2d6</em> 10, <em>1d4</em>-1"),
        ("un*bear*able **DC 12**: run", "un<em>bear</em>able <strong>DC 12</strong>: run"),
        ("[2*3*4](/rules/) `2*3`", '<a href="/rules/">2*3*4</a> <code>2*3</code>'),
    ],
)
def test_emphasis_still_works_beside_numbers(typed, shown):
    assert shown in prose(typed)


NEW_TAB = 'target="_blank" rel="noreferrer"'


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("«https://a.org/_b_».", f'«<a href="https://a.org/_b_" {NEW_TAB} dir="ltr">https://a.org/_b_</a>».'),
        ("[plan](https://a.org)", f'<a href="https://a.org" {NEW_TAB}>plan</a>'),
        ("`https://a.org`", "<code>https://a.org</code>"),
        ("www.a.org, me@a.org, ftp://a.org", "www.a.org, me@a.org, ftp://a.org"),
    ],
)
def test_a_web_address_opens_in_a_new_tab(typed, shown):
    assert f'<p dir="auto">{shown}</p>' in prose(typed)


def test_a_list_or_a_quotation_takes_its_direction_from_the_words_inside():
    """A browser looks for them only in children that have no `dir` of their own."""
    html = prose("# Title\n\n> שלום\n\n- שלום")
    assert re.findall(r'<(\w+) dir="auto">', html) == ["h3", "blockquote", "ul"]
