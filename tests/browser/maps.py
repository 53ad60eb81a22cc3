"""Fingers and mice on a map."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.pages import turn_to
from tests.browser.table import start_bar_fight
from tests.server import environment
from vtt.server.bootstrap import ROOT

ADD_THE_MAP = """
import django; django.setup()
from tests.maps.rooms import add_map
from vtt.campaigns.models import Campaign
from vtt.campaigns.stored_game import editing
campaign = Campaign.objects.get()
with editing(campaign):
    campaign.play.scene.encounters.all().delete()
    {}
"""
CAMERA_AT_REST = """async () => {
    for (const _ of "123") await new Promise(requestAnimationFrame);
    await Promise.allSettled(document.getElementById("world").getAnimations().map(one => one.finished));
}"""


def edit_the_campaign(server, how):
    variables = environment(BEARPIT_DATA=server.data, DJANGO_SETTINGS_MODULE="vtt.settings", **server.backing)
    subprocess.run([sys.executable, "-c", ADD_THE_MAP.format(how)], env=variables, cwd=ROOT, check=True)


def open_a_map(server, gm, setting_up):
    """Returns the invitation. The map arrives while the GM's page is open."""
    link = start_bar_fight(gm)
    edit_the_campaign(server, setting_up)
    ready(gm)
    return link


def ready(page):
    turn_to(page, "stage")
    expect(page.locator("#board")).to_have_attribute("data-ready", "")
    page.evaluate(CAMERA_AT_REST)
    return page


def token(page, name):
    return page.locator(f".token[aria-label^='{name}']")


def is_at(page, name, place):
    expect(token(page, name)).to_have_attribute("data-at", place)


def on_screen(page, x, y):
    """Where a place on the map, in squares, is on the screen."""
    box = ready(page).locator("#world").bounding_box()
    square = box["width"] / float(page.locator("#hand").get_attribute("viewBox").split()[2])
    return box["x"] + x * square, box["y"] + y * square


def between(start, end, steps=6):
    return [
        [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)] for step in range(1, steps + 1)
    ]


class Fingers:
    """Playwright can only tap; the browser's own protocol can drag and pinch."""

    def __init__(self, page):
        self.page = page
        self.protocol = page.context.new_cdp_session(page)

    def touch(self, kind, *points):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self.protocol.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    def drag(self, start, end, let_go=True):
        start, end = on_screen(self.page, *start), on_screen(self.page, *end)
        self.touch("Start", start)
        for point in between(start, end):
            self.touch("Move", point)
        if let_go:
            self.touch("End")

    def spread(self, x, y):
        x, y = on_screen(self.page, x, y)
        self.touch("Start", (x - 20, y), (x + 20, y))
        for gap in range(25, 80, 10):
            self.touch("Move", (x - gap, y), (x + gap, y))
        self.touch("End")


def stroke(page, start, end):
    page.mouse.move(*on_screen(page, *start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, *end), steps=6)
    page.mouse.up()


def use(page, *chips):
    for chip in chips:
        page.locator("#maptools").get_by_label(chip, exact=True).check()
    ready(page)


def look(page, control):
    """Press one of the view's controls, which a narrow bar keeps in a tray."""
    found = page.locator("#maptools").get_by_label(control, exact=True)
    if not found.is_visible():
        use(page, "View")
    found.click()
    ready(page)
