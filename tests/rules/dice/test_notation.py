import pytest

from rules.dice.notation import BadNotation, check, replay, roll
from rules.dice.sources import ListedDice, SeededDice

TOTALS = [
    ("2d6", [3, 6], 9),
    ("d20", [20], 20),
    ("0d6+1", [], 1),
    ("d%", [100], 100),
    ("4dF+1", [-1, 0, -1, 1], 0),
    ("1d3+1df", [1, 1], 2),
    ("2д6+2К6", [1, 2, 3, 4], 10),
    ("4к6k3", [1, 2, 3, 4], 9),
    ("4D6KH3", [1, 2, 3, 4], 9),
    ("\u00a02d6\u00a0−\u202f1\t", [3, 4], 6),
    ("2 d 6 × 2", [3, 4], 14),
    ("2+3*4-1", [], 13),
    ("(2+3)*4", [], 20),
    ("10-3-2", [], 5),
    ("7/2*2", [], 7),
    ("2d6*(3/2)", [4, 6], 15),
    ("1d6/2+1d6/2", [3, 5], 4),
    ("1d6/(1/2)", [3], 6),
    ("-(7/2)", [], -4),
    ("3d6x10", [2, 3, 4], 90),
    ("1+3D6X10+5", [2, 3, 4], 96),
    ("4d6kh3x100 gold + 1", [1, 2, 3, 4], 901),
    ("3d6x5", [2, 3, 5, 4], 14),
    ("1d10x10", [10, 4], 14),
    ("2d20kh>15", [3, 15], 1),
    ("2d6r1!=6", [6, 2, 3], 11),
    ("2d10x=10cs>7", [10, 7, 8], 2),
    ("1d20 ＋5", [10], 15),
    ("１ｄ２０＋５", [10], 15),
    ("1d20 ➕\ufe0f 5", [10], 15),
    ("1d20 \u200e+5", [10], 15),
    ("1d20 ∗ 2 ∕ 4", [10], 5),
    ("1d8 slashing + 2d6 fire", [5, 3, 4], 12),
    ("1d8 slashing+2d6 fire+1", [5, 3, 4], 13),
    ("1d8 (slashing) + d6 cold-iron − 1", [5, 3], 7),
    ("(1d8 slashing + 2d6 fire) crit × 2", [5, 3, 4], 24),
    ("1d8 sword (1d10+1 in two hands) + 3", [5], 8),
    ("1d8 level 3 smite [holy] + (1+1)", [5], 7),
    ("1к8 рубящ. + 2к6 огонь", [5, 3, 4], 12),
    ("1d20 к атаке +5", [10], 15),
    ("1d20 to hit +5", [10], 15),
    ("1d20 to hit ＋5", [10], 15),
    ("1d20 dex +3 prof +2 cover -2", [10], 13),
    ("1d20 attack - 1d4 bane", [10, 3], 7),
    ("2d6 fire / 2", [3, 4], 3),
    ("2d20kh adv + 5", [3, 10], 15),
    ("-7/2", [], -4),
    ("7/-2", [], -4),
    ("0-7/2", [], -4),
    ("(1d4-4)/2", [1], -2),
    ("-1d6", [4], -4),
    ("5--1d6", [4], 9),
    ("-" * 499 + "1", [], -1),
    ("(" * 20 + "d6" + ")" * 20, [2], 2),
    ("(1d4+1d6)*1d8-1d10", [1, 6, 8, 10], 46),
    ("4d6k", [2, 6, 1, 4], 6),
    ("4d6kh2", [2, 6, 1, 4], 10),
    ("4d6kl", [2, 6, 1, 4], 1),
    ("4d6d", [2, 6, 1, 4], 12),
    ("4d6d2", [2, 6, 1, 4], 10),
    ("4d6dl", [2, 6, 1, 4], 12),
    ("4d6dh", [2, 6, 1, 4], 7),
    ("4d6dl1dh1", [2, 6, 1, 4], 6),
    ("4d6 kh3", [2, 6, 1, 4], 12),
    ("2d6k5", [2, 6], 8),
    ("2d6d5", [2, 6], 0),
    ("2d6k0", [2, 6], 0),
    ("2d6!", [6, 2, 6, 1], 15),
    ("1d6!>5", [5, 6, 4], 15),
    ("1d6!<2", [2, 1, 3], 6),
    ("1d6!3", [3, 6], 9),
    ("1d6!=3", [3, 6], 9),
    ("1d6!+1d4", [6, 5, 4], 15),
    ("1dF!", [1, 1, -1], 1),
    ("1d6x", [6, 6, 1], 13),
    ("1d6x>5", [6, 5], 11),
    ("1d6x>=5", [6, 5, 4], 15),
    ("1d6xo", [6, 6], 12),
    ("1d6r", [1, 1, 2], 2),
    ("2d6r1", [1, 4, 1, 3], 7),
    ("1d6r<2", [2, 1, 3], 3),
    ("1d6r>5", [5, 6, 4], 4),
    ("1d8r1r3r5r7", [1, 7, 3, 2], 2),
    ("1d6ro", [1, 1], 1),
    ("2d6ro<2", [2, 5, 1], 6),
    ("1d1ro", [1, 1], 1),
    ("1d6rr", [1, 1, 2], 2),
    ("1d6rr<2", [1, 2], 2),
    ("1d6rr<=2", [1, 2, 3], 3),
    ("1d6rr<6", [5, 6], 6),
    ("1dFr", [-1, 0], 0),
    ("1dFr=-1-1", [-1, 1], 0),
    ("5d6>4", [2, 3, 4, 5, 6], 3),
    ("5d6 >= 4", [2, 3, 4, 5, 6], 3),
    ("5d6≥4", [2, 3, 4, 5, 6], 3),
    ("3d6<2", [1, 2, 3], 2),
    ("3d6=6", [6, 5, 6], 2),
    ("3d6>4+1", [6, 4, 1], 3),
    ("3d6cs>4", [4, 5, 6], 2),
    ("3d6cs>=4", [4, 5, 6], 3),
    ("3d6cs<2", [1, 2, 3], 1),
    ("3d6cs", [6, 5, 6], 2),
    ("3d6cs=5", [6, 5, 6], 1),
    ("3d6cs5", [6, 5, 6], 1),
    ("2d6!6>5", [6, 1, 5], 2),
    ("2d6xcs>=5", [6, 1, 5], 2),
    ("3d6k2>4", [4, 5, 6], 2),
    ("2d6r1<2", [1, 2, 3], 1),
    ("2d6r1!kh2", [6, 1, 1, 5, 4], 11),
    ("2d6kh2!r1", [6, 1, 1, 5, 4], 11),
    ("1d6ro!", [1, 6, 1, 1], 7),
    ("2d6[fire] + (1d4 [#2 + 1]) [ice] + 1[luck]", [1, 2, 3], 7),
]


