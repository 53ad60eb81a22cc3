"""axe on every page that the role matrix knows, and so on every route: light and dark, wide and narrow."""

from dataclasses import dataclass

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.conftest import DESKTOP, INSECURE_NAME, PHONE
from tests.browser.pages import live
from tests.security.matrix import ROWS
from tests.security.rows import filled, get
from tests.security.site import Site

TABLE, DUEL, TOURNAMENT = "/table/{table}/", "/dojo/duels/{duel}/", "/dojo/tournaments/{tournament}/"
EDITOR = "/admin/campaigns/campaign/{campaign}/change/"
COPY = "[formaction$='/copy/']:not([name=play])"  # of a real adventure, with all its text
# A row is seen by the first of these who may see it.
ROLES = ("stranger", "player", "GM", "host")
# A GM has the most pages, which are shared out so that no process is left working alone.
SHARES = [
    (role, share, shares)
    for role in ROLES
    for shares in [3 if role == "GM" else 1]
    for share in range(shares)
]


@dataclass(frozen=True)
class Sight:
    role: str
    address: str
    when: str = "calm"
    drawer: str = ""  # the address of one to open
    forms: tuple = ()  # the addresses of those to open in the editor
    press: tuple = ()  # selectors, each of which leads to another page
    ask: str = ""  # a selector that fetches part of this one

    def __str__(self):
        return " ".join(str(part) for part in vars(self).values() if part)


# What the matrix's rows don't show: other people's views, other moments, errors and dialogs.
MORE = [
    Sight("stranger", "/nowhere/"),
    Sight("stranger", TABLE),
    Sight("stranger", "/sign-in/", press=("main .primary",)),
    Sight("stranger", "/join/{invitation}/", press=("main .primary",)),
    Sight("stranger", "/dojo/tv/", "on_tv"),
    Sight("stranger", "/dojo/overlay/{duel}/", "fighting"),
    Sight("stranger", DUEL, "fighting"),
    Sight("player", "/"),
    Sight("player", "/sign-in/"),
    Sight("player", "/admin/status/"),
    Sight("player", "/dojo/"),
    Sight("player", TOURNAMENT),
    Sight("player", TOURNAMENT, "cup_under_way"),
    Sight("player", TOURNAMENT, "king_of_the_mat"),
    Sight("stranger", "/dojo/overlay/{tournament}/", "knocked_out"),
    Sight("player", DUEL),
    Sight("player", DUEL, "offered"),
    Sight("player", TABLE, "agents_turn"),
    Sight("player", TABLE, "olga_is_hit"),
    Sight("GM", "/"),
    Sight("GM", "/", press=(".game.bears .primary",)),
    Sight("GM", "/", press=(COPY,)),
    Sight("GM", "/", press=(COPY, "[href*='/run-sheet/']")),
    Sight("GM", "/campaigns/{campaign}/forecast/", ask="[hx-get*=make-it-fair]"),
    Sight(
        "GM", EDITOR, forms=tuple(row.address for row in ROWS if row.in_place and "/add/" not in row.address)
    ),
    Sight("GM", "/tokens/"),
    Sight("GM", "/account/"),
    Sight("GM", "/admin/campaigns/agent/add/?campaign={campaign}", press=("[name=_save]",)),
    Sight("GM", "/dojo/", "challenged"),
    Sight("GM", TABLE),
    Sight("GM", TABLE, "kingpins_turn"),
    Sight("GM", TABLE, drawer="/table/{table}/links/"),
    Sight("host", "/admin/"),
    Sight("host", DUEL, "fighting"),
]
# The page that opens a row which is only part of one, by how the row's address begins.
DRAWERS = {
    "/rooms/{table}/dice-chart/": TABLE,
    "/table/{table}/": TABLE,
    "/maps/{map}/tokens/": "/maps/{map}/",
    "/dojo/order/": "/dojo/",
    "/dojo/challenges/": "/dojo/",
    "/dojo/odds/": "/dojo/",
    "/dojo/me/": "/dojo/",
}
# Parts that a page above fetches by itself, or that hold only what it already shows.
SEEN_IN_PLACE = (
    "/rooms/{table}/log/",
    "/rooms/{hall}/log/",
    "/campaigns/{campaign}/forecast/",
    "/campaigns/encounters/{encounter}/forecast/",
    "/campaigns/{campaign}/discord/",
    "/campaigns/notes/forecast/",
)

