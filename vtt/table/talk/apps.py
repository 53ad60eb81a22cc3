from importlib import import_module

from django.apps import AppConfig


class TalkConfig(AppConfig):
    name = "vtt.table.talk"

    def ready(self) -> None:
        for module in ("blanking", "commands", "entries", "revealing", "tray"):
            import_module(f"{self.name}.{module}")