@pytest.mark.parametrize(("text", "faces", "total"), TOTALS, ids=lambda value: str(value)[:24])
def test_totals(text, faces, total):
    record = replay(text, faces)
    assert (record["total"], record["dice_used"], record["comment"]) == (total, len(faces), "")


@pytest.mark.parametrize(
    ("text", "expression", "comment"),
    [
        ("2d6 damage", "2d6", "damage"),
        ("1d20 + 5 to hit", "1d20 + 5", "to hit"),
        ("4d6 drop it", "4d6", "drop it"),
        ("4d6k3 keep 3", "4d6k3", "keep 3"),
        ("2d20kh1 with advantage", "2d20kh1", "with advantage"),
        ("1d20 + 5 for atk, 1d6 dmg", "1d20 + 5", "for atk, 1d6 dmg"),
        ("1d20 + 5 for atk, 1d6 fire + 2", "1d20 + 5", "for atk, 1d6 fire + 2"),
        ("1d8 slashing + 2d6 fire", "1d8 [slashing] + 2d6 [fire]", ""),
        ("1d8 a[b]c+2 at the bear", "1d8 [a b c]+2", "at the bear"),
        ("1d20 to hit +5 # or +6", "1d20 [to hit] +5", "or +6"),
        ("1d20 ＃ +5", "1d20", "+5"),
        ("1d20 khan's axe", "1d20", "khan's axe"),
        ("1d20 + 2 dodge", "1d20 + 2", "dodge"),
        ("1d20+2 к атаке", "1d20+2", "к атаке"),
        ("2d6! roar", "2d6!", "roar"),
        ("2d6 2nd try", "2d6", "2nd try"),
        ("2d6 (fire)", "2d6", "(fire)"),
        ("2d6[a] bite – then 1d4", "2d6[a]", "bite – then 1d4"),
        ("2d6#+1 #2", "2d6", "+1 #2"),
        ("2d6 🐻", "2d6", "🐻"),
    ],
)
def test_comments(text, expression, comment):
    record = roll(text, SeededDice(1))
    assert (record["expression"], record["comment"]) == (expression, comment)


