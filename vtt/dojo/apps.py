from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DojoConfig(AppConfig):
    name = "vtt.dojo"
    verbose_name = _("Dojo")

    def ready(self) -> None:
        for registers_itself in ("members", "challenges", "fighting", "bouts", "instructing", "wording"):
            import_module(f"vtt.dojo.{registers_itself}")
        import_module("vtt.dojo.fairness.stirring")
        import_module("vtt.dojo.throws")
        import_module("vtt.dojo.leaving")
