from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.accounts.models import Person
from vtt.core.zips import MB
from vtt.uploads import store

PIECE_BYTES = 2 * MB


def sender(request: HttpRequest) -> Person:
    """Only the host and GMs may put files on the server's disk."""
    if not (isinstance(request.user, Person) and request.user.is_staff):
        raise PermissionDenied
    return request.user


@require_POST
def begin(request: HttpRequest) -> HttpResponse:
    try:
        key = store.begin(sender(request), _number(request, "size")).key
    except Refusal as refusal:
        return JsonResponse({"refusal": explain(refusal)}, status=409)
    return JsonResponse({"key": key, "url": reverse("upload-piece", args=[key]), "piece": PIECE_BYTES})


@require_http_methods(["PUT"])
def piece(request: HttpRequest, key: str) -> HttpResponse:
    try:
        upload = store.find(sender(request), key)
        data = request.read(PIECE_BYTES + 1)
        store.check_size(len(data), PIECE_BYTES)
        upload.write(_number(request, "offset"), data)
    except Refusal as refusal:
        return JsonResponse({"refusal": explain(refusal)}, status=409)
    return JsonResponse({})


def _number(request: HttpRequest, name: str) -> int:
    given = request.GET.get(name, "")
    if not (given.isdecimal() and len(given) < 20):
        raise Refusal("not_a_number", "Give “%(name)s” as a number of bytes.", name=name)
    return int(given)