@pytest.mark.parametrize(
    "comment",
    [
        *["vs DC 15", "save DC=15", "half-orc", "fire/cold", "fire + cold", "AK-47", "for 1-2 bears"],
        *["attack - 2nd try", "атака — 2-я попытка", "w/ 2 swords", "hit -> 3 bears", "run!", "ouch :)"],
        *[
            "min",
            "minutes",
            "max damage",
            "reroll",
            "x marks the spot",
            "room 10x10",
            "to distract",
            "no advantage",
        ],
        *["to take advantage of him", "attack #2", "attack (1d6+2 if it hits)", "for 50% cover", "❤\ufe0f"],
    ],
)
def test_ordinary_words_are_a_comment(comment):
    record = replay(f"1d20+5 {comment}", [10])
    assert (record["total"], record["comment"]) == (15, comment)


MISTAKES = [
    *(
        (f"4d6 {words}", "like_a_modifier", 4)
        for words in (
            *["min2", "max 5", "mi2", "k 3", "к 3", "d 1", "ro", "r", "rr +1", "x", "e6", "cf<2", "ph1", "²"],
            *["adv", "dis", "advantage", "with advantage", "w/ advantage", "с помехой", "х2", "≠1"],
            *["keep 3", "drop the lowest", "reroll 1s", "отбросить худший"],
        )
    ),
    ("5d10>7 f1", "like_a_modifier", 7),
    ("1d20+5 attack adv", "like_a_modifier", 14),
    ("4d6 stats kh3", "like_a_modifier", 10),
    ("4d6[stats] k 3", "like_a_modifier", 11),
    ("5d10 stealth >7", "like_a_modifier", 13),
    *(
        (f"1d8 fire {words}", "sum_or_comment", 9)
        for words in (
            "2d6 cold",
            "x2",
            "х 2",
            "2x",
            "+str",
            "plus 5",
            "минус 1",
            "· 2",
            "^2",
            "+",
            "— 2",
            "/ 1d6",
        )
    ),
    *((f"2d6 fire {words}", "like_a_modifier", 9) for words in ("ro", "r1", "k 3", "min 2", "advantage")),
    ("1d8 ±2", "sum_or_comment", 4),
    ("1d8 fire and 2d6", "sum_or_comment", 13),
    ("1d8 damage - 3 bears left", "sum_or_comment", 11),
    ("1d20 to hit, +5", "sum_or_comment", 13),
    ("1d20 to hit (+5)", "sum_or_comment", 13),
    ("1d20 with my +1 sword", "sum_or_comment", 13),
    ("1d20 vs AC 15 + 2", "sum_or_comment", 14),
    ("1d20 str-1", "sum_or_comment", 8),
    ("1d20 hit +1.5", "fraction", 11),
    ("1d20 hit +٣", "not_a_term", 10),
    ("(1d8 fire + 2 cold", "open_bracket", 0),
    ("4d6k>3", "ambiguous_modifier", 3),
    ("4d6d <2", "ambiguous_modifier", 3),
    ("2d6r!=1", "ambiguous_modifier", 3),
    ("5d6cs!=1", "ambiguous_modifier", 3),
    ("5d6x != 1", "ambiguous_modifier", 3),
    ("5d10x2=10", "ambiguous_modifier", 4),
    ("5d10rr2<3", "ambiguous_modifier", 4),
    ("3d6x10kh2", "ambiguous_modifier", 3),
    ("", "no_roll", 0),
    ("damage", "not_a_term", 0),
    ("2d6 +", "unfinished", 5),
    ("2d6 + fire", "not_a_term", 6),
    ("  2d6\u00a0− *", "not_a_term", 8),
    ("2d6kx", "unknown_notation", 3),
    ("2d6damage", "unknown_notation", 3),
    ("2k6", "unknown_notation", 1),
    ("4к6к3", "russian_modifier", 3),
    ("2d", "no_sides", 1),
    ("2d6 d8", "no_operator", 4),
    ("2d6 x 10", "no_operator", 4),
    ("2d6 5", "no_operator", 4),
    ("1+(2d6", "open_bracket", 2),
    ("2d6)", "stray_bracket", 3),
    ("2d6[fire", "open_label", 3),
    ("2d6*1.5", "fraction", 5),
    ("2d6!!", "unknown_explosion", 3),
    ("2d6>", "no_target", 3),
    ("2d6+1>4", "stray_comparison", 5),
    ("2d6>4<5", "counted_twice", 5),
    ("2d6 a\x00", "unprintable", 5),
    ("1d1!", "endless", 0),
    ("d4+d6r<6", "endless", 3),
    ("1d2r!", "endless", 0),
    ("d1000000r<500!>501", "endless", 0),
    ("d0", "bad_sides", 0),
    ("d1000001", "bad_sides", 0),
    ("999999d6", "too_many_dice", 0),
    ("500d6+501d6", "too_many_dice", 6),
    ("d6/(2-2)", "division_by_zero", 2),
    ("d6+" + "9" * 400, "too_large", 3),
    ("999999999*999999999", "too_large", 9),
    ("(" * 21 + "1" + ")" * 21, "too_deep", 20),
    ("d6 " + "a" * 498, "too_long", 500),
]


