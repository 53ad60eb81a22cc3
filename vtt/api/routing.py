from django.urls import path

from vtt.api.consumers import json_socket

websocket_urlpatterns = [path("api/v1/rooms/<slug:key>/socket", json_socket)]  # type: ignore[arg-type]
