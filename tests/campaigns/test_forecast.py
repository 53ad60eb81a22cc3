import html
import json
import re
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from rules.bears.forecast.playing import forecast
from rules.bears.forecast.questions import Question
from rules.refusal import Refusal
from tests.party import signed_in
from vtt.campaigns.adventures import chances
from vtt.campaigns.archive.exporter import describe
from vtt.campaigns.archive.parser import parse
from vtt.campaigns.forecasts import answers
from vtt.campaigns.forecasts.display import Reading, percent
from vtt.campaigns.models import Campaign, Character, Kind, Play
from vtt.core import process_pool


def plan(campaign, title, scene=None, **counts):
    encounter = campaign.encounters.create(title=title, scene=scene)
    for kind, count in counts.items():
        encounter.foes.create(kind=Kind.objects.get(name=kind), count=count)
    return encounter


@pytest.fixture
def cellar(party):
    """The campaign's only encounter, with Olga and Ivan its only agents."""
    party.campaign.encounters.all().delete()
    party.campaign.cast.filter(kind=None, at_table=False).delete()
    return plan(party.campaign, "Cellar", party.campaign.scenes.create(title="Downstairs"), basic=2)


def read(party, name, row, **query):
    response = party.gm.get(reverse(name, args=[row.pk]), query)
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", response.text)).split())


def address_in(fragment):
    return html.unescape(re.search(r'hx-(?:get|post)="([^"]+)"', fragment)[1])


def win(text):
    return int(re.search(r"Win [<>]?(\d+)%", text)[1])


def test_the_card_has_the_figures_for_those_at_the_table(party, cellar):
    question = Question.about(
        party.game.rules, [party["Olga"], party["Ivan"], party["Misha"], party["Masha"]]
    )
    figures, other = forecast(question), forecast(question.switched)
    card = read(party, "encounter-forecast", cellar)
    assert f"Win {percent(figures.win)} Stall <1% Lose {percent(figures.lose)}" in card
    assert "Give or take 2 points, from 2,500 plays. Starting unhurt: Olga, Ivan" in card
    assert f"Olga {percent(figures.goes_out(0))} Ivan {percent(figures.goes_out(1))}" in card
    assert f"If an equal roll succeeded Win {percent(other.win)}" in card
    assert win(read(party, "encounter-forecast", cellar, brief=1)) == win(card)


def test_wounds_count_only_when_asked_for(party, cellar):
    before = read(party, "encounter-forecast", cellar, brief=1)
    party.do(party.gm, "correct", who="Olga", power=1, speed=0)
    assert read(party, "encounter-forecast", cellar, brief=1) == before
    wounded = read(party, "encounter-forecast", cellar, brief=1, wounded=1)
    assert "As they stand now: Olga, Ivan" in wounded
    assert win(wounded) < win(before) - 10


def test_the_party_can_be_chosen_and_is_topped_up(party, cellar):
    def assumed(**query):
        return read(party, "encounter-forecast", cellar, brief=1, **query).partition("unhurt: ")[2]

    assert assumed(agents=party["Ivan"].id) == "Ivan"
    assert assumed(agents=party["Ivan"].id, size=2) == "Ivan, Olga"
    assert assumed(size=3) == "Olga, Ivan, Typical brawler"
    Campaign.objects.update(party_size=4)
    Character.objects.filter(kind=None).update(at_table=False, claimable=True)
    Character.objects.filter(name="Olga").update(claimable=False)
    assert assumed() == "Ivan, Typical brawler, Typical talker, Typical sharpshooter"


@pytest.mark.parametrize(
    ("query", "cause"),
    [({"size": 0}, "from 1 to 12"), ({"size": "x"}, "from 1 to 12"), ({"agents": "x"}, "isn't in this")],
)
def test_a_bad_party_is_named(party, cellar, query, cause):
    assert cause in read(party, "encounter-forecast", cellar, **query)
    assert cause in read(party, "campaign-forecast", party.campaign, **query)


def test_an_empty_encounter_says_so_and_can_still_be_filled(party):
    card = read(party, "encounter-forecast", plan(party.campaign, "Empty"))
    assert "has no foes" in card
    assert "Make it fair" in card


def test_the_table_is_forecast_as_it_stands(party, dice):
    before = read(party, "table-forecast", party.campaign, brief=1)
    party.bears_turn()
    assert win(read(party, "table-forecast", party.campaign, brief=1)) < win(before)
    address = reverse("table-forecast", args=[party.campaign.pk])
    assert 'id="drawer-title"' in party.gm.get(address, {"drawer": 1}).text
    assert 'id="drawer-title"' not in party.gm.get(address).text


