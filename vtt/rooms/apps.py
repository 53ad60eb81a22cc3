from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class RoomsConfig(AppConfig):
    name = "vtt.rooms"

    def ready(self) -> None:
        from vtt.rooms import chat, signals  # noqa: F401

        # Each app's `actions` registers its room types, actions and deadlines, as `admin` does its pages.
        autodiscover_modules("actions")
