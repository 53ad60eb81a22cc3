"""Each agent's service record. It is worked out from the log each time, so nothing has to undo it."""

from dataclasses import dataclass, field

from django.db.models import JSONField, OuterRef, Q, Subquery
from django.db.models.expressions import Case, When

from rules.bears.actions import Aim
from rules.bears.sheet import Side
from rules.wording.lines import Args
from vtt.campaigns.models import Campaign, Character
from vtt.rooms.models import Room, Strike
from vtt.table.recap.log import MISSION_BEGUN, Chapter, public, standing

MOST_ENTRIES = 20_000  # of those that count, the latest
CAUSE_WITHIN = 500  # entries before a fall
OUT, ENTERED, LEFT, RENAMED = "bears.out", "bears.entered", "bears.left", "table.renamed"
PLAY = ("table.scene_opened", "bears.started", "bears.ended")  # whoever is there for one has served
CAUSES = ("bears.attacked", "bears.stunt", "bears.harmed", "bears.corrected")  # of going out


@dataclass
class Record:
    agent: Character
    name: str  # the last that everybody knew them by
    chapters: set[int] = field(default_factory=set)
    felled: int = 0
    times_out: int = 0


def records_of(campaign: Campaign, chapters: list[Chapter]) -> list[Record]:
    """Of those who have served. The log is read backwards, from the names and the party of today."""
    agents = list(campaign.cast.filter(kind=None))
    records = {row.key: Record(row, row.name if row.at_table else "") for row in agents}
    # Older entries, and some kinds, have a name and no id.
    by_name = {row.name: row.key for row in sorted(agents, key=lambda row: row.at_table)}
    present = {row.key for row in agents if row.at_table}

    def record_for(args: Args) -> Record | None:
        if args.get("side") != Side.AGENTS:
            return None
        record = records.get(args.get("who") or by_name.get(args["name"], ""))
        if record:
            by_name[args["name"]], record.name = record.agent.key, record.name or args["name"]
        return record

    def serve(chapter: int) -> None:
        for key in present:
            records[key].chapters.add(chapter)

    serve(chapter := len(chapters))
    for code, args, cause in _latest_first(campaign.room):
        if code == MISSION_BEGUN:
            chapter -= 1
        elif code in PLAY:
            serve(chapter)
        elif code == RENAMED:
            by_name[args["name"]] = by_name.get(args["new"]) or by_name.get(args["name"], "")
        elif code == OUT and args["side"] == Side.BEARS:
            if _felled(cause, args) and (record := record_for(cause)):
                record.felled += 1
        elif record := record_for(args):
            if code == OUT:
                record.times_out += 1
            elif code == LEFT:
                present.add(record.agent.key)
            else:
                present.discard(record.agent.key)
    return [record for record in records.values() if record.chapters]


def _latest_first(room: Room) -> list[tuple[str, Args, Args]]:
    """Each fall comes with its cause. That may be overruled: if the fall stands, so did the result."""
    causes = public(room).filter(Q(struck=None) | ~Q(struck=Strike.UNDONE), code__in=CAUSES)
    # By `number`: with two ranges of `open_number`, SQLite would search from the log's end for each fall.
    nearby = causes.filter(number__lt=OuterRef("number"), number__gt=OuterRef("number") - CAUSE_WITHIN)
    before = nearby.order_by("-number").values("args")[:1]
    entries = standing(room).filter(code__in=(OUT, ENTERED, LEFT, RENAMED, MISSION_BEGUN, *PLAY))
    with_causes = entries.annotate(
        cause=Case(When(code=OUT, then=Subquery(before)), output_field=JSONField())
    )
    rows = with_causes.reverse().values_list("code", "args", "cause")[:MOST_ENTRIES]
    return [(code, args, cause or {}) for code, args, cause in rows]


def _felled(cause: Args, fall: Args) -> bool:
    is_a_blow = cause.get("aim", Aim.TALK_DOWN) == Aim.TALK_DOWN
    return is_a_blow and bool(cause.get("success")) and cause.get("other") == fall["name"]
