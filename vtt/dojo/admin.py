"""Species and the rack. Only the host has the permissions that these pages ask for."""

from django.contrib import admin
from django.db import models
from django.http import HttpRequest

from vtt.accounts.fields import LineField
from vtt.dojo.models import Species, Weapon


@admin.register(Species)
class SpeciesAdmin(admin.ModelAdmin[Species]):
    list_display = ["__str__", "speed", "size", "retired"]
    formfield_overrides = {models.CharField: {"form_class": LineField}}

    def has_delete_permission(self, request: HttpRequest, obj: Species | None = None) -> bool:
        """One that anybody has ever worn can only be retired, since their page still shows it."""
        return super().has_delete_permission(request, obj) and not (obj and obj.member_set.exists())


admin.site.register(Weapon, formfield_overrides=SpeciesAdmin.formfield_overrides)
