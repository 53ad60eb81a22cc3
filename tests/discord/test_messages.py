"""What the channel is told, and what it isn't."""

import re
import string

from django.utils import translation

from rules.wording.lines import Line
from tests.discord.stand_in import ADDRESS
from tests.table.directing import tell_a_passage
from tests.table.talk.logs import say
from vtt.discord.messages import MOST_ENTRIES, markdown
from vtt.discord.outbox import post_due
from vtt.rooms.writes import writing
from vtt.table.table import Table
from vtt.table.undo.steps import latest_step


def news(discord):
    """The lines that one more round posts, as Discord would show them but for the bold."""
    before = len(discord.lines)
    post_due()
    return [re.sub(r"\\(.)|\*\*", lambda found: found[1] or "", line) for line in discord.lines[before:]]


def undo(party):
    party.do(party.gm, "undo", prompt=latest_step(Table(party.room).campaign).key)


def test_rolls_share_a_message_and_chat_stays_out(wired, discord, dice):
    dice.load(6, 3, 4, 2)
    wired.do(wired.olga, "test", by="Olga", claim="charm")
    say(wired, wired.ivan, "Bad luck")
    say(wired, wired.ivan, "/me laughs")
    say(wired, wired.ivan, "/roll 2d6+1 # vodka")
    say(wired, wired.olga, "I drink [[1d6]] glasses")
    assert news(discord) == [
        "Olga tests Charm. Charm 1: needs under 1. Rolled 6. Failure.",
        "Ivan: 2d6 (3, 4) + 1 = 8 # vodka",
        "Olga: I drink [1d6 (2) = 2] glasses",
    ]
    assert len(discord.messages) == 1
    say(wired, wired.ivan, "Only talk")
    post_due()
    assert len(discord.requests) == 1


def test_secrets_stay_out_until_revealed(wired, discord, dice):
    wired.add("basic", "Lurker", hidden="on")
    wired.do(wired.gm, "test", by="Lurker", claim="power")
    undo(wired)
    say(wired, wired.olga, "/gmroll 1d6")
    say(wired, wired.olga, "/w Ivan [[1d6]]")
    say(wired, wired.olga, "/w gm [[1d6]]")
    dice.load(5)
    say(wired, wired.gm, "/gmroll 1d6 # trap")
    secret = wired.room.entries.last().number
    post_due()
    assert not discord.requests
    wired.do(wired.gm, "reveal-roll", entry=secret)
    assert news(discord) == ["Galina: 1d6 (5) = 5 # trap Revealed"]


def test_the_undoing_of_a_roll_is_told_and_of_nothing_else(wired, discord):
    wired.do(wired.olga, "test", by="Olga", claim="charm")
    assert len(news(discord)) == 1
    wired.do(wired.gm, "give", who="Olga", item="rope")
    undo(wired)
    assert news(discord) == []
    undo(wired)
    assert news(discord) == ["The GM undoes: Olga tests Charm."]


def test_an_overruled_roll_is_told_again(wired, discord, dice):
    dice.load(4)
    wired.do(wired.olga, "test", by="Olga", claim="power")
    wired.do(wired.gm, "overrule", prompt=Table(wired.room).state.last_roll.id, modifier=1)
    first, ruling, second = news(discord)
    assert first.endswith("Failure.")
    assert ruling.startswith("The GM overrules")
    assert second.endswith("Success.")


def test_a_passage_is_quoted_without_its_markup(wired, discord):
    tell_a_passage(wired, "The *train* & its [driver](https://example.test) stop.\n\n@everyone")
    assert news(discord) == ["> The train & its driver stop. @everyone"]
    assert len(markdown(Line("🐻" * 9000, is_markdown=True)).encode("utf-16-le")) // 2 <= 2000


def test_what_was_typed_stays_text(wired, discord):
    typed = "@everyone <@&1> ||a|| `b` ~~c~~ *d* __e__ \\ [f](https://example.test) discord.gg/g :bear: <t:1>"
    say(wired, wired.olga, f"{typed} [[1d6]]")
    assert news(discord)[0].startswith(f"Olga: {typed} [1d6")
    [(_, body)] = discord.requests
    assert (body["allowed_mentions"], body["flags"]) == ({"parse": []}, 4)
    unescaped = re.sub(r"\\.", "", body["content"].removeprefix("**Olga:**"))
    assert not set(unescaped) & set(string.punctuation)
    assert markdown(Line("# a\n> b\u2028- c")) == r"\# a \> b \- c"


def test_the_longest_line_fits_and_keeps_its_total(wired, discord, dice):
    for worst in "*🐻":
        line = markdown(Line(worst * 9000, worst * 9000, worst * 9000, speaker=worst * 9000))
        assert len(line.encode("utf-16-le")) // 2 <= 2000
    say(wired, wired.olga, "/roll 1000d1 # " + "🐻" * 480)
    [line] = news(discord)
    assert line.startswith("Olga: 1000d1 (1, 1")
    assert line.endswith("= 1000 # " + "🐻" * 480)


def test_a_roll_behind_much_chat_is_reached(wired, discord):
    with writing(wired.room.key) as write:
        for _ in range(MOST_ENTRIES):
            write.log("chat.said", name="Ivan", text="Talk")
    say(wired, wired.olga, "/roll 1d6")
    assert len(news(discord) + news(discord)) == 1


def test_it_speaks_the_language_that_it_was_connected_in(party, press, discord):
    press("connect", address=ADDRESS, headers={"Accept-Language": "ru"})
    party.do(party.olga, "test", by="Olga", claim="charm")
    with translation.override("en"):
        assert re.search("[а-я]", news(discord)[-1])
