from django.http import HttpRequest, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from vtt.core.responses import download
from vtt.rooms.export.as_html import as_html
from vtt.rooms.export.as_json import as_json
from vtt.rooms.export.extract import Extract
from vtt.rooms.reads import read_only
from vtt.rooms.views import admitted

FORMATS = {"html": (as_html, "text/html; charset=utf-8"), "json": (as_json, "application/json")}


@require_safe
def export(request: HttpRequest, key: str, extension: str) -> StreamingHttpResponse:
    with read_only():
        room_type, viewer = admitted(request, key)
        extract = Extract(room_type.room, viewer, room_type.title, room_type.theme)
    write, content_type = FORMATS[extension]
    # Half of a surrogate pair, which JSON can hold and UTF-8 can't, must not cut a download short.
    pieces = (piece.encode(errors="replace") for piece in write(extract))
    return download(pieces, _("%(title)s log") % {"title": extract.title}, extension, content_type)
