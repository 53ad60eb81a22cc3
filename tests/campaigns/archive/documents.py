"""Legal documents, at random."""

from hypothesis import strategies as st

from rules.bears.gear import Use
from rules.bears.stats import Stat
from vtt.campaigns.archive import format
from vtt.campaigns.backdrops import BACKDROPS
from vtt.campaigns.models.cast import AGENT_PORTRAITS, FOE_PORTRAITS

AWKWARD = [
    *"=+-@'\",;\t\r\n [] aЖë\x01\xa0\ufeff\u2028",
    "\r\n",
    " [fancy]",
    "_x000D_",
    "pistol",
    "basic",
    "#N/A",
]
NEVER_KEPT = "\0\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
letters = st.sampled_from(AWKWARD) | st.characters(codec="utf-8", exclude_characters=NEVER_KEPT)
texts = st.lists(letters, max_size=5).map("".join)
names = st.lists(letters, min_size=1, max_size=4).map("".join) | st.sampled_from(["pistol", "agent", "Ninja"])
flags = st.booleans()
stats = st.sampled_from(Stat)
uses = st.sampled_from(["", *Use])
points = st.dictionaries(stats, st.integers(1, 20))


def few(things, most=2):
    return st.lists(things, max_size=most)


def part(shape, **given):
    """Every field that isn't given is filled by its type, so that a new one is tested too."""
    if "id" in shape.model_fields:
        given.setdefault("id", st.just(""))
    plain = {
        name: flags if field.annotation is bool else names if field.is_required() else texts
        for name, field in shape.model_fields.items()
        if name not in given and field.annotation in (bool, str)
    }
    return st.builds(shape, **plain, **given)


def items(picked, fancy=flags):
    return part(format.Item, use=uses, picked=st.just(picked), fancy=fancy)


found = few(items(False), 4)
picks = few(items(True, st.just(False))) | few(items(True, st.just(True)), 1)
pistols = few(st.just(format.Item(name="pistol")), 1)
agents = part(
    format.Agent,
    stats=st.permutations([1, 2, 3, 4]).map(lambda values: dict(zip(Stat, values, strict=True))),
    skills=st.dictionaries(stats, names),
    items=st.tuples(pistols, picks, found).map(lambda groups: [item for group in groups for item in group]),
    wounds=points,
    portrait=st.sampled_from(list(AGENT_PORTRAITS)),
    photo=st.just(""),
)


@st.composite
def casts(draw):
    """A document's kinds, agents and bears."""
    kinds = [
        draw(
            part(
                format.Kind,
                id=st.just(f"kind-{n}"),
                stats=points.map(lambda more: {Stat.POWER: 1, Stat.SPEED: 0} | more),
                holds_items=st.just(True),
                portrait=st.sampled_from(list(FOE_PORTRAITS)),
                photo=st.just(""),
            )
        )
        for n in range(1, draw(st.integers(1, 3)))
    ]
    kind = st.sampled_from(["advanced", "ninja", "kingpin", *(one.id for one in kinds)])
    skills = st.dictionaries(st.sampled_from([Stat.POWER, Stat.SPEED]), names)
    sheet = {"kind": kind, "stats": points, "skills": skills, "items": found, "photo": st.just("")}
    sheet["false_portrait"] = st.sampled_from(list(AGENT_PORTRAITS | FOE_PORTRAITS))
    bears = [
        draw(part(format.Bear, id=st.just(f"bear-{n}"), **sheet)) for n in range(1, draw(st.integers(1, 4)))
    ]
    return {"kinds": kinds, "agents": draw(few(agents, 3)), "bears": bears}


@st.composite
def documents(draw):
    cast = draw(casts())
    kind = st.sampled_from(["advanced", *(one.id for one in cast["kinds"])])
    foes = part(format.Foes, count=st.integers(1, 9), kind=kind, seed=st.uuids().map(lambda id: id.hex[:12]))
    ids = [bear.id for bear in cast["bears"]]
    encounters = few(
        part(format.Encounter, bears=st.integers(0, 3).map(lambda count: ids[:count]), foes=few(foes))
    )
    handouts = few(part(format.Handout, picture=st.just("")))
    stock = few(part(format.Stock, use=uses))
    tests = few(part(format.Test, during=st.just(""), stat=stats, modifier=st.integers(-9, 9)))
    scenes = part(
        format.Scene,
        backdrop=st.sampled_from(list(BACKDROPS)),
        picture=st.just(""),
        current=st.just(False),
        tests=tests,
        encounters=encounters,
        loot=stock,
        handouts=handouts,
    )
    return draw(
        part(
            format.Document,
            **{key: st.just(value) for key, value in cast.items()},
            version=st.just(format.VERSION),
            party_size=st.integers(1, 12),
            armoury=stock,
            scenes=few(scenes, 3),
            encounters=encounters,
            handouts=handouts,
        )
    )


def without_ids(part):
    """An export gives every part an id. Those of kinds and bears are still compared where they are used."""
    if isinstance(part, format.Part):
        return {name: without_ids(value) for name, value in part if name != "id"}
    return [without_ids(one) for one in part] if isinstance(part, list) else part
