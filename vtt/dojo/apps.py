from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DojoConfig(AppConfig):
    name = "vtt.dojo"
    verbose_name = _("Dojo")

    def ready(self) -> None:
        for registers_itself in ("members", "challenges", "duels", "bouts", "instructors"):
            import_module(f"vtt.dojo.{registers_itself}")
        import_module("vtt.dojo.fairness.client_seed")
        import_module("vtt.dojo.log_lines")
        import_module("vtt.dojo.removal")
