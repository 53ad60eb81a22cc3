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
