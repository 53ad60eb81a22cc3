"""From a campaign's rows to the lines of a spreadsheet."""

from django.utils import translation
from django.utils.translation import gettext as _

from rules.bears import gear
from vtt.campaigns.models import Campaign, Character
from vtt.campaigns.models.cast import AGENT_PORTRAITS
from vtt.campaigns.roster import columns
from vtt.campaigns.roster.cast import Cast
from vtt.campaigns.roster.cells import item_text
from vtt.campaigns.roster.entries import usual_kit

Cells = dict[str, str | int]
Line = list[str | int]
ITEM_COLUMNS = (f"{columns.ITEM} 1", f"{columns.ITEM} 2")


@translation.override(None)  # always in English, like the headings, so that any GM can import it
def lines_of(campaign: Campaign) -> list[Line]:
    """Everybody, unhurt. An optional column appears if somebody needs it."""
    cast = Cast(campaign)
    names: set[str] = set()
    rows = []
    for one in cast.characters:
        rows.append(cells_of(one, cast.kind_name(one), one.name in names))
        names.add(one.name)
    return _lines(rows)


def template_lines() -> list[Line]:
    agent: Cells = {
        "Name": _("Nadia Orlova"),
        "Kind": columns.AGENT,
        "Power": 2,
        "Speed": 4,
        "Charm": 3,
        "DBK": 1,
    }
    agent |= {"Speed skill": _("Trapeze"), "Item 1": _("sabre"), "Item 2": _("sunglasses")}
    agent |= {"Notes": _("An agent has 4, 3, 2 and 1, and two items or one fancy one")}
    bear: Cells = {"Name": _("Uncle Grisha"), "Kind": "advanced", "Item 1": _("frying pan")}
    bear |= {"Notes": _("A bear is basic, advanced, ninja or kingpin. Empty stats come from its kind")}
    return _lines([agent, bear])


def _lines(rows: list[Cells]) -> list[Line]:
    used = dict.fromkeys(column for row in rows for column, value in row.items() if value != "")
    found = [column for column in used if column.startswith(columns.FOUND)]
    header = [*columns.USUAL, *(column for column in columns.OPTIONAL if column in used), *found]
    return [list(header), *([row.get(column, "") for column in header] for row in rows)]


def cells_of(one: Character, kind_name: str, is_namesake: bool = False) -> Cells:
    return {
        columns.NAME: one.name,
        columns.KIND: kind_name,
        **{columns.STATS[stat]: value for stat, value in one.given_stats.items()},
        **{columns.SKILLS[stat]: skill for stat, skill in one.skills.items()},
        **_belongings(one),
        columns.NOTES: one.notes,
        columns.STORY: one.story,
        columns.PORTRAIT: "" if one.kind else str(AGENT_PORTRAITS.get(one.portrait, "")),
        columns.CLAIMABLE: "" if one.claimable else "no",
        columns.NAMESAKE: "yes" if is_namesake else "",
    }


def _belongings(one: Character) -> Cells:
    picks = [item.as_rules() for item in one.items.all() if item.picked and not one.kind]
    rest = [item.as_rules() for item in one.items.all() if not item.picked or one.kind]
    kit = usual_kit(one.kind.as_rules() if one.kind else None)
    cells: Cells = {}
    if all(item in rest for item in kit):
        for item in kit:
            rest.remove(item)
    else:
        cells[columns.KIT] = "no"
    # A bear has no picks. Its items fill the same columns for as long as that keeps their order.
    waiting = rest if one.kind else picks
    for column in (*ITEM_COLUMNS, columns.FANCY):
        if waiting and waiting[0].fancy == (column == columns.FANCY):
            cells[column] = _listed(waiting.pop(0), kit)
    return cells | {f"{columns.FOUND} {n}": item_text(item) for n, item in enumerate(picks + rest, 1)}


def _listed(item: gear.Item, kit: tuple[gear.Item, ...]) -> str:
    """A second pistol is tagged, or it would be taken for the first."""
    like_kit = any(item.name.casefold() == one.name for one in kit)
    return item_text(item, in_fancy_column=item.fancy, tagged=like_kit)
