"""Pictures that were stored on characters' tokens become the characters' own."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from tests.campaigns.admin.desk import url
from vtt.campaigns import bin
from vtt.campaigns.models import BinItem
from vtt.maps.models import Map, Token
from vtt.table.table import Table
from vtt.table.undo.steps import latest_step

NAME = "0003_characters_keep_their_pictures"


@pytest.fixture
def migrate(db):
    apps = MigrationLoader(connection).project_state(("maps", NAME)).apps
    return lambda: import_module(f"vtt.maps.migrations.{NAME}").move_pictures(apps, None)


def photos(party):
    return dict(party.campaign.cast.exclude(photo="").values_list("name", "photo"))


def test_the_open_maps_picture_wins_and_a_prop_keeps_its_own(party, at, migrate):
    at.map.tokens.filter(character__name="Olga").update(picture="open")
    at.map.tokens.create(art="crate", x=1, y=1, picture="crate")
    for picture in ("older", "newer"):
        other = Map.objects.create(scene=party.campaign.scenes.create(title=picture), width=900, height=600)
        for name in ("Olga", "Ivan"):
            other.tokens.create(character=at.token(name).character, x=1, y=1, picture=picture)
    migrate()
    assert photos(party) == {"Olga": "open", "Ivan": "newer"}
    assert [token.picture for token in Token.objects.exclude(picture="")] == ["crate"]


def test_a_bear_in_the_bin_comes_back_with_it(party, at, migrate):
    at.map.tokens.filter(character__name="Misha").update(picture="misha")
    party.gm.post(url(at.token("Misha").character, "delete"), {"post": "yes"})
    migrate()
    assert BinItem.objects.get().pictures == "misha"
    bin.bring_back(BinItem.objects.get())
    assert (photos(party), at.token("Misha").picture) == ({"Misha": "misha"}, "")


def test_a_bear_that_a_step_deleted_comes_back_with_it(party, at, migrate):
    party.add("basic", "Grisha")
    party.campaign.cast.filter(name="Grisha").update(extra=True)
    at.map.tokens.filter(character__name="Grisha").update(picture="grisha")
    empty = party.campaign.encounters.create(title="Boris alone")
    empty.bears.add(at.token("Boris").character)
    party.do(party.gm, "planned-encounter", encounter=empty.key, prompt=0)
    assert not party.campaign.cast.filter(name="Grisha").exists()
    migrate()
    party.do(party.gm, "undo", prompt=latest_step(Table(party.room).campaign).key)
    assert (photos(party), at.token("Grisha").picture) == ({"Grisha": "grisha"}, "")