# Pages that only a failure brings up.
FORM = {"posted": True, "passwords": ["password"], "files": [("file", "map.png")]}
FAILURES = [
    *((f"{name}.html", {}) for name in ("400", "403", "403_csrf", "500")),
    ("503.html", {"cause": "The disk is full."}),
    ("503.html", {"cause": "The disk is full."} | FORM),
    (
        "wrong_address.html",
        {"cause": "It has another name.", "remedies": [("Start it with:", "--public-url")]},
    ),
]

# Screens that others watch, and files to keep.
NEVER_SUMMONED = {
    "/dojo/overlay/{duel}/",
    "/dojo/overlay/{tournament}/",
    "/dojo/embed/{duel}/",
    "/watch/{onlookers}/overlay/",
    "/watch/{onlookers}/tv/",
    "/rooms/{table}/log.html",
    "/table/{table}/recap/?download",
}

A_FORECAST_MS = 60_000
ALL_RULES = {"rules": {"target-size": {"enabled": True}}}  # WCAG 2.2's is the one that axe leaves off
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
LOOKS = [
    ("light", DESKTOP, ALL_RULES),
    ("dark", DESKTOP, COLOUR_RULES),
    ("dark", PHONE, ALL_RULES),
]
# axe passes over what is folded away, and over text on a patterned ground. It would also blame whichever
# box happens to be scrolling under the admin's Save bar.
LAY_BARE = """() => {
    for (const details of document.querySelectorAll("details")) {
        details.removeAttribute("name");
        details.open = true;
    }
    document.body.style.backgroundImage = "none";
    for (const bar of document.querySelectorAll(".saving")) bar.style.position = "static";
}"""
# So that a form comes back with the server's own complaints.
NO_VALIDATION = "[...document.forms].forEach(form => form.noValidate = true)"

PAGE_ROWS = [row for row in ROWS if row.method == "GET" and row.roles and not (row.leads_to or row.in_place)]


@pytest.fixture(scope="module")
def site(tmp_path_factory, migrated_data):
    moments = {one.when for one in PAGE_ROWS + MORE} | {"summoned"}
    site = Site(tmp_path_factory.mktemp("site"), migrated_data, moments, name=INSECURE_NAME)
    yield site
    site.close()
    assert "Traceback" not in site.server.errors


@pytest.fixture
def server(site):
    return site.server


def sights_of(site, role):
    for row in PAGE_ROWS:
        if next(one for one in ROLES if one in row.roles) != role:
            continue
        answer = site.ask(row, role)
        if not answer.headers["Content-Type"].startswith("text/html"):
            continue
        if answer.text.lstrip().lower().startswith("<!doctype"):
            yield Sight(role, row.address, row.when)
        elif not row.address.startswith(SEEN_IN_PLACE):
            opener = next((page for start, page in DRAWERS.items() if row.address.startswith(start)), None)
            assert opener, f"{row} is part of a page. Add it to DRAWERS or SEEN_IN_PLACE."
            yield Sight(role, opener, row.when, drawer=row.address)
    yield from (sight for sight in MORE if sight.role == role)


def show_html(page, html):
    """In place of a real page, so that its style sheets are found."""
    page.goto("/nowhere/")
    page.set_content(html)


