import zlib
from html import unescape
from itertools import chain

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import reverse

from rules.bears.choices import choices, prompt_id
from rules.bears.effects import AGENTS, What, When
from rules.bears.game import Result
from rules.bears.sheet import Side
from rules.bears.stalemate import is_stalemate
from rules.bears.stats import Stat
from rules.bears.triggers import open_choices
from rules.dice.sources import SeededDice
from tests.party import signed_in
from tests.rules.bears.healing import healing_move
from tests.wire import done
from vtt.accounts.models import new_token
from vtt.campaigns.adventures import ADVENTURES, chances, copy_adventure
from vtt.campaigns.archive.exporter import describe
from vtt.campaigns.archive.files import import_campaign
from vtt.campaigns.archive.format import Conditional
from vtt.campaigns.forecasts.display import percent
from vtt.campaigns.models import Campaign
from vtt.campaigns.templatetags.prose import prose
from vtt.table.fields import claim_value
from vtt.table.table import Table

each_adventure = pytest.mark.parametrize("slug", ADVENTURES)


@pytest.fixture
def gm(db):
    return signed_in("Galina", is_gm=True)


class Evening:
    """A GM runs an adventure in its own order, for players who have claimed the ready-made agents.

    Given a `result`, the GM ends every fight so. Otherwise they are fought out.
    """

    def __init__(self, gm, slug, branch, result=None):
        self.gm, self.branch, self.result = gm, branch, result
        gm.post(reverse("adventure-copy", args=[slug]))
        self.campaign = Campaign.objects.get()
        agents = self.campaign.cast.filter(kind=None)[: self.campaign.party_size]
        self.players = {agent.key: self.join(agent) for agent in agents}
        self.played, self.choices_made, self.last_result = [], 0, None

    def join(self, agent):
        player = Client()
        invitation = reverse("join", args=[self.campaign.invitation])
        player.post(invitation, {"name": agent.name, "take": agent.key, "once": new_token()})
        self.do(player, "set-answers", answers="skilled")
        return player

    @property
    def game(self):
        return Table(self.campaign.room).game

    def do(self, client, action, **fields):
        done(client, self.campaign.room, action, **fields)

    def move(self, who, action, claim, **fields):
        prompt = prompt_id(self.game, who)
        self.do(self.players[who], action, by=who, prompt=prompt, claim=claim_value(claim), **fields)

    def holding(self, rows):
        """Each is judged when its turn comes, since those before it may have changed the facts."""
        for row in rows:
            story = self.game.story
            if row.condition.holds(story.facts) and row.key not in {*story.skipped, *self.played}:
                self.played.append(row.key)
                yield row

    def run(self):
        for scene in self.holding(self.campaign.scenes.all()):
            self.play(scene)
        return self

    def play(self, scene):
        self.do(self.gm, "open-scene", scene=scene.key)
        game = self.game
        assert (game.pending, game.story.due) == (None, ())
        assert [who for who in self.players if game[who].out or (scene.rest and game[who].hurt)] == []
        self.try_the_tests(scene)
        if offered := open_choices(self.game):
            self.do(self.gm, "cue", cue=offered[self.branch].source)
            self.choices_made += 1
        for encounter in self.holding(scene.encounters.all()):
            self.fight(encounter)
        self.try_the_tests(scene)
        for stock in scene.loot.all():
            finder = min(self.players, key=lambda who: len(self.game[who].items))
            self.do(self.gm, "give-loot", stock=stock.key, who=finder, prompt=0)

    def try_the_tests(self, scene):
        for test in self.holding(scene.tests.filter(during=None)):
            agents = [one for one in self.game.standing(Side.AGENTS) if one.id in self.players]
            if test.needs:
                agents = [one for one in agents if any(item.use == "speed" for item in one.items)]
            who = max(agents, key=lambda agent: agent.stats[Stat(test.stat)]).id
            self.do(self.gm, "planned-test", test=test.key, who=[who], prompt=0)
            called = next(choice for choice in choices(self.game, who) if choice.call)
            self.move(who, "test", called.usual[0].claim, call=called.call.id)
            assert not self.game.calls

    def fight(self, encounter):
        self.do(self.gm, "planned-encounter", encounter=encounter.key, prompt=0)
        for _ in range(200):
            table = Table(self.campaign.room)
            if not table.game.encounter:
                break
            if self.result or is_stalemate(table.game):
                self.do(self.gm, "end", prompt=table.game.encounters, result=self.result or Result.TRUCE)
            elif not self.go_for_an_objective(table.game):
                self.do(self.gm, "play-side", prompt=table.state.turn_id)
        assert not self.game.encounter
        self.last_result = self.game.result
        for who in self.players:
            if heal := healing_move(self.game, who):
                self.move(who, "heal", heal.claim, target=heal.target)

    def go_for_an_objective(self, game):
        for who in self.players:
            for choice in choices(game, who):
                if choice.objective and choice.usual and choice.usual[0].chance >= 0.5:
                    self.move(who, "test", choice.usual[0].claim, call=choice.call.id)
                    return True
        return False

    def check_the_ending(self):
        game, last = self.game, self.campaign.scenes.last()
        good, bad = last.handouts.all()
        assert self.played.count(last.key) == self.choices_made == 1
        assert list(self.campaign.handouts.filter(shown=False)) == [
            good if self.last_result is Result.LOST else bad
        ]
        assert {one.id for one in game.side(Side.AGENTS)} == set(self.players)
        assert not game.side(Side.BEARS)


