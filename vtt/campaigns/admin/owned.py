"""Admin pages that show a GM only their own campaigns, and write through the table's write path."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import AdminForm
from django.core.exceptions import PermissionDenied
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns import bin, copies
from vtt.campaigns.access import campaigns_of
from vtt.campaigns.admin.concurrent_edits import rescue, row_number
from vtt.campaigns.admin.forms import PartForm, PartRows, plain_field
from vtt.campaigns.cast_edits import logging_the_cast
from vtt.campaigns.models import Campaign
from vtt.campaigns.stored_game import editing
from vtt.rooms.models import Room


def hub_url(campaign: Campaign, section: str = "") -> str:
    return reverse("admin:campaigns_campaign_change", args=[campaign.pk]) + (section and f"#{section}")


def _lock(campaign: Campaign) -> None:
    """Before the row is read, so that the later of two changes sees the earlier."""
    Room.objects.select_for_update(no_key=True).filter(pk=campaign.room_id).exists()


class GMAdminMixin:
    """Any GM may do anything, but only to rows that the page's queryset lets them find."""

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.is_active and request.user.is_staff

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return self.has_view_permission(request)

    has_change_permission = has_delete_permission = has_view_permission

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return plain_field(db_field, **kwargs)


class Rows(GMAdminMixin, admin.StackedInline[Any, Any]):
    form = PartForm
    formset = PartRows
    template = "admin/rows.html"
    extra = 0
    advice: Any = ""
    add_label: Any


class OwnedAdmin(GMAdminMixin, admin.ModelAdmin[Any]):
    """A campaign or a part of one."""

    actions = ["copy_selected"]
    # Methods that act on one row, each at POST `<pk>/<its name>/`. Each returns the URL to redirect to.
    buttons = ["copy"]
    search_fields = ["name"]
    view_on_site = False
    show_facets = admin.ShowFacets.NEVER
    add_title: Any
    on_deleting: Any = ""  # for the confirmation page: what else is deleted, and what stays

    def campaign_of(self, row: Any) -> Campaign:
        campaign: Campaign = row.campaign
        return campaign

    def return_url(self, row: Any) -> str:
        """Where to go once the row is dealt with."""
        return hub_url(self.campaign_of(row), self.opts.model_name or "")

    def change_url(self, row: Any) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", args=[row.pk])

    def get_urls(self) -> list[URLPattern]:
        return [*map(self._button, self.buttons), *super().get_urls()]

    def _button(self, method: str) -> URLPattern:
        def view(request: HttpRequest, pk: int) -> HttpResponse:
            row = get_object_or_404(self.get_queryset(request), pk=pk)
            try:
                with transaction.atomic():
                    return redirect(getattr(self, method)(request, row))
            except Refusal as refusal:
                self.message_user(request, explain(refusal), messages.ERROR)
                return redirect(self.return_url(row))

        name = f"{self.opts.app_label}_{self.opts.model_name}_{method}"
        return path(f"<int:pk>/{method}/", self.admin_site.admin_view(require_POST(view)), name=name)

    def copy_of(self, request: HttpRequest, row: Any) -> Any:
        with editing(self.campaign_of(row)):
            return copies.copy_part(row)

    def copy(self, request: HttpRequest, row: Any) -> str:
        copy = self.copy_of(request, row)
        self.message_user(request, _("This is your copy of “%(name)s”.") % {"name": row})
        return self.change_url(copy)

    @admin.action(description=gettext_lazy("Copy"))
    def copy_selected(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> None:
        try:
            with transaction.atomic():
                names = [str(self.copy_of(request, row)) for row in queryset]
        except Refusal as refusal:
            self.message_user(request, explain(refusal), messages.ERROR)
        else:
            self.message_user(request, _("Made: %(names)s.") % {"names": ", ".join(names)})

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        if "_saveasnew" in request.POST:  # Django heeds this button even where it doesn't show it
            raise PermissionDenied
        if request.method != "POST":
            return super().changeform_view(request, object_id, form_url, extra_context)
        with transaction.atomic():
            campaign = self.campaign_posted_to(request, object_id)
            adds_a_part = self.model is not Campaign and "campaign" in request.GET
            if campaign is None and (object_id or adds_a_part):
                if refusal := rescue(request, self.model, object_id):
                    return refusal
            elif campaign:
                _lock(campaign)
            return super().changeform_view(request, object_id, form_url, extra_context)

    def campaign_posted_to(self, request: HttpRequest, object_id: str | None) -> Campaign | None:
        if object_id:
            row = self.get_object(request, object_id)
            return self.campaign_of(row) if row else None
        return campaigns_of(request).filter(pk=row_number(request.GET.get("campaign"))).first()

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if not change:
            obj.save()
            return
        # Only what the GM changed: the row was read before the lock, and play may have wounded it since.
        with logging_the_cast(self.campaign_of(obj)):
            obj.save(update_fields=form.changed_columns)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        with editing(self.campaign_of(form.instance)):
            super().save_related(request, form, formsets, change)

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        self.message_user(request, _("“%(name)s” is saved.") % {"name": obj})
        return redirect(self.change_url(obj) if "_continue" in request.POST else self.return_url(obj))

    def obstacles(self, row: Any) -> list[str]:
        """What has to be changed before the row can be deleted."""
        return []

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        obstacles = [obstacle for row in objs for obstacle in self.obstacles(row)]
        return [str(row) for row in objs], {}, set(), obstacles

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return super().delete_view(request, object_id, self._about_deleting)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        # Django gives the page that confirms a bulk deletion no extra context.
        if isinstance(response, TemplateResponse) and response.context_data:
            response.context_data |= self._about_deleting
        return response

    @property
    def _about_deleting(self) -> dict[str, Any]:
        return {"on_deleting": self.on_deleting, "goes_to_the_bin": True}

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        with editing(self.campaign_of(obj)):
            bin.put_in_part(obj, self.campaign_of(obj))

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        self.message_user(request, _("“%(name)s” is in the bin.") % {"name": obj_display})
        return redirect("admin:campaigns_campaign_bin")

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)


