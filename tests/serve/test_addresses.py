import io
from argparse import ArgumentTypeError
from pathlib import Path

import ifaddr
import pytest
import segno

from vtt.server.addresses import Addresses, lan_addresses, parse_host, parse_public_url
from vtt.server.banner import greeting

LAPTOP = {
    "lo": ["127.0.0.1", ("::1", 0, 0)],
    "docker0": ["172.17.0.1"],
    "vboxnet0": ["192.168.56.1"],
    "eth0": ["169.254.3.4"],
    "wlan0": ["10.0.0.7", ("fe80::7", 0, 3), ("fd00::7", 0, 0)],
}


@pytest.fixture
def listening(monkeypatch):
    def listening(host, public_url="", network=LAPTOP):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])
            for name, ips in network.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        return Addresses(parse_host(host), 8000, public_url, lan_addresses(parse_host(host)))

    return listening


@pytest.mark.parametrize(
    ("host", "public_url", "own", "friends"),
    [
        ("127.0.0.1", "", "http://localhost:8000", ""),
        ("localhost", "", "http://localhost:8000", ""),
        ("0.0.0.0", "", "http://localhost:8000", "http://10.0.0.7:8000"),
        ("::", "", "http://localhost:8000", "http://[fd00::7]:8000"),
        ("172.17.0.1", "", "http://172.17.0.1:8000", "http://172.17.0.1:8000"),
        ("0.0.0.0", "https://bears.example.org", "http://localhost:8000", "https://bears.example.org"),
    ],
)
def test_who_uses_which_address(listening, host, public_url, own, friends):
    addresses = listening(host, public_url)
    assert (addresses.own_url, addresses.friends_url) == (own, friends)


def test_every_address_is_allowed_in_case_the_likeliest_is_wrong(listening):
    allowed = listening("0.0.0.0").allowed_hosts
    assert set(allowed) >= {"10.0.0.7", "172.17.0.1", "192.168.56.1"}


def test_phones_get_the_address_as_a_full_size_qr_code(listening):
    code = io.StringIO()
    segno.make_qr("http://10.0.0.7:8000/").terminal(code, border=2, compact=True)
    text = greeting(listening("0.0.0.0"), Path("data"), "/welcome/key/", "utf-8")
    assert f"http://10.0.0.7:8000/\n{code.getvalue()}" in text
    assert "http://10.0.0.7:8000/welcome/key/" in text


def test_the_greeting_fits_a_terminal_without_unicode(listening):
    assert greeting(listening("0.0.0.0"), Path("медведь"), None, "ascii").isascii()


def test_a_computer_on_no_network_says_so(listening):
    addresses = listening("0.0.0.0", network={"lo": ["127.0.0.1"]})
    assert addresses.friends_url == ""
    assert "no network" in greeting(addresses, Path("data"), None, "utf-8")


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Bears.Example.org:443/", "https://bears.example.org"),
        ("http://bears.example.org:443", "http://bears.example.org:443"),
        ("https://bär.example", "https://xn--br-via.example"),
        ("http://[fd00::7]:8000", "http://[fd00::7]:8000"),
    ],
)
def test_a_public_url_is_spelled_as_browsers_spell_it(typed, origin):
    assert parse_public_url(typed) == origin


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "bears.example.org",
        "ftp://bears.example.org",
        "https://",
        "https://*",
        "https://.example.org",
        "https://two words",
        "https://bears.example.org:port",
        "https://bears.example.org/pit",
        "https://bears.example.org?pit",
        "https://galina@bears.example.org",
        "http://[fd00::7",
    ],
)
def test_a_bad_public_url_is_refused(typed):
    with pytest.raises(ArgumentTypeError):
        parse_public_url(typed)
