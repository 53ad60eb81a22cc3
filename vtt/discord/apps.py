from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "vtt.discord"

    def ready(self) -> None:
        from vtt.discord import worker  # noqa: F401
