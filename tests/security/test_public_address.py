"""A server with an https public address, behind a proxy."""

import subprocess

import pytest

from tests.serve.talking import ask, complaint, make_host, submit
from tests.server import MANAGE, Server, environment

PUBLIC = "https://bears.example.org"
BY_NAME = {"Host": "bears.example.org"}
OVER_HTTPS = BY_NAME | {"X-Forwarded-Proto": "https", "Origin": PUBLIC}
OVER_HTTP = BY_NAME | {"X-Forwarded-Proto": "http"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("public"), settings=None, BEARPIT_PUBLIC_URL=f"{PUBLIC}/").start()
    yield server
    server.kill()


def check_deploy(folder, public_url):
    return subprocess.run(
        [*MANAGE, "check", "--deploy", "--fail-level=WARNING"],
        env=environment(BEARPIT_DATA=folder, BEARPIT_PUBLIC_URL=public_url),
        capture_output=True,
        encoding="utf-8",
    )


def test_check_deploy_is_clean_with_https(tmp_path):
    result = check_deploy(tmp_path, PUBLIC)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == "System check identified no issues (2 silenced).\n"


def test_check_deploy_warns_without_it(tmp_path):
    result = check_deploy(tmp_path, "http://bears.example.org")
    assert result.returncode == 1
    assert all(f"security.W0{number}" in result.stderr for number in ("04", "08", "12", "16"))


def test_a_mistyped_address_is_named(tmp_path):
    assert complaint(check_deploy(tmp_path, "bears")).startswith("BEARPIT_PUBLIC_URL: 'bears' is not")


def test_the_variable_does_what_the_option_does_and_the_host_keeps_localhost(server):
    assert f"{PUBLIC}/welcome/" in server.output
    made = make_host(server, OVER_HTTPS)
    assert made.cookies["bearpit_session"]["secure"]
    assert made.headers["Strict-Transport-Security"] == "max-age=31536000; includeSubDomains"

    local = submit(server, "/sign-in/", {"Host": f"localhost:{server.port}"})
    assert local.status == 302
    assert not any(cookie["secure"] for cookie in local.cookies.values())
    assert "Strict-Transport-Security" not in local.headers


@pytest.mark.parametrize("headers", [OVER_HTTP, {"Host": "bears.example.org:8000"}])
def test_plain_http_at_the_public_name_is_sent_to_https(server, headers):
    answer = ask(server, "/rules/?a=b", headers)
    assert (answer.status, answer.headers["Location"]) == (301, f"{PUBLIC}/rules/?a=b")
    assert ask(server, "/healthz", headers).status == 200


def test_a_proxy_that_names_no_scheme_gets_no_loop_and_no_plain_cookie(server):
    answer = ask(server, "/sign-in/", BY_NAME)
    assert answer.status == 200
    assert answer.cookies["bearpit_csrf"]["secure"]
