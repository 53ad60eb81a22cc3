"""A cup of four, run from the director's desk."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.dojo.cast import roll, start_duel, wait
from tests.dojo.cup import Cup, run
from tests.wire import done, refused
from vtt.dojo.crowd.tv import LOOK_ROUND, Tv
from vtt.dojo.models import Bout, Member
from vtt.dojo.tournaments.arena import Arena
from vtt.dojo.tournaments.models import Tournament
from vtt.rooms.models import Room
from vtt.rooms.viewers import Audience, Crowd


@pytest.fixture
def kit(enter):
    return enter("Kit", "cat")


@pytest.fixture
def cup(hall, dice, ivory):
    return Cup(hall, dice, ivory, one_at_a_time=True)


@pytest.fixture
def four(cup, ivory, markus, kit, sensei):
    """Ivory is called to meet Markus, and then Kit to meet Sensei."""
    return cup.start(ivory, markus, kit, sensei)


def live():
    run()
    return [str(bout) for bout in Bout.objects.filter(ended=None).order_by("pk")]


def overlay(cup, viewer):
    return viewer.sees(f"/dojo/overlay/{cup.room.key}/")


def knock_down(dice, mat, winner, loser):
    for fighter in (winner, loser):
        fighter.sees(mat)
    dice.load(6, 1, 1)
    roll(winner, mat, "attack")
    roll(loser, mat, "parry")
    run()


def test_one_match_at_a_time_each_on_air(four, markus, sensei, kit, stranger):
    for place, pair, loser, name in (
        ((0, 0), "Ivory against Markus", markus, "Semi-final"),
        ((0, 1), "Kit against Sensei", sensei, "Semi-final"),
        ((1, 0), "Ivory against Kit", kit, "Final"),
    ):
        assert live() == [pair]
        assert f'data-beat="{four.mat(*place).key}' in overlay(four, stranger)
        assert name in overlay(four, stranger)
        done(loser, four.mat(*place), "yield")
    run()
    assert ('id="champion"' in overlay(four, stranger), "data-beat" in overlay(four, stranger)) == (
        True,
        False,
    )


def test_the_round_keeps_its_name_between_a_duels_end_and_the_next_step(four, markus):
    mat = four.mat(0, 0)
    kept = Arena(four.room).snapshot
    done(markus, mat, "yield")
    arena = Arena(four.room)
    arena.snapshot = replace(kept, card=None)

    assert "Semi-final" in arena.shared_panels(Audience.SPECTATORS, Crowd())["standing"]


def test_a_break_holds_the_next_pair_on_their_card_until_the_director_starts_them(
    four, ivory, markus, stranger, dice
):
    mat = four.mat(0)
    done(ivory, four.room, "take-a-break", on="on")
    knock_down(dice, mat, ivory, markus)
    assert live() == []
    card = overlay(four, stranger)
    for words in (
        "After the break",
        "52% – 48%",
        "White belt, 0–0",
        "Their first meeting.",
        'id="match-1-0"',
    ):
        assert words in card
    done(ivory, four.room, "start-next")
    assert live() == ["Kit against Sensei"]
    assert "No match is ready" in refused(ivory, four.room, "start-next")


def test_a_break_stops_a_countdown_and_one_left_for_a_day_lapses(settings, cup, ivory, markus, sensei):
    settings.DOJO_PACE = 1
    cup.start(sensei, ivory, markus)
    assert "You meet <bdi>Ivory</bdi> next." in markus.sees("/dojo/")
    done(ivory, cup.room, "take-a-break", on="on")
    assert "You meet" not in markus.sees("/dojo/")
    wait(cup.room, "lapse")
    assert (cup.now.status, cup.room.deadlines.exists()) == ("cancelled", False)


def test_with_all_at_once_the_director_chooses_what_is_on_air(four, ivory, stranger):
    done(ivory, four.room, "one-at-a-time")
    assert len(live()) == 2
    assert four.now.showing.room == four.mat(0, 0)
    done(ivory, four.room, "put-on-air", choice=four.match(0, 1).pk)
    assert four.now.showing.room == four.mat(0, 1)
    done(ivory, four.room, "put-on-air", choice="standings")
    assert ('id="match-0-1"' in overlay(four, stranger), four.now.showing) == (True, None)
    assert "no longer being fought" in refused(ivory, four.room, "put-on-air", choice=four.match(1).pk)


def test_left_alone_it_shows_people_before_bots(settings, hall, dice, ivory):
    settings.DOJO_PACE = 100
    cup = Cup(hall, dice, ivory)
    for bot in Member.objects.filter(is_bot=True)[:3]:
        done(ivory, cup.room, "add-bot", fighter=bot.key)
    cup.start(ivory).now.matches.called().update(starts=timezone.now())
    wait(cup.room, "step")
    assert (len(live()), "Ivory" in str(cup.now.showing)) == (2, True)


def test_a_busy_fighter_holds_up_only_their_own_match(cup, hall, ivory, markus, kit, sensei, enter):
    elsewhere = start_duel(hall, markus, enter("Tom", "fox"))
    cup.start(ivory, markus, kit, sensei)
    assert live()[1:] == ["Kit against Sensei"]
    done(markus, elsewhere, "yield")
    wait(cup.room, "step")
    assert live() == ["Kit against Sensei"]
    done(sensei, cup.mat(0, 1), "yield")
    assert live() == ["Ivory against Markus"]


def test_it_starts_on_time_with_bots_to_make_up_the_number(cup, ivory):
    assert "next 7 days" in refused(ivory, cup.room, "set-start-time", at="2001-01-01T20:00:00Z")
    at = timezone.now() + timedelta(days=2)
    for entrants, status in (((), "open"), ((ivory,), "running")):
        done(ivory, cup.room, "set-start-time", at=at.isoformat())
        assert cup.room.deadlines.get(name="lapse").due > at
        for entrant in entrants:
            done(entrant, cup.room, "enter")
        wait(cup.room, "start")
        assert cup.now.status == status
    assert cup.now.entrants.count() == 4


def test_an_entrant_withdraws_unless_they_are_on_the_mat(four, ivory, markus, kit, sensei):
    mat = four.mat(0)
    assert "is on the mat" in refused(markus, four.room, "withdraw")
    done(kit, four.room, "withdraw")
    assert (four.match(0, 1).way, four.match(0, 1).winner.name) == ("forfeit", "Sensei")
    done(sensei, four.room, "withdraw")
    done(markus, mat, "yield")
    run()
    assert four.now.champion.name == "Ivory"


def test_the_chat_lasts_all_evening_and_the_organiser_keeps_order_in_it(four, ivory, markus, enter, stranger):
    fan, first = enter("Fan", "fox"), four.mat(0)
    done(fan, four.room, "remark", text="Good evening")
    done(fan, first, "remark", text="From ringside")
    done(markus, first, "yield")
    second = four.mat(0, 1)
    for page in (four.url, second):
        assert all(line in stranger.sees(page) for line in ("Good evening", "From ringside"))
    assert "From ringside" in ivory.sees(f"/dojo/order/{four.room.key}/")
    done(ivory, four.room, "mute", who=f"person-{fan.member.person_id}")
    for room in (four.room, second):
        assert "muted" in refused(fan, room, "remark", text="Boo")
    done(fan, Room.objects.get(key="hall"), "say", text="Still here")


def test_calls_and_a_pick_make_the_evenings_table(four, ivory, markus, kit, sensei, enter, dice, stranger):
    early, late = enter("Early", "fox"), enter("Late", "fox")
    entrants = dict(four.now.entrants.values_list("name", "pk"))
    done(early, four.room, "pick-champion", entrant=entrants["Ivory"])
    mat = four.mat(0)
    done(early, four.room, "call-winner", duel=mat.key, side=0)
    done(late, mat, "call-winner", duel=mat.key, side=1)
    knock_down(dice, mat, ivory, markus)
    assert "You are number 2 tonight, on -66" in late.sees(four.url)
    assert "Pick somebody else" in refused(late, four.room, "pick-champion", entrant=entrants["Markus"])
    for fan in (early, late):
        done(fan, four.room, "pick-champion", entrant=entrants["Ivory"])
    done(sensei, four.mat(0, 1), "yield")
    done(kit, four.mat(1), "yield")
    run()
    assert "number 1 tonight, on 266" in early.sees(four.url)
    assert "number 2 tonight, on 67" in late.sees(four.url)
    assert "too late" in refused(late, four.room, "pick-champion", entrant=entrants["Ivory"])


def test_the_host_renames_it_and_the_old_name_is_nowhere(four, ivory, markus, kit, sensei, host, stranger):
    for place, loser in (((0, 0), markus), ((0, 1), sensei), ((1, 0), kit)):
        done(loser, four.mat(*place), "yield")
    run()
    assert "Only the host" in refused(ivory, four.room, "rename", name="Worse")
    done(host, four.room, "rename", name="The Plate")
    for page in ("/dojo/", four.url, four.mat(1), f"/dojo/fighters/{ivory.member.key}/"):
        assert ("Carrot &lt;" in stranger.sees(page), "The Plate" in stranger.sees(page)) == (False, True)


def test_tv_shows_the_card_between_bouts_and_no_exhibition(cup, ivory, markus, sensei, stranger, settings):
    settings.DOJO_PACE = 100
    tv = Room.objects.get(key="tv")
    Tv.watched(tv)
    assert Bout.objects.get().exhibition
    cup.start(sensei, ivory, markus)
    wait(tv, LOOK_ROUND)
    assert (Bout.objects.exists(), 'id="card"' in stranger.sees("/dojo/tv/")) == (False, True)
    done(ivory, cup.room, "cancel")
    wait(tv, LOOK_ROUND)
    assert Bout.objects.get().exhibition


def test_tv_leaves_a_tournaments_bots_for_people(settings, cup, hall, ivory, markus, sensei):
    settings.DOJO_PACE = 100
    done(ivory, cup.room, "fill-with-bots", places=3)
    cup.start(ivory).now.matches.called().update(starts=timezone.now())
    wait(cup.room, "step")
    tv = Room.objects.get(key="tv")
    Tv.watched(tv)
    assert Tv(tv).bout.in_tournament
    people = start_duel(hall, markus, sensei)
    wait(tv, LOOK_ROUND)
    assert Tv(tv).bout.room == people


def test_those_knocked_out_fight_on_in_one_king_of_the_mat(settings, four, ivory, markus, sensei):
    assert "out of a cup" in refused(markus, four.room, "fight-on")
    done(markus, four.mat(0), "yield")
    done(sensei, four.mat(0, 1), "yield")
    run()
    assert "Fight on, in king of the mat" in markus.sees(four.mat(0))
    settings.DOJO_PACE = 1
    (address,) = {done(loser, four.room, "fight-on")["HX-Redirect"] for loser in (markus, sensei)}
    king = Tournament.objects.get(format="king")
    assert (king.get_absolute_url(), king.organiser) == (address, ivory.member)
    assert [one.name for one in king.matches.get().pair.values()] == ["Markus", "Sensei"]


def test_a_big_bracket_goes_on_air_three_rounds_at_a_time(settings, cup, ivory, stranger):
    settings.DOJO_PACE = 1
    done(ivory, cup.room, "enter")
    done(ivory, cup.room, "fill-with-bots", places=16)
    cup.start()
    assert (overlay(cup, stranger).count('id="match-'), stranger.sees(cup.url).count('id="match-')) == (7, 15)
