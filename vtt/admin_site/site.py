import re
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.auth.views import PasswordChangeView, redirect_to_login
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse, reverse_lazy
from django.utils.translation import gettext as _

from vtt.accounts.throttles import ChangePasswordForm
from vtt.accounts.views import ACCESS_REVIEW
from vtt.campaigns.access import binned_of, gm_of
from vtt.campaigns.models import Campaign
from vtt.core.responses import dead_end


class ChangePassword(PasswordChangeView):
    form_class = ChangePasswordForm
    template_name = "admin/password.html"
    success_url = reverse_lazy("admin:password_change_done")

    def form_invalid(self, form: ChangePasswordForm) -> HttpResponse:
        return form.mark_if_throttled(super().form_invalid(form))


ROW_NUMBER = re.compile(r"[0-9]{1,18}")


class BearpitAdminSite(admin.AdminSite):
    site_title = site_header = "Bearpit"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLPattern | URLResolver]:
        from vtt.campaigns.admin.bin import remove_account  # importing it needs this site to exist

        removal = self.admin_view(remove_account)
        # Django's "view on site" redirects to any row's address, whoever it belongs to.
        return [
            path("accounts/person/<int:pk>/remove/", removal, name="accounts_person_remove"),
            *(url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"),
        ]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            # Django passes the ticked ids to a query without validating them.
            if not all(ROW_NUMBER.fullmatch(one) for one in request.POST.getlist(ACTION_CHECKBOX_NAME)):
                advice = _("Go back, reload the list and tick them again.")
                return dead_end(request, _("Those aren't rows of this list"), advice, 400)
            return view(request, *args, **kwargs)

        return super().admin_view(checked, cacheable)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        own = (
            Campaign.objects.filter(gms=request.user.pk or 0)
            .select_related("room")
            .annotate(scene_count=Count("scenes", distinct=True), player_count=Count("seats", distinct=True))
            .order_by("-made")
        )
        context = {
            "title": _("Your campaigns"),
            "campaigns": [campaign for campaign in own if not campaign.archived],
            "archived": [campaign for campaign in own if campaign.archived],
            "in_the_bin": binned_of(request).count(),
        }
        return super().index(request, context)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.get_username():
            return dead_end(request, _("This part is for GMs"), _("Ask the host to make you one."), 403)
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return ChangePassword.as_view(extra_context=self.each_context(request))(request)

    def password_change_done(self, request: HttpRequest, extra_context: Any = None) -> Any:
        messages.success(request, _("Your password is changed."))
        return redirect(ACCESS_REVIEW if gm_of(request).should_review_access else "admin:index")
