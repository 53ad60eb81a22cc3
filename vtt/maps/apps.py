from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MapsConfig(AppConfig):
    name = "vtt.maps"
    verbose_name = _("Maps")

    def ready(self) -> None:
        import_module("vtt.maps.importer.changes")
        import_module("vtt.maps.archive")
        import_module("vtt.maps.signals")
        for registers_itself in ("tokens", "walls", "marks", "fog"):
            import_module(f"vtt.maps.actions.{registers_itself}")
