"""Calling the winner, for bragging points. The odds set the stakes, so neither fighter is the better bet."""

from rules.refusal import Refusal
from vtt.dojo.crowd.forms import CallForm
from vtt.dojo.crowd.models import Call, Pundit
from vtt.dojo.crowd.ringside import AT_THE_MAT, ON_TV, Ringside, fighters_in, tell_the_crowd
from vtt.dojo.crowd.stakes import calls_are_open
from vtt.dojo.crowd.tv import Tv
from vtt.dojo.mat import Mat
from vtt.dojo.models import Bout
from vtt.dojo.room_types import person_id_of
from vtt.rooms.actions import Fields, Forbidden, action
from vtt.rooms.writes import Write, writing


def call_winner(room_type: Ringside, write: Write, fields: Fields) -> None:
    """An aside, so that late calls are turned away without the duel's lock. One in time takes it."""
    bout = room_type.bout
    if bout is None or bout.room.key != fields["duel"]:
        raise Refusal("moved_on", "That duel is no longer the one showing.")
    if write.by.id in fighters_in(bout):
        raise Forbidden("own_duel", "You can't call your own duel.")
    _check_open(bout)
    with writing(bout.room.key):
        _check_open(Bout.objects.get(pk=bout.pk))
        pundit, _ = Pundit.objects.update_or_create(
            person_id=person_id_of(write.by.id), defaults={"name": write.by.name}
        )
        Call.objects.update_or_create(bout=bout, pundit=pundit, defaults={"side": fields["side"]})
    tell_the_crowd(bout)


def _check_open(bout: Bout) -> None:
    if not calls_are_open(bout.duel):
        raise Refusal("calls_closed", "Calls close at the first die, so yours came too late.")


action(Mat, "call-winner", AT_THE_MAT, CallForm, lock_free=True)(call_winner)
action(Tv, "call-winner", ON_TV, CallForm, lock_free=True)(call_winner)