def show(page, site, sight):
    page.goto("about:blank")  # or the last page's socket would outlive its moment
    answer = site.ask(get(sight.address, (), when=sight.when), sight.role)
    if "attachment" in answer.headers.get("Content-Disposition", ""):
        page.set_content(answer.text)
    else:
        page.goto(filled(sight.address, site.names))
    for selector in sight.press:
        page.evaluate(NO_VALIDATION)
        with page.expect_navigation():
            page.locator(selector).last.click()
    if page.locator("#line").count():
        live(page)
    if sight.drawer:
        page.evaluate("at => htmx.ajax('GET', at, '#drawer-body')", filled(sight.drawer, site.names))
        expect(page.locator("#drawer")).to_be_visible()
    for address in sight.forms:
        opening = "at => htmx.ajax('GET', at, {target: '#add-mission', swap: 'beforeend'})"
        page.evaluate(opening, filled(address, site.names))
    if sight.forms:
        assert page.locator("#add-mission form").count() >= len(sight.forms)
    if sight.ask:
        page.set_viewport_size({"width": 1280, "height": 3000})  # only forecasts in view are worked out
        page.locator(sight.ask).first.click(timeout=A_FORECAST_MS)
    expect(page.locator(".htmx-request")).to_have_count(0, timeout=A_FORECAST_MS)


def faults_of(page):
    """Each is named once, at the first look that has it."""
    page.evaluate(LAY_BARE)
    faults = {}
    for scheme, screen, rules in LOOKS:
        width = screen["viewport"]["width"]
        page.set_viewport_size(screen["viewport"])
        page.emulate_media(color_scheme=scheme)
        for fault in violations(page, **rules):
            faults.setdefault(fault, f"{scheme}, {width} px: {fault}")
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults[width] = f"It scrolls sideways at {width} px"
    return faults.values()


@pytest.mark.parametrize(("role", "share", "shares"), SHARES)
@pytest.mark.expects("status of 40[34]", "is required", "Not saved yet")
def test_axe_finds_nothing(site, visit, role, share, shares):
    page, faults = visit(), []
    if session := site.sessions.get(role):
        page.context.add_cookies([{"name": "bearpit_session", "value": session, "url": site.server.url}])
    for sight in list(sights_of(site, role))[share::shares]:
        show(page, site, sight)
        faults += [f"{sight}: {fault}" for fault in faults_of(page)]
    assert not faults, "\n".join(faults)


def test_a_summons_reaches_every_page_but_those_for_others_to_see(site, visit):
    passed_over = set()
    for role in ("player", "GM"):
        page = visit()
        page.context.add_cookies(
            [{"name": "bearpit_session", "value": site.sessions[role], "url": site.server.url}]
        )
        site.go_to("summoned")
        mat = f"**/dojo/duels/{site.names['awaited']}/"
        page.route(mat, lambda route: route.fulfill(status=204))  # so that they never arrive
        for address in (
            row.address
            for row in PAGE_ROWS
            if row.when == "calm" and role == ("player" if "player" in row.roles else "GM")
        ):
            answer = site.ask(get(address, (), when="summoned"), role)
            if not (answer.is_success and answer.text.lstrip().lower().startswith("<!doctype")):
                continue
            if 'id="summons"' not in answer.text:
                passed_over.add(address)
                continue
            with page.expect_request(mat):
                page.goto(filled(address, site.names), wait_until="commit")
            expect(page.locator("#summons")).to_contain_text("Come now, or you forfeit.")
            page.goto("about:blank")
    assert passed_over == NEVER_SUMMONED


@pytest.mark.expects("status of 404", "disk is full")
def test_axe_finds_nothing_when_the_server_fails(visit):
    page, faults = visit(), []
    for template, context in FAILURES:
        show_html(page, render_to_string(template, context))
        faults += [f"{template}: {fault}" for fault in faults_of(page)]
    assert not faults, "\n".join(faults)


def test_a_fault_that_is_folded_away_and_only_in_the_dark_is_found(visit):
    page = visit()
    page.goto("/sign-in/")
    page.evaluate("""() => {
        document.querySelector("main").innerHTML += "<details><summary>More</summary><p id=dim>Dim</details>";
        dim.style.color = "black";
    }""")
    [fault] = faults_of(page)
    assert fault.startswith("dark, 1280 px: color-contrast at #dim")
