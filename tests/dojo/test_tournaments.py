from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.dojo.cast import start_duel, wait
from tests.dojo.cup import Cup, run
from tests.wire import Line, done, refused
from vtt.dojo.models import Bout, Member, Species
from vtt.dojo.tournaments import actions, entries
from vtt.dojo.tournaments.arena import Arena
from vtt.rooms.actions import actions_of


@pytest.fixture
def cup(hall, dice, ivory):
    return Cup(hall, dice, ivory)


@pytest.fixture
def three(cup, sensei, ivory, markus):
    """Sensei has a bye, and Ivory is about to meet Markus."""
    return cup.start(sensei, ivory, markus)


def test_three_fight_for_a_title(three, ivory, markus, sensei, stranger):
    assert "Carrot &lt;Cup&gt;" in stranger.sees("/dojo/")
    assert "You meet <bdi>Markus</bdi>" in ivory.sees(three.url)
    semi = three.mat(0, 1)
    assert "data-go" in ivory.sees(three.url)
    assert "data-go" not in sensei.sees(three.url)
    assert "Semi-final" in markus.sees(semi)
    done(markus, semi, "yield")
    assert "asked for once" in refused(markus, semi, "rematch")
    final = three.mat(1)
    assert "You are through." in ivory.sees(semi)
    assert "You are out." in markus.sees(semi)
    assert "data-go" in ivory.sees(semi)
    assert "You are out" in markus.sees(three.url)
    done(sensei, final, "yield")
    run()
    assert (three.now.status, three.now.champion.name) == ("finished", "Ivory")
    assert not three.room.deadlines.exists()
    for page in (final, three.url):
        assert "You are the champion!" in ivory.sees(page)
        assert "You are the champion!" not in sensei.sees(page)
    assert "<bdi>Ivory</bdi> is the champion!" in stranger.sees(final)
    assert "You are through." not in ivory.sees(semi)
    assert "Carrot &lt;Cup&gt;" in stranger.sees(f"/dojo/fighters/{ivory.member.key}/")


def test_a_match_starts_after_a_breather(settings, cup, sensei, ivory, markus):
    settings.DOJO_PACE = 1
    cup.start(sensei, ivory, markus)
    wait(cup.room, "step")
    assert not Bout.objects.exists()
    assert "About to start" in ivory.sees(cup.url)


@pytest.mark.asyncio
async def test_the_summons_reaches_a_quiet_room(transactional_db, three, lakeside, sensei, markus):
    semi = await sync_to_async(three.mat)(0, 1)
    async with Line(sensei, lakeside) as line:
        await line.frame()
        await sync_to_async(lambda: (done(markus, semi, "yield"), run()))()
        await line.frame("Your duel is starting.")


def test_a_match_is_a_whole_series(hall, dice, sensei, ivory, markus):
    cup = Cup(hall, dice, ivory, best_of=3, plain_defences="on").start(sensei, ivory, markus)
    for loser in (markus, ivory, ivory):
        assert not cup.match(0, 1).way
        done(loser, cup.mat(0, 1), "yield")
    run()
    assert (cup.match(0, 1).winner.name, len(cup.match(0, 1).bouts)) == ("Markus", 3)
    assert not cup.match(1).bouts[0].duel.parry_or_dodge


def test_a_series_that_breaks_off_is_forfeited_by_whoever_left(hall, dice, sensei, ivory, markus):
    cup = Cup(hall, dice, ivory, best_of=3).start(sensei, ivory, markus)
    done(markus, cup.mat(0, 1), "yield")
    Member.objects.filter(name="Ivory").update(inside=False)
    run()
    cup.run_out_of_patience()
    assert cup.match(0, 1).winner.name == "Markus"


def test_a_no_show_forfeits(three, markus):
    mat = three.mat(0, 1)
    markus.sees(mat)
    wait(mat, "clock")
    run()
    assert (three.match(0, 1).way, three.match(1).second.name) == ("forfeit", "Markus")


def test_two_no_shows_are_both_out(three):
    wait(three.mat(0, 1), "clock")
    run()
    assert (three.match(1).way, three.now.champion.name) == ("walkover", "Sensei")


