import pytest
from django.urls import reverse

from tests.maps.rooms import add_map
from vtt.maps.tiles import Pyramid


class AtTheMap:
    """The party in the green room, and its bears in the red."""

    def __init__(self, party, fog="sight"):
        self.party = party
        self.scene = party.campaign.scenes.create(title="Two rooms")
        self.map = add_map(self.scene, fog)
        for number, bear in enumerate(party.campaign.cast.filter(at_table=True).exclude(kind=None)):
            self.map.tokens.create(character=bear, x=15.5, y=4.5 + 2 * number)
        party.do(party.gm, "open-scene", scene=self.scene.key)

    def token(self, name):
        return self.map.tokens.get(character__name=name)

    def do(self, client, action, **fields):
        self.party.do(client, action, map=self.map.key, **fields)

    def refuse(self, client, action, **fields):
        return self.party.refuse(client, action, map=self.map.key, **fields)

    def move(self, client, name, points):
        self.do(client, "move-token", token=self.token(name).key, points=points)

    def open_door(self):
        self.do(self.party.gm, "door", points="10 4.5")

    def sees(self, client, name):
        return self.token(name).key in self.party.page(client)

    def tile_addresses(self):
        pyramid = Pyramid(self.map.width, self.map.height)
        places = [(level, *place) for level in range(pyramid.top + 1) for place in pyramid.places(level)]
        return [reverse("map-tile", args=[self.map.key, "rooms", *place]) for place in places]

    def tiles(self, client):
        answers = [client.get(address) for address in self.tile_addresses()]
        return [answer.content for answer in answers if answer.status_code == 200]


@pytest.fixture
def at(party):
    return AtTheMap(party)


@pytest.fixture
def live_at(live_party):
    return AtTheMap(live_party)
