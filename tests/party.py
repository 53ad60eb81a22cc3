"""The shared cast: Galina runs the bar fight for Olga and Ivan, and somebody looks on."""

from copy import copy, deepcopy

from django.test import Client
from django.urls import reverse

from rules.bears.choices import prompt_id
from tests.wire import done, refused
from vtt.accounts.models import Person, new_token
from vtt.campaigns.models import Campaign, Kind
from vtt.campaigns.models.cast import IS_PERSON
from vtt.rooms.viewers import Audience
from vtt.table.table import Table

OLGA = {"power": 4, "speed": 3, "charm": 1, "dbk": 2, "power_skill": "Wrestling", "picks": ["sabre", "car"]}
IVAN = {"power": 1, "speed": 3, "charm": 2, "dbk": 4, "speed_skill": "Ballet", "picks": ["assault shotgun"]}


def signed_in(name, **role):
    client = Client()
    client.person = Person.objects.create(username=name, **role)
    client.force_login(client.person)
    return client


class Party:
    def __init__(self, gm="Galina"):
        self.gm = signed_in(gm, is_gm=True)
        self.gm.post(reverse("bar-fight"))
        # The plain rules and no effects, so that nothing happens unless a test asks for it.
        self.gm.person.campaigns.update(heckling=False, ruthless=True, searches_wait=False)
        self.campaign = Campaign.objects.get(gms=self.gm.person)
        self.campaign.effects.all().delete()
        self.campaign.counters.all().delete()
        self.campaign.cast.filter(IS_PERSON).delete()
        self.room = self.campaign.room
        self.url = self.campaign.get_absolute_url()
        self.olga = self.join("Olga", **OLGA)
        self.ivan = self.join("Ivan", **IVAN)
        self.onlooker = Client()
        self.onlooker.get(reverse("look-on", args=[self.campaign.onlookers]))

    def __deepcopy__(self, memo):
        """The same people at the same table, in browsers of their own."""
        twin = copy(self)
        twin.campaign = deepcopy(self.campaign)
        twin.room = twin.campaign.room
        for name in ("gm", "olga", "ivan", "onlooker"):
            setattr(twin, name, Client())
            getattr(twin, name).cookies = deepcopy(getattr(self, name).cookies)
        twin.gm.person = deepcopy(self.gm.person)
        return twin

    def join(self, name, take="built", **sheet):
        client = Client()
        response = client.post(self.invitation, {"name": name, "take": take, "once": new_token(), **sheet})
        assert response.status_code == 302, response.context["form"].errors
        return client

    @property
    def invitation(self):
        return reverse("join", args=[Campaign.objects.get(pk=self.campaign.pk).invitation])

    @property
    def game(self):
        return Table(self.room).game

    def __getitem__(self, name):
        return next(one for one in self.game.cast if one.name == name)

    def stats(self, name):
        return list(self[name].stats.values())

    def fields(self, audience=Audience.GM, /, **fields):
        """Names become ids, and the current prompt is filled in, as a page's form would have them."""
        ids = {row.name: row.key for row in self.campaign.cast.all()}
        for name in fields.keys() & {"by", "target", "who"}:
            given = fields[name]
            fields[name] = (
                [ids.get(one, one) for one in given] if isinstance(given, list) else ids.get(given, given)
            )
        table = Table(self.room)
        game = table.game
        known = "by" in fields and game.find(fields["by"])
        moment = prompt_id(game, fields["by"]) if known else game.encounters
        return {"prompt": table.state.prompt(moment, audience)} | fields

    def audience(self, client):
        return Audience.GM if hasattr(client, "person") else Audience.PLAYERS

    def do(self, client, action, **fields):
        done(client, self.room, action, **self.fields(self.audience(client), **fields))

    def refuse(self, client, action, **fields):
        return refused(client, self.room, action, **self.fields(self.audience(client), **fields))

    def add(self, kind, name, **fields):
        self.do(self.gm, "add-bears", kind=Kind.objects.get(name=kind).pk, count=1, name=name, **fields)

    def bears_turn(self):
        self.do(self.gm, "start", ambush="on")

    def page(self, client):
        return client.get(self.url).text
