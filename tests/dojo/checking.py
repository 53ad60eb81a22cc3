"""Adding randomness to a duel, fighting it out, and checking its record."""

from rules.dojo.audit import audit
from rules.dojo.record import DiceRecord
from tests.dojo.cast import duel_in
from tests.rules.dojo import stranger as outsider
from tests.wire import done
from vtt.dojo.models import Bout


def bout_in(room):
    return Bout.objects.get(room=room)


def stir(fighter, mat, randomness, how=done):
    return how(fighter, mat, "stir", commitment=bout_in(mat).commitment, randomness=randomness)


def download(client, mat):
    return client.get(f"/dojo/duels/{mat.key}/dice.json")


def checked(client, mat):
    response = download(client, mat)
    assert audit(DiceRecord.model_validate_json(response.content), bout_in(mat).commitment).over
    assert outsider.first_failure(response.json()) is None
    return response.json()


def fight_out(mat, *fighters):
    for fighter in fighters:
        done(fighter, mat, "standing-orders", attack="on", defence="dodge")
    assert duel_in(mat).over
