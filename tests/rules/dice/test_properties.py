import json
import math
import random
import re
from collections import Counter
from fractions import Fraction

import pytest

from rules.dice.notation import BadNotation, check, replay, roll
from rules.dice.sources import SeededDice
from rules.wording.dice import in_words
from rules.wording.lines import explain


def faces_of(record):
    return [die["face"] for part in record["parts"] for die in part.get("dice", [])]


def some_sum(chance, depth):
    """An expression, and its value worked out apart from the parser."""
    if depth == 0:
        number = chance.randint(-9, 9)
        return chance.choice([str(number), f"{number}d1"]), number
    (left, a), (right, b) = some_sum(chance, depth - 1), some_sum(chance, chance.randrange(depth))
    values = {"+": a + b, "-": a - b, "*": a * b} | ({"/": Fraction(a, b)} if b else {})
    sign, gap = chance.choice(list(values)), chance.choice(["", " ", "\u00a0 "])
    return f"({left}{gap}{sign}{gap}{right})", values[sign]


def test_arithmetic_agrees_with_fractions_rounded_down():
    chance = random.Random(1)
    for _ in range(300):
        text, value = some_sum(chance, 4)
        assert roll(text, SeededDice(0))["total"] == math.floor(value), text


def test_labels_between_terms_change_no_total_and_leave_no_word_outside_brackets():
    chance = random.Random(5)
    labels = ["", " fire", " to hit", " огонь", " (cold)", " [luck]", " half-orc [x]", " 🐻"]
    for seed in range(300):
        terms = chance.choices(["2d6", "d20", "4d6kh3", "3", "1к8", "(1d4+1)", "3d6x10"], k=4)
        signs = [*chance.choices([" + ", "+", " +", " -", " * ", " ＋ ", " ×"], k=3), ""]
        pairs = list(zip(terms, signs, strict=True))
        text = "".join(term + chance.choice(labels) + sign for term, sign in pairs)
        record, bare = roll(text, SeededDice(seed)), roll("".join(map("".join, pairs)), SeededDice(seed))
        assert record["total"] == bare["total"], text
        assert re.sub(r"\[[^\]]*\]| ", "", record["expression"]) == bare["expression"].replace(" ", "")


def test_keeping_is_sorting():
    chance = random.Random(2)
    for _ in range(200):
        faces = [chance.randint(1, 8) for _ in range(chance.randint(1, 9))]
        number = chance.randint(0, 10)
        up, down = sorted(faces), sorted(faces, reverse=True)
        for name, kept in {
            "kh": down[:number],
            "kl": up[:number],
            "dh": down[number:],
            "dl": up[number:],
        }.items():
            assert replay(f"{len(faces)}d8{name}{number}", faces)["total"] == sum(kept)


@pytest.mark.parametrize(
    ("roll20", "foundry"), [("!>5", "x>4"), ("!<2", "x<=2"), ("r<2", "rr<3"), (">4", "cs>3"), ("<2", "cs<3")]
)
def test_the_dialects_meet(roll20, foundry):
    for seed in range(30):
        ours, theirs = (
            roll(f"6d6{modifier}", SeededDice(seed))["parts"][0] for modifier in (roll20, foundry)
        )
        assert ours | {"text": ""} == theirs | {"text": ""}


def test_dice_are_endless_just_when_no_face_stops_them():
    chance = random.Random(3)
    for _ in range(400):
        text, stopping = "d6", set(range(1, 7))
        for _ in range(chance.randint(1, 4)):
            relation, number = chance.choice("<=>"), chance.randint(0, 7)
            text += f"{chance.choice('r!')}{relation}{number}"
            stopping -= {"<": set(range(number + 1)), "=": {number}, ">": set(range(number, 7))}[relation]
        if stopping:
            assert faces_of(roll(text, SeededDice(0)))[-1] in stopping
        else:
            with pytest.raises(BadNotation, match="never stop"):
                check(text)


PIECES = [
    *["2d6", "d20", "4dF", "d%", "3к8", "+1", "-d4", "*2", "/d2"] * 4,
    *"k kh kl d dh dl ! r ro rr x xo cs > < = >= ≤ + - − * / ( ) [ ] [a] # % . 0 1 6 999 д к f bear".split(),  # noqa: SIM905
    *[
        " ",
        " ",
        "\u00a0",
        "\n",
        "\x00",
        "\ud800",
        "\u200b",
        "İ",
        "ſ",
        "\u212a",
        "ᲁ",
        "٣",
        "²",
        "🐻",
        " fire",
        " fire ",
        "x10",
        "＋",
        "］",
        "9" * 40,
    ],
]


def test_any_text_is_cleanly_refused_or_makes_a_record_that_replays():
    chance = random.Random(4)
    outcomes = Counter()
    for seed in range(6000):
        text = "".join(chance.choices(PIECES, k=chance.randint(1, 7)))
        try:
            record = roll(text, SeededDice(seed))
        except BadNotation as mistake:
            refusal = mistake
        else:
            outcomes["rolled"] += 1
            assert json.loads(json.dumps(record, ensure_ascii=False).encode()) == record
            assert replay(text, faces_of(record)) == record
            assert replay(record["expression"], faces_of(record))["total"] == record["total"]
            assert f"= {record['total']}" in in_words(record)
            continue
        outcomes[refusal.code] += 1
        assert 0 <= refusal.position <= len(text)
        assert len(explain(refusal).splitlines()) == 1
    assert outcomes["rolled"] > 500
    assert len(outcomes) > 15
