"""A chat app fetches every link that is pasted into it. For a secret link it gets only a card."""

import re

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

FETCHERS = re.compile(
    r"bot\b|preview|crawler|spider|facebookexternalhit|whatsapp/|vkshare|viber/|iframely|embedly|synapse|mastodon",
    re.IGNORECASE,
)
INSISTS = "open"  # in the query, for a person who was taken for one
TITLES = {
    re.compile(r"/join/[^/]+/$"): _("An invitation to a table"),
    re.compile(r"/seat/[^/]+/$"): _("Somebody's own seat at a table"),
    re.compile(r"/watch/[^/]+/(tv/|overlay/)?$"): _("A table to watch"),
}


class LinkPreviewMiddleware(MiddlewareMixin):
    """It looks nothing up, so it gives nothing away, takes no seat and starts no session."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_fetcher = FETCHERS.search(request.headers.get("User-Agent", "")) and not request.COOKIES
        if not is_fetcher or request.method not in ("GET", "HEAD") or INSISTS in request.GET:
            return None
        title = next((title for path, title in TITLES.items() if path.match(request.path)), None)
        if title is None and "pass" not in request.GET:
            return None
        context = {
            "title": title or _("An invitation to the dojo"),
            "image": request.build_absolute_uri(static("art/icons/512.png")),
            "query": f"{request.GET.urlencode()}&{INSISTS}".lstrip("&"),
        }
        return HttpResponse(render_to_string("link_preview.html", context))
