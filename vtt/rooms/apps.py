from importlib import import_module

from django.apps import AppConfig


class RoomsConfig(AppConfig):
    name = "vtt.rooms"

    def ready(self) -> None:
        import_module("vtt.rooms.chat")
        import_module("vtt.rooms.redaction")
        import_module("vtt.rooms.signals")
