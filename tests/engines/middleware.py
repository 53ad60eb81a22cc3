"""WebDriver can't read WebKit's console, so each page is given a script that keeps its errors."""

from pathlib import Path

from django.http import HttpResponse

ADDRESS = "/watchdog.js"
SCRIPTS = [Path(__file__).with_name("console.js"), Path(__file__).parents[1] / "browser" / "watchdog.js"]


def add_the_watchdog(view):
    def middleware(request):
        if request.path == ADDRESS:
            return HttpResponse(
                b"".join(file.read_bytes() for file in SCRIPTS), content_type="text/javascript"
            )
        response = view(request)
        if response.get("Content-Type", "").startswith("text/html") and not response.streaming:
            response.content = response.text.replace("<head>", f'<head><script src="{ADDRESS}"></script>', 1)
        return response

    return middleware
