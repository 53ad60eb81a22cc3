from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CrowdConfig(AppConfig):
    name = "vtt.dojo.crowd"
    label = "dojo_crowd"
    verbose_name = _("The dojo's crowd")
