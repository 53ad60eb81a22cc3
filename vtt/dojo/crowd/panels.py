"""What the crowd adds to the dojo's pages."""

from collections import Counter

from rules.dojo.duel import Side
from vtt.dojo.captions import billing
from vtt.dojo.crowd.calls import calls_are_open, payout, stakes
from vtt.dojo.crowd.cheers import cheers_for
from vtt.dojo.crowd.manners import is_steward, slow_seconds
from vtt.dojo.crowd.models import Call, Pundit
from vtt.dojo.crowd.ringside import Ringside, fighters_in, head_count
from vtt.dojo.crowd.stands import SHOWN, remarks_heard
from vtt.dojo.crowd.stewarding import recent_entries
from vtt.dojo.crowd.tv import Tv, best_live_bout
from vtt.dojo.grounds import DojoStage
from vtt.dojo.hall import Hall, Listing
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout
from vtt.rooms.blanking import REMOVED
from vtt.rooms.stages import Panels, adds_own_panels, adds_shared_panels
from vtt.rooms.viewers import Audience, Crowd, Viewer, viewer_id

PUNDITS_SHOWN = 5


class Book:
    """The calls on one duel and the points of those watching: read once, however many pages are drawn."""

    def __init__(self, bout: Bout, present: set[int | None]) -> None:
        calls = Call.objects.filter(bout=bout).values_list("pundit__person", "side")
        self.calls = {viewer_id(person): Side(side) for person, side in calls}
        self.pundits = {viewer_id(it.person_id): it for it in Pundit.objects.filter(person__in=present)}


def _book(stage: Ringside, bout: Bout) -> Book:
    return stage.memory.kept("book", lambda: Book(bout, stage.looked_up))


def the_stands(stage: Ringside, audience: Audience, crowd: Crowd) -> Panels:
    bout, kept = stage.bout, stage.memory.kept
    panels = {"remarks": kept("remarks", lambda: _remarks(stage))}
    if bout is None:
        return panels | {"cheers": ""}
    cheers, watching = kept("applause", lambda: (cheers_for(bout), head_count(bout)))
    called, names = Counter(_book(stage, bout).calls.values()), billing(bout)
    return panels | {
        "cheers": stage.render(
            "dojo/crowd/cheers.html",
            bout=bout,
            corners=[(side.value, names[side], cheers[side], called[side]) for side in Side],
            watching=watching,
            may_cheer=not bout.duel.over and (isinstance(stage, Tv) or audience is Audience.SPECTATORS),
        )
    }


def _remarks(stage: Ringside) -> str:
    newest = remarks_heard(stage).values_list("key", "name", "text")[:SHOWN]
    return stage.render("dojo/crowd/remarks.html", remarks=list(newest)[::-1])


def a_spectators_controls(stage: Ringside, viewer: Viewer, crowd: Crowd) -> Panels:
    """Rendered once for each way that they can look, however many are watching."""
    bout = stage.bout
    fighting = bout is not None and viewer.id in fighters_in(bout)
    may_remark = viewer.id and not (fighting and isinstance(stage, Mat))
    return {
        "call": _call(stage, bout, viewer) if bout and not fighting else "",
        "heckle": _heckle(stage, stage.doorkeeper.hushes(viewer)) if may_remark else "",
    }


def _heckle(stage: Ringside, muted: bool) -> str:
    return stage.memory.kept(("heckle", muted), lambda: stage.render("dojo/crowd/heckle.html", muted=muted))


def _call(stage: Ringside, bout: Bout, viewer: Viewer) -> str:
    book = _book(stage, bout)
    mine, pundit = book.calls.get(viewer.id), book.pundits.get(viewer.id)
    return stage.memory.kept(
        ("call", bool(viewer.id), mine, pundit and (pundit.points, pundit.right, pundit.settled)),
        lambda: stage.render(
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


@adds_shared_panels(DojoStage)  # type: ignore[type-abstract]
def the_stewards_marks(stage: DojoStage, audience: Audience, crowd: Crowd) -> Panels:
    def draw() -> Panels:
        struck = recent_entries(stage.room, REMOVED).values_list("open_number", flat=True)
        return {"marks": stage.render("dojo/crowd/marks.html", struck=struck, slow=slow_seconds(stage))}

    return stage.memory.kept("marks", draw)


@adds_own_panels(DojoStage)  # type: ignore[type-abstract]
def the_stewards_button(stage: DojoStage, viewer: Viewer, crowd: Crowd) -> Panels:
    return {"steward": stage.render("dojo/crowd/steward.html") if is_steward(stage, viewer) else ""}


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
