"""What the crowd adds to the dojo's pages."""

from collections import Counter

from rules.dojo.duel import Side
from vtt.dojo.captions import billing
from vtt.dojo.crowd.chat_limits import is_steward, slow_seconds
from vtt.dojo.crowd.cheers import cheers_for
from vtt.dojo.crowd.models import Call, Pundit
from vtt.dojo.crowd.moderation import recent_entries
from vtt.dojo.crowd.ringside import Ringside, fighters_in, head_count
from vtt.dojo.crowd.stakes import calls_are_open, payout, stakes
from vtt.dojo.crowd.stands import SHOWN, remarks_heard
from vtt.dojo.crowd.tv import Tv, best_live_bout
from vtt.dojo.hall import Hall, Listing
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout
from vtt.dojo.room_types import DojoRoom
from vtt.rooms.redaction import REMOVED
from vtt.rooms.room_types import Panels, adds_own_panels, adds_shared_panels
from vtt.rooms.viewers import Audience, Crowd, Viewer, viewer_id

PUNDITS_SHOWN = 5


class Book:
    """The calls on one duel and the points of those watching: read once, however many pages are drawn."""

    def __init__(self, bout: Bout, present: set[int | None]) -> None:
        calls = Call.objects.filter(bout=bout).values_list("pundit__person", "side")
        self.calls = {viewer_id(person): Side(side) for person, side in calls}
        self.pundits = {viewer_id(it.person_id): it for it in Pundit.objects.filter(person__in=present)}


def _book(room_type: Ringside, bout: Bout) -> Book:
    return room_type.memory.kept("book", lambda: Book(bout, room_type.looked_up))


def the_stands(room_type: Ringside, audience: Audience, crowd: Crowd) -> Panels:
    bout, kept = room_type.bout, room_type.memory.kept
    panels = {"remarks": kept("remarks", lambda: _remarks(room_type))}
    if bout is None:
        return panels | {"cheers": ""}
    cheers, watching = kept("applause", lambda: (cheers_for(bout), head_count(bout)))
    called, names = Counter(_book(room_type, bout).calls.values()), billing(bout)
    return panels | {
        "cheers": room_type.render(
            "dojo/crowd/cheers.html",
            bout=bout,
            corners=[(side.value, names[side], cheers[side], called[side]) for side in Side],
            watching=watching,
            may_cheer=not bout.duel.over and (isinstance(room_type, Tv) or audience is Audience.SPECTATORS),
        )
    }


def _remarks(room_type: Ringside) -> str:
    newest = remarks_heard(room_type).values_list("key", "name", "text")[:SHOWN]
    return room_type.render("dojo/crowd/remarks.html", remarks=list(newest)[::-1])


def a_spectators_controls(room_type: Ringside, viewer: Viewer, crowd: Crowd) -> Panels:
    """Rendered once for each way that they can look, however many are watching."""
    bout = room_type.bout
    fighting = bout is not None and viewer.id in fighters_in(bout)
    may_remark = viewer.id and not (fighting and isinstance(room_type, Mat))
    return {
        "call": _call(room_type, bout, viewer) if bout and not fighting else "",
        "heckle": _heckle(room_type, room_type.access.is_muted(viewer)) if may_remark else "",
    }


def _heckle(room_type: Ringside, muted: bool) -> str:
    return room_type.memory.kept(
        ("heckle", muted), lambda: room_type.render("dojo/crowd/heckle.html", muted=muted)
    )


def _call(room_type: Ringside, bout: Bout, viewer: Viewer) -> str:
    book = _book(room_type, bout)
    mine, pundit = book.calls.get(viewer.id), book.pundits.get(viewer.id)
    return room_type.memory.kept(
        ("call", bool(viewer.id), mine, pundit and (pundit.points, pundit.right, pundit.settled)),
        lambda: room_type.render(
            "dojo/crowd/call.html",
            bout=bout,
            named=bool(viewer.id),
            is_open=calls_are_open(bout.duel),
            choices=[(side.value, bout.duel.name(side), stakes(bout, side), side is mine) for side in Side],
            called=None if mine is None else bout.duel.name(mine),
            was_right=mine is bout.duel.winner,
            payout=None if mine is None else payout(bout, mine),
            pundit=pundit,
        ),
    )


@adds_shared_panels(DojoRoom)  # type: ignore[type-abstract]
def the_stewards_marks(room_type: DojoRoom, audience: Audience, crowd: Crowd) -> Panels:
    def draw() -> Panels:
        struck = recent_entries(room_type.room, REMOVED).values_list("open_number", flat=True)
        return {
            "marks": room_type.render("dojo/crowd/marks.html", struck=struck, slow=slow_seconds(room_type))
        }

    return room_type.memory.kept("marks", draw)


@adds_own_panels(DojoRoom)  # type: ignore[type-abstract]
def the_stewards_button(room_type: DojoRoom, viewer: Viewer, crowd: Crowd) -> Panels:
    return {"steward": room_type.render("dojo/crowd/steward.html") if is_steward(room_type, viewer) else ""}


@adds_shared_panels(Hall)
def the_way_to_the_tv(hall: Hall, audience: Audience, crowd: Crowd) -> Panels:
    best = best_live_bout()
    return {
        "television": hall.render("dojo/crowd/tv_set.html", listing=best and Listing(best), bots=hall.bots)
    }


@adds_shared_panels(Tv)
def the_best_pundits(tv: Tv, audience: Audience, crowd: Crowd) -> Panels:
    best = Pundit.objects.filter(points__gt=0).order_by("-points", "pk")[:PUNDITS_SHOWN]
    return {"pundits": tv.render("dojo/crowd/pundits.html", pundits=best)}


adds_shared_panels(Mat)(the_stands)
adds_shared_panels(Tv)(the_stands)
adds_own_panels(Mat)(a_spectators_controls)
adds_own_panels(Tv)(a_spectators_controls)
