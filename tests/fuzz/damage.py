"""Ways to spoil a valid file: its bytes, its JSON, or one member of its zip."""

import copy
import json
import zipfile
from io import BytesIO

from hypothesis import strategies as st

from tests.campaigns.archive.test_archive import zipped

ODD_BYTES = [*(bytes([one]) for one in b'\0\xff\x80\r\n\t",;<>&[]{}-9 '), b"\xff" * 4, b"\0" * 4, b"9" * 30]
ODD_TEXTS = ["", " ", "\0", "\ud800", "\u202e", "%(x)s", "{{7}}", "../..", "²", "٣", "ß", "x" * 81, "1"]
ODD_NUMBERS = [0, 1, -1, 2, 7, 0.5, 1e-7, 1e-320, 500, 2**31, 2**63, 10**400, 1e308]
ODD_VALUES = [None, True, False, [], {}, [[]], [None], float("nan"), float("inf"), *ODD_TEXTS, *ODD_NUMBERS]


@st.composite
def spoilt_bytes(draw, *samples):
    data = bytearray(draw(st.sampled_from(samples)))
    chance = draw(st.randoms(use_true_random=True))  # Hypothesis's own numbers favour the start
    for _ in range(draw(st.integers(1, 3))):
        at = chance.randrange(len(data) + 1)
        new = draw(st.sampled_from(ODD_BYTES) | st.binary(max_size=4))
        data[at : at + draw(st.sampled_from([len(new), len(new), len(new), 0, 9, len(data)]))] = new
    return bytes(data)


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _places(value[key])


@st.composite
def spoilt_json(draw, *samples):
    """Well-formed, with a few values dropped, doubled, borrowed from elsewhere or made odd."""
    document = copy.deepcopy(draw(st.sampled_from(samples)))
    chance = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 3))):
        if not (places := list(_places(document))):
            break
        holder, key = chance.choice(places)
        alike = [other[at] for other, at in places if type(other[at]) is type(holder[key])]
        match chance.choice(["drop", "double", "borrow", "near", "near", "odd"]):
            case "drop":
                del holder[key]
            case "double" if isinstance(holder, list):
                holder.append(copy.deepcopy(holder[key]))
            case "double":
                holder[chance.choice(ODD_TEXTS)] = copy.deepcopy(holder[key])
            case "borrow":
                holder[key] = copy.deepcopy(chance.choice(alike))
            case "near":
                holder[key] = chance.choice(ODD_TEXTS if isinstance(holder[key], str) else ODD_NUMBERS)
            case "odd":
                holder[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    return json.dumps(document).encode()


def json_files(*samples):
    raw = st.binary(max_size=40) | spoilt_bytes(*(json.dumps(sample).encode() for sample in samples))
    return st.sampled_from([raw, *[spoilt_json(*samples)] * 3]).flatmap(lambda way: way)


def members_of(data):
    with zipfile.ZipFile(BytesIO(data)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


@st.composite
def spoilt_member(draw, members):
    """A sound zip, so that the damage gets past its checksums."""
    name = draw(st.sampled_from(sorted(members)))
    if draw(st.integers(0, 15)) == 15:
        return zipped({other: data for other, data in members.items() if other != name})
    ways = json_files(json.loads(members[name])) if name.endswith(".json") else spoilt_bytes(members[name])
    return zipped(members | {name: draw(ways)})