def test_if_nobody_ever_comes_there_is_no_champion(cup, ivory, markus, sensei, enter):
    cup.start(ivory, markus, sensei, enter("Kit", "cat"))
    for position in (0, 1):
        wait(cup.mat(0, position), "clock")
    run()
    assert "with no champion" in ivory.sees(cup.url)
    assert not cup.room.deadlines.exists()


def test_somebody_busy_is_waited_for_and_warned(cup, hall, ivory, markus, sensei):
    elsewhere = start_duel(hall, markus, sensei)
    three = cup.start(sensei, ivory, markus)
    run()
    assert "or you will forfeit the match" in markus.sees(elsewhere)
    assert "waiting for them to be free" in ivory.sees("/dojo/lakeside/")
    assert "about to fight in Carrot" in refused(
        ivory, hall, "challenge", opponent=Member.objects.filter(is_bot=True)[0].key
    )
    assert "Waiting for a fighter" in sensei.sees(three.url)
    done(markus, elsewhere, "yield")
    wait(three.room, "step")
    assert len(three.match(0, 1).bouts) == 1


def test_but_not_for_ever_and_downtime_doesnt_count(cup, hall, ivory, markus, sensei):
    start_duel(hall, ivory, sensei)
    three = cup.start(sensei, ivory, markus)
    run()
    long_ago = timezone.now() - timedelta(hours=1)
    three.now.matches.exclude(waits_until=None).update(waits_until=long_ago)
    three.room.deadlines.update(due=long_ago)
    run()
    assert not three.match(0, 1).way
    three.run_out_of_patience()
    assert (three.match(0, 1).way, three.match(0, 1).winner.name) == ("forfeit", "Markus")


def test_an_entrant_stays_the_fighter_that_they_entered_as(three, hall, ivory):
    assert "Withdraw from it first" in refused(ivory, hall, "bow-out")
    assert "Withdraw from it first" in refused(ivory, hall, "change-fighter", name="Ivory", species="dragon")
    done(ivory, hall, "change-fighter", name="Ivory", species="rabbit", colour="jade")


def test_a_stored_entrant_who_took_a_rivals_name_forfeits(three, ivory):
    Member.objects.filter(name="Ivory").update(name="markus")
    run()
    three.run_out_of_patience()
    assert three.match(0, 1).winner.name == "Markus"


def test_a_stopped_duel_is_fought_again_and_then_lots_are_drawn(settings, three, host, ivory, dice):
    first = three.mat(0, 1)
    done(host, first, "offer-to-instruct")
    settings.DOJO_PACE = 1
    done(host, first, "instruct", order="stop")
    run()
    assert "so it will be fought again" in ivory.sees(first)
    assert "so it will be fought again" in ivory.sees("/dojo/")
    settings.DOJO_PACE = 0
    wait(three.room, "step")
    done(host, three.mat(0, 1), "instruct", order="stop")
    dice.load(2)
    run()
    match = three.match(0, 1)
    assert (match.way, match.winner.name, len(match.bouts)) == ("lot", "Markus", 2)


def test_a_pause_cannot_hold_everyone_up(three, host):
    mat = three.mat(0, 1)
    done(host, mat, "offer-to-instruct")
    done(host, mat, "instruct", order="pause")
    wait(mat, "long-pause")
    assert not Bout.objects.get(room=mat).duel.paused


def test_bots_fill_places_and_fight_by_themselves(cup, ivory, markus):
    assert "People enter for themselves" in refused(ivory, cup.room, "add-bot", fighter=markus.member.key)
    for bot in Member.objects.filter(is_bot=True)[:3]:
        done(ivory, cup.room, "add-bot", fighter=bot.key)
    assert "isn't in yet" in refused(ivory, cup.room, "add-bot", fighter=bot.key)
    assert "at least one person" in refused(ivory, cup.room, "start")
    cup.start(ivory)
    wait(cup.mat(0, 1), "clock")
    run()
    assert str(cup.now.champion).endswith("(bot)")


def test_one_person_can_fill_a_field_of_sixteen_with_bots(cup, ivory):
    done(ivory, cup.room, "enter")
    assert "Fill to 16" in ivory.sees(cup.url)
    assert "bring the field to 16" in refused(ivory, cup.room, "fill-with-bots", places=17)
    for places, field in ((8, 8), (4, 8), (16, 16)):
        done(ivory, cup.room, "fill-with-bots", places=places)
        assert cup.now.entrants.count() == field
    assert "Fill to" not in ivory.sees(cup.url)
    assert ivory.sees("/dojo/").count("Spar with") == 4


