from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "vtt.table"

    def ready(self) -> None:
        from vtt.table import dice_chart, signals  # noqa: F401
