from django.urls import path

from vtt.rooms.realtime.consumers import room_socket

websocket_urlpatterns = [path("rooms/<slug:key>/socket/", room_socket)]  # type: ignore[arg-type]
