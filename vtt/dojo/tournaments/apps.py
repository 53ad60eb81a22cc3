from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "vtt.dojo.tournaments"
    label = "dojo_tournaments"

    def ready(self) -> None:
        from vtt.dojo.tournaments import actions, log_lines, runner  # noqa: F401
