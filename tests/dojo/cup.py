"""A tournament to play with."""

from django.utils import timezone

from tests.dojo.cast import wait
from tests.wire import done
from vtt.dojo.tournaments.models import Tournament
from vtt.rooms.deadlines import fire_due


class Cup:
    """A tournament, drawn in the order of entry: of three, the first has the bye."""

    def __init__(self, hall, dice, organiser, one_at_a_time=False, **terms):
        self.url = done(organiser, hall, "hold-tournament", name="Carrot <Cup>", **terms)["HX-Redirect"]
        self.room, self.dice, self.organiser = Tournament.objects.latest("pk").room, dice, organiser
        if not one_at_a_time:
            done(organiser, self.room, "one-at-a-time")

    @property
    def now(self):
        return Tournament.objects.get(room=self.room)

    def start(self, *entrants):
        for entrant in entrants:
            done(entrant, self.room, "enter")
        self.dice.load(*[1] * self.now.entrants.count())
        done(self.organiser, self.room, "start")
        return self

    def match(self, number, position=0):
        return self.now.matches.get(round=number, position=position)

    def mat(self, number, position=0):
        run()
        return self.match(number, position).bouts[-1].room

    def run_out_of_patience(self):
        assert self.now.matches.exclude(waits_until=None).update(waits_until=timezone.now())
        wait(self.room, "step")
        run()


def run():
    """Fire everything that is due, and whatever that makes due."""
    while (due := fire_due()) and due <= timezone.now():
        pass
