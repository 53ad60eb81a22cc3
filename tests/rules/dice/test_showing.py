import pytest
from django.template.loader import render_to_string

from rules.dice.notation import replay
from rules.wording.dice import in_words


def markup(text, faces, **context):
    return render_to_string("dice/roll.html", {"roll": replay(text, faces), **context})


@pytest.mark.parametrize(
    ("text", "faces", "words"),
    [
        ("-(d6+2)*-3[fire] ouch", [4], "-(d6 (4) + 2) * -3 [fire] = 18 # ouch"),
        ("2d20kl", [7, 12], "2d20kl (keeping the lowest 1: 7, 12 dropped) = 7"),
        ("2d6>4", [4, 3], "2d6>4 (counting 4 or more: 4 success, 3) = 1 success"),
        ("2d6cs>4", [4, 3], "2d6cs>4 (counting 5 or more: 4, 3) = 0 successes"),
        (
            "d6ro<2!",
            [2, 6, 3],
            "d6ro<2! (rerolling 2 or less once, exploding on 6: 2 rerolled, 6 exploded, 3) = 9",
        ),
        ("0d6", [], "0d6 (no dice) = 0"),
    ],
)
def test_in_words(text, faces, words):
    assert in_words(replay(text, faces)) == words


@pytest.mark.parametrize("inline", [False, True])
def test_what_was_typed_stays_text(inline):
    html = markup('d6["><img>] "><script>', [1], inline=inline)
    assert "<img" not in html
    assert "<script" not in html
    assert "&lt;script&gt;" in html


def test_dice_are_drawn_struck_out_and_spoken():
    html = markup("2d6k1>4+d20", [5, 2, 17])
    assert 'aria-label="5 success, 2 dropped"' in html
    assert '<span class="cast struck"><span class="die" data-face="2"' in html
    assert '<span class="shape">17</span>' in html
    assert "2d6k1&gt;4: keeping the highest 1, counting 4 or more" in html


def test_a_stored_roll_is_shown_with_the_total_that_it_had():
    stored = replay("2d6*(3/2)", [4, 6]) | {"total": 10}
    assert in_words(stored).endswith("= 10")
    assert '<b class="total">10</b>' in render_to_string("dice/roll.html", {"roll": stored})


def test_a_thousand_dice_are_all_shown_as_plain_numbers():
    html = markup("1000d6", [3] * 1000)
    assert html.count('<span class="cast">3</span>') == 1000
    assert 'class="cast' not in markup("1000d6", [3] * 1000, inline=True)
