"""A table, a duel, the hall and the admin, with markup, right-to-left text and long words in every field."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, INSECURE_NAME, PHONE
from tests.browser.pages import live
from tests.security.hostile import AS_TEXT, MARKUP
from tests.security.site import Site

ROOMS = {
    "GM": ["/table/{table}/", "/dojo/duels/{duel}/", "/maps/{map}/"],
    "player": ["/table/{table}/", "/dojo/", "/dojo/tournaments/{tournament}/"],
    "stranger": ["/dojo/", "/dojo/tv/", "/dojo/overlay/{tournament}/"],
}
PAGES = {
    "stranger": ["/join/{invitation}/", "/dojo/fighters/{member}/"],
    "GM": [
        "/",
        "/admin/",
        "/admin/campaigns/campaign/{campaign}/change/",
        "/admin/campaigns/agent/",
        "/campaigns/{campaign}/print/run-sheet/",
    ],
    "host": ["/admin/accounts/person/", "/admin/dojo_crowd/house/"],
}
# If the page scrolls sideways, the innermost elements that stick out of it.
STICKING_OUT = """width => {
    if (document.documentElement.scrollWidth <= width) return [];
    const out = element => element.getBoundingClientRect().left + element.scrollWidth > width + 1
        || element.getBoundingClientRect().right > width + 1;
    const innermost = [...document.body.querySelectorAll(":not(svg, svg *)")]
        .filter(one => out(one) && ![...one.children].some(out));
    const name = one => [one.localName, ...one.classList].join(".");
    return ["the page", ...new Set(innermost.map(one => `${name(one.parentElement)} > ${name(one)}`))];
}"""
SENTENCES = ".entry:not(.chat) :is(p, .told) > bdi, .banner h2 bdi"
TURNED_ROUND = """sentences => [...document.querySelectorAll(sentences)]
    .filter(one => getComputedStyle(one).direction == "rtl" || one.textContent.includes("\\u202e"))
    .map(one => one.textContent)"""


@pytest.fixture
def site(tmp_path, migrated_data):
    site = Site(tmp_path, migrated_data, ["in_full_swing"], hostile=True, name=INSECURE_NAME)
    site.go_to("in_full_swing")
    yield site
    site.close()
    assert "Traceback" not in site.server.errors


@pytest.fixture
def server(site):
    return site.server


def test_it_stays_text_and_nothing_scrolls_sideways(site, visit):
    """A script that ran would call a function that doesn't exist, and `visit` fails on that."""
    pages, faults = {}, []
    for role in ROOMS | PAGES:
        pages[role] = page = visit()
        if session := site.sessions.get(role):
            page.context.add_cookies([{"name": "bearpit_session", "value": session, "url": site.server.url}])
        for address in ROOMS.get(role, []) + PAGES.get(role, []):
            assert page.goto(address.format(**site.names)).ok
            if address in ROOMS.get(role, []):
                live(page)
            assert page.locator("zq, [zq]").count() == 0
            faults += [f"{address} turns round {text!r}" for text in page.evaluate(TURNED_ROUND, SENTENCES)]
            for screen in (PHONE["viewport"], DESKTOP["viewport"]):
                page.set_viewport_size(screen)
                if out := page.evaluate(STICKING_OUT, screen["width"]):
                    faults.append(f"{address} for {role} at {screen['width']}: {out}")
    assert not faults, "\n".join(faults)

    gm, player = pages["GM"], pages["player"]
    for page in (gm, player):
        page.goto("/table/{table}/".format(**site.names))
        live(page)
    player.get_by_label("Message").fill(f"Live {MARKUP}")
    player.get_by_label("Message").press("Enter")
    expect(gm.locator("#log .entry").last).to_contain_text(AS_TEXT)
    expect(gm.locator("#log .entry").last).to_contain_text("Live")
    assert gm.locator("zq, [zq]").count() == 0
