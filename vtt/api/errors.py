"""One shape for everything that goes wrong under the API's address, wherever it went wrong."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.http import HttpResponse

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.api.schemas import Error
from vtt.api.tokens import Unauthorised
from vtt.core.rate_limits import TooFast
from vtt.rooms.actions import Forbidden, Mistake

ROOT = "/api/v1/"
JSON = "application/json"
PROBLEMS_NAMED = 5

_STATUS_OF_KIND = {Unauthorised: 401, Forbidden: 403, Mistake: 422, TooFast: 429}
_STATUS_OF_CODE = {
    "bad_json": 400,
    "not_found": 404,
    "bad_input": 422,
    "unknown_action": 422,
    "key_reused": 422,
}


def not_found() -> Refusal:
    return Refusal("not_found", "There is nothing at this address. See /api/v1/docs.")


def bad_input(problems: Iterable[Mapping[str, Any]]) -> Refusal:
    """From pydantic's list of errors."""
    named = [f"{str(one['loc'][-1])[:40]}: {one['msg']}." for one in problems]
    return Refusal("bad_input", "%(problems)s", problems=" ".join(named[:PROBLEMS_NAMED]))


def status_of(refusal: Refusal) -> int:
    by_kind = (status for kind, status in _STATUS_OF_KIND.items() if isinstance(refusal, kind))
    return next(by_kind, _STATUS_OF_CODE.get(refusal.code, 409))


def error_of(refusal: Refusal) -> Error:
    return Error(code=refusal.code, message=explain(refusal))


def refuse(refusal: Refusal) -> HttpResponse:
    response = error_response(error_of(refusal), status_of(refusal))
    if isinstance(refusal, Unauthorised):
        response["WWW-Authenticate"] = "Bearer"
    return refusal.mark(response) if isinstance(refusal, TooFast) else response


def error_response(error: Error, status: int) -> HttpResponse:
    return HttpResponse(error.model_dump_json(), status=status, content_type=JSON)
