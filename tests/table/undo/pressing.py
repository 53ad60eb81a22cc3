"""Pressing undo as the GM's page would, and seeing what the table is left as."""

import re

from django.urls import reverse

from tests.table.talk.logs import texts
from vtt.campaigns.models import Campaign, Character, Handout, Item, Stock
from vtt.maps.models import Token
from vtt.table.table import Table


def button(party):
    """The undo button's prompt and words, or None."""
    found = re.search(r'id="undo-last"[^>]*value="(\w+)">(.*?)</button>', party.page(party.gm), re.S)
    return found and (found[1], " ".join(re.sub(r"<[^>]*>", "", found[2]).split()))


def undo(party, times=1):
    for _ in range(times):
        party.do(party.gm, "undo", prompt=button(party)[0])


def prompt_on(page, action):
    return re.search(rf'/do/{action}/".*?name="prompt" value="([^"]*)"', page, re.DOTALL)[1]


def drawer(party, name):
    return party.gm.get(reverse("character-drawer", args=[party.room.key, party[name].id])).text


def struck(markup):
    return [text.removeprefix("Undone") for text in texts(markup) if text.startswith("Undone")]


def everything(party):
    """All that play can change, read from the database without the help of the undo code."""
    table = Table(party.room)
    play = table.campaign.play
    return {
        "game": table.game,
        "play": (play.scene_id, play.used, play.bears_running, play.last_roll),
        **{
            model.__name__: list(model.objects.order_by("pk").values())
            for model in (Campaign, Character, Item, Handout, Stock, Token)
        },
    }
