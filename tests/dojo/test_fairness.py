import pytest
from django.db import transaction

from rules.dojo.actions import Roll
from rules.dojo.audit import Discrepancy
from rules.dojo.exchange import Move
from tests.dojo.cast import agree, duel_in, roll, wait
from tests.dojo.checking import bout_in, checked, download, fight_out, stir
from tests.dojo.cup import Cup
from tests.rules.dojo import stranger as outsider
from tests.wire import done, refused
from vtt.dojo.bouts import open_bout
from vtt.dojo.crowd.models import House
from vtt.dojo.duels import play
from vtt.dojo.models import Bout, Member, Terms
from vtt.rooms.writes import writing

HERS, HIS = "a1" * 32, "b2" * 32


def come_and_fight(mat, client, randomness):
    """As a browser does, whose standing orders would otherwise start the dice at once."""
    assert bout_in(mat).commitment in client.sees(mat)
    assert duel_in(mat).dice_rolled == 0
    stir(client, mat, randomness)
    fight_out(mat, client)
    record = checked(client, mat)
    assert sorted(fighter["randomness"] for fighter in record["fighters"]) == ["", randomness]
    return record["seed"]


@pytest.fixture
def scripted(ivory, markus):
    for fighter in (ivory, markus):
        fighter.cookies["bearpit_stirs"] = "1"


@pytest.fixture
def bot(hall):
    return Member.objects.filter(is_bot=True).first()


def test_the_dice_wait_for_both_browsers_and_come_from_both(scripted, hall, ivory, markus, stranger):
    mat = agree(hall, ivory, markus)
    for fighter in (ivory, markus):
        done(fighter, mat, "standing-orders", attack="on", defence="parry")
        assert bout_in(mat).commitment in fighter.sees(mat)
    stir(ivory, mat, HERS)
    assert duel_in(mat).dice_rolled == 0
    stir(markus, mat, HIS)
    record = checked(stranger, mat)
    assert [(one["randomness"], one["sharpness"]) for one in record["fighters"]] == [(HERS, 3), (HIS, 3)]
    assert len(record["rolls"]) == duel_in(mat).dice_rolled >= 3


def test_each_duel_of_a_series_and_a_rematch_waits_with_a_seed_of_its_own(scripted, hall, ivory, bot):
    done(ivory, hall, "challenge", opponent=bot.key, best_of=3)
    seeds = []
    while True:
        mat = Bout.objects.latest("pk").room
        seeds.append(come_and_fight(mat, ivory, f"{len(seeds):064x}"))
        if not bout_in(mat).series_goes_on:
            break
        wait(mat, "next-duel")
    done(ivory, mat, "rematch")
    seeds.append(come_and_fight(Bout.objects.latest("pk").room, ivory, HERS))
    assert len(set(seeds)) == len(seeds) >= 3


def test_a_tournaments_duel_waits_too(scripted, hall, dice, ivory, markus, sensei):
    mat = Cup(hall, dice, ivory).start(sensei, ivory, markus).mat(0, 1)
    dice.empty()
    for fighter, randomness in ((ivory, HERS), (markus, HIS)):
        fighter.sees(mat)
        assert bout_in(mat).absent
        stir(fighter, mat, randomness)
    fight_out(mat, ivory, markus)
    assert {one["randomness"] for one in checked(sensei, mat)["fighters"]} == {HERS, HIS}


def test_bots_and_people_without_scripts_add_nothing(mat, ivory, markus, stranger):
    fight_out(mat, ivory, markus)
    show = open_bout(*Member.objects.filter(is_bot=True)[:2], Terms(), exhibition=True).room
    for room in (mat, show):
        assert [one["randomness"] for one in checked(stranger, room)["fighters"]] == ["", ""]
        assert stranger.sees(room).count("added none.") == 2


def test_randomness_is_taken_once_from_a_fighter_before_the_first_die(mat, ivory, markus, sensei):
    assert "isn't yours" in stir(sensei, mat, HERS, refused)
    assert "64 hexadecimal" in stir(ivory, mat, "a1", refused)
    assert "not this duel's" in refused(ivory, mat, "stir", commitment="0" * 64, randomness=HERS)
    stir(ivory, mat, HERS)
    assert "already added" in stir(ivory, mat, HIS, refused)
    roll(ivory, mat, "attack")
    stir(ivory, mat, HERS)  # a retry
    assert "too late" in stir(markus, mat, HIS, refused)
    assert [corner.randomness for _, corner in sorted(bout_in(mat).seats.items())] == [HERS, ""]


def test_the_seed_is_nowhere_until_the_end(mat, ivory, markus, host, stranger):
    stir(ivory, mat, HERS)
    roll(ivory, mat, "attack")
    seed, duel = bout_in(mat).seed, f"/dojo/duels/{mat.key}/"
    pages = [duel, f"{duel}dice.json", f"{duel}replay/", f"{duel}transcript.txt", f"/dojo/overlay/{mat.key}/"]
    for client in (ivory, host, stranger):
        assert download(client, mat).status_code == 404
        for page in (*pages, "/dojo/", "/dojo/tv/", "/admin/"):
            assert seed not in client.get(page, follow=True).text
    assert seed not in str(list(mat.entries.values_list("args")))
    done(markus, mat, "yield")
    assert checked(stranger, mat)["seed"] == seed


def test_it_is_revealed_after_a_stoppage_a_forfeit_or_nobody_coming(mat, hall, ivory, markus, host):
    done(host, mat, "offer-to-instruct")
    done(host, mat, "instruct", order="stop")
    endings = [checked(host, mat)["outcome"]["ending"]]
    for comers in ([ivory], []):
        mat = agree(hall, ivory, markus)
        for fighter in comers:
            fighter.sees(mat)
        wait(mat, "clock")
        endings.append(checked(host, mat)["outcome"]["ending"])
    assert endings == ["stopped", "forfeited", "abandoned"]


def test_a_rolled_back_write_takes_no_die_with_it(mat, ivory, markus):
    for _ in range(3):
        with transaction.atomic():
            with writing(mat.key) as write:
                play(bout_in(mat), write, Roll(duel_in(mat).turn, Move.ATTACK))
            transaction.set_rollback(True)
    fight_out(mat, ivory, markus)
    assert len(checked(ivory, mat)["rolls"]) == duel_in(mat).dice_rolled


def test_a_server_that_cheats_is_caught_by_its_own_record(mat, ivory, markus, dice):
    bout = bout_in(mat)
    honest = outsider.die({"seed": bout.seed, "fighters": [{"randomness": ""}] * 2}, 1)
    dice.load(honest % 6 + 1)
    fight_out(mat, ivory, markus)
    with pytest.raises(Discrepancy, match="entry 1: the die is recorded as"):
        checked(ivory, mat)


def test_whoever_may_not_watch_gets_no_record_or_chart(mat, ivory, stranger):
    done(ivory, mat, "yield")
    house = House.current()
    house.invitation_only = True
    house.save()
    assert (
        download(stranger, mat).status_code
        == stranger.get(f"/rooms/{mat.key}/dice-chart/").status_code
        == 403
    )
    assert ivory.post(f"/dojo/duels/{mat.key}/dice.json").status_code == 405


def test_the_hall_and_a_duel_chart_their_own_dice(hall, mat, ivory, stranger, dice):
    dice.load(1)
    roll(ivory, mat, "attack")
    assert "3 came up 2 times" in stranger.sees(f"/rooms/{hall.key}/dice-chart/")
    assert "1 roll of a d6" in stranger.sees(f"/rooms/{mat.key}/dice-chart/")
