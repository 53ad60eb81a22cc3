"""The rows that change when something prepared comes to the table, whether the GM or an effect brings it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.utils.text import Truncator
from django.utils.translation import gettext_noop

from rules.bears.game import Game
from rules.bears.gear import Item, Use
from rules.bears.sheet import Character as Sheet
from rules.bears.sheet import Side
from rules.bears.triggers import is_named
from rules.events import Event
from rules.wording.lines import tells_plainly
from vtt.campaigns.models import Campaign, Character, Handout, Scene, Stock
from vtt.rooms.writes import Write

OPENING_LENGTH = 500

tells_plainly("table.scene_opened", gettext_noop("Scene: %(title)s"), "heading")
tells_plainly("table.handout_shown", gettext_noop("The GM shows a handout: %(title)s."), "ruling")


def as_logged(scene: Scene | None) -> dict[str, str]:
    """For the recap. It has the start of what is read aloud, since the scene may be rewritten afterwards."""
    if scene is None:
        return {}
    opening = Truncator(scene.read_aloud).chars(OPENING_LENGTH)
    return {"title": scene.title, "scene": scene.key, "opening": opening}


def left_behind(game: Game, scene: Scene | None) -> list[Sheet]:
    """Fallen foes; and bystanders and foes that have had their fight, unless the new scene casts them too."""
    cast = set(scene.encounters.values_list("bears__key", flat=True)) if scene else set()
    others = (one for one in game.cast if one.side is not Side.AGENTS)
    return [
        one
        for one in others
        if one.out
        or (scene and one.id not in cast and (one.now.moves or one.now.may_heal or one.side is Side.NEITHER))
    ]


def coming_on(row: Character) -> Sheet:
    sheet = row.as_rules()
    lurks = bool(sheet.kind and sheet.kind.starts_hidden) and sheet.side is Side.BEARS and not sheet.out
    return replace(sheet, hidden=sheet.hidden or lurks)


def waiting_in_the_wings(campaign: Campaign, game: Game, target: str) -> list[Sheet]:
    """Those whom an effect's target names: a character, a row of foes, or all of an encounter."""
    if row := campaign.cast.filter(key=target).first():
        return [coming_on(row)]
    encounter = campaign.encounters.filter(key=target.partition("/")[0]).first()
    if encounter is None:
        return []
    if target == encounter.key:
        return list(encounter.as_rules().foes)
    here = {one.part for one in game.cast if not one.out}
    return [foe for foe, _ in encounter.line_up() if is_named(foe, target) and foe.part not in here]


def heal_the_wings(campaign: Campaign) -> None:
    for row in campaign.cast.filter(at_table=False).exclude(wounds={}):
        row.wounds = {}
        row.save(update_fields=["wounds"])


def show_handout(write: Write, handout: Handout) -> None:
    if not handout.shown or handout.readers:
        handout.shown, handout.readers = True, []
        handout.save(update_fields=["shown", "readers"])
        write.log("table.handout_shown", title=handout.title)


def items_lost_in(events: Iterable[Event]) -> list[Item]:
    lost = (one.args for one in events if one.code == "bears.lost_item")
    return [Item(args["item"], args["fancy"], Use(args["use"])) for args in lost]


def put_in_the_armoury(campaign: Campaign, items: Sequence[Item]) -> None:
    """Once each: the GM can hand out what is there any number of times."""
    stocked = {row.as_rules() for row in campaign.stock.filter(scene=None)} if items else set()
    for item in dict.fromkeys(items):
        if item not in stocked:
            Stock.objects.create(campaign=campaign, name=item.name, fancy=item.fancy, use=item.use)
