import zlib
from html import unescape

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import reverse

from rules.bears.choices import choices, prompt_id
from rules.bears.sheet import Side
from rules.bears.stalemate import is_stalemate
from rules.bears.stats import Stat
from rules.dice.sources import SeededDice
from tests.party import signed_in
from tests.rules.bears.healing import healing_move
from tests.wire import done
from vtt.accounts.models import new_token
from vtt.campaigns.adventures import ADVENTURES, chances, copy_adventure
from vtt.campaigns.archive.exporter import describe
from vtt.campaigns.archive.files import import_campaign
from vtt.campaigns.forecasts.display import percent
from vtt.campaigns.forecasts.documents import opposition_of
from vtt.campaigns.models import Campaign
from vtt.campaigns.templatetags.prose import prose
from vtt.table.fields import claim_value
from vtt.table.table import Table

each_adventure = pytest.mark.parametrize("slug", ADVENTURES)


@pytest.fixture
def gm(db):
    return signed_in("Galina", is_gm=True)


class Evening:
    """A GM runs an adventure by its notes, for players who have claimed the ready-made agents."""

    def __init__(self, gm, slug):
        self.gm = gm
        gm.post(reverse("adventure-copy", args=[slug]))
        self.campaign = Campaign.objects.get()
        agents = self.campaign.cast.filter(kind=None)[: self.campaign.party_size]
        self.players = {agent.key: self.join(agent) for agent in agents}

    def join(self, agent):
        player = Client()
        invitation = reverse("join", args=[self.campaign.invitation])
        player.post(invitation, {"name": agent.name, "take": agent.key, "once": new_token()})
        self.do(player, "set-answers", answers="skilled")
        return player

    @property
    def table(self):
        return Table(self.campaign.room)

    def do(self, client, action, **fields):
        done(client, self.campaign.room, action, **fields)

    def move(self, who, action, claim, **fields):
        prompt = prompt_id(self.table.game, who)
        self.do(self.players[who], action, by=who, prompt=prompt, claim=claim_value(claim), **fields)

    def play(self, scene):
        self.do(self.gm, "open-scene", scene=scene.key)
        page = next(iter(self.players.values())).get(self.campaign.get_absolute_url()).text
        assert prose(scene.read_aloud) in page
        assert prose(scene.notes) not in page
        if scene.rest:
            self.restore()
        for test in scene.tests.all():
            self.attempt(test)
        for encounter in scene.encounters.all():
            self.fight(encounter)
        for stock in scene.loot.all():
            finder = min(self.table.game.standing(Side.AGENTS), key=lambda agent: len(agent.items))
            self.do(self.gm, "give-loot", stock=stock.key, who=finder.id, prompt=0)
        for handout in scene.handouts.all():
            self.do(self.gm, "show-handout", handout=handout.key)

    def restore(self):
        if any(self.table.game[who].hurt for who in self.players):
            self.do(self.gm, "rest")

    def attempt(self, test):
        agents = self.table.game.standing(Side.AGENTS)
        if test.needs:
            agents = [one for one in agents if any(item.use == "speed" for item in one.items)]
        who = max(agents, key=lambda agent: agent.stats[Stat(test.stat)]).id
        self.do(self.gm, "planned-test", test=test.key, who=[who], prompt=0)
        called = next(choice for choice in choices(self.table.game, who) if choice.call)
        self.move(who, "test", called.usual[0].claim, call=called.call.id)
        assert not self.table.game.calls

    def fight(self, encounter):
        self.do(self.gm, "planned-encounter", encounter=encounter.key, prompt=0)
        assert len(self.table.game.standing(Side.BEARS)) == len(encounter.line_up())
        for _ in range(200):
            table = self.table
            if not table.game.encounter:
                break
            if is_stalemate(table.game):
                self.do(self.gm, "end", prompt=table.game.encounters)
            else:
                self.do(self.gm, "play-side", prompt=table.state.turn_id)
        assert not self.table.game.encounter
        if not self.table.game.standing(Side.AGENTS):
            self.restore()
        for who in self.players:
            if heal := healing_move(self.table.game, who):
                self.move(who, "heal", heal.claim, target=heal.target)


@each_adventure
@pytest.mark.slow
def test_it_is_played_to_its_end(slug, gm, monkeypatch):
    seeded = SeededDice(zlib.crc32(slug.encode()))
    monkeypatch.setattr("tests.loaded_dice.LoadedDice.roll", lambda _, sides=6: seeded.roll(sides))
    evening = Evening(gm, slug)
    campaign, document = evening.campaign, ADVENTURES[slug].document
    for scene in campaign.scenes.all():
        evening.play(scene)

    game = evening.table.game
    assert evening.table.campaign.play.scene.title == document.scenes[-1].title
    assert game.encounters == len(document.all_encounters())
    carried = {item.name for agent in game.side(Side.AGENTS) for item in agent.items}
    assert carried > {item.name for scene in document.scenes for item in scene.loot}
    player = next(iter(evening.players.values()))
    for handout in campaign.handouts.all():
        assert (
            prose(handout.text) in player.get(reverse("handout", args=[campaign.room.key, handout.key])).text
        )
        if handout.picture:
            url = reverse("handout-picture", args=[campaign.room.key, handout.key, handout.picture])
            assert player.get(url)["Content-Type"] == "image/webp"


@each_adventure
def test_it_has_all_that_an_evening_needs(slug):
    document = ADVENTURES[slug].document
    tests = [test for scene in document.scenes for test in scene.tests]
    assert all((document.blurb, document.briefing, document.notes, finders.find(ADVENTURES[slug].poster)))
    assert 3 <= len(document.scenes) <= 5
    assert all(scene.read_aloud and scene.notes for scene in document.scenes)
    assert {test.stat for test in tests} >= {Stat.CHARM, Stat.DBK}
    assert all(test.success and test.failure for test in tests)
    assert [scene.title for scene in document.scenes if scene.rest != ("**Rest.**" in scene.notes)] == []
    assert any(scene.loot for scene in document.scenes)
    assert any(handout.picture and handout.picture_description for handout in document.all_handouts())
    assert len(document.scenes[-1].handouts) == 2
    for encounter in document.all_encounters():
        for foe in opposition_of(document, encounter).bears:
            assert f"**{foe.name.split()[0]}" in encounter.notes


@each_adventure
def test_its_notes_name_every_handout(slug):
    for scene in ADVENTURES[slug].document.scenes:
        assert [one.title for one in scene.handouts if f"**{one.title}**" not in scene.notes] == []


def test_all_have_the_same_six_agents():
    agents = ADVENTURES["bar"].document.agents
    assert len({agent.portrait for agent in agents}) == 6
    assert {max(agent.stats, key=agent.stats.get) for agent in agents[:4]} == set(Stat)
    assert all(adventure.document.agents == agents for adventure in ADVENTURES.values())


def test_the_van_needs_a_car_and_supplies_one_first():
    pool, *later = ADVENTURES["van"].document.scenes
    assert "a car" in {test.needs for scene in later for test in scene.tests}
    assert any("car" in item.name for item in pool.loot)


@each_adventure
@pytest.mark.slow
def test_the_shelfs_figures_are_the_forecasts(slug):
    """If this fails, run `manage.py forecast_adventures`."""
    assert chances.on_file()[slug] == chances.worked_out(ADVENTURES[slug].document)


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
        return describe(campaign).model_dump(exclude={"scenes": {"__all__": seeds}})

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
