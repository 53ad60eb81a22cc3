"""The least that Django can do for an action: a view that saves a row in SQLite and pushes it."""

import os
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import connection, models
from django.http import HttpRequest, HttpResponse
from django.urls import path

from benchmarks.peers.group_consumer import GROUP, project

DATABASE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": os.environ["PEER_DATABASE"],
    "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL"},
}
LAYER = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
application = project(__name__, DATABASES={"default": DATABASE}, CHANNEL_LAYERS={"default": LAYER})


class Event(models.Model):
    text = models.TextField()

    class Meta:
        app_label = "peer"

    def __str__(self) -> str:
        return self.text


def publish(request: HttpRequest) -> HttpResponse:
    event = Event(text=request.body.decode())
    event.save()
    async_to_sync(get_channel_layer().group_send)(GROUP, {"type": "room.frame", "text": event.text})
    return HttpResponse(status=204)


def _make_table() -> None:
    with connection.schema_editor() as editor:
        editor.create_model(Event)


urlpatterns = [path("publish", publish)]
# The thread stays, and its connection with it. Otherwise each request's would be the last to close, and
# would pay for a checkpoint.
keeper = ThreadPoolExecutor(1)
keeper.submit(_make_table).result()
