"""Takes the place of the way to Discord in all the tests' settings. It leads to a stand-in, or nowhere."""

import httpx
from django.conf import settings

PORT_FILE = "discord-port"  # in the data folder, where another process can find it


class ToTheStandIn(httpx.HTTPTransport):
    def __init__(self):
        super().__init__(verify=False)  # there is no TLS, and loading certificates is slow

    def handle_request(self, request):
        file = settings.DATA_DIR / PORT_FILE
        if not file.exists():
            raise httpx.ConnectError("No stand-in for Discord is running.")
        request.headers["X-Meant-For"] = f"{request.url.scheme}://{request.url.netloc.decode()}"
        request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=int(file.read_text()))
        return super().handle_request(request)
