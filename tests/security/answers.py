"""Judging what the server said."""

from tests.discord.stand_in import TOKEN
from tests.security.roles import KEEPERS, NOBODY, TABLES_SECRET
from tests.security.rows import filled

STRICT = {"default-src 'self'", "base-uri 'none'", "form-action 'self'", "object-src 'none'"}
MADE_TO_BE_FRAMED = ("/dojo/overlay/", "/dojo/embed/")


def worked(row, answer, changes):
    if row.leads_to:
        to = answer.headers.get("Location", "")
        return to.startswith(row.leads_to) and "?next=" not in to and not (to == "/admin/" != row.leads_to)
    if row.method == "GET" or not row.stores:
        return answer.status_code == 200
    return answer.status_code < 400 and bool(changes)


def leaks(row, role, said, names):
    if row.address == "/admin/backups/" and role == "host":
        return []  # a backup holds everything
    known = [TABLES_SECRET] * row.invites + [secret for secret in KEEPERS if secret in row.address]
    return [
        secret
        for secret, keepers in (KEEPERS | {TOKEN: NOBODY}).items()
        if role not in keepers and secret not in known and filled(secret, names) in said
    ]


def loose_headers(row, answer):
    framed = row.address.startswith(MADE_TO_BE_FRAMED) and answer.status_code == 200
    policy = set(answer.headers.get("Content-Security-Policy", "").split("; "))
    faults = []
    if policy != STRICT | (set() if framed else {"frame-ancestors 'none'"}):
        faults.append(f"The CSP is {policy}")
    if answer.headers.get("X-Content-Type-Options") != "nosniff":
        faults.append("A browser may guess the content's type")
    if answer.headers.get("Referrer-Policy") not in ("same-origin", "strict-origin"):
        faults.append("Other sites may be told the address")
    return faults
