"""The words in which `matrix.py` is written."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class Row:
    """One well-formed request, and the roles for whom it works. `{name}` is one of `World.names`."""

    method: str
    address: str
    roles: frozenset
    fields: dict = field(default_factory=dict)
    when: str = "calm"  # the method of `World` that sets the scene
    leads_to: str = ""  # success is a redirect to an address that begins so, and needn't store anything
    stores: bool = True  # whether an unsafe request must change the database to count as working
    as_shown: bool = False  # starts from the values in the page's own form
    in_place: bool = False  # is asked for by htmx, for the editor
    invites: bool = False  # shows the campaign to whoever has the address
    body: bytes = b""
    bearer: str = ""  # for the API: a player sends their "account" token, or their "seat" token

    def __str__(self):
        return f"{self.method} {self.address}" + ("" if self.when == "calm" else f" ({self.when})")

    @property
    def sample_path(self):
        return urlsplit(PLACEHOLDER.sub("1", self.address)).path

    def authorisation(self, role, names):
        """Those with no seat send their account's token, and those with neither send none."""
        secret = self.bearer and (names.get(f"{role}'s {self.bearer}") or names.get(f"{role}'s account"))
        return {"Authorization": f"Bearer {secret}"} if secret else {}


def filled(value, names):
    if isinstance(value, list):
        return [filled(one, names) for one in value]
    return PLACEHOLDER.sub(lambda found: str(names[found[1]]), value) if isinstance(value, str) else value


def _row(method, address, roles, given):
    options = {
        name: given.pop(name)
        for name in ("when", "leads_to", "stores", "as_shown", "in_place", "invites", "body", "bearer")
        if name in given
    }
    return Row(method, address, frozenset(roles), given, **options)


def get(address, roles, /, **options):
    return _row("GET", address, roles, options)


def post(address, roles, /, **fields_and_options):
    return _row("POST", address, roles, fields_and_options)


def put(address, roles, /, **options):
    return _row("PUT", address, roles, options)


def act(room, action, roles, /, **fields_and_options):
    """`room` is a kind of room."""
    return post(f"/rooms/{{{room}}}/do/{action}/", roles, **fields_and_options)


def api_get(address, roles, /, **options):
    bearer = "seat" if "{table}" in address else "account"
    return get(f"/api/v1/{address}", roles, **{"bearer": bearer} | options)


def api_act(room, action, roles, /, **fields_and_options):
    given = {"action": action, "bearer": "seat" if room == "table" else "account"} | fields_and_options
    return post(f"/api/v1/rooms/{{{room}}}/actions", roles, **given)
