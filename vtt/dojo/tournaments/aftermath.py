"""Under a match's last duel: who is through, who is out, and who is champion."""

from vtt.dojo.mat import Mat
from vtt.dojo.tournaments.models import Match
from vtt.rooms.room_types import Panels, adds_own_panels
from vtt.rooms.viewers import Crowd, Viewer


@adds_own_panels(Mat)
def what_it_means(mat: Mat, viewer: Viewer, crowd: Crowd) -> Panels:
    if mat.bout.friendly or not mat.duel.over or mat.sequel:
        return {}
    match = mat.memory.kept("match", lambda: Match.of(mat.bout))
    if match is None or not match.way:
        return {}
    entry = match.pair.get(mat.sides[viewer.id]) if viewer.id in mat.sides else None
    context = {
        "tournament": match.tournament,
        "entry": entry,
        "champion": match.winner if match.round + 1 == match.tournament.rounds else None,
    }
    panel = mat.memory.kept(
        ("aftermath", entry), lambda: mat.render("dojo/tournaments/aftermath.html", **context)
    )
    return {"aftermath": panel}
