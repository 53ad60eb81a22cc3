from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MapsConfig(AppConfig):
    name = "vtt.maps"
    verbose_name = _("Maps")

    def ready(self) -> None:
        from vtt.campaigns import pictures
        from vtt.maps import archive, signals  # noqa: F401

        pictures.holders[self.get_model("Token")] = "map__scene__campaign"
