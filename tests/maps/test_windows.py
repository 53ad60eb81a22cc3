from vtt.maps.models import Map


def test_a_window_is_seen_through_and_not_walked_through(party, at):
    bear = at.map.tokens.get(x=15.5, y=4.5).character.name
    at.do(party.gm, "remove-walls", points="9.5 4.5 10.5 4.5")
    at.do(party.gm, "add-wall", points="10 4 10 5")
    assert not at.sees(party.olga, bear)
    at.do(party.gm, "remove-walls", points="9.5 4.5 10.5 4.5")
    at.do(party.gm, "add-wall", points="10 4 10 5", sort="window")
    assert at.sees(party.olga, bear)
    assert "no way there" in at.refuse(
        party.olga, "move-token", token=at.token("Olga").key, points="11.5 4.5"
    )
    at.do(party.gm, "remove-walls", points="9.5 4.5 10.5 4.5")
    assert Map.objects.get(pk=at.map.pk).windows == []
    at.move(party.olga, "Olga", "11.5 4.5")
