from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from rules.wording.lines import explain
from vtt.api.errors import JSON, ROOT, error_response, not_found
from vtt.api.schemas import Error

_CODE_OF_STATUS = {404: "not_found", 405: "wrong_method", 413: "too_large", 500: "fault", 503: "unavailable"}


class JsonErrorsMiddleware(MiddlewareMixin):
    """For the answers that Django and the other middleware give, as pages or as plain text."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        status, content_type = response.status_code, response.get("Content-Type", "")
        if status < 400 or not request.path.startswith(ROOT) or content_type.startswith(JSON):
            return response
        message = explain(not_found()) if status == 404 else HTTPStatus(status).phrase
        if content_type.startswith("text/plain"):
            message = response.text
        answer = error_response(
            Error(code=_CODE_OF_STATUS.get(status, "bad_request"), message=message), status
        )
        for header in filter(response.has_header, ("Allow", "Retry-After", "Cache-Control")):
            answer[header] = response[header]
        return answer
