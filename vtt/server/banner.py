"""What `serve` prints once it is listening."""

import io
from pathlib import Path

import segno

from vtt.server.addresses import Addresses


def greeting(addresses: Addresses, data: Path, host_link: str | None, encoding: str) -> str:
    lines = [f"Bearpit is running at {addresses.own_url}/", f"Its data is in {data}", ""]
    friends = addresses.friends_url
    if friends:
        lines += [f"Friends can reach it at {friends}/", _qr_code(f"{friends}/", encoding)]
        if others := [f"{url}/" for url in map(addresses.url_at, addresses.lan) if url != friends]:
            lines.append(f"It also answers at {', '.join(others)}")
    elif addresses.host.is_loopback:
        lines.append(
            "Only this computer can reach it. To let friends in, add --host 0.0.0.0 or --public-url."
        )
    else:
        lines.append("This computer seems to be on no network. Connect it, and start Bearpit again.")
    if host_link:
        lines += ["", "Make the host's account with this one-time link:", f"  {addresses.own_url}{host_link}"]
        if friends and friends != addresses.own_url:
            lines += ["or, from another device:", f"  {friends}{host_link}"]
    text = "\n".join([*lines, "", "Press Ctrl-C to stop."])
    return text.encode(encoding, "replace").decode(encoding)


def _qr_code(url: str, encoding: str) -> str:
    drawing = io.StringIO()
    # Phones don't read Micro QR codes. Without block characters, colours draw it at twice the size.
    segno.make(url, micro=False).terminal(drawing, border=2, compact=encoding.lower().startswith("utf"))
    return drawing.getvalue().rstrip("\n")
