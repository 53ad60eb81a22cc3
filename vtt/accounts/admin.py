"""The admin pages for people, which only the host may use."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from vtt.accounts.links import invite_gm, offer_new_password
from vtt.accounts.models import AccountLink, Door, Person

PEOPLE = "admin:accounts_person_changelist"


@admin.register(Person)
class PersonAdmin(admin.ModelAdmin[Person]):
    fields = ["is_gm", "is_active"]
    list_display = ["username", "is_gm", "is_active", "last_login"]
    search_fields = ["username"]
    ordering = ["username"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Person]:
        return Person.objects.exclude(username=None).filter(binned=False).order_by("username")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Person | None = None) -> bool:
        return False

    def get_readonly_fields(self, request: HttpRequest, obj: Person | None = None) -> list[str]:
        """The host's flags can't be edited, so that the host can't be locked out."""
        return ["is_gm", "is_active"] if obj and obj.is_host else []

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        # Django looks the row up first, and its answer would tell a GM which people exist.
        self._require_host(request)
        return super().history_view(request, object_id, extra_context)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        links = AccountLink.objects.usable().exclude(purpose=AccountLink.Purpose.HOST)
        context = {"links": links.select_related("person"), "sign_up_open": Door.is_open()}
        return super().changelist_view(request, context)

    def get_urls(self) -> list[URLPattern]:
        return [
            self._button("invite/", self.invite),
            self._button("door/", self.door),
            self._button("links/<int:pk>/withdraw/", self.withdraw),
            self._button("<int:pk>/reset/", self.reset),
            *super().get_urls(),
        ]

    def _button(self, route: str, handler: Callable[..., str]) -> URLPattern:
        def view(request: HttpRequest, **kwargs: int) -> HttpResponse:
            self._require_host(request)
            self.message_user(request, handler(request, **kwargs))
            return redirect(PEOPLE)

        name = f"accounts_person_{handler.__name__}"
        return path(route, self.admin_site.admin_view(require_POST(view)), name=name)

    def _require_host(self, request: HttpRequest) -> None:
        if not self.has_change_permission(request):
            raise PermissionDenied

    def invite(self, request: HttpRequest) -> str:
        invite_gm()
        return _("Send the new link to one person. It works once.")

    def door(self, request: HttpRequest) -> str:
        Door.set_open("open" in request.POST)
        return _("Sign-up is open.") if Door.is_open() else _("Sign-up is closed.")

    def withdraw(self, request: HttpRequest, pk: int) -> str:
        AccountLink.objects.filter(pk=pk).delete()
        return _("That link no longer works.")

    def reset(self, request: HttpRequest, pk: int) -> str:
        person = get_object_or_404(self.get_queryset(request), pk=pk)
        if not person.is_active:
            return _("%(name)s is switched off. Tick “May sign in” first.") % {"name": person}
        offer_new_password(person)
        return _("Send the new link to %(name)s, and to nobody else.") % {"name": person}
