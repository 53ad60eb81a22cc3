"""The same questions, asked of every action that is registered."""

import pytest

from tests.wire import do, refused, unchanged
from vtt.dojo.hall import Hall, Lakeside
from vtt.dojo.mat import Mat
from vtt.rooms.actions import actions_of

ROOMS = {"hall": Hall, "lakeside": Lakeside, "mat": Mat}
OPEN_TO_ONLOOKERS = {"offer-to-instruct", "remark", "call-winner"}
FOR_KEEPING_ORDER = {"say", "mute", "ban", "lift-sanction", "remove-line", "slow-mode"}
FOR_THE_INSTRUCTOR = {"offer-to-instruct", "instruct", "step-down"}
FIELDS = {"move": "attack", "prompt": "die-1", "order": "stop", "instructor": "anyone"}


@pytest.mark.parametrize("kind", ROOMS)
def test_no_action_is_open_to_strangers_or_to_get(request, kind, stranger, ivory):
    room = request.getfixturevalue(kind)
    for action in actions_of(ROOMS[kind]):
        assert "only watching" in refused(stranger, room, action, **FIELDS)
        assert ivory.get(f"/rooms/{room.key}/do/{action}/").status_code == 405


def test_an_onlooker_can_do_nothing_to_a_duel_even_as_host(mat, sensei, host):
    for action in actions_of(Mat).keys() - OPEN_TO_ONLOOKERS - FOR_KEEPING_ORDER:
        with unchanged(mat):
            assert [do(who, mat, action, **FIELDS).status_code for who in (sensei, host)] == [403, 403]


def test_a_fighter_cannot_supervise_their_own_duel_even_as_host(mat, ivory):
    person = ivory.member.person
    person.is_host = True
    person.save()
    for action in FOR_THE_INSTRUCTOR:
        assert "isn't yours" in refused(ivory, mat, action, **FIELDS)


def test_pages_that_only_show_reject_post(mat, ivory):
    for path in ("/dojo/lakeside/", f"/dojo/duels/{mat.key}/"):
        assert ivory.post(path).status_code == 405


def test_only_a_duel_has_a_duels_page(stranger):
    assert stranger.get("/dojo/duels/hall/").status_code == 404