def test_the_run_follows_the_scenes_and_skips_the_rest(party, cellar):
    scenes = party.campaign.scenes
    plan(party.campaign, "Roof", scenes.create(title="Upstairs"), ninja=1)
    plan(party.campaign, "Cut", scenes.create(title="Old", archived=True), basic=9)
    plan(party.campaign, "Spare", basic=9)
    plan(party.campaign, "Stairs", cellar.scene, basic=1)
    run = read(party, "run-forecast", party.campaign)
    assert re.findall(r"(\w+) [<>]?\d+%", run.partition("getting past")[2])[:4] == [
        "Cellar",
        "Stairs",
        "Roof",
        "Win",
    ]
    page = read(party, "campaign-forecast", party.campaign)
    assert all(title in page for title in ("The whole run", "Cellar", "Roof", "Cut", "Spare"))


def test_a_rest_restores_the_party_even_from_a_scene_with_no_fight(party, cellar):
    tea = party.campaign.scenes.create(title="Tea")
    plan(party.campaign, "Cellar again", party.campaign.scenes.create(title="Back down"), basic=2)
    weary = win(read(party, "run-forecast", party.campaign, brief=1))
    party.campaign.scenes.filter(pk=tea.pk).update(rest=True)
    rested = win(read(party, "run-forecast", party.campaign, brief=1))
    once = win(read(party, "encounter-forecast", cellar, brief=1))
    assert rested == pytest.approx(once**2 / 100, abs=4)
    assert weary < rested - 4


@pytest.mark.slow
def test_a_proposal_replaces_the_rows_and_keeps_the_named_bears(party, cellar):
    cellar.bears.add(party.campaign.cast.get(name="Boris"))
    proposal = party.gm.get(reverse("propose-foes", args=[cellar.pk, "deadly"])).text
    assert [str(row) for row in cellar.foes.all()] == ["2 × Basic bear"]
    old = cellar.foes.get().pk
    card = party.gm.get(address_in(party.gm.post(address_in(proposal)).text)).text
    figures = r"Win <b>(\d+)%"
    assert re.search(figures, card)[1] == re.search(figures, proposal)[1]
    assert 20 < int(re.search(figures, card)[1]) < 50
    assert not cellar.foes.filter(pk=old)
    assert cellar.bears.get().name == "Boris"


@pytest.mark.parametrize("query", ["", "wolf=1", "basic=0", "basic=x", "basic=150&ninja=51"])
def test_bad_foes_change_nothing(party, cellar, query):
    response = party.gm.post(reverse("apply-foes", args=[cellar.pk]) + f"?{query}")
    assert (response.status_code, response.text) == (400, "An encounter holds from 1 to 200 foes.")
    assert cellar.foes.get().count == 2


def effect(campaign, when, what, **columns):
    return campaign.effects.create(when=when, what=what, **columns)


def test_a_fights_own_effects_and_late_foes_count_and_the_rest_are_owned_up_to(party, cellar):
    campaign = party.campaign
    late = cellar.foes.create(kind=Kind.objects.get(name="basic"), count=2, late=True, names="Tardy, Slow")
    alone = read(party, "encounter-forecast", cellar)
    assert re.search(
        r"Left out: late foes whom nothing here brings on \(Tardy; Slow\);( heckling;)? stunts\.", alone
    )

    effect(campaign, "round", "arrive", encounter=cellar, round=2, target=late.path)
    effect(campaign, "cue", "damage", scene=cellar.scene, cue="Drop the keg", target="foes")
    effect(campaign, "cue", "damage", scene=campaign.scenes.create(title="Far"), cue="Far off", target="foes")
    cellar.scene.tests.create(reason="Pull the brake", stat="power", during=cellar)
    bribe = cellar.scene.tests.create(reason="Bribe", stat="charm")
    effect(campaign, "success", "flee", test=bribe, target=late.path)
    card = read(party, "encounter-forecast", cellar)
    assert win(card) < win(alone) - 20
    assert "objective (Pull the brake); what planned tests do to it; your cues (Drop the keg);" in card
    assert "late foes" not in card


def test_what_the_party_has_earned_counts_at_the_table(party, cellar):
    cellar.foes.update(count=3)
    before = win(read(party, "encounter-forecast", cellar, brief=1, wounded=1))
    waiting = [{"what": "flee", "target": f"{cellar.foes.get().path}/1"}]
    Play.objects.update(state={"story": {"waiting": waiting}})
    assert win(read(party, "encounter-forecast", cellar, brief=1, wounded=1)) > before + 10
    assert win(read(party, "encounter-forecast", cellar, brief=1)) == before


