"""One mission's entries, boiled down to what is worth retelling."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from django.db.models import Q
from django.utils.text import Truncator

from rules.bears.sheet import Side
from rules.wording.bears import needed
from rules.wording.lines import Args, tell
from vtt.rooms.models import Entry, Room
from vtt.table.recap.log import Chapter, standing

MOST_ENTRIES = 2_000  # of those worth retelling, the latest
MOST_SCENES, MOST_LINES, MOST_LISTED, BEST_STUNTS = 16, 6, 30, 3
PASSAGE_LENGTH = 420

SCENE_OPENED = "table.scene_opened"
LINES = ("bears.told", "bears.chose", "bears.unmasked", "bears.ended", "bears.walkover")
_IN_OWN_WORDS = Q(code__in=("bears.stunt", "bears.attacked"), args__has_key="words") & ~Q(args__words="")
_WORTH_RETELLING = _IN_OWN_WORDS | Q(
    code__in=(*LINES, SCENE_OPENED, "bears.out", "bears.got", "bears.picked_up", "table.handout_shown")
)


@dataclass(frozen=True)
class Moment:
    text: str
    is_passage: bool = False  # and so Markdown
    result: str = ""  # of a fight: "agents", "bears" or "truce"


@dataclass
class Part:
    """A scene, or what came before the first."""

    title: str
    key: str  # which older entries lack
    opening: str
    moments: list[Moment] = field(default_factory=list)
    picture: str = ""

    @classmethod
    def of(cls, scene: Args) -> Self:
        return cls(scene.get("title", ""), scene.get("scene", ""), scene.get("opening", ""))


@dataclass(frozen=True)
class Stunt:
    name: str
    words: str
    aim: str
    face: int
    needed: str
    sixths: int
    success: bool

    @property
    def percent(self) -> int:
        return round(self.sixths * 100 / 6)


@dataclass(frozen=True)
class Story:
    parts: list[Part]
    is_abridged: bool
    stunts: list[Stunt]
    fallen_foes: list[tuple[str, int]]
    fallen_friends: list[tuple[str, int]]
    loot: list[Args]
    handout_titles: list[str]
    dates: tuple[datetime, datetime] | None


def story_of(room: Room, chapter: Chapter) -> Story:
    entries = standing(room, chapter.after).filter(_WORTH_RETELLING, open_number__lte=chapter.until)
    read = list(entries.reverse()[:MOST_ENTRIES])[::-1]

    def of(*codes: str) -> list[Args]:
        return [entry.args for entry in read if entry.code in codes]

    def fallen(side: Side) -> list[tuple[str, int]]:
        return Counter(one["name"] for one in of("bears.out") if one["side"] == side).most_common(MOST_LISTED)

    first_scene = next((one.get("scene_left", {}) for one in of(SCENE_OPENED)), chapter.last_scene)
    parts = _parts(first_scene, read)
    loot = {one["item"]: one for one in of("bears.picked_up", "bears.got") if one["side"] == Side.AGENTS}
    return Story(
        parts[-MOST_SCENES:],
        len(parts) > MOST_SCENES or len(read) == MOST_ENTRIES,
        _best(of("bears.stunt", "bears.attacked")),
        fallen(Side.BEARS),
        fallen(Side.AGENTS),
        list(loot.values())[-MOST_LISTED:],
        list(dict.fromkeys(one["title"] for one in of("table.handout_shown"))),
        (read[0].at, read[-1].at) if read else None,
    )


def _parts(first_scene: Args, entries: Sequence[Entry]) -> list[Part]:
    parts = [Part.of(first_scene)]
    for entry in entries:
        if entry.code == SCENE_OPENED:
            parts.append(Part.of(entry.args))
        elif entry.code in LINES and (moment := _moment(entry)):
            parts[-1].moments.append(moment)
    for part in parts:
        # Passages give way to choices and fights, and the earlier to the later.
        places = sorted(range(len(part.moments)), key=lambda at: (part.moments[at].is_passage, -at))
        part.moments = [part.moments[at] for at in sorted(places[:MOST_LINES])]
    return [part for part in parts if part.title or part.moments]


def _moment(entry: Entry) -> Moment | None:
    line = tell(entry.code, entry.args)
    if entry.code == "bears.ended":
        result = "truce" if entry.args.get("truce") else entry.args["winner"]
        return Moment(line.text, result=result) if result else None
    return Moment(Truncator(line.text).chars(PASSAGE_LENGTH), line.is_markdown)


def _best(rolls: Sequence[Args]) -> list[Stunt]:
    """The longest odds that came off, and then the boldest failure."""
    stunts = [_stunt(one) for one in rolls if one["side"] == Side.AGENTS and "target" in one]
    stunts.sort(key=lambda one: (one.sixths, -len(one.words)))
    successes = [one for one in stunts if one.success]
    return successes[:BEST_STUNTS] + [one for one in stunts if not one.success][:1]


def _stunt(args: Args) -> Stunt:
    return Stunt(
        args["name"],
        args["words"],
        tell("bears.stunt" if "aim" in args else "bears.attacked", {**args, "words": ""}).text,
        args["face"],
        needed(args["target"], args["equal_succeeds"]),
        min(6, max(0, args["target"] - 1 + args["equal_succeeds"])),
        args["success"],
    )
