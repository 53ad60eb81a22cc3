"""What a browser needs to keep Bearpit on a home screen: a manifest, and a service worker."""

import json
import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

THEME_COLOUR = "#1c1714"  # the masthead's colour, in tokens.css
FONT_FACE = re.compile(r"@font-face \{.*?\}", re.DOTALL)
ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))


def manifest_for(name: str, address: str, start: str) -> JsonResponse:
    """`address` tells one icon from another, and `start` is what it opens."""
    manifest = {
        "id": address,
        "name": name,
        "description": _("A tabletop that referees two small games, and shows the odds before you roll."),
        "lang": get_language(),
        "start_url": start,
        "scope": "/",
        "display": "standalone",
        "theme_color": THEME_COLOUR,
        "background_color": THEME_COLOUR,
        "icons": [
            {
                "src": static(f"art/icons/{file}.png"),
                "sizes": f"{side}x{side}",
                "type": "image/png",
                "purpose": purpose,
            }
            for file, side, purpose in ICONS
        ],
    }
    return JsonResponse(manifest, content_type="application/manifest+json")


@cache_control(private=True, max_age=60 * 60)  # a browser asks for it at every page
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return manifest_for("Bearpit", "/", start="/")


@never_cache
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """The script embeds its "server unreachable" page, translated, so it needs no cache."""
    sheets = (settings.ASSETS / "static" / "site" / name for name in ("tokens.css", "site.css"))
    style = FONT_FACE.sub("", "".join(sheet.read_text(encoding="utf-8") for sheet in sheets))
    page = render_to_string("home_screen/unreachable.html", {"style": mark_safe(style)})
    script = f"const UNREACHABLE = {json.dumps(page)};\nimportScripts({static('site/worker.js')!r});\n"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
