from tests.alerts import words
from tests.dojo.cup import Cup
from tests.wire import done


def test_only_a_challenge_by_name_is_an_alert(hall, ivory, markus, sensei):
    done(sensei, hall, "challenge")
    done(ivory, hall, "challenge", opponent=markus.member.key)
    assert words(markus, "/dojo/") == ["Ivory challenges you"]
    assert words(ivory, "/dojo/") == words(sensei, "/dojo/") == []


def test_a_rematch_waits_for_the_other_fighter(mat, ivory, markus, sensei):
    done(ivory, mat, "yield")
    done(ivory, mat, "rematch")
    seen = [words(one, f"/dojo/duels/{mat.key}/") for one in (ivory, markus, sensei)]
    assert seen == [[], ["Accept the rematch"], []]


def test_a_match_is_announced_and_then_called(hall, dice, ivory, markus, sensei):
    cup = Cup(hall, dice, ivory).start(sensei, ivory, markus)
    assert (words(ivory, cup.url), words(sensei, cup.url)) == (["You meet Markus next."], [])
    cup.mat(0, 1)
    assert words(ivory, cup.url) == words(ivory, "/dojo/") == ["Your duel is starting."]
