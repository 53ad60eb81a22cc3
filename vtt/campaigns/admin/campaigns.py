"""A campaign's own page, on which all its parts are edited."""

from dataclasses import asdict
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from vtt.accounts.models import ACTIVE_STAFF, Person
from vtt.campaigns import adventures, bin, copies
from vtt.campaigns.access import ask_for_review, campaigns_of, gm_of, outranks_co_gms
from vtt.campaigns.admin import access, editor, extensions
from vtt.campaigns.admin import bin as bin_pages
from vtt.campaigns.admin.forms import ProseForm
from vtt.campaigns.admin.owned import ArchivableAdmin, hub_url
from vtt.campaigns.models import Campaign
from vtt.core.middleware import posted
from vtt.core.responses import is_htmx
from vtt.rooms.writes import writing


@admin.register(Campaign)
class CampaignAdmin(ArchivableAdmin):
    form = ProseForm
    add_title = gettext_lazy("New campaign")
    add_form_template = "admin/change_form.html"
    change_form_template = "admin/campaigns/hub.html"
    fieldsets = [
        (
            gettext_lazy("House rules"),
            {
                "fields": [
                    "equal_succeeds",
                    "bonuses_stack",
                    "heckling",
                    "searches_wait",
                    "ruthless",
                    "bears_answer",
                    "bears_play",
                    "table_rules",
                ]
            },
        ),
        (
            gettext_lazy("Name and notes"),
            {"fields": ["name", "blurb", "party_size", "pinned", "notes"], "classes": ["collapse"]},
        ),
    ]
    list_display = ["name", "run_by", "made", "archived"]
    buttons = [*ArchivableAdmin.buttons, "add_adventure", "add_gm", "remove_gm"]
    on_deleting = gettext_lazy(
        "The table closes at once, and its links stop working. To keep it out of the way instead, archive it."
    )

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("bin/", view(bin_pages.contents), name="campaigns_campaign_bin"),
            path("bin/items/<int:pk>/restore/", view(bin_pages.restore), name="campaigns_campaign_restore"),
            path("bin/items/<int:pk>/purge/", view(bin_pages.purge), name="campaigns_campaign_purge"),
            path("access/", view(access.review), name="campaigns_campaign_access"),
            path("<int:pk>/access/", view(access.review), name="campaigns_campaign_access"),
            *super().get_urls(),
        ]

    def campaign_of(self, row: Campaign) -> Campaign:
        return row

    def return_url(self, row: Campaign) -> str:
        return reverse("admin:index") if row.archived else hub_url(row)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        return campaigns_of(request).prefetch_related("gms")

    @admin.display(description=gettext_lazy("GMs"))
    def run_by(self, row: Campaign) -> str:
        return ", ".join(map(str, row.gms.all()))

    def get_fieldsets(self, request: HttpRequest, obj: Campaign | None = None) -> Any:
        if obj:
            return self.fieldsets
        return [(None, {"fields": ["name", "party_size", "equal_succeeds"]})]

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any) -> Any:
        if not context["original"]:
            return super().render_change_form(request, context, *args, **kwargs)
        # Read afresh: a refused form has left its values on the original.
        campaign = Campaign.objects.select_related("room", "play").get(pk=context["original"].pk)
        context |= editor.contents(request, campaign) | {
            "campaign": campaign,
            "title": campaign.name,
            "gms": campaign.gms.order_by("username"),
            "maker_id": campaign.maker_id,
            "more_sections": extensions.hub_sections,
            "in_place": is_htmx(request),
        }
        response = super().render_change_form(request, context, *args, **kwargs)
        # Whichever request of the editor's has been redirected here, its answer takes the editor's place.
        response["HX-Retarget"] = response["HX-Reselect"] = "#editor"
        response["HX-Reswap"] = "outerHTML"
        return response

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not change:
            obj.gms.add(request.user.pk or 0)
        elif (rules := asdict(obj.house_rules)).keys() & form.changed_data:
            with writing(obj.room.key) as write:
                write.log("table.house_rules", **rules)

    def copy_of(self, request: HttpRequest, row: Campaign) -> Campaign:
        return copies.copy_campaign(row, gm_of(request))

    def delete_model(self, request: HttpRequest, obj: Campaign) -> None:
        bin.put_in(obj)

    def add_adventure(self, request: HttpRequest, campaign: Campaign) -> str:
        if (slug := request.POST.get("adventure", "")) not in adventures.ADVENTURES:
            raise Http404
        mission = adventures.add_adventure(slug, campaign)
        messages.success(request, _("“%(name)s” is added. Begin it at the table.") % {"name": mission})
        return editor.editor_url(campaign.pk, mission)

    def add_gm(self, request: HttpRequest, campaign: Campaign) -> str:
        name = Person.normalize_username(posted(request, "gm").strip())
        if (gm := Person.objects.named(name)) and gm.is_active and gm.is_staff:
            with writing(campaign.room.key):
                campaign.gms.add(gm)
            messages.success(request, _("%(name)s is now a GM of this campaign.") % {"name": gm})
        else:
            fault = _("No GM here is called “%(name)s”. Check the spelling, or ask the host to invite them.")
            messages.error(request, fault % {"name": name[:100]})
        return hub_url(campaign)

    def remove_gm(self, request: HttpRequest, campaign: Campaign) -> str:
        with writing(campaign.room.key):
            leaving = campaign.gms.filter(username=posted(request, "gm"))
            if leaving.filter(pk=campaign.maker_id or 0) and not outranks_co_gms(request, campaign):
                messages.error(request, _("A co-GM can't remove the campaign's maker."))
                return hub_url(campaign)
            if not campaign.gms.filter(ACTIVE_STAFF).exclude(pk__in=leaving).exists():
                messages.error(request, _("A campaign needs a GM. Add another first."))
                return hub_url(campaign)
            for gm in leaving:
                campaign.gms.remove(gm)
                messages.success(request, _("%(name)s is no longer a GM of this campaign.") % {"name": gm})
        if campaigns_of(request).contains(campaign):
            return reverse("admin:campaigns_campaign_access", args=[campaign.pk])
        ask_for_review([campaign])
        return reverse("admin:index")
