"""The dojo's door: invitations and bans. One page, for the host alone."""

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _

from vtt.accounts.models import new_token
from vtt.core.middleware import posted
from vtt.dojo.crowd.models import House, Sanction
from vtt.dojo.models import Member
from vtt.dojo.removal import ban
from vtt.dojo.room_types import HALL, PASS, TV, WHOLE_DOJO
from vtt.rooms.realtime.notifications import notify_room_changed
from vtt.rooms.writes import writing

MEMBERS_SHOWN = 30


class RateForm(forms.ModelForm[House]):
    class Meta:
        model = House
        fields = ["lines_at_once"]


@admin.register(House)
class HouseAdmin(admin.ModelAdmin[House]):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.door), name="dojo_crowd_house_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def door(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        house, _made = House.objects.get_or_create(pk=1)
        rate = RateForm(request.POST if "lines_at_once" in request.POST else None, instance=house)
        if request.method == "POST" and not rate.errors:
            if key := posted(request, "ban"):
                _ban(request, key)
            else:
                with writing(HALL):
                    messages.success(request, _change(request, House.current(), rate))
                    notify_room_changed(WHOLE_DOJO)
            return redirect(request.get_full_path())
        query = request.GET.get("q", "")
        members = _bannable().filter(name__icontains=query).order_by("-pk")
        context = {
            "title": str(house),
            "house": house,
            "rate": rate,
            "invitation": f"{reverse('hall')}?{PASS}={house.invitation}",
            "camera": f"{reverse('overlay', args=[TV])}?{PASS}={house.camera_pass}",
            "query": query,
            "members": members.select_related("species")[:MEMBERS_SHOWN],
            "sanctions": Sanction.objects.filter(room=None),
        }
        return TemplateResponse(request, "admin/dojo_crowd/house/door.html", context)


def _bannable() -> QuerySet[Member]:
    banned = Sanction.objects.filter(kind=Sanction.Kind.BAN).values("person")
    return Member.objects.filter(person__is_host=False, person__binned=False).exclude(person__in=banned)


def _ban(request: HttpRequest, key: str) -> None:
    member = _bannable().filter(key=key).first()
    if member and member.person_id:
        ban(member.person_id, member.name)
        messages.success(request, _("%(name)s is banned.") % {"name": member.name})
    else:
        messages.error(request, _("That person is banned already, or can't be."))


def _change(request: HttpRequest, house: House, rate: RateForm) -> str:
    asked = request.POST
    if "lift" in asked:
        Sanction.objects.filter(key=posted(request, "lift")).delete()
        return _("That is lifted.")
    if rate.is_bound:
        house.lines_at_once = rate.cleaned_data["lines_at_once"]
    if "door" in asked:
        house.invitation_only = asked["door"] == "close"
    if asked.get("renew") in ("invitation", "camera_pass"):
        setattr(house, asked["renew"], new_token())
    house.save()
    return _("The old link no longer works.") if "renew" in asked else _("Saved.")
