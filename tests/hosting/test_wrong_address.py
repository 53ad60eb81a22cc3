import pytest
from django.test import Client

from vtt.server.config import host_names, security_settings

pytestmark = pytest.mark.django_db

PUBLIC = "https://bears.example.org"
PAGE = {"Accept": "text/html"}
OVER_HTTPS = {"Sec-Fetch-Mode": "navigate", "Sec-Fetch-Site": "same-origin"}


@pytest.fixture
def started_with(settings):
    def started_with(public_url):
        settings.PUBLIC_URL = public_url
        settings.ALLOWED_HOSTS = ["localhost", *host_names(public_url)]
        for name, value in security_settings(public_url).items():
            setattr(settings, name, value)
        return Client(enforce_csrf_checks=True, headers=PAGE)

    return started_with


@pytest.mark.parametrize(
    ("headers", "address"),
    [
        ({"Host": "den.example.org", "X-Forwarded-Proto": "https"}, "https://den.example.org"),
        ({"Host": "den.example.org"} | OVER_HTTPS, "https://den.example.org"),
        ({"Host": "192.168.1.7:8000"}, "http://192.168.1.7:8000"),
    ],
)
def test_an_unknown_name_is_given_its_flag_and_not_the_real_address(started_with, headers, address):
    answer = started_with(PUBLIC).get("/rules/", headers=headers)
    assert answer.status_code == 400
    assert f"<code>--public-url {address}</code>" in answer.text
    assert PUBLIC not in answer.text


@pytest.mark.parametrize(
    "name", ["<script>zq()</script>", "den;zq", "$(zq)", "den/zq", "zq@den", "zq" * 5000]
)
def test_a_name_that_is_not_one_stays_text_and_out_of_the_command(started_with, name):
    answer = started_with("").get("/", headers={"Host": name})
    assert answer.status_code == 400
    assert "<code>--public-url https://bears.example.org</code>" in answer.text
    assert "<script" not in answer.text
    assert len(answer.text) < 3000


def test_a_script_is_told_in_plain_text(started_with):
    answer = started_with("").get("/", headers={"Host": "den.example.org", "Accept": "*/*"})
    assert answer["Content-Type"].startswith("text/plain")
    assert "--public-url http://den.example.org\n" in answer.text


@pytest.mark.parametrize(
    ("public_url", "host", "origin", "cause"),
    [
        ("", "localhost:8000", PUBLIC, "takes no forms from"),
        ("http://bears.example.org", "bears.example.org", PUBLIC, "takes no forms from"),
        (PUBLIC, "bears.example.org", f"{PUBLIC}:8443", "takes no forms from"),
        (PUBLIC, "bears.example.org", "http://bears.example.org", "by plain HTTP"),
    ],
)
def test_a_form_from_an_address_that_was_not_given(started_with, public_url, host, origin, cause):
    answer = started_with(public_url).post("/sign-in/", headers={"Host": host, "Origin": origin})
    assert answer.status_code == 403
    assert cause in answer.text
    assert f"<code>--public-url {origin}</code>" in answer.text


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "null"},
        {"Origin": PUBLIC},
        {"Origin": "http://localhost:8000"},
        {"Origin": "https://elsewhere.example", "Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_stale_or_forged_form_brings_no_advice_to_trust_its_sender(started_with, headers):
    answer = started_with(PUBLIC).post("/sign-in/", headers={"Host": "localhost:8000"} | headers)
    assert answer.status_code == 403
    assert "too old to send" in answer.text
    assert "--public-url" not in answer.text


@pytest.mark.parametrize(
    ("public_url", "headers"), [(PUBLIC, {"X-Forwarded-Proto": "http"}), (f"{PUBLIC}:8443", {})]
)
def test_a_browser_that_is_on_https_already_is_not_sent_round(started_with, public_url, headers):
    client, headers = started_with(public_url), headers | {"Host": "bears.example.org"}
    assert client.get("/", headers=headers).status_code == 301
    answer = client.get("/", headers=headers | OVER_HTTPS)
    assert answer.status_code == 400
    assert "X-Forwarded-Proto: https" in answer.text