def load_dice(monkeypatch, roll):
    monkeypatch.setattr("tests.loaded_dice.LoadedDice.roll", lambda _, sides=6: roll(sides))


def parts_of(document):
    """Everything that can have effects or a condition."""
    scenes = [(scene, *scene.tests, *scene.encounters, *scene.counters) for scene in document.scenes]
    return [*chain.from_iterable(scenes), *document.encounters, *document.counters]


def effects_of(document):
    return [effect for part in parts_of(document) for effect in part.effects]


@each_adventure
@pytest.mark.parametrize(
    ("branch", "result"),
    [
        (0, Result.WON),
        (1, Result.LOST),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in ((0, Result.LOST), (1, Result.WON), (0, Result.TRUCE))
        ),
    ],
)
def test_each_branch_reaches_the_ending_that_it_earned(slug, branch, result, gm, monkeypatch):
    """A party that loses its fights fails its tests too, and still sees every clue."""
    load_dice(monkeypatch, lambda sides: sides if result is Result.LOST else 1)
    evening = Evening(gm, slug, branch, result).run()
    assert evening.last_result is result
    evening.check_the_ending()
    if result is not Result.TRUCE:
        assert not evening.game.story.waiting  # nothing was promised and then forgotten


@each_adventure
@pytest.mark.parametrize("branch", [0, 1])
@pytest.mark.slow
def test_it_is_fought_to_its_end(slug, branch, gm, monkeypatch):
    load_dice(monkeypatch, SeededDice(zlib.crc32(f"{slug} {branch}".encode())).roll)
    evening = Evening(gm, slug, branch).run()
    evening.check_the_ending()
    campaign, player = evening.campaign, next(iter(evening.players.values()))
    page, last = player.get(campaign.get_absolute_url()).text, campaign.scenes.last()
    assert prose(last.read_aloud) in page
    assert prose(last.notes) not in page
    for handout in campaign.handouts.filter(shown=True):
        assert (
            prose(handout.text) in player.get(reverse("handout", args=[campaign.room.key, handout.key])).text
        )
        if handout.picture:
            url = reverse("handout-picture", args=[campaign.room.key, handout.key, handout.picture])
            assert player.get(url)["Content-Type"] == "image/webp"


@each_adventure
def test_every_fact_is_both_remembered_and_used(slug):
    document = ADVENTURES[slug].document
    effects = effects_of(document)
    conditional = [one for one in (*parts_of(document), *effects) if isinstance(one, Conditional)]
    used = {fact for one in conditional for fact in (one.only_if, one.unless) if fact}
    assert {one.words for one in effects if one.what is What.REMEMBER} == used


@each_adventure
def test_it_needs_no_word_from_the_gm(slug):
    document = ADVENTURES[slug].document
    assert not {one.when for one in effects_of(document)} & {When.CUE}
    for scene in document.scenes[1:]:
        always = {
            one.what for one in scene.effects if one.target == AGENTS and not (one.only_if or one.unless)
        }
        assert (What.REST if scene.rest else What.GET_UP) in always or What.REST in always, scene.title
    for encounter in document.all_encounters():
        assert (When.LOST, What.TELL) in {(one.when, one.what) for one in encounter.effects}, encounter.title


