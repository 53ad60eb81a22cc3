"""Text that tries to be something else, and a world written in it."""

from html.parser import HTMLParser

from django.apps import apps
from django.db import models

from rules.names import without_overrides
from tests.security.world import World
from vtt.campaigns.models import Foes

OVERRIDE = "\u202e"
# Out of an attribute, into an element, through three template languages, and then right to left.
MARKUP = f"\" zq '><zq><script>zq()</script>{{{{a}}}}{{%b%}}%(c)s{OVERRIDE}\u200fא🐻"
AS_TEXT = "<zq><script>zq()</script>{{a}}{%b%}%(c)s"


def dressed(text, length=80):
    """Still recognisable, and as long as it may be, in one wide word."""
    if len(text) % 2:
        return f"\u200f{text.replace(' ', '')}".ljust(length, "W")[:length]
    return without_overrides(text + MARKUP).ljust(length, "W")[:length]


def hostile_world():
    """Besides what is typed into it, every column that a GM's form fills is filled."""
    world = World(dressed)
    for model in apps.get_app_config("campaigns").get_models():
        for column in model._meta.local_concrete_fields:
            if isinstance(column, models.CharField | models.TextField) and column.editable and column.blank:
                if isinstance(column, models.TextField):
                    text = f"{MARKUP}\n\n[link](javascript:zq()) `{'W' * 300}` {'W' * 300}"
                elif column.choices or column.name.endswith("_skill") or column.max_length < 80:
                    continue
                else:
                    text = dressed("", column.max_length)
                model._base_manager.update(**{column.name: text})
    Foes.objects.filter(kind__name="basic").update(weapon="")  # no form would arm a bear that has no thumbs
    return world


class Reading(HTMLParser):
    """`escaped` lists whatever of the hostile text became markup."""

    def __init__(self, html):
        super().__init__()
        self.escaped, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        runs = any((value or "").startswith("javascript:") for value in given.values())
        if tag == "zq" or "zq" in given or runs:
            self.escaped.append(self.get_starttag_text())

    def handle_data(self, text):
        self.text += text
