import asyncio

import pytest
from channels.layers import get_channel_layer
from django.db import OperationalError, connection

from vtt.core import health

pytestmark = pytest.mark.django_db


def test_all_is_well(client):
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (200, "ok\n")
    assert "no-store" in response["Cache-Control"]


def test_a_broken_database(client):
    def fail(*_):
        raise OperationalError("disk I/O error")

    with connection.execute_wrapper(fail):
        response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "The database does not answer.\n")


@pytest.mark.parametrize("fault", ["database or disk is full", "attempt to write a readonly database"])
def test_a_database_that_only_reads(client, monkeypatch, fault):
    def only_read(execute, sql, *rest):
        if sql.startswith("INSERT"):
            raise OperationalError(fault)
        return execute(sql, *rest)

    monkeypatch.setattr(health, "_next_write", 0)
    with connection.execute_wrapper(only_read):
        response = client.get("/healthz")
    assert (response.status_code, "can't be written to" in response.text) == (503, True)


def test_a_channel_layer_that_loses_messages(client, monkeypatch):
    monkeypatch.setattr(get_channel_layer(), "group_send", lambda *_: asyncio.sleep(0))
    monkeypatch.setattr(health, "TIMEOUT_SECONDS", 1)
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "The channel layer does not answer.\n")