@each_adventure
def test_it_has_all_that_an_evening_needs(slug):
    document = ADVENTURES[slug].document
    tests = [test for scene in document.scenes for test in scene.tests]
    assert all((document.blurb, document.briefing, document.notes, finders.find(ADVENTURES[slug].poster)))
    assert 3 <= len(document.scenes) <= 6
    assert all(scene.read_aloud and scene.notes for scene in document.scenes)
    assert {test.stat for test in tests} >= {Stat.CHARM, Stat.DBK}
    assert all(test.success and test.failure for test in tests)
    assert (document.heckling, document.ruthless, document.searches_wait) == (True, False, True)
    assert any(scene.loot for scene in document.scenes)
    assert any(handout.picture and handout.picture_description for handout in document.all_handouts())
    assert len(document.scenes[-1].handouts) == 2
    for encounter in document.all_encounters():
        names = [name for row in encounter.foes for name in row.names.split(", ")]
        for name in (*names, *(bear.name for bear in document.bears if bear.id in encounter.bears)):
            assert f"**{name.split()[0]}" in encounter.notes


def test_all_have_the_same_six_agents():
    agents = ADVENTURES["bar"].document.agents
    assert len({agent.portrait for agent in agents}) == 6
    assert {max(agent.stats, key=agent.stats.get) for agent in agents[:4]} == set(Stat)
    assert all(adventure.document.agents == agents for adventure in ADVENTURES.values())


def test_the_van_needs_a_car_and_supplies_one_first():
    pool, *later = ADVENTURES["van"].document.scenes
    assert "a car" in {test.needs for scene in later for test in scene.tests}
    issued = [one for one in pool.tests[0].effects if one.what is What.GAIN_ITEM and one.use == "speed"]
    assert {one.when for one in issued} == {When.SUCCESS, When.FAILURE}


@each_adventure
@pytest.mark.slow
def test_the_shelfs_figures_are_the_forecasts(slug):
    """If this fails, run `manage.py forecast_adventures`. The margin is three standard errors."""
    for reading, figures in chances.worked_out(ADVENTURES[slug].document, plays=300).items():
        assert chances.on_file()[slug][reading] == pytest.approx(figures, abs=0.09)


@each_adventure
@pytest.mark.slow
def test_on_either_branch_the_finale_is_short_and_agents_are_seldom_out(slug):
    document = ADVENTURES[slug].document
    first, second = {one.cue: None for one in effects_of(document) if one.when is When.CHOICE}
    for cue in (first, second):
        figures = chances.along(document, [cue], plays=200)
        assert figures.finale_rounds <= 10, cue
        assert figures.evening_out < 0.11, cue
        assert 0.55 <= figures.finale <= 0.85, cue


@each_adventure
def test_it_opens_gently_ends_tensely_and_is_usually_won(slug):
    figures = chances.on_file()[slug]["as_written"]
    assert figures["opener"] >= 0.9
    assert 0.6 <= figures["finale"] <= 0.85
    assert figures["evening"] > 0.5


@each_adventure
def test_a_copy_is_what_importing_the_folder_gives(slug, gm):
    def without_seeds(campaign):
        seeds = {"encounters": {"__all__": {"foes": {"__all__": {"seed"}}}}}
        document = describe(campaign)
        # A copy keeps the plot with its mission, so that the campaign can go on to another.
        words = [(one.briefing, one.notes or document.notes) for one in document.all_missions()]
        rest = {"scenes": {"__all__": seeds}, "missions": True, "briefing": True, "notes": True}
        return words, document.model_dump(exclude=rest)

    imported = import_campaign(ADVENTURES[slug].folder, gm.person)
    assert without_seeds(copy_adventure(slug, gm.person)) == without_seeds(imported)


def test_the_shelf_offers_each_with_its_figures(gm):
    posters = unescape(gm.get(reverse("admin:index")).text).split('<article class="poster"')[1:]
    for poster, (slug, adventure) in zip(posters, ADVENTURES.items(), strict=True):
        assert adventure.document.blurb in poster
        assert percent(chances.on_file()[slug]["as_written"]["evening"]) in poster
        assert reverse("adventure-copy", args=[slug]) in poster


def test_a_copy_opens_in_the_admin_or_at_the_table(gm):
    url = reverse("adventure-copy", args=["van"])
    to_prepare = gm.post(url).url
    to_play = gm.post(url, {"play": "1", "equal_succeeds": "on"}).url
    first, second = gm.person.campaigns.order_by("pk")
    assert to_prepare == reverse("admin:campaigns_campaign_change", args=[first.pk])
    assert to_play == second.get_absolute_url()
    assert (first.equal_succeeds, second.equal_succeeds) == (False, True)


def test_only_a_gm_makes_a_copy(gm, client):
    url = reverse("adventure-copy", args=["van"])
    assert client.post(url).url.startswith(reverse("sign-in"))
    assert signed_in("Guest").post(url).status_code == 403
    assert gm.get(url).status_code == 405
    assert gm.post(reverse("adventure-copy", args=["moon"])).status_code == 404
    assert not Campaign.objects.exists()
