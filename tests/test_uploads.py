import os
import time

import pytest
from django.test import Client
from django.urls import reverse

from rules.refusal import Refusal
from tests.party import signed_in
from vtt.uploads import store


@pytest.fixture
def gm(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return signed_in("Galina", is_gm=True)


def begin(client, size):
    return client.post(f"{reverse('upload-begin')}?size={size}")


def put(client, begun, offset, data):
    return client.put(f"{begun['url']}?offset={offset}", data).status_code


def test_pieces_may_repeat_but_not_skip_or_overflow(gm):
    begun = begin(gm, 6).json()
    upload = store.find(gm.person, begun["key"])
    assert [put(gm, begun, *piece) for piece in [(0, b"abc"), (0, b"abc"), (4, b"e"), (3, b"defg")]] == [
        *(200, 200, 409, 409)
    ]
    with pytest.raises(Refusal, match="Only part"):
        upload.open()
    put(gm, begun, 3, b"def")
    with upload.open() as file:
        assert file.read() == b"abcdef"


def test_an_upload_is_its_senders_alone(gm):
    begun = begin(gm, 1).json()
    yuri = signed_in("Yuri", is_gm=True)
    assert put(yuri, begun, 0, b"x") == 409
    assert put(Client(), begun, 0, b"x") == begin(signed_in("Guest"), 1).status_code == 403
    begin(yuri, 1)
    with pytest.raises(Refusal):
        store.find(yuri.person, f"../{gm.person.pk}/{begun['key']}")


@pytest.mark.parametrize("size", [2**31, -1, "", "9" * 5000])
def test_an_absurd_size_is_refused(gm, size):
    assert begin(gm, size).status_code == 409


def test_uploads_are_few_and_abandoned_ones_are_swept(gm, tmp_path):
    def left():
        return [path.name for path in tmp_path.glob("incoming/*/*")]

    abandoned = store.hold(signed_in("Yuri", is_gm=True).person, b"x")
    os.utime(abandoned.path, (0, 0))
    keys = [begin(gm, 1).json()["key"] for _ in range(store.MOST_IN_A_RUSH + 2)]
    assert len(left()) == store.MOST_IN_A_RUSH
    for file in tmp_path.glob("incoming/*/*"):
        os.utime(file, (time.time() - 2 * store.IDLE_SECONDS,) * 2)
    keys.append(begin(gm, 1).json()["key"])
    assert (len(left()), keys[-1] in left()) == (store.MOST_AT_ONCE, True)
    assert abandoned.key not in left()


def test_an_upload_that_waits_to_be_read_is_never_pushed_out(gm):
    with store.hold(gm.person, b"a map").in_use() as path:
        for _ in range(store.MOST_IN_A_RUSH + 2):
            begin(gm, 1)
        assert path.read_bytes() == b"a map"
