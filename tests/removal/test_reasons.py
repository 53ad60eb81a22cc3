"""What somebody typed into a test goes with their other words."""

from tests.removal.traces import remove_account, tables_holding
from tests.table.directing import overrule
from tests.table.undo.pressing import undo

WORDS = "zqx-zqx"


def test_a_players_reasons_go_with_every_copy_and_the_gms_stay(party, dice):
    party.do(party.gm, "call-test", who=["Olga"], stat="charm", reason="Bluff the barman")
    party.do(party.olga, "test", by="Olga", claim="charm", call=party.game.calls[0].id)
    dice.load(6)
    party.do(party.olga, "search", by="Olga", claim="speed", item=f"a {WORDS}")
    party.do(party.olga, "test", by="Olga", claim="power", reason=f"undone {WORDS}")
    undo(party)
    party.do(party.olga, "test", by="Olga", claim="power", reason=WORDS)
    overrule(party, modifier=1)
    assert tables_holding(WORDS) == {"rooms.Entry", "table.Step", "campaigns.Play"}
    party.do(party.olga, "leave-table", erase_chat="on")
    assert tables_holding(WORDS) == set()
    assert "Olga tests Charm: Bluff the barman" in party.page(party.ivan)
    overrule(party, modifier=1)
    undo(party, 3)


def test_a_gms_reasons_go_with_their_account(party):
    party.do(party.gm, "call-test", who=["Olga", "Ivan"], stat="charm", reason=WORDS)
    party.do(party.olga, "test", by="Olga", claim="charm", call=party.game.calls[0].id)
    remove_account(party.gm)
    assert tables_holding(WORDS) == set()


def test_a_players_stunts_attacks_and_requests_go_too(party, dice):
    party.do(party.gm, "house-rules", searches_wait="on")
    party.do(party.olga, "search", by="Olga", claim="speed", item=f"asked {WORDS}")
    party.do(party.gm, "start")
    dice.load(6, 6)
    party.do(party.olga, "stunt", by="Olga", claim="power", aim="other", words=f"undone {WORDS}")
    undo(party)
    party.do(party.olga, "attack", by="Olga", claim="power", target="Misha", words=WORDS)
    overrule(party, modifier=1)
    assert tables_holding(WORDS) == {"rooms.Entry", "table.Step", "campaigns.Play"}
    party.do(party.olga, "leave-table", erase_chat="on")
    assert tables_holding(WORDS) == set()
    overrule(party, modifier=1)
    undo(party, 3)


def test_a_gms_effect_in_the_same_words_stays(party):
    party.do(party.gm, "start")
    party.do(party.gm, "effect", who="Ivan", what="modifier", amount=1, words=WORDS)
    party.do(party.olga, "stunt", by="Olga", claim="power", aim="other", words=WORDS)
    party.do(party.olga, "leave-table", erase_chat="on")
    assert party["Ivan"].now.modifiers[0].words == WORDS
