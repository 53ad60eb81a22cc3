from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from vtt.dojo.models import Member
from vtt.dojo.records.belts import BELTS
from vtt.dojo.records.record import DUELS_SHOWN, latest_duels, record_of
from vtt.dojo.tournaments.models import Tournament
from vtt.rooms.reads import read_only


@require_safe
@never_cache
def fighter(request: HttpRequest, key: str) -> HttpResponse:
    is_signed_in = request.user.is_authenticated
    with read_only():
        member = get_object_or_404(Member.objects.select_related("species", "weapon"), key=key)
        context = {
            "member": member,
            "is_me": is_signed_in and member.person_id == request.user.pk,
            "record": record_of(member),
            "belts": BELTS,
            "titles": Tournament.objects.filter(champion__member=member).with_field().order_by("-ended"),
            "duels": Paginator(latest_duels(member), DUELS_SHOWN).get_page(request.GET.get("page")),
            "fighting": member.corners.filter(fighting=True).select_related("bout__room").first(),
        }
        return render(request, "dojo/records/fighter.html", context)
