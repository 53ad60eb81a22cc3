"""A relay between one browser and the server, which keeps every byte that the browser is sent."""

import re
import select
import socket
import socketserver
import threading
from contextlib import suppress


class Wiretap(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.tapped = server
        self.streams = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def through(self, link):
        return link.replace(f":{self.tapped.port}/", f":{self.server_address[1]}/")

    def traces(self, *words):
        heard = b"\n".join(self.streams).lower()
        return [word for word in words if word.lower().encode() in heard]

    def places(self):
        """The number of every log entry."""
        return sorted({int(n) for n in re.findall(rb'data-place=\\?"(\d+)', b"\n".join(self.streams))})

    def pictures(self):
        """Every WebP that has arrived whole."""
        for stream in map(bytes, self.streams):
            for found in re.finditer(rb"RIFF(....)WEBP", stream, re.DOTALL):
                end = found.start() + 8 + int.from_bytes(found[1], "little")
                if end <= len(stream):
                    yield stream[found.start() : end]


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        heard = bytearray()
        self.server.streams.append(heard)
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.tapped.port)) as upstream:
            while True:
                for source in select.select([self.request, upstream], [], [])[0]:
                    data = source.recv(65536)
                    if not data:
                        return
                    if source is upstream:
                        heard += data
                    else:  # so that answers come uncompressed, and can be searched
                        data = data.replace(b"\r\nAccept-Encoding:", b"\r\nIgnored-Encoding:")
                    (self.request if source is upstream else upstream).sendall(data)
