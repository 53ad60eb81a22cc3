"""Plain HTTP to a test's own server, with whatever headers a phone or a proxy would send."""

from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit


def ask(server, path, headers=None, body=None):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        response = connection.getresponse()
        response.text = response.read().decode()
    response.cookies = SimpleCookie()
    for cookie in response.headers.get_all("Set-Cookie", []):
        response.cookies.load(cookie)
    return response


def submit(server, path, headers=None):
    """Fill in Galina's name and password on the form at `path`."""
    token = ask(server, path, headers).cookies["bearpit_csrf"].value
    form = urlencode({"username": "Galina", "password": "honey and vodka", "csrfmiddlewaretoken": token})
    posting = {"Cookie": f"bearpit_csrf={token}", "Content-Type": "application/x-www-form-urlencoded"}
    return ask(server, path, posting | (headers or {}), form)


def make_host(server, headers=None):
    return submit(server, urlsplit(server.host_link).path, headers)


def complaint(result):
    """The one plain message of a command that was given bad input."""
    assert (result.returncode, result.stdout) == (2, ""), result.stderr
    [message] = result.stderr.splitlines()
    return message
