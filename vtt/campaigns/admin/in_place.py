"""Parts that are edited on the campaign's own page, which fetches their forms with htmx.

A refused form comes back as a fragment. Anything that succeeds redirects to that page, which is drawn afresh.
"""

import secrets
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from vtt.campaigns.admin.concurrent_edits import row_number
from vtt.campaigns.admin.editor import editor_url, mission_of
from vtt.campaigns.admin.owned import PartAdmin
from vtt.campaigns.models import Campaign, Mission
from vtt.campaigns.stored_game import editing
from vtt.core.responses import is_htmx

PREVIEW = "_preview"


class InPlaceAdmin(PartAdmin):
    has_a_page = False  # one that has is put in place only when a picture is dropped on it

    def return_url(self, row: Any) -> str:
        return super().return_url(row) if self.has_a_page else editor_url(self.campaign_of(row).pk, row)

    def change_url(self, row: Any) -> str:
        return super().change_url(row) if self.has_a_page else self.return_url(row)

    def move(self, request: HttpRequest, row: Any) -> str:
        """For those with "move" among their `buttons`."""
        with editing(self.campaign_of(row)):
            row.move(earlier="earlier" in request.POST)
        return self.return_url(row)

    def mission_for(self, request: HttpRequest, campaign: Campaign, row: Any) -> Mission | None:
        if row:
            return mission_of(row)
        return campaign.missions.filter(pk=row_number(request.GET.get("mission"))).first()

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"scene": request.GET.get("scene")}

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        form.mission = self.mission_for(request, form.campaign, obj)
        return form

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if PREVIEW in request.POST:
            return self._preview(request, object_id)
        bookmarked = self._bookmarked(request, object_id)
        return bookmarked or super().changeform_view(request, object_id, *args, **kwargs)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        response = self._bookmarked(request, object_id) or super().delete_view(request, object_id)
        if isinstance(response, TemplateResponse) and not self.has_a_page:
            response.template_name = "admin/campaigns/editor/delete.html"
        return response

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any) -> Any:
        response = super().render_change_form(request, context, *args, **kwargs)
        if self.has_a_page and not is_htmx(request):
            return response
        form, inlines = context["adminform"].form, context["inline_admin_formsets"]
        forms = [form, *(row.form for inline in inlines for row in inline.every_form)]
        ids = f"id-{secrets.token_hex(4)}-%s"  # several forms can be open at once
        for one in (*forms, *(inline.formset.management_form for inline in inlines)):
            one.auto_id = ids
        response.template_name = "admin/campaigns/editor/form.html"
        response.context_data |= self._for_preview(form)
        return response

    def _bookmarked(self, request: HttpRequest, object_id: str | None) -> HttpResponse | None:
        """A browser that asks for a form as a page is sent to its place on the campaign's."""
        if self.has_a_page or is_htmx(request) or request.method == "POST":
            return None
        if object_id is None:
            return redirect("admin:campaigns_campaign_change", self.campaign_for(request, None).pk)
        row = self.get_object(request, object_id)
        return redirect(self.return_url(row)) if row else None

    def _preview(self, request: HttpRequest, object_id: str | None) -> HttpResponse:
        row = self.get_object(request, object_id) if object_id else None
        if object_id and row is None:
            raise Http404
        form = self.get_form(request, row, change=bool(row))(request.POST, instance=row)
        form.is_valid()  # puts whatever is valid on the instance, which isn't saved
        return TemplateResponse(request, "admin/campaigns/editor/preview.html", self._for_preview(form))

    def _for_preview(self, form: Any) -> dict[str, Any]:
        return {"form": form, "row": form.instance, "campaign": form.campaign, "sort": self.opts.model_name}
