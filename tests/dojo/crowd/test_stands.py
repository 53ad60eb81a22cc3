from datetime import timedelta

import pytest
from django.utils import timezone

from rules.dojo.duel import Side
from tests.dojo.cast import roll
from tests.wire import do, done, refused, unchanged
from vtt.dojo.crowd import actions as crowd_actions
from vtt.dojo.crowd.actions import LINES_BETWEEN_PRUNINGS
from vtt.dojo.crowd.models import Call, Pundit, Remark
from vtt.dojo.crowd.stands import SHOWN
from vtt.dojo.crowd.tv import Tv
from vtt.dojo.models import Bout


def test_a_remark_is_text_reaches_the_tv_and_leaves_the_duels_room_alone(mat, tv, sensei, ivory, stranger):
    Tv.watched(tv)
    with unchanged(mat):
        done(sensei, mat, "remark", text="<b>Go</b>")
        done(sensei, tv, "remark", text="From the sofa")
    for page in (ivory.sees(mat), stranger.sees("/dojo/tv/")):
        assert "&lt;b&gt;Go" in page
        assert "From the sofa" in page
    assert "not write" in refused(sensei, mat, "say", text="In the log")


def test_old_lines_are_pruned(mat, sensei):
    kept = []
    for _ in range(SHOWN + LINES_BETWEEN_PRUNINGS):
        Remark.objects.update(at=timezone.now() - timedelta(minutes=2))
        done(sensei, mat, "remark", text="Hai")
        kept.append(Remark.objects.count())
    assert min(kept[SHOWN:]) == SHOWN


@pytest.mark.parametrize(("back", "next_page"), [("/dojo/tv/", "/dojo/tv/"), ("//elsewhere.test/", "/dojo/")])
def test_taking_a_name_leads_back_but_never_off_the_site(stranger, back, next_page):
    assert stranger.post("/dojo/", {"name": "Kit", "species": "cat", "next": back}).url == next_page


def test_calls_pay_by_the_odds_and_close_at_the_first_die(mat, tv, ivory, markus, sensei, host, dice):
    Tv.watched(tv)
    done(sensei, mat, "call-winner", duel=mat.key, side=0)
    done(host, tv, "call-winner", duel=mat.key, side=1)
    assert "your own duel" in refused(ivory, tv, "call-winner", duel=mat.key, side=0)
    assert "no longer" in refused(sensei, tv, "call-winner", duel="another", side=0)
    dice.load(4, 1, 1)
    roll(ivory, mat, "attack")
    assert "first die" in refused(sensei, mat, "call-winner", duel=mat.key, side=1)
    roll(markus, mat, "parry")
    chance = round(100 * Bout.objects.get().seats[Side.CHALLENGER].expected)
    assert dict(Pundit.objects.values_list("name", "points")) == {
        "Sensei": 100 - chance,
        "Galina": chance - 100,
    }
    assert f"You called it, and win {100 - chance}." in sensei.sees(mat)


def test_a_call_that_the_first_die_overtakes_is_refused(mat, ivory, sensei, dice, monkeypatch):
    locking = crowd_actions.writing

    def after_a_die(key):
        dice.load(1)
        roll(ivory, mat, "attack")
        return locking(key)

    monkeypatch.setattr(crowd_actions, "writing", after_a_die)
    assert "first die" in refused(sensei, mat, "call-winner", duel=mat.key, side=0)
    assert not Call.objects.exists()


def test_a_yield_voids_the_calls(mat, markus, sensei):
    done(sensei, mat, "call-winner", duel=mat.key, side=0)
    done(markus, mat, "yield")
    assert Pundit.objects.values_list("points", "settled").get() == (0, 0)


def test_a_retry_is_said_once_though_no_lock_is_taken(mat, sensei):
    assert do(sensei, mat, "remark", key="once", text="Hai").status_code == 204
    assert do(sensei, mat, "remark", key="once", text="Hai").status_code == 204
    assert Remark.objects.count() == 1


@pytest.mark.parametrize("text", ["/w Ivory psst", " /W Ivory psst", "Hello\n/whisper Ivory psst", "/gr d6"])
def test_a_whisper_is_refused_wherever_it_would_be_said_aloud(hall, mat, tv, sensei, text):
    for room, action in ((hall, "say"), (mat, "remark"), (tv, "remark")):
        assert "no whispers here" in refused(sensei, room, action, text=text)
    done(sensei, hall, "say", text="/wave")
