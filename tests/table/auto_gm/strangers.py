"""People at a table with no GM, who press whatever their page offers first."""

import random
import re
from datetime import timedelta
from html import unescape

from django.utils import timezone

from rules.bears import actions
from vtt.accounts.visitors import Visitor, digest
from vtt.campaigns.adventures import copy_adventure
from vtt.rooms import snapshots
from vtt.rooms.actions import perform
from vtt.rooms.deadlines import fire_due
from vtt.rooms.models import Room
from vtt.rooms.viewers import Audience, Crowd, Viewer
from vtt.rooms.writes import writing
from vtt.table.auto_gm.offers import Evening
from vtt.table.auto_gm.turns import let_the_referee_run
from vtt.table.room_type import TableRoom
from vtt.table.table import Table

FORM = re.compile(
    r'<form[^>]*/do/([\w-]+)/[^>]*>((?:(?!</form>).)*?class="[^"]*\bbest\b.*?)</form>', re.DOTALL
)
FIELD = re.compile(r'<(input|button)([^>]*) name="(\w+)" value="([^"]*)"')


class Dice:
    """For `DICE_SOURCE`. Unlike loaded dice, it can choose one agent of three."""

    source = random.Random()

    def roll(self, sides=6):
        return self.source.randint(1, sides)


class Game:
    """An adventure, with one person and companions. Its snapshot is kept, as for a page that is open."""

    def __init__(self, slug):
        self.campaign = copy_adventure(slug, None, with_maps=False)
        self.key = self.campaign.room.key
        self.olga = self.seat("Olga", self.campaign.cast.filter(kind=None).first())
        with writing(self.key) as write:
            let_the_referee_run(write, first_scene=True)

    def seat(self, name, agent):
        with writing(self.key) as write:
            agent.seat = self.campaign.seats.create(name=name)
            agent.save(update_fields=["seat"])
            if not Table(write.room).game.find(agent.key):
                Table(write.room).play(write, actions.Enter(agent.as_rules()))
        return agent.seat

    @property
    def room_type(self):
        room_type = TableRoom(Room.objects.get(key=self.key))
        if kept := snapshots.current(room_type.room):
            room_type.snapshot = kept.snapshot
        else:
            snapshots.start_keeping(self.key)
            snapshots.keep(snapshots.RoomVersion(room_type.room, room_type.snapshot))
        return room_type

    @property
    def evening(self):
        return Evening(self.room_type.snapshot)

    @property
    def game(self):
        return self.evening.snapshot.state.game

    def panels(self, seat):
        return self.room_type.own_panels(Viewer(Audience.PLAYERS, seat.viewer_id, seat.name), Crowd())

    def do(self, seat, action, **fields):
        perform(self.key, Visitor(room_pass=digest(seat.token)), action, fields)

    def press_enter(self, seat, choice=0):
        """Returns the action's name, or None if the page has no usual button."""
        if not (found := FORM.search(self.panels(seat)["turn"])):
            return None
        given = FIELD.findall(found[2])
        fields = {
            name: unescape(value) for tag, more, name, value in given if tag == "input" or "best" in more
        }
        if "choice" in fields:
            fields["choice"] = self.evening.choices[choice]
        self.do(seat, found[1], **fields)
        return found[1]

    def play(self, choice=0, each_fight=lambda game: None):
        """To the end. Returns how often Enter was pressed."""
        fights = 0
        for presses in range(2000):
            if self.game.encounters > fights and not self.game.pending:
                fights = self.game.encounters
                each_fight(self)
            if not self.press_enter(self.olga, choice):
                assert "Read the recap" in self.panels(self.olga)["turn"], "It has stuck."
                return presses
        raise AssertionError("It never ends.")

    def let_time_pass(self):
        fire_due(timezone.now() + timedelta(minutes=1))

    def log(self, code):
        return list(
            self.campaign.room.entries.filter(code=code).order_by("number").values_list("args", flat=True)
        )
