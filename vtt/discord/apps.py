from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "vtt.discord"

    def ready(self) -> None:
        from vtt.discord import outbox  # noqa: F401
