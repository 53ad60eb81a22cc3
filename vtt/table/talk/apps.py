from importlib import import_module

from django.apps import AppConfig


class TalkConfig(AppConfig):
    name = "vtt.table.talk"

    def ready(self) -> None:
        for module in ("redaction", "commands", "entries", "reveal", "tray"):
            import_module(f"{self.name}.{module}")
