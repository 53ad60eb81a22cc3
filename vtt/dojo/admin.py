"""Species and the rack. Only the host has the permissions that these pages ask for."""

from django.contrib import admin
from django.db import models

from vtt.accounts.fields import LineField
from vtt.dojo.models import Species, Weapon


@admin.register(Species)
class SpeciesAdmin(admin.ModelAdmin[Species]):
    list_display = ["__str__", "speed", "size"]
    formfield_overrides = {models.CharField: {"form_class": LineField}}


admin.site.register(Weapon, formfield_overrides=SpeciesAdmin.formfield_overrides)
