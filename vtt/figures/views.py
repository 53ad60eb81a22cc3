from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from vtt.figures.addresses import art_version
from vtt.figures.drawing import draw
from vtt.figures.looks import Look


@require_safe
@gzip_page
def figure(request: HttpRequest, code: str, view: str) -> HttpResponse:
    look = Look.from_code(code)
    if look is None:
        raise Http404
    # A page that stayed open through an upgrade still gets a picture, but not one to keep.
    is_current = request.GET.get("v") == art_version()
    caching = "public, max-age=31536000, immutable" if is_current else "no-cache"
    return HttpResponse(draw(look, view), content_type="image/svg+xml", headers={"Cache-Control": caching})