def test_the_run_takes_the_first_way_at_a_fork_or_the_one_named(party, cellar):
    campaign = party.campaign
    for way in ("Left", "Right"):
        effect(campaign, "choice", "remember", scene=cellar.scene, cue=f"Go {way}", words=way)
        plan(campaign, f"{way} fight", campaign.scenes.create(title=way, only_if=way), basic=1)
    effect(campaign, "won", "rest", encounter=cellar, target="agents")
    assert "Downstairs → Left. The party chooses: Go Left" in read(party, "run-forecast", campaign)
    right = read(party, "run-forecast", campaign, choose="go right")
    assert "Right fight" in right
    assert "Left" not in right.replace("Left out", "")
    assert "is called “Up”" in read(party, "run-forecast", campaign, choose="Up")

    evening = chances.along(describe(campaign).model_copy(update={"party_size": 2}), ["Go Right"], plays=400)
    assert evening.fights == ("Cellar", "Right fight")
    assert evening.evening == pytest.approx(evening.opener * evening.finale, abs=0.06)


@pytest.fixture
def slog(party, cellar):
    boss = party.campaign.kinds.create(name="Tsar", power=4, speed=5, charm=6, dbk=6)
    cellar.foes.update(count=1, kind=party.campaign.kinds.create(name="Cub", power=4, speed=0))
    cellar.foes.create(kind=boss, names="Nikolai")
    return cellar


@pytest.mark.slow
def test_a_slog_is_called_one_and_made_shorter(party, slog):
    def figures(text):
        return [(int(win), int(rounds)) for win, rounds in re.findall(r"Win >?(\d+)%.*?about (\d+) r", text)]

    brief = read(party, "encounter-forecast", slog, brief=1, size=3)
    assert re.search("Slog.*mostly against one last foe.*Make it shorter", brief)
    before, after = figures(read(party, "propose-shortening", slog, size=3))
    assert after[1] <= 10 < before[1]
    assert abs(after[0] - before[0]) <= 5

    address = address_in(party.gm.get(reverse("propose-shortening", args=[slog.pk]), {"size": 3}).text)
    party.gm.post(address)
    added = slog.effects.count()
    party.gm.post(address)
    assert slog.effects.count() == added > 0
    brief = read(party, "encounter-forecast", slog, brief=1, size=3)
    assert figures(brief) == [after]
    assert "Slog" not in brief
    assert "short enough already" in read(party, "propose-shortening", slog, size=3)
    parse(describe(party.campaign).model_dump_json().encode())


@pytest.mark.parametrize("query", ["", "wolf=1", "rally=0", "rout=1&crack=x", "blast=999"])
def test_bad_changes_add_nothing(party, cellar, query):
    response = party.gm.post(reverse("apply-shortening", args=[cellar.pk]) + f"?{query}")
    assert (response.status_code, cellar.effects.count()) == (400, 0)
    assert "Name at least one change" in response.text


def test_only_the_campaigns_gms_get_anything(party, cellar):
    pk = party.campaign.pk
    addresses = [
        *(reverse(name, args=[pk]) for name in ("campaign-forecast", "run-forecast", "table-forecast")),
        reverse("encounter-forecast", args=[cellar.pk]),
        reverse("propose-foes", args=[cellar.pk, "easy"]),
        reverse("propose-shortening", args=[cellar.pk]),
    ]
    for stranger in (signed_in("Gleb", is_gm=True), party.olga, party.onlooker, Client()):
        for address in addresses:
            response = stranger.get(address)
            assert response.status_code == 404 or "login" in response.url
        assert stranger.post(reverse("apply-foes", args=[cellar.pk]) + "?ninja=1").status_code == 404
    assert party.gm.get(reverse("apply-foes", args=[cellar.pk]) + "?ninja=1").status_code == 405
    assert party.gm.get(reverse("propose-foes", args=[cellar.pk, "silly"])).status_code == 404
    assert cellar.foes.get().count == 2


@pytest.fixture
def queue(monkeypatch):
    monkeypatch.setattr(answers, "queue", answers.ForecastQueue())
    monkeypatch.setattr(answers, "ABANDONED_SECONDS", 3600)
    return answers.queue


class HeldPool:
    """Stands in for the process pool, so that a test decides when each job ends."""

    def __init__(self):
        self.started, self._unfinished = [], []

    def submit(self, job):
        self.started.append(job.args[0])
        self._unfinished.append((job, future := Future()))
        return future

    def finish_one(self):
        job, future = self._unfinished.pop(0)
        future.set_result(job())


@pytest.fixture
def pool(queue, monkeypatch):
    held = HeldPool()
    monkeypatch.setattr(process_pool, "submit", held.submit)
    return held


def poll(campaign_id, word):
    with suppress(TimeoutError):
        return answers.queue.answers(campaign_id, [partial(str.upper, word)], wait=False)[0]
    return None


def test_each_question_goes_to_the_process_pool_once(party, cellar, queue, monkeypatch):
    jobs, submit = [], process_pool.submit
    monkeypatch.setattr(process_pool, "submit", lambda job: jobs.append(job) or submit(job))
    for count in (2, 2, 1):
        cellar.foes.update(count=count)
        read(party, "encounter-forecast", cellar, brief=1)
    assert len(jobs) == 2


