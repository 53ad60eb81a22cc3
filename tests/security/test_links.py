"""Links that let people in: unguessable, and in no log, referrer or history."""

import logging
import re

import pytest
from django.contrib.admin.models import LogEntry

from tests.campaigns.admin.desk import Form, url
from tests.security import inventory
from tests.security.answers import loose_headers
from tests.security.matrix import ROWS, THE_LINKS
from tests.security.roles import KEEPERS
from tests.security.rows import filled, get
from vtt.core.logs import RedactingFormatter, without_tokens

TOKENS = [secret for secret in KEEPERS if secret.startswith("{")]
LINKS = [row for row in THE_LINKS if row.method == "GET" and row.roles]


def test_every_link_is_known_to_the_logs_filter():
    """A map's tokens are counters, not secrets."""
    addresses = [f"/{route}" for route in inventory.routes() if "token>" in route and "/tokens/" not in route]
    addresses += [row.address for row in ROWS if any(token in row.address for token in TOKENS)]
    for address in addresses:
        link = re.sub("|".join([r"<\w+:token>", *map(re.escape, TOKENS)]), "a_TOKEN-1", address)
        assert "TOKEN" not in without_tokens(link), f"Add {address} to vtt/core/logs.py."


def test_tokens_hold_128_bits(site):
    tokens = {filled(token, site.names) for token in TOKENS}
    assert len(tokens) == len(TOKENS)
    assert all(re.fullmatch(r"[\w-]{22}|[0-9a-f]{32}", token) for token in tokens)


@pytest.mark.parametrize("row", LINKS, ids=str)
def test_a_link_is_not_passed_on_and_a_near_miss_is_no_use(site, row):
    answer = site.ask(row, "stranger")
    assert answer.headers["Referrer-Policy"] == "strict-origin"
    assert answer.headers["Cache-Control"] == "no-store"
    token = filled(re.search(r"\{\w+\}", row.address)[0], site.names)
    assert token not in answer.text + answer.headers.get("Location", "")
    for near in (token[:-1], token.swapcase()):
        assert site.http.get(filled(row.address, site.names).replace(token, near)).status_code in (403, 404)


def test_a_failure_at_a_link_is_logged_without_its_token(running_site):
    site = running_site
    site.go_to("calm")
    logged = len(site.server.errors)
    calm = [row for row in LINKS if "{issued}" not in row.address]
    broken = ("accounts_accountlink", "campaigns_campaign", "campaigns_seat", "dojo_crowd_house")
    for table in broken:
        site.database.execute(f"ALTER TABLE {table} RENAME TO lost_{table}")
    try:
        answers = [site.http.get(filled(row.address, site.names)) for row in calm]
    finally:
        site.go_to("archived")
    for row, answer in zip(calm, answers, strict=True):
        assert answer.status_code == 500
        assert not loose_headers(row, answer)
    log = site.server.errors[logged:]
    assert "/join/[secret]/" in log
    assert not [token for token in TOKENS if filled(token, site.names) in log]


@pytest.mark.parametrize(
    "said",
    [
        "<WebRequest at 0x7f method=GET uri=/seat/a_TOKEN-1/ clientproto=HTTP/1.1> took too long",
        "<ASGIRequest: GET '/dojo/tv/?theme=dark&pass=a_TOKEN-1'>",
        "/sign-in/?next=%2Fjoin%2Fa_TOKEN-1%2F",
        "DETAIL:  Key (token)=(a_TOKEN-1) already exists.",
        "DETAIL:  Failing row contains (1, Olga, a_TOKEN-1).",
    ],
)
def test_any_loggers_lines_and_tracebacks_are_filtered(said):
    error = ValueError(said)
    record = logging.LogRecord("daphne", logging.ERROR, "", 0, "%s", (said,), (ValueError, error, None))
    line = RedactingFormatter().format(record)
    assert "TOKEN" not in line
    assert line.count("[secret]") == 2


def test_the_admins_history_holds_no_token(party):
    Form(party.gm, url(party.campaign)).save(blurb="Changed")
    [entry] = LogEntry.objects.values()
    assert party.campaign.invitation not in str(entry)
    assert party.campaign.onlookers not in str(entry)


@pytest.mark.parametrize(
    "address", ["/static/art/logo.svg", "/static/nothing.js", "/nowhere", "/rules", "/%00"]
)
def test_what_no_view_answers_has_the_same_headers(site, address):
    row = get(address, ())
    assert not loose_headers(row, site.ask(row, "stranger"))
