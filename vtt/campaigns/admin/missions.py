from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from vtt.campaigns import copies
from vtt.campaigns.admin.forms import PartForm, as_validation_error
from vtt.campaigns.admin.in_place import InPlaceAdmin
from vtt.campaigns.missions import check_room_for
from vtt.campaigns.models import Mission, Play
from vtt.campaigns.stored_game import editing


class MissionForm(PartForm):
    def clean(self) -> None:
        super().clean()
        if self.instance._state.adding:
            with as_validation_error():
                check_room_for(self.campaign, 1)


@admin.register(Mission)
class MissionAdmin(InPlaceAdmin):
    form = MissionForm
    add_title = _("New mission")
    fields = ["title", "briefing", "notes"]
    list_display = ["title", "campaign"]
    search_fields = ["title"]
    on_deleting = _("Its scenes go too, with all that is in them. Agents, bears and people stay.")

    def copy_of(self, request: HttpRequest, row: Mission) -> Mission:
        with editing(row.campaign):
            check_room_for(row.campaign, 1)
            copy: Mission = copies.copy_part(row)
        return copy

    def obstacles(self, row: Mission) -> list[str]:
        if not Play.objects.filter(mission=row).exists():
            return []
        return [
            gettext("“%(name)s” is being played. Begin another mission at the table first.") % {"name": row}
        ]
