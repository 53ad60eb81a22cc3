from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "vtt.dojo.tournaments"
    label = "dojo_tournaments"
