from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DojoConfig(AppConfig):
    name = "vtt.dojo"
    verbose_name = _("Dojo")

    def ready(self) -> None:
        from vtt.dojo import bouts, challenges, duels, instructors, log_lines, members, signals  # noqa: F401
        from vtt.dojo.fairness import client_seed  # noqa: F401
