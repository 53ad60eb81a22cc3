"""How many games strangers have, and the switch. One page, for the host alone."""

from datetime import timedelta

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext as _

from vtt.play_now.games import idle_for
from vtt.play_now.models import StrangersGame, Switch

A_DAY = timedelta(days=1)


@admin.register(Switch)
class SwitchAdmin(admin.ModelAdmin[Switch]):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.page), name="play_now_switch_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def page(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            if "switch" in request.POST:
                Switch.objects.update_or_create(pk=1, defaults={"is_on": request.POST["switch"] == "on"})
                messages.success(request, _("Saved."))
            elif "clear" in request.POST:
                idle_for(A_DAY).update(due=timezone.now())
                messages.success(request, _("They will be gone in a moment."))
            return redirect(request.path)
        context = {
            "title": _("Strangers' games"),
            "is_on": Switch.allows_games(),
            "count": StrangersGame.objects.count(),
            "most": settings.STRANGERS_GAMES,
            "idle": idle_for(A_DAY).count(),
        }
        return TemplateResponse(request, "play_now/admin.html", context)