def test_a_page_is_told_to_ask_again_rather_than_kept_waiting(party, cellar, pool):
    address = reverse("encounter-forecast", args=[cellar.pk]) + "?brief=1"
    ask = partial(party.gm.get, address, headers={"HX-Request": "true"})
    assert address_in(ask().text) == address
    pool.finish_one()
    assert "Win" in ask().text


def test_campaigns_take_turns(pool):
    for campaign_id, words in ((1, [f"a{n}" for n in range(200)]), (2, ["b0", "b1"]), (3, ["c0", "b1"])):
        for word in words:
            poll(campaign_id, word)
    for _ in range(7):
        pool.finish_one()
        poll(1, "a0")
    assert pool.started == ["a0", "a1", "a2", "b0", "c0", "a3", "b1", "a4", "a5"]


def test_what_nobody_asks_for_any_more_is_never_started(pool, monkeypatch):
    for word in ("a", "b", "left", "wanted"):
        poll(1, word)
    later = answers.time.monotonic() + answers.ABANDONED_SECONDS + 1
    monkeypatch.setattr(answers.time, "monotonic", lambda: later)
    pool.finish_one()
    pool.finish_one()
    poll(1, "wanted")
    assert pool.started == ["a", "b", "wanted"]


def test_more_questions_than_are_remembered_all_get_their_answers(pool):
    words = [f"w{n}" for n in range(answers.KEPT + 100)]
    for word in words:
        poll(1, word)
    for word in words:
        pool.finish_one()
        assert poll(1, word) == word.upper()
    assert pool.started == words


def test_a_failure_is_reported_and_then_tried_again(queue, monkeypatch):
    failed, submit = Future(), process_pool.submit
    failed.set_exception(MemoryError())
    monkeypatch.setattr(process_pool, "submit", lambda job: failed)
    with pytest.raises(Refusal, match="limit of memory"):
        queue.answers(1, [partial(str.upper, "a")], wait=True)
    monkeypatch.setattr(process_pool, "submit", submit)
    assert queue.answers(1, [partial(str.upper, "a")], wait=True) == ["A"]


def test_a_long_run_is_read_in_a_few_queries(party, cellar, pool, django_assert_max_num_queries):
    for number in range(40):
        plan(party.campaign, f"Fight {number}", cellar.scene, basic=1).bears.add(
            party.campaign.cast.get(name="Boris")
        )
    with django_assert_max_num_queries(20):
        party.gm.get(reverse("run-forecast", args=[party.campaign.pk]), headers={"HX-Request": "true"})
    assert [len(question.ahead) for question in pool.started] == [41, 41]


def test_the_chart_shares_its_area_as_the_plays_ended(party):
    figures = forecast(Question(party.game))
    boxes = Reading(figures).chart.boxes
    won = sum(box.height for box in boxes if box.name == "win")
    assert won / sum(box.height for box in boxes) == pytest.approx(figures.win, abs=0.02)


def command(*arguments):
    printed = StringIO()
    call_command("forecast", *map(str, arguments), stdout=printed)
    return printed.getvalue()


@pytest.mark.slow
def test_the_command_agrees_with_the_page(party, cellar, tmp_path, django_assert_num_queries):
    party.campaign.kinds.create(name="Mafioso", power=2, speed=3, starts_hidden=True)
    cellar.foes.all().delete()
    cellar.foes.create(kind=Kind.objects.get(name="Mafioso"), count=2, weapon="pistol")
    cellar.bears.add(party.campaign.cast.get(name="Boris"))
    effect(party.campaign, "half", "damage", encounter=cellar, foe=cellar.foes.get().path, target="agents")
    file = tmp_path / "campaign.json"
    file.write_text(describe(party.campaign).model_dump_json())
    with django_assert_num_queries(0):
        report = json.loads(command(file, "--agents", 2, "--json"))
    shown = win(read(party, "encounter-forecast", cellar, brief=1))
    assert report["party"] == ["Olga", "Ivan"]
    assert round(100 * report["encounters"][0]["win"]) == round(100 * report["run"]["win"]) == shown
    assert report["run"]["path"]["fights"] == ["Cellar"]
    assert report["run"]["slog"] == (report["run"]["median_rounds"] > 10)
    assert f"win {shown}%" in command(tmp_path, "--agents", 2)


def test_the_command_names_what_is_wrong(tmp_path):
    with pytest.raises(CommandError, match="from 1 to 12"):
        command(tmp_path, "--agents", 0)
    with pytest.raises(CommandError, match=r"nothing\.json"):
        command(tmp_path / "nothing.json")
