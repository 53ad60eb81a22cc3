from importlib import import_module

from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "vtt.table"

    def ready(self) -> None:
        for module in ("moves", "directions", "plot", "seats"):
            import_module(f"vtt.table.actions.{module}")
        import_module("vtt.table.undo.actions")
        import_module("vtt.table.redaction")
        import_module("vtt.table.dice_chart")
