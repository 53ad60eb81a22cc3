import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import re_path

from vtt.unstorable import refuse_socket, refusing_unstorable

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
pages = get_asgi_application()

# These import models, so Django has to be set up first.
from channels.auth import AuthMiddlewareStack  # noqa: E402

from vtt.rooms.urls import socket_patterns  # noqa: E402

# Channels raises an error for an address that it has no route for.
sockets = AuthMiddlewareStack(URLRouter([*socket_patterns, re_path("", refuse_socket)]))  # type: ignore[arg-type]
application = ProtocolTypeRouter({"http": pages, "websocket": refusing_unstorable(sockets)})
