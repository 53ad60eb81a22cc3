import asyncio
import random

import pytest

from tests.chaos.ledger import Ledger

pytestmark = pytest.mark.asyncio

RACERS = 50


async def race(answers):
    return sorted(response.status_code for response in await asyncio.gather(*answers))


async def test_of_fifty_answers_to_one_prompt_one_wins(server, evening, long_run):
    olga, hall = evening.players[0], await evening.bow_in("Ivory")
    one_winner = [204] + [409] * (RACERS - 1)
    for _ in range(10 if long_run else 1):
        await evening.gm.person.act(evening.room, "new-mission")
        start = await evening.gm.until(lambda: evening.gm.find(id="start"), "a fight to start")
        assert await race(evening.gm.press(start) for _ in range(RACERS)) == one_winner

        attack = await olga.until(lambda: olga.find(id="turn-attack"), "her turn")
        assert await race(olga.press(attack) for _ in range(RACERS)) == one_winner
        await olga.until(lambda: not olga.find(id="turn-attack"), "her turn to pass")
        await evening.gm.until(lambda: evening.gm.find(id="end"), "the fight")

    mat = await evening.spar(hall)
    move = await mat.until(lambda: mat.find(id="roll"), "a move")
    assert await race(mat.press(move) for _ in range(RACERS)) == one_winner
    await evening.fight_out(mat, random.Random(1))

    assert Ledger(server).faults(evening.deeds) == []
    await evening.check_pages()


async def test_fifty_copies_of_one_action_are_all_acknowledged_and_it_happens_once(server, evening):
    olga = evening.players[0].person
    copies = (olga.act(evening.room, "say", {"text": "Once."}, key="same") for _ in range(RACERS))
    assert await race(copies) == [204] * RACERS
    assert Ledger(server).faults(olga.deeds[:1]) == []
