from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CrowdConfig(AppConfig):
    name = "vtt.dojo.crowd"
    label = "dojo_crowd"
    verbose_name = _("The dojo's crowd")

    def ready(self) -> None:
        for registers_itself in ("access", "tv", "stands", "cheers", "calls", "moderation", "panels"):
            import_module(f"{self.name}.{registers_itself}")
