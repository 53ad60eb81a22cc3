"""NUL and half surrogate pairs, wherever else than in a form's field they can be put."""

import json
import socket
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.security.files import archive
from tests.security.hostile import MARKUP, OVERRIDE
from tests.security.rows import filled
from tests.security.site import CSRF_TOKEN
from tests.security.world import World
from tests.wire import do
from vtt.accounts.sessions import identify
from vtt.accounts.visitors import Visitor
from vtt.campaigns.archive.exporter import pack
from vtt.campaigns.models import Campaign

SAY = "POST /rooms/{table}/do/say/"
FORM = "Content-Type: application/x-www-form-urlencoded"


def multipart(text):
    return f'--b\r\nContent-Disposition: form-data; name="text"\r\n\r\n{text}\r\n--b--\r\n'


@pytest.mark.parametrize(
    ("request_line", "header", "body", "status"),
    [
        (SAY, FORM, "text=hello", 204),
        (SAY, FORM, "text=%ED%A0%80", 204),  # not UTF-8, so replacement characters
        (SAY, f"{FORM}\r\nIdempotency-Key: \xed\xa0\x80", "text=hello", 204),
        (SAY, f"{FORM}\r\nIdempotency-Key: a\0b", "text=hello", 400),
        (SAY, "Content-Type: multipart/form-data; boundary=b; charset=utf-7", multipart("+2AA-"), 400),
        (
            "GET /table/{table}/talk/search/?q=%5Cud800",
            "Content-Type: text/plain; charset=unicode_escape",
            "",
            400,
        ),
        ("GET /table/{table}/talk/search/?q=%ED%A0%80", "Accept: */*", "", 200),
        ("GET /admin/campaigns/agent/?name=a%00b", "Accept: */*", "", 400),
        ("GET /admin/campaigns/agent/%00/change/", "Accept: */*", "", 400),
        ("GET /admin/campaigns/agent/%ED%A0%80/change/", "Accept: */*", "", 302),
        ("GET /\xed\xa0\x80", "Accept: */*", "", 400),
        ("GET /?q=\xed\xa0\x80", "Accept: */*", "", 400),
        ("GET /", 'Cookie: bearpit_session="abcdefgh\\000"', "", 400),
    ],
)
def test_on_the_wire(site, request_line, header, body, status):
    signed_in = [] if header.startswith("Cookie") else [f"Cookie: {site.cookies('GM')['Cookie']}"]
    head = [
        f"{filled(request_line, site.names)} HTTP/1.1",
        "Host: localhost",
        *signed_in,
        f"X-CSRFToken: {CSRF_TOKEN}",
        header,
        f"Content-Length: {len(body)}",
    ]
    with socket.create_connection(("127.0.0.1", site.server.port), timeout=60) as line:
        line.sendall("\r\n".join([*head, "", body]).encode("latin-1"))
        assert int(line.makefile("rb").readline().split()[1]) == status


def test_a_key_with_a_nul_is_refused_under_any_server(party):
    answer = do(party.olga, party.room, "say", key="a\0b", text="Hello")
    assert (answer.status_code, answer.text) == (400, "Null characters are not allowed.")


def test_a_sockets_cookie_with_a_nul_is_a_strangers(db, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert identify("abcdefgh\0", "hall") == (Visitor(), None)


def texts_in(document, path=()):
    if isinstance(document, str):
        yield path
    elif isinstance(document, dict | list):
        for key, value in document.items() if isinstance(document, dict) else enumerate(document):
            yield from texts_in(value, (*path, key))


def with_text(document, path, text):
    document = inner = json.loads(json.dumps(document))
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = text
    return document


@pytest.mark.parametrize("text", ["a\0b", "\ud800"], ids=["NUL", "surrogate"])
def test_every_text_of_an_archive_refuses_it(db, dice, text):
    world = World()
    gm, campaigns = world.clients["GM"], Campaign.objects.count()
    with ZipFile(BytesIO(b"".join(pack(Campaign.objects.get(pk=world.names["campaign"]))))) as packed:
        document = json.loads(packed.read("campaign.json"))
    places = {tuple(key for key in path if isinstance(key, str)): path for path in texts_in(document)}
    assert len(places) > 30
    for path in places.values():
        file = SimpleUploadedFile("one.zip", archive(with_text(document, path, text)))
        fault = gm.post(reverse("campaign-import"), {"file": file}).context["fault"]
        assert fault
        assert "picture" not in fault or "picture" in str(path), (path, fault)
    assert Campaign.objects.count() == campaigns


def test_imported_names_lose_their_overrides_and_notes_keep_them(party):
    name = MARKUP.replace(OVERRIDE, "")
    file = SimpleUploadedFile("one.zip", archive({"name": MARKUP, "notes": MARKUP}))
    party.gm.post(reverse("campaign-import"), {"file": file})
    assert Campaign.objects.get(name=name).notes == MARKUP

    cells = f"Name,Kind,Notes\nBo{OVERRIDE}ba,basic,a{OVERRIDE}b"
    party.gm.post(reverse("roster-import", args=[party.campaign.pk]), {"pasted": cells, "confirm": "yes"})
    assert party.campaign.cast.get(name="Boba").notes == f"a{OVERRIDE}b"
