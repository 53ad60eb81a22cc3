from django.apps import apps as registry
from django.contrib import admin
from django.contrib.admin import apps


class BearpitAdminConfig(apps.AdminConfig):
    default_site = "vtt.admin_site.site.BearpitAdminSite"

    def ready(self) -> None:
        super().ready()
        # Nobody here is in a group: a person is the host, a GM or neither.
        admin.site.unregister(registry.get_model("auth", "Group"))
