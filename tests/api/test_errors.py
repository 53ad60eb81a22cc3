import errno

import pytest

from tests.api.scripts import failure
from tests.wire import unchanged


def test_a_bad_body_is_refused_by_its_cause(party, olga):
    by = party["Olga"].id
    for body, status, code, cause in [
        ('{"action": ', 400, "bad_json", "line 1 column 11"),
        ('{"action": "say", "text": "\\ud800"}', 400, "bad_json", "escape"),
        ("[" * 100_000, 400, "bad_json", "recursion"),
        ("[]", 422, "bad_input", "body"),
        ("", 422, "bad_input", "body"),
        ({"action": ["say"]}, 422, "unknown_action", "attack, stunt"),
        ({"action": "leave-table"}, 422, "unknown_action", "heckle, dodge"),
        ({"action": "say"}, 422, "bad_input", "text: Field required"),
        ({"action": "say", "text": 7}, 422, "bad_input", "text: Input should be a valid string"),
        ({"action": "say", "text": "a" * 2001}, 422, "bad_input", "2000"),
        ({"action": "say", "text": "a\0"}, 422, "bad_input", "Null"),
        ({"action": "roll-dice", "text": "d6", "secrte": True}, 422, "bad_input", "secrte"),
        ({"action": "restore", "who": by}, 403, "wrong_role", "yours"),
    ]:
        with unchanged(party.room):
            answer = olga.post(body)
        assert failure(answer) == (status, code), body
        assert cause in answer.json()["message"]
    assert olga.post({"action": "roll-dice", "text": "2d"}).status_code == 422


def test_what_never_reaches_a_route_has_the_same_shape(olga):
    assert failure(olga.get("nowhere")) == (404, "not_found")
    assert failure(olga.get(f"duels/{olga.room}")) == (404, "not_found")
    assert failure(olga.get("duels", before="\0")) == (400, "bad_request")
    wrong = olga.http.delete("/api/v1/me")
    assert (*failure(wrong), wrong["Allow"]) == (405, "wrong_method", "GET")


@pytest.mark.parametrize(
    ("error", "expected"),
    [(OSError(errno.ENOSPC, "private"), (503, "unavailable")), (KeyError("private"), (500, "fault"))],
)
def test_and_so_has_a_failure(olga, monkeypatch, error, expected):
    def fail(*_):
        raise error

    monkeypatch.setattr("vtt.api.routes.ask", fail)
    olga.http.raise_request_exception = False
    answer = olga.post({"action": "say", "text": "Hello"})
    assert failure(answer) == expected
    assert "private" not in answer.text
    assert ("Retry-After" in answer) == (answer.status_code == 503)


def test_a_key_that_comes_back_with_another_body(olga):
    once = {"Idempotency-Key": "k"}
    bodies = [{"action": "say", "text": "Hello"}, {"text": "Hello", "action": "say"}]
    assert [olga.post(body, **once).status_code for body in bodies] == [200, 200]
    assert failure(olga.post({"action": "say", "text": "Goodbye"}, **once)) == (422, "key_reused")
