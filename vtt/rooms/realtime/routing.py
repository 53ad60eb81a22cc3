from django.urls import path

from vtt.rooms.realtime.consumers import PageConsumer

websocket_urlpatterns = [path("rooms/<slug:key>/socket/", PageConsumer.as_asgi())]
