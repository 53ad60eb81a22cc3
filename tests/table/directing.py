"""What a GM does that takes more than one line."""

from rules.bears.actions import Apply
from rules.bears.effects import Effect, What
from vtt.campaigns.models import Kind
from vtt.rooms.writes import writing
from vtt.table.table import Table


def plan(scene, *rows, **encounter):
    planned = scene.encounters.create(campaign=scene.campaign, title="Trouble", **encounter)
    for count, kind in rows:
        planned.foes.create(count=count, kind=Kind.objects.get(name=kind))
    return planned


def overrule(party, **how):
    party.do(party.gm, "overrule", prompt=Table(party.room).state.last_roll.id, **how)


def tell_a_passage(party, text):
    with writing(party.room.key) as write:
        Table(write.room).play(write, Apply(Effect(What.TELL, words=text)))
