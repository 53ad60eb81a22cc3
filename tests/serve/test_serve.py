import os
import signal
import socket
import sqlite3
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.serve.talking import ask, complaint, make_host, submit
from tests.server import free_port

posix_only = pytest.mark.skipif(
    os.name != "posix", reason="Windows has neither these modes nor these signals"
)
PROXIED = {"Host": "bears.example.org", "Origin": "https://bears.example.org", "X-Forwarded-Proto": "https"}


def test_the_first_run_serves_pages_and_static_files_without_debug(serve):
    server = serve()
    assert f"http://localhost:{server.port}/welcome/" in server.output
    assert "Only this computer" in server.output
    for path in ("/", "/healthz", "/static/site/site.css", "/static/admin/css/base.css"):
        assert ask(server, path).status == 200, path
    missing = ask(server, "/no/such/secret/")
    assert missing.status == 404
    assert "URLconf" not in missing.text
    assert "secret" not in server.output
    assert server.errors == ""


def test_a_second_server_on_one_sqlite_folder_is_refused(serve, bearpit):
    server = serve()
    assert "Another Bearpit is serving" in complaint(bearpit("serve", "--port", free_port()))
    assert ask(server, "/healthz").status == 200


def test_the_link_is_printed_until_it_is_used_and_the_host_stays_signed_in(serve):
    server = serve()
    link = server.host_link
    server.stop()
    assert server.start().host_link == link

    session = make_host(server).cookies["bearpit_session"].value
    server.stop()
    assert server.start().host_link is None
    assert ask(server, urlsplit(link).path).status == 404
    # The session is signed with the key, so this shows that the key was kept.
    assert ask(server, "/admin/", {"Cookie": f"bearpit_session={session}"}).status == 200


@posix_only
def test_the_data_is_private(serve):
    data = serve().data
    modes = {path.name: path.stat().st_mode & 0o777 for path in (data, *data.iterdir())}
    assert modes.items() >= {"data": 0o700, "secret_key": 0o600, "bearpit.sqlite3": 0o600}.items()


def test_behind_a_proxy_cookies_are_secure_and_localhost_still_works(serve):
    server = serve("--public-url", "https://Bears.example.org:443/")
    assert "https://bears.example.org/welcome/" in server.output
    assert make_host(server, PROXIED | {"Origin": "https://elsewhere.example.org"}).status == 403
    assert make_host(server, PROXIED).cookies["bearpit_session"]["secure"]

    local = {"Host": f"localhost:{server.port}", "Origin": f"http://localhost:{server.port}"}
    assert not submit(server, "/sign-in/", local).cookies["bearpit_session"]["secure"]
    # Some tunnels pass on neither the name nor the scheme.
    assert submit(server, "/sign-in/", local | {"Origin": PROXIED["Origin"]}).status == 302


def test_a_proxy_that_was_not_announced_is_refused_with_advice(serve):
    server = serve()
    assert ask(server, "/", PROXIED).status == 400
    [line] = server.errors.splitlines()
    assert "bears.example.org" in line
    assert "--public-url" in line
    assert not ask(server, "/sign-in/", {"X-Forwarded-Proto": "https"}).cookies["bearpit_csrf"]["secure"]


def test_on_every_interface_it_answers_to_the_names_that_it_prints(serve):
    server = serve("--host", "0.0.0.0")
    printed = {urlsplit(word).netloc for word in server.output.split() if word.startswith("http://")}
    assert "Only this computer" not in server.output
    for name in (*printed, socket.gethostname()):
        assert ask(server, "/", {"Host": name}).status == 200, name


def test_a_server_error_reaches_stderr(serve):
    server = serve()
    with closing(sqlite3.connect(server.data / "bearpit.sqlite3")) as database:
        database.execute("DROP TABLE accounts_accountlink")
    assert ask(server, urlsplit(server.host_link).path).status == 500
    assert "Traceback" in server.errors
    assert "no such table" in server.errors


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_at_once_with_connections_open_and_restarts_on_the_same_port(serve, stop):
    server = serve()
    with socket.create_connection(("127.0.0.1", server.port)) as slow:
        slow.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nhalf")
        assert ask(server, "/").status == 200
        began = time.monotonic()
        server.process.send_signal(stop)
        assert server.process.wait(timeout=30) == 0
        assert time.monotonic() - began < 5
    assert ask(server.start(), "/healthz").status == 200
    assert server.errors == ""


def test_a_body_past_the_limit_is_refused_before_it_is_read(serve):
    server = serve()
    limit = 10 * 2**20
    for framing in (
        b"Content-Length: %d\r\n\r\n" % (limit + 1),
        b"Content-Length: %d\r\nExpect: 100-continue\r\n\r\n" % (limit + 1),
        b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s" % (2 * limit, bytes(limit + 1)),
    ):
        with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
            connection.sendall(b"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\n" + framing)
            answer = connection.makefile("rb").read()
        assert answer.startswith(b"HTTP/1.1 413")
        assert answer.endswith(b"The limit is 10 MB.\n")
    assert ask(server, "/nowhere/", {"Content-Type": "image/png"}, bytes(limit)).status == 404
    assert server.errors == ""


def test_a_port_in_use_is_reported_before_anything_is_written(bearpit, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in complaint(bearpit("serve", "--port", port))
    assert not any(tmp_path.iterdir())


def test_a_data_folder_that_cannot_be_made(bearpit, tmp_path):
    (tmp_path / "file").touch()
    message = complaint(bearpit("serve", "--port", free_port(), "--data", "file/data"))
    assert f"Can't use {tmp_path / 'file' / 'data'}" in message


def test_a_database_that_is_not_one(bearpit, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "bearpit.sqlite3").write_text("Dear diary, " * 100)
    assert "not a database" in complaint(bearpit("serve", "--port", free_port()))
