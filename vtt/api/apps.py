from importlib import import_module

from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "vtt.api"

    def ready(self) -> None:
        import_module("vtt.api.tokens")
