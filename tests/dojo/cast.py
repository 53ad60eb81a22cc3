"""People to fill the dojo with."""

from importlib import import_module

from django.apps import apps
from django.test import Client
from django.utils import timezone

from tests.wire import done
from vtt.dojo.models import Bout, Challenge, Member
from vtt.rooms.deadlines import fire_due


def furnish():
    """A test with real transactions empties the database, and the migrations' rows go with the rest."""
    import_module("vtt.dojo.migrations.0002_furnish").furnish(apps, None)
    import_module("vtt.dojo.crowd.migrations.0002_tv").install_the_tv(apps, None)
    import_module("vtt.dojo.migrations.0005_summons").add_the_room(apps, None)


class Guest(Client):
    def bow(self, name, species):
        assert self.post("/dojo/", {"name": name, "species": species}).status_code == 302
        return self

    @property
    def member(self):
        return Member.objects.get(person=self.session["_auth_user_id"])

    @property
    def challenge(self):
        return Challenge.objects.get(challenger=self.member).key

    def sees(self, place):
        response = self.get(place if isinstance(place, str) else f"/dojo/duels/{place.key}/")
        assert response.status_code == 200
        return response.text


def agree(hall, challenger, opponent, **terms):
    done(challenger, hall, "challenge", **terms)
    done(opponent, hall, "accept", challenge=challenger.challenge)
    return Bout.objects.latest("pk").room


def start_duel(hall, challenger, opponent, **terms):
    mat = agree(hall, challenger, opponent, **terms)
    challenger.sees(mat)
    opponent.sees(mat)
    return mat


def duel_in(room):
    return Bout.objects.get(room=room).duel


def roll(fighter, room, move):
    return done(fighter, room, "roll", move=move, prompt=duel_in(room).prompt)


def wait(room, name):
    """Let one of a room's deadlines come due, and no other."""
    assert room.deadlines.filter(name=name).update(due=timezone.now()), f"{room} is not waiting for {name}"
    fire_due()
