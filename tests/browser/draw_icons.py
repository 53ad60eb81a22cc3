"""Renders the home screen's icons. After changing the logo: `python -m tests.browser.draw_icons`."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

from vtt.server.bootstrap import ROOT
from vtt.server.run_tests import browser_on_path

ART = ROOT / "static" / "art"
PAPER = "#efe4cc"
# The side, the logo's share of it, and the corners' radius. Phones cut the last two to a shape themselves.
ICONS = {
    "192": (192, "76%", "20%"),
    "512": (512, "76%", "20%"),
    "maskable": (512, "58%", "0"),
    "apple-touch": (180, "72%", "0"),
}


def draw_icons():
    logo = (ART / "logo.svg").read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser_on_path()).new_page()
        for name, (side, share, radius) in ICONS.items():
            page.set_viewport_size({"width": side, "height": side})
            tile = f"display:grid;place-items:center;height:100vh;background:{PAPER};border-radius:{radius}"
            style = f"body{{margin:0}} div{{{tile}}} svg{{width:{share}}}"
            page.set_content(f"<!doctype html><style>{style}</style><div>{logo}</div>")
            shot = Image.open(BytesIO(page.screenshot(omit_background=True)))
            shot.quantize(64).save(ART / "icons" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    draw_icons()
