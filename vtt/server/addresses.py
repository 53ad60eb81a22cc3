"""Where the server listens, and the names that people reach it by."""

import socket
from argparse import ArgumentTypeError
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.http.request import split_domain_port

IP = IPv4Address | IPv6Address

# Bridges to containers, virtual machines and VPNs: a phone in the same room is on none of them.
VIRTUAL_ADAPTERS = ("br-", "bridge", "docker", "hyper-v", "tun", "utun", "vbox", "veth", "vir", "vm", "wg")


@dataclass(frozen=True)
class Addresses:
    host: IP
    port: int
    public_url: str = ""
    lan: tuple[IP, ...] = ()

    @property
    def own_url(self) -> str:
        """For a browser on this machine."""
        if self.host.is_unspecified or str(self.host) in ("127.0.0.1", "::1"):
            return f"http://localhost:{self.port}"
        return self.url_at(self.host)

    @property
    def friends_url(self) -> str:
        """For other devices; empty if they can't get here."""
        return self.public_url or (self.url_at(self.lan[0]) if self.lan else "")

    @property
    def allowed_hosts(self) -> list[str]:
        names = [_in_url(address) for address in (self.host, *self.lan)]
        if not self.host.is_loopback:
            machine = socket.gethostname().lower()
            names += [machine, f"{machine.partition('.')[0]}.local"]
        return names

    def url_at(self, address: IP) -> str:
        return f"http://{_in_url(address)}:{self.port}"


def lan_addresses(host: IP) -> tuple[IP, ...]:
    """The addresses at which other devices can reach a server listening on `host`, the likeliest first."""
    if not host.is_unspecified:
        return () if host.is_loopback else (host,)
    ranks: dict[IP, tuple[bool, ...]] = {}
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS)
        for entry in adapter.ips:
            address = ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if address.version <= host.version and not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranks[address] = (
                    address.version != host.version,
                    virtual,
                    not at_home,
                    not address.is_private,
                )
    return tuple(sorted(ranks, key=ranks.__getitem__))


def parse_host(text: str) -> IP:
    try:
        return ip_address("127.0.0.1" if text == "localhost" else text.strip("[]"))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not an IP address, such as 127.0.0.1 or 0.0.0.0") from None


def parse_port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def parse_public_url(text: str) -> str:
    """The origin as a browser would send it, since Django compares the two as text."""
    wrong = ArgumentTypeError(f"{text!r} is not an address such as https://bears.example.org")
    try:
        url = urlsplit(text.strip())
        name, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise wrong from None
    usual_port = {"http": 80, "https": 443}.get(url.scheme)
    host = (f"[{name}]" if ":" in name else name) + ("" if port in (None, usual_port) else f":{port}")
    if usual_port is None or "@" in url.netloc or not split_domain_port(host)[0]:
        raise wrong
    if url.path.strip("/") or url.query or url.fragment:
        raise ArgumentTypeError(f"{text!r} goes on after the host's name; Bearpit needs a name to itself")
    return f"{url.scheme}://{host}"


def _in_url(address: IP) -> str:
    return f"[{address}]" if address.version == 6 else str(address)