@pytest.mark.parametrize(("text", "code", "position"), MISTAKES, ids=lambda value: ascii(value)[:24])
def test_mistakes_are_placed_before_any_die_is_rolled(text, code, position):
    for attempt in (check, lambda text: roll(text, ListedDice([]))):
        with pytest.raises(BadNotation) as refused:
            attempt(text)
        assert (refused.value.code, refused.value.position) == (code, position)
        assert f"haracter {position + 1}" in str(refused.value)


@pytest.mark.parametrize(
    ("text", "faces", "code"),
    [
        ("6/(1d6-1)", [1], "division_by_zero"),
        ("d1000000*d1000000*d1000000", [10**6] * 3, "too_large"),
        ("1000d6!", [6] + [1] * 1000, "too_many_dice"),
        ("1d6!", [6], "no_dice"),
        ("1d6", [0], "bad_face"),
        ("1dF", [2], "bad_face"),
    ],
)
def test_some_refusals_depend_on_the_dice(text, faces, code):
    check(text)
    with pytest.raises(BadNotation) as refused:
        replay(text, faces)
    assert refused.value.code == code


def test_a_budget_lowers_the_limit_and_never_raises_it():
    assert roll("1000d6", SeededDice(1))["dice_used"] == 1000
    assert roll("2d6!", ListedDice([6, 1, 1]), budget=3)["total"] == 8
    for text, budget in [("2d6!", 2), ("3d6", 2), ("1001d6", 5000)]:
        with pytest.raises(BadNotation, match="Too many dice"):
            roll(text, ListedDice([6, 1]), budget=budget)


def test_a_fate_die_is_a_d3_of_the_source():
    assert [die["face"] for die in roll("3dF", ListedDice([1, 2, 3]))["parts"][0]["dice"]] == [-1, 0, 1]


def test_the_record_marks_each_die_in_the_order_thrown():
    assert replay("2d6r!k2>5", [6, 1, 2, 3])["parts"][0]["dice"] == [
        {"face": 6, "exploded": True, "success": True},
        {"face": 1, "rerolled": True},
        {"face": 2, "dropped": True},
        {"face": 3},
    ]
