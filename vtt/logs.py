import logging

from django.core.exceptions import DisallowedHost, RequestAborted

from vtt.secret_links import without_tokens


class Discreet(logging.Formatter):
    """Works on the finished line, so that it covers every logger, and tracebacks."""

    def format(self, record: logging.LogRecord) -> str:
        return without_tokens(super().format(record))


def shorten_refusals(record: logging.LogRecord) -> bool:
    """A request that Django turns away is no fault in the server: it gets one line, and no traceback."""
    if record.exc_info and isinstance(record.exc_info[1], RequestAborted):
        return False  # the browser left before its answer was ready
    if record.name.startswith("django.security."):
        if record.exc_info and isinstance(record.exc_info[1], DisallowedHost):
            name = vars(record)["request"].META.get("HTTP_HOST", "")
            record.msg = (
                "Refused a request for %r. If that is this server's address, give it as --public-url."
            )
            record.args = (name,)
        record.exc_info = None
    return True
