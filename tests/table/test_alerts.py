from tests.alerts import alerts


def test_a_called_test_waits_for_its_agent_alone_and_a_second_is_a_new_prompt(party):
    assert alerts(party.olga, party.url) == []
    party.do(party.gm, "call-test", who=["Olga"], stat="charm")
    [first] = alerts(party.olga, party.url)
    assert first[1] == "Olga, make a Charm test."
    assert not any(alerts(other, party.url) for other in (party.ivan, party.gm, party.onlooker))
    party.do(party.gm, "call-off", call=party.game.calls[0].id)
    party.do(party.gm, "call-test", who=["Olga"], stat="charm")
    [second] = alerts(party.olga, party.url)
    assert second != first


def test_another_agents_move_leaves_the_prompt_as_it_was(party):
    party.do(party.gm, "start")
    [before] = alerts(party.olga, party.url)
    party.do(party.ivan, "pass", by="Ivan")
    assert alerts(party.olga, party.url) == [before]
    assert alerts(party.ivan, party.url) == []