def test_a_stranger_bows_in_and_comes_back_to_the_tournament(cup, stranger):
    assert f"/dojo/?next={cup.url}" in stranger.sees(cup.url)
    assert f'name="next" value="{cup.url}"' in stranger.sees(f"/dojo/?next={cup.url}")
    assert 'name="next"' not in stranger.sees("/dojo/?next=//elsewhere.example/")
    assert f'name="next" value="{cup.url}"' in stranger.post("/dojo/", {"name": "Kit", "next": cup.url}).text
    assert stranger.post("/dojo/", {"name": "Kit", "species": "cat", "next": cup.url}).url == cup.url


@pytest.mark.slow
def test_sixty_four_places_and_a_page_that_costs_no_more(cup, ivory, markus, stranger):
    fox = Species.objects.get(name="fox")
    for number in range(63):
        member = Member.objects.create(name=f"Fox {number}", species=fox, is_bot=True)
        done(ivory, cup.room, "add-bot", fighter=member.key)
    done(ivory, cup.room, "enter")
    assert "All 64 places" in refused(markus, cup.room, "enter")
    cup.start()
    wait(cup.mat(0, 31), "clock")
    run()
    assert (cup.now.status, Bout.objects.count()) == ("finished", 63)
    with CaptureQueriesContext(connection) as queries:
        assert stranger.sees(cup.url).count('class="rerun"') == 62
    assert len(queries) < 30


def test_entering_and_withdrawing(cup, hall, dice, ivory, markus, enter):
    assert "Entering is your consent" in markus.sees(cup.url)
    done(markus, cup.room, "enter")
    assert "your chance in a match is" in ivory.sees(cup.url)
    assert "entered already" in refused(enter("MARKUS", "cat"), cup.room, "enter")
    assert "this one has 1" in refused(ivory, cup.room, "start")
    other = Cup(hall, dice, markus)
    assert "one tournament at a time" in refused(markus, other.room, "enter")
    done(markus, cup.room, "withdraw")
    assert "haven't entered" in refused(markus, cup.room, "withdraw")
    done(markus, other.room, "enter")
    done(markus, other.room, "strike-off", fighter=markus.member.key)
    assert not other.now.entrants.exists()


def test_nobody_joins_after_the_start(three, ivory, markus):
    for action in ("enter", "start", "add-bot", "fill-with-bots"):
        assert "Entries have closed" in refused(
            ivory, three.room, action, fighter=markus.member.key, places=8
        )


def test_the_wrong_person(cup, hall, markus, stranger):
    assert "only watching" in refused(stranger, hall, "hold-tournament", name="Mine")
    for action in actions_of(Arena):
        assert "only watching" in refused(stranger, cup.room, action)
    for action in ("start", "cancel", "add-bot", "fill-with-bots", "strike-off"):
        assert "Only the organiser" in refused(markus, cup.room, action, fighter="anyone", places=8)
    assert markus.post(cup.url).status_code == 405
    assert markus.get("/dojo/tournaments/hall/").status_code == 404


def test_the_host_cancels_and_the_duel_under_way_leads_nowhere(three, host, markus):
    mat = three.mat(0, 1)
    done(host, three.room, "cancel")
    done(markus, mat, "yield")
    run()
    assert (three.now.status, Bout.objects.count()) == ("cancelled", 1)
    assert "is over" in refused(host, three.room, "cancel")


def test_how_many_can_be_held(cup, hall, ivory, markus, sensei, monkeypatch):
    assert "already holding" in refused(ivory, hall, "hold-tournament", name="Another")
    assert "at most 80" in refused(markus, hall, "hold-tournament", name="x" * 81)
    assert "Best of" in refused(markus, hall, "hold-tournament", name="Even", best_of=2)
    monkeypatch.setattr(entries, "MOST_AT_ONCE", 1)
    assert "at once" in refused(markus, hall, "hold-tournament", name="Another")
    wait(cup.room, "lapse")
    monkeypatch.setattr(actions, "MOST_A_DAY", 1)
    assert "in 24 hours" in refused(ivory, hall, "hold-tournament", name="Another")
    done(markus, hall, "hold-tournament", name="Another")
