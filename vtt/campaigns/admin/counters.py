from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from vtt.campaigns.admin.forms import PartForm
from vtt.campaigns.admin.plot import PlannedAdmin
from vtt.campaigns.models import Counter


class CounterForm(PartForm):
    class Meta(PartForm.Meta):
        model = Counter
        fields = ["title", "scene", "size", "secret"]


@admin.register(Counter)
class CounterAdmin(PlannedAdmin):
    form = CounterForm
    add_title = _("New counter")
    fields = [("title", "size"), "scene", "secret"]
    on_deleting = _("The effects that it sets off go too.")
