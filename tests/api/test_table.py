import random

from django.db import transaction

from tests.api.scripts import failure
from tests.wire import do, unchanged


def test_a_seat_knows_its_campaign_and_its_sheet(party, olga, gm):
    key, agent = party.room.key, party["Olga"].id
    assert olga.read("me") == {"name": "Olga", "seat": {"campaign": key, "agent": agent}, "fighter": None}
    assert gm.read("me") == {"name": "Galina", "seat": None, "fighter": None}
    assert [(one["key"], one["role"]) for who in (olga, gm) for one in who.read("campaigns")] == [
        (key, "player"),
        (key, "gm"),
    ]
    gm.do(action="correct", who=agent, power=1)
    [sheet] = [one for one in olga.read(f"campaigns/{key}/sheets") if one["id"] == agent]
    assert sheet["stats"] == {"power": 1, "speed": 3, "charm": 1, "dbk": 2}
    assert (sheet["full_stats"]["power"], sheet["skills"], sheet["player"]) == (
        4,
        {"power": "Wrestling"},
        "Olga",
    )
    assert [item["name"] for item in sheet["items"]] == ["pistol", "sabre", "car"]


def test_a_choice_has_its_exact_chance_and_is_good_once(party, olga, gm, dice):
    gm.do(**gm.choices("start")[0]["body"])
    sabre = next(one for one in olga.choices("attack") if one["body"]["claim"].endswith("sabre"))
    assert (sabre["chance"], sabre["usual"]) == ("2/3", True)
    dice.load(6)
    assert olga.do(**sabre["body"]) == {"go_to": None}
    assert olga.choices() == []
    assert olga.read(f"campaigns/{party.room.key}")["encounter"] == {
        "round": 1,
        "side": "agents",
        "yet_to_act": [party["Ivan"].id],
    }
    assert failure(olga.post(sabre["body"])) == (409, "too_late")


def test_whatever_is_offered_is_accepted(party, gm, olga, ivan, dice):
    chance, tried = random.Random(3), set()
    party.add("kingpin", "Don")
    gm.do(action="call-test", who=[party["Olga"].id], stat="charm")

    def take(script, choice):
        dice.empty()
        dice.load(*chance.choices(range(1, 7), k=20))
        script.do(**choice["body"], **dict.fromkeys(choice["fill_in"], "rope"))

    for step in range(40):
        offers = [(script, one) for script in (gm, olga, ivan) for one in script.choices()]
        for script, one in chance.sample(offers, len(offers)):
            if (kind := (one["body"]["action"], *one["body"], one["usual"])) not in tried:
                tried.add(kind)
                with transaction.atomic():
                    take(script, one)
                    transaction.set_rollback(True)
        wanted = ("end", "heal") if step > 35 else ("start", "attack", "dodge", "spread")
        take(*chance.choice([offer for offer in offers if offer[1]["body"]["action"] in wanted] or offers))
    actions = "attack dodge spread watch boost pass heal test decline search start end stunt"
    assert {kind[0] for kind in tried} == set(actions.split())


def test_a_called_test_is_listed_with_those_it_waits_for(party, gm, olga):
    agents = [party["Olga"].id, party["Ivan"].id]
    gm.do(action="call-test", who=agents, stat="charm", reason="Bluff")
    [call] = olga.read(f"campaigns/{party.room.key}")["calls"]
    assert (call["reason"], call["waiting"]) == ("Bluff", agents)


def test_a_hidden_bear_leaves_no_trace(party, gm, olga):
    key = party.room.key
    gm.do(**gm.choices("start")[0]["body"])

    def seen(script):
        at = (f"campaigns/{key}", f"campaigns/{key}/sheets", f"rooms/{key}/choices", f"rooms/{key}/log")
        return [script.read(path) for path in at]

    before = seen(olga)
    party.add("basic", "Lurker", hidden="on")
    gm.do(action="roll-dice", text="d20", secret=True)
    assert seen(olga) == before
    assert [one["name"] for one in seen(gm)[1] if one["hidden"]] == ["Lurker"]
    asked = [olga.get(f"rooms/{key}/choices", by=who) for who in (party["Lurker"].id, "nobody")]
    assert asked[0].json() == asked[1].json()
    assert failure(asked[0]) == (403, "not_your_agent")


def test_a_key_is_good_once_by_either_road(party, olga):
    hello = {"action": "say", "text": "Hello"}
    assert [olga.post(hello, **{"Idempotency-Key": "one"}).status_code for _ in range(2)] == [200, 200]
    assert do(party.olga, party.room, "say", key="one", text="Hello").status_code == 204
    assert [entry["text"] for entry in olga.log()["entries"]].count("Olga: Hello") == 1


def test_pages_and_tokens_share_a_rate(party, olga, settings, monkeypatch):
    monkeypatch.setattr("vtt.core.rate_limits.time.time", lambda: 1e9)
    settings.RATES = settings.RATES | {"ACTIONS_PER_SECOND": 1}
    party.do(party.olga, "say", text="One")
    with unchanged(party.room):
        answer = olga.post({"action": "say", "text": "Two"})
    assert (*failure(answer), answer["Retry-After"]) == (429, "too_fast", "1")
