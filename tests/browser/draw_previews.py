"""Renders the parts of link previews. After changing the art: `python -m tests.browser.draw_previews`."""

import os
from io import BytesIO
from urllib.parse import urlsplit

import django
from django.conf import settings
from django.template.loader import render_to_string
from PIL import Image
from playwright.sync_api import sync_playwright

from rules.dojo.fighters import SPECIES, Size
from vtt.server.run_tests import browser_on_path


def draw_previews():
    from vtt.dojo.show.previews import DRAWN, FIGURE, PARTS, SIZE

    def keep(name, html, width, height):
        def serve(route):
            path = urlsplit(route.request.url).path
            if path == "/":
                head = '<!doctype html><link rel="stylesheet" href="/static/dojo/figures.css">'
                route.fulfill(content_type="text/html", body=f'{head}<body style="margin:0">{html}')
            else:
                route.fulfill(path=settings.ASSETS / path.lstrip("/"))

        page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
        page.route("**/*", serve)
        page.goto("http://bearpit.test/")
        shot = Image.open(BytesIO(page.screenshot(omit_background=True, animations="disabled")))
        colours = shot.quantize(256 if shot.mode == "RGB" else 96)
        colours.save(PARTS / f"{name}.png", optimize=True)
        page.close()

    PARTS.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_on_path())
        scene = "height:100vh;background:url(/static/dojo/show/backdrop.svg) center/cover"
        keep("backdrop", f'<div style="{scene}"></div>', *SIZE)
        for species in DRAWN:
            size = SPECIES[species].size if species in SPECIES else Size.MEDIUM
            for side in (0, 1):
                context = {"species": species, "size": size, "side": side, "pose": "ready"}
                figure = render_to_string("dojo/figure.html", context)
                # Ears and tails reach outside a figure's square.
                keep(f"{species}-{side}", f'<div style="padding:14vw 8vw 0">{figure}</div>', FIGURE, FIGURE)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    draw_previews()
