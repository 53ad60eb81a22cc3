from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "vtt.api"

    def ready(self) -> None:
        from vtt.api import signals  # noqa: F401
