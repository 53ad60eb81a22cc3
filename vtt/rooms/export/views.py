from django.http import HttpRequest, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from vtt.rooms.export.as_html import as_html
from vtt.rooms.export.as_json import as_json
from vtt.rooms.export.extract import Extract
from vtt.rooms.reads import snapshot
from vtt.rooms.views import admitted
from vtt.web.downloads import download

FORMATS = {"html": (as_html, "text/html; charset=utf-8"), "json": (as_json, "application/json")}


@require_safe
def export(request: HttpRequest, key: str, extension: str) -> StreamingHttpResponse:
    with snapshot():
        stage, viewer = admitted(request, key)
        extract = Extract(stage.room, viewer, stage.title, stage.theme)
    write, content_type = FORMATS[extension]
    # Half of a surrogate pair, which JSON can hold and UTF-8 can't, must not cut a download short.
    pieces = (piece.encode(errors="replace") for piece in write(extract))
    return download(pieces, _("%(title)s log") % {"title": extract.title}, extension, content_type)
