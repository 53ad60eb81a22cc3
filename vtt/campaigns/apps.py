from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from rules.bears.kinds import KINDS, PERSON


class CampaignsConfig(AppConfig):
    name = "vtt.campaigns"
    verbose_name = _("Drunken Bear Fighter")

    def ready(self) -> None:
        from vtt.campaigns import bin, signals  # noqa: F401

        post_migrate.connect(self._add_standard_kinds, sender=self)

    def _add_standard_kinds(self, using: str, **kwargs: Any) -> None:
        """A row for each of the game's own kinds, to point at. Their numbers stay in `rules`."""
        kinds = self.get_model("Kind")._default_manager.using(using)
        for name in (*KINDS, PERSON.name):
            kinds.get_or_create(campaign=None, name=name)
