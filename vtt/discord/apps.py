from importlib import import_module

from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "vtt.discord"

    def ready(self) -> None:
        import_module("vtt.discord.worker")
