from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "vtt.table"

    def ready(self) -> None:
        from vtt.table import signals  # noqa: F401
