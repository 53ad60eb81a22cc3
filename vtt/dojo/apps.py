from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DojoConfig(AppConfig):
    name = "vtt.dojo"
    verbose_name = _("Dojo")

    def ready(self) -> None:
        """Each registers its handlers on import. Every app's `actions` module is imported by `vtt.rooms`."""
        from vtt.dojo import fairness, instructors, log_lines, membership, series, signals  # noqa: F401
