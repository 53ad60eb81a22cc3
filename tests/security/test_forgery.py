"""Another site's page sends a request, and the browser adds the cookies of somebody who may make it."""

import re

import pytest
from django.urls import resolve

from tests.security.matrix import PICTURE, ROWS
from tests.security.rows import File, get, post
from tests.security.site import CSRF_TOKEN

UNSAFE = {
    (resolve(row.sample_path).route, row.method): row
    for row in ROWS
    if row.method != "GET" and row.roles and not row.bearer  # the API reads no cookie: see test_api.py
}


@pytest.mark.parametrize("row", UNSAFE.values(), ids=str)
def test_it_needs_our_token_and_our_origin(site, row):
    fields = site.fields_of(row)
    for headers in (
        {"Origin": site.server.direct_url},
        {"Origin": "http://elsewhere.example", "X-CSRFToken": CSRF_TOKEN},
    ):
        assert site.ask(row, min(row.roles), fields, headers).status_code == 403
        assert not site.changes()


def test_the_session_is_kept_from_scripts_and_from_other_sites_posts(site):
    answer = site.ask(get("/watch/{onlookers}/", ()), "stranger")
    [cookie] = [one for one in answer.headers.get_list("Set-Cookie") if one.startswith("bearpit_session")]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie


@pytest.mark.parametrize(
    "elsewhere", ["https://elsewhere.example/", "//elsewhere.example/", "javascript:zq()"]
)
def test_next_leads_nowhere_else(site, elsewhere):
    for at, home in (("/sign-in/", "/"), ("/sign-out/", "/"), ("/dojo/", "/dojo/")):
        row = next(row for row in ROWS if (row.method, row.address) == ("POST", at))
        assert site.ask(row, "GM", row.fields | {"next": elsewhere}).headers["Location"] == home


def test_an_upload_comes_back_as_a_picture_or_not_at_all(site):
    upload, script = post("/maps/{map}/tokens/{prop_key}/upload/", ()), b"<script>zq()</script>"
    drawing = File("a.svg", b'<svg xmlns="http://www.w3.org/2000/svg">%s</svg>' % script)
    for file in (drawing, File("a.png", script)):
        assert site.ask(upload, "GM", {"picture": file}).status_code == 409

    assert site.ask(upload, "GM", {"picture": File("a.html", PICTURE.content + script)}).status_code == 204
    tokens = "/maps/{map}/tokens/{prop_key}/".format(**site.names)
    drawer = site.http.get(tokens, headers=site.cookies("GM")).text
    picture = site.http.get(re.search(rf'src="({tokens}[^"]+)"', drawer)[1], headers=site.cookies("player"))
    assert site.names["picture"] not in str(picture.url)
    assert picture.headers["Content-Type"] == "image/webp"
    assert script not in picture.content
