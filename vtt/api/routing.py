from django.urls import path

from vtt.api.consumers import ApiConsumer

websocket_urlpatterns = [path("api/v1/rooms/<slug:key>/socket", ApiConsumer.as_asgi())]
