from itertools import product
from math import prod

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.dojo.cast import Guest, agree, roll, start_duel, wait
from tests.wire import done
from vtt.accounts.models import Person
from vtt.accounts.visitors import PASSES
from vtt.dojo.crowd.models import House
from vtt.dojo.models import Bout, Member
from vtt.dojo.records import luck as luck_module
from vtt.dojo.records.luck import luck
from vtt.dojo.records.record import Rank, Tally, record_of

ACCOUNT = {"username": "ivory", "password": "carrots at dawn"}


@pytest.fixture
def fight(hall, dice, ivory):
    """Ivory, who is the faster, misses once. Then somebody yields."""

    def fight(rival, loser):
        mat = start_duel(hall, ivory, rival)
        dice.load(1)
        roll(ivory, mat, "attack")
        done(loser, mat, "yield")
        return mat

    return fight


def page_of(fighter):
    return f"/dojo/fighters/{fighter.member.key}/"


def test_record_streaks_and_head_to_head(fight, ivory, markus, sensei, stranger):
    for rival, loser in [(markus, markus)] * 3 + [(sensei, ivory), (sensei, sensei), *[(markus, ivory)] * 2]:
        mat = fight(rival, loser)
    record = record_of(ivory.member)
    assert (record.tally, record.best_streak, record.streak, record.won_last) == (Tally(4, 3), 3, 2, False)
    assert record.rivals == [(markus.member, Tally(3, 2)), (sensei.member, Tally(1, 1))]
    assert record.luck.expected == pytest.approx(5 * 17 / 50 + 2 * 17 / 33)
    page = stranger.sees(page_of(ivory))
    assert "Green belt in 3 more wins" in page
    assert "+1.3" in page
    assert mat.key in page
    assert "Keep your record" not in page
    assert '<b class="display">3–1</b>' in stranger.sees(mat), "as it stood before that duel"


def test_bots_exhibitions_no_shows_and_stoppages_never_count(fight, hall, dice, ivory, markus, host):
    Bout.objects.filter(room=fight(markus, markus)).update(exhibition=True)

    mat = agree(hall, ivory, markus)
    ivory.sees(mat)
    wait(mat, "clock")

    mat = start_duel(hall, ivory, markus)
    dice.load(1)
    roll(ivory, mat, "attack")
    done(host, mat, "offer-to-instruct")
    done(host, mat, "instruct", order="stop")

    bot = Member.objects.get(name="Old Smoky")
    dice.load(3, 6, 1, 1)
    ivory.sees(done(ivory, hall, "challenge", opponent=bot.key)["HX-Redirect"])
    roll(ivory, Bout.objects.latest("pk").room, "attack")

    record = record_of(ivory.member)
    assert (record.tally, record.sparring, record.rank.belt.colour) == (Tally(0, 0), Tally(1, 0), "white")
    assert record_of(markus.member).tally == Tally(0, 0)
    assert "not counted" in ivory.sees(page_of(ivory))
    assert "has won 0 and lost 1" in ivory.sees(f"/dojo/fighters/{bot.key}/")


def test_more_duels_cost_no_more_queries(fight, ivory, markus, sensei, stranger):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            stranger.sees(page_of(ivory))
        return len(captured)

    fight(markus, markus)
    few = queries()
    for rival in [markus, sensei] * 8:
        fight(rival, rival)
    assert queries() == few
    assert stranger.sees(page_of(ivory) + "?page=2").count("<u>Replay</u>") == 2


@pytest.mark.parametrize(
    ("wins", "colour", "to_go"), [(0, "white", 1), (2, "yellow", 1), (3, "orange", 4), (100, "black", 0)]
)
def test_belts(wins, colour, to_go):
    assert (Rank(wins).belt.colour, Rank(wins).to_go) == (colour, to_go)


def test_the_usual_range_holds_19_outcomes_in_20_and_no_more_than_it_must():
    chances = [0.25, 0.34, 0.5, 0.5, 0.52, 0.66, 0.68, 0.77, 0.5, 0.41]
    spread = [0] * 11
    for results in product((0, 1), repeat=10):
        spread[sum(results)] += prod(p if won else 1 - p for p, won in zip(chances, results, strict=True))
    found = luck(5, chances)
    assert sum(spread[: found.fewest]) <= 0.025 < sum(spread[: found.fewest + 1])
    assert sum(spread[found.most + 1 :]) <= 0.025 < sum(spread[found.most :])


def test_the_bell_curve_agrees_with_the_exact_sum(monkeypatch):
    chances = [0.34, 0.5, 0.77] * 150
    roughly = luck(240, chances)
    monkeypatch.setattr(luck_module, "EXACT_UP_TO", 1000)
    exactly = luck(240, chances)
    assert (roughly.fewest, roughly.most) == (exactly.fewest, exactly.most)


def test_a_fighters_page_only_shows(ivory):
    assert ivory.post(page_of(ivory)).status_code == 405
    assert ivory.get("/dojo/fighters/nobody/").status_code == 404


def test_a_guest_adds_a_password_and_keeps_everything(fight, ivory, markus):
    fight(markus, markus)
    member, session = ivory.member, ivory.session
    session[PASSES] = {"a-table": "a-seat"}
    session.save()
    assert "Keep your record" in ivory.sees("/dojo/")
    assert "can't get it back" in ivory.sees("/sign-in/").replace("&#x27;", "'")

    assert ivory.post("/add-password/", ACCOUNT).status_code == 302
    assert (ivory.member, ivory.session[PASSES]) == (member, {"a-table": "a-seat"})
    assert not ivory.member.person.is_staff
    assert "guest-warning" not in ivory.sees("/sign-in/")
    phone = Guest()
    phone.post("/sign-in/", ACCOUNT)
    assert "Your record 1–0" in phone.sees("/dojo/")
    assert "Keep your record" not in phone.sees("/dojo/")


def test_only_a_guest_can_add_a_password_and_only_a_good_one(ivory, host, stranger):
    for somebody in (host, stranger):
        assert somebody.post("/add-password/", ACCOUNT).status_code == 403
    assert "already has that name" in ivory.post("/add-password/", ACCOUNT | {"username": "galina"}).text
    assert "too short" in ivory.post("/add-password/", ACCOUNT | {"password": "hop"}).text
    assert not Person.objects.filter(username="ivory").exists()


def test_records_and_brackets_are_behind_the_dojos_door(hall, ivory, stranger):
    bracket = done(ivory, hall, "hold-tournament", name="Private")["HX-Redirect"]
    house = House.current()
    house.invitation_only = True
    house.save()
    for path in (page_of(ivory), bracket):
        assert (stranger.get(path).status_code, ivory.get(path).status_code) == (403, 200)