class PartAdmin(OwnedAdmin):
    """A part of a campaign. A new one's campaign is in the page's address, and never changes."""

    form = PartForm
    campaign_path = "campaign"  # the lookup from a row to its campaign

    def get_list_filter(self, request: HttpRequest) -> Any:
        return [(self.campaign_path, admin.RelatedOnlyFieldListFilter)]

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        return super().get_queryset(request).filter(**{f"{self.campaign_path}__in": campaigns_of(request)})

    def campaign_for(self, request: HttpRequest, row: Any) -> Campaign:
        if row:
            return self.campaign_of(row)
        return get_object_or_404(campaigns_of(request), pk=row_number(request.GET.get("campaign")))

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if "campaign" in request.GET:
            return super().add_view(request, form_url, extra_context)
        context = {"title": _("For which campaign?"), "campaigns": campaigns_of(request)}
        return TemplateResponse(request, "admin/campaigns/which.html", context)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        return type(form.__name__, (form,), {"campaign": self.campaign_for(request, obj)})

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any) -> Any:
        context["campaign"] = context["adminform"].form.campaign
        return super().render_change_form(request, context, *args, **kwargs)

    def get_inline_formsets(self, *args: Any, **kwargs: Any) -> list[Any]:
        inlines = super().get_inline_formsets(*args, **kwargs)
        # Django pairs each form with a stored row, and leaves out forms when rows have vanished.
        for inline in inlines:
            inline.every_form = [
                AdminForm(form, inline.fieldsets, {}, inline.readonly_fields, inline.opts)
                for form in (*inline.formset, inline.formset.empty_form)
            ]
        return inlines

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        response = super().response_change(request, obj)
        return redirect(request.get_full_path()) if "_addanother" in request.POST else response

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        row = self.get_object(request, object_id)
        if row is None or request.method != "POST":
            return super().delete_view(request, object_id)
        back = self.return_url(row)
        with transaction.atomic():
            _lock(self.campaign_of(row))
            response = super().delete_view(request, object_id)
        return redirect(back) if response.status_code == 302 else response


class ArchivableAdmin(OwnedAdmin):
    actions = ["copy_selected", "archive_selected", "unarchive_selected"]
    buttons = ["copy", "archive", "unarchive"]

    def archive(self, request: HttpRequest, row: Any) -> str:
        self.message_user(request, _("“%(name)s” is archived.") % {"name": row})
        return self._set_archived(row, archived=True)

    def unarchive(self, request: HttpRequest, row: Any) -> str:
        self.message_user(request, _("“%(name)s” is back.") % {"name": row})
        return self._set_archived(row, archived=False)

    def _set_archived(self, row: Any, archived: bool) -> str:
        with editing(self.campaign_of(row)):
            row.archived = archived
            row.save(update_fields=["archived"])
        return self.return_url(row)

    @admin.action(description=gettext_lazy("Archive"))
    def archive_selected(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> None:
        for row in queryset:
            self.archive(request, row)

    @admin.action(description=gettext_lazy("Bring back from the archive"))
    def unarchive_selected(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> None:
        for row in queryset:
            self.unarchive(request, row)
