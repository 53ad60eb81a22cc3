from importlib import import_module

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "vtt.dojo.tournaments"
    label = "dojo_tournaments"

    def ready(self) -> None:
        for registers_itself in ("board", "actions", "runner", "signals", "aftermath", "log_lines"):
            import_module(f"{self.name}.{registers_itself}")
