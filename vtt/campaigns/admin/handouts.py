from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from vtt.campaigns.admin.picture_upload import PictureAdmin, PictureForm
from vtt.campaigns.admin.plot import PlannedAdmin
from vtt.campaigns.models import Handout


class HandoutForm(PictureForm):
    class Meta(PictureForm.Meta):
        model = Handout
        fields = ["title", "scene", "text", "picture_description"]


@admin.register(Handout)
class HandoutAdmin(PictureAdmin, PlannedAdmin):
    form = HandoutForm
    add_title = _("New handout")
    fields = [("title", "scene"), "text", "upload", "picture_description"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [*self.fields, *(["no_picture"] if obj and obj.picture else [])]
