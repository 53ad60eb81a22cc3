"""What the database holds, read behind the server's back and held against what people were told."""

import json
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass

import psycopg

# The entry that each move leaves, under its maker's name.
TRACES = {
    "attack": {"bears.attacked"},
    "dodge": {"bears.dodged"},
    "spread": {"bears.wounded", "bears.mended"},
    "roll": {"dojo.attack", "dojo.defence"},
}
DUEL_DICE = {"dojo.roll_off", "dojo.attack", "dojo.defence", "dojo.damage"}


def connect(server):
    if server.database_url:
        return psycopg.connect(server.database_url, autocommit=True)
    return sqlite3.connect(server.data / "bearpit.sqlite3", timeout=60, isolation_level=None)


def rows(server, query):
    with closing(connect(server)) as connection:
        cursor = connection.execute(query)
        return cursor.fetchall() if cursor.description else []


@dataclass(frozen=True)
class Entry:
    number: int
    code: str
    args: dict


class Ledger:
    """Read it while nothing is being played."""

    def __init__(self, server):
        if not server.database_url:
            assert rows(server, "PRAGMA integrity_check") == [("ok",)]
        room = "JOIN rooms_room room ON room.id = room_id"
        self.logs = defaultdict(list)
        for key, number, code, args in rows(
            server, f"SELECT room.key, number, code, args FROM rooms_entry {room} ORDER BY number"
        ):
            self.logs[key].append(Entry(number, code, _json(args)))
        self.lengths = dict(rows(server, "SELECT key, all_entries FROM rooms_room"))
        self.idempotency_keys = {key for (key,) in rows(server, "SELECT key FROM rooms_receipt")}
        duels = rows(server, f"SELECT room.key, state FROM dojo_bout {room}")
        self.duels = {key: _json(state) for key, state in duels}
        [(self.challenged,)] = rows(server, "SELECT count(*) FROM dojo_bout WHERE venue_id IS NULL")
        cast = rows(server, "SELECT name, wounds FROM campaigns_character WHERE at_table")
        self.wounds = +Counter({(name, stat): n for name, hurt in cast for stat, n in _json(hurt).items()})

    def faults(self, deeds):
        done = [deed for deed in deeds if deed.done]
        return [*self._not_exactly_once(done), *self._half_done(done)]

    def _not_exactly_once(self, done):
        told, logged = Counter(), Counter()
        for deed in done:
            if deed.action in TRACES:
                told[deed.room, deed.who, deed.action] += 1
            elif deed.action == "say":
                told[deed.room, deed.who, deed.fields["text"]] += 1
            elif deed.action == "new-mission":
                told[deed.room, "a new mission"] += 1
        people = {deed.who for deed in done}
        for room, log in self.logs.items():
            for entry in log:
                who = entry.args.get("name")
                if entry.code == "bears.new_mission":
                    logged[room, "a new mission"] += 1
                elif who in people and "text" in entry.args:
                    logged[room, who, entry.args["text"]] += 1
                elif who in people and not entry.args.get("unasked"):
                    logged.update((room, who, move) for move, codes in TRACES.items() if entry.code in codes)
        for what in told | logged:
            if told[what] != logged[what]:
                yield f"{what}: acknowledged {told[what]} times, and logged {logged[what]}"
        if (challenges := sum(deed.action == "challenge" for deed in done)) != self.challenged:
            yield f"{challenges} challenges were acknowledged, and {self.challenged} duels came of them"

    def _half_done(self, done):
        if odd := self.idempotency_keys ^ {deed.key for deed in done}:
            yield f"the receipts and the answers disagree about {sorted(odd)}"
        for room, length in self.lengths.items():
            if [entry.number for entry in self.logs[room]] != list(range(1, length + 1)):
                yield f"the log of {room} is not numbered from 1 to {length}"
        for room, duel in self.duels.items():
            codes = Counter(entry.code for entry in self.logs[room])
            dice = sum(codes[code] for code in DUEL_DICE)
            if (duel["dice_rolled"], duel["winner"] is not None) != (dice, codes["dojo.won"]):
                yield f"the duel {room} is not where its log leads"
        if self.wounds != (logged := self._wounds_in_the_logs()):
            yield f"the sheets have the wounds {dict(self.wounds)}, and the log {dict(logged)}"

    def _wounds_in_the_logs(self):
        wounds, agents = Counter(), set()
        for entry in (entry for log in self.logs.values() for entry in log):
            if entry.code == "bears.new_mission":
                wounds.clear()
            elif entry.code == "bears.rested":  # the bar fight does that for a party that has lost
                wounds = Counter(
                    {wound: points for wound, points in wounds.items() if wound[0] not in agents}
                )
            elif entry.code in TRACES["spread"]:
                if entry.args["side"] == "agents":
                    agents.add(entry.args["name"])
                for stat, before, after in entry.args["changes"]:
                    wounds[entry.args["name"], stat] += before - after
        return Counter({wound: points for wound, points in wounds.items() if points})


def _json(value):
    return json.loads(value) if isinstance(value, str) else value
