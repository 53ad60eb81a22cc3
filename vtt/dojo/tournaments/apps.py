from importlib import import_module

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "vtt.dojo.tournaments"
    label = "dojo_tournaments"

    def ready(self) -> None:
        for registers_itself in ("board", "entering", "running", "duels", "aftermath", "leaving", "wording"):
            import_module(f"{self.name}.{registers_itself}")
