"""That the benchmarks count truly. Nothing here depends on how long anything takes."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

if os.name != "posix":
    pytest.skip("The benchmarks need Linux or macOS", allow_module_level=True)

from benchmarks.hall import judged
from benchmarks.harness.messages import Endpoint
from benchmarks.harness.peer_servers import Peer
from benchmarks.harness.processes import Process, free_port
from benchmarks.harness.protocols import TEXT, chat_line, frame, parse
from benchmarks.harness.report import ratio
from benchmarks.harness.sockets import SocketPool
from benchmarks.harness.stats import Sample, summary
from tests.server import environment
from vtt.server.bootstrap import ROOT

# The floor, except that it sends the second frame to all but one of its sockets.
FORGETFUL = """
import sys
from benchmarks.peers.floor import Floor

class Forgetful(Floor):
    def publish(self, message, audience):
        super().publish(message, audience[1:] if b"open-2" in message else audience)

Forgetful(int(sys.argv[1])).run()
"""


def benchmarks(*arguments, **variables):
    command = [sys.executable, "-m", "benchmarks", *arguments]
    return subprocess.run(command, cwd=ROOT, env=environment(**variables), capture_output=True, text=True)


def test_fanout_gives_the_promised_figures_and_names_the_peers_that_are_missing(tmp_path):
    run = benchmarks(
        "fanout", "--sockets=4", "--named=50", "--rounds=1", "--rolls=1", "--json", PATH=tmp_path
    )
    assert run.returncode == 0, run.stderr
    figures = json.loads(run.stdout)
    results = figures["results"]
    assert figures["sockets"] == 4
    assert results.keys() == {"bearpit", "channels", "python-socketio", "socket.io"}
    assert all(one.keys() >= {"p50_ms", "p99_ms", "lost", "kb_per_socket"} for one in results.values())
    for measured in (results["bearpit"], results["python-socketio"], figures["floor"]):
        assert measured["lost"] == 0
        assert measured["p99_ms"] >= measured["p50_ms"] > 0
        assert measured["frame_bytes"] == results["bearpit"]["frame_bytes"] > 0
    for name, program in (("channels", "redis-server"), ("socket.io", "node")):
        assert results[name]["p50_ms"] is None
        assert program in results[name]["missing"]


def test_two_versions_play_the_same_whole_fight():
    run = benchmarks("fight", "--fights=1", "--only=bearpit", f"--against={ROOT}", "--json")
    assert run.returncode == 0, run.stderr
    ours, other = json.loads(run.stdout)["results"].values()
    assert ours["moves"] == other["moves"]
    assert ours["moves"].keys() >= {"start", "move-token", "attack", "dodge", "spread"}
    assert min(one[figure] for one in (ours, other) for figure in ("cpu_ms", "bytes")) > 0


def test_strangers_press_their_buttons_while_a_gms_table_is_timed():
    run = benchmarks("strangers", "--quick", "--json")
    assert run.returncode == 0, run.stderr
    figures = json.loads(run.stdout)
    assert figures["presses"] > 0
    assert [(one["samples"], one["lost"]) for one in figures["results"].values()] == [(2, 0), (2, 0)]


def test_the_hall_times_dice_from_when_they_were_due():
    run = benchmarks("hall", "--quick", "--duels=1", "--idle=1", "--json")
    assert run.returncode == 0, run.stderr
    results = json.loads(run.stdout)["results"]
    assert [results[f"bearpit {part}"]["lost"] for part in ("nameless", "members", "idle")] == [0, 0, 0]
    assert results["bearpit dice"]["samples"] > 0
    assert results["bearpit dice"]["p25_ms"] > 0  # no die comes before its time


@pytest.mark.parametrize(
    ("change", "met"), [({}, True), ({"max_ms": 251}, False), ({"lost": 1}, False), ({"duels_on": 44}, False)]
)
def test_the_halls_dice_miss_by_being_late_or_lost_or_too_few(change, met):
    results = {f"ours {part}": {"missing": "Not run."} for part in ("nameless", "members", "idle")}
    results["ours dice"] = summary([Sample(1, 250, 0, 0, "")]) | {"duels_on": 45, "busy": 0.5} | change
    assert judged("ours", results, duels=50)[-1].met is met


def test_an_unknown_version_is_named():
    run = benchmarks("fight", "--against=no-such-commit")
    assert run.returncode == 1
    assert "'no-such-commit' is neither a checkout" in run.stderr.splitlines()[-1]


def test_a_bad_size_gets_one_plain_message():
    run = benchmarks("fanout", "--sockets=0")
    [message] = run.stderr.splitlines()
    assert (run.returncode, run.stdout) == (2, "")
    assert "--sockets" in message


def test_a_frame_that_one_socket_is_not_sent_is_lost():
    first, second, third = (json.dumps({"place": f"open-{number}", "content": ""}) for number in (1, 2, 3))
    with ExitStack() as stack:
        endpoint = Endpoint(free_port(), "/socket/", "handshake")
        server = Process(stack, "forgetful", [sys.executable, "-c", FORGETFUL, str(endpoint.port)])
        server.serve(endpoint.port)
        peer = Peer(endpoint, [server])
        with peer.watched_by(SocketPool(stack), 5) as sockets:
            samples = peer.replay([first], sockets)
            samples += peer.replay([second], sockets, timeout=3)
            samples += peer.replay([third], sockets)
    assert [one.lost for one in samples] == [0, 1, 0]
    assert summary(samples)["lost"] == 1


@pytest.mark.parametrize(("milliseconds", "lost", "met"), [(30, 0, True), (31, 0, False), (1, 1, False)])
def test_a_target_is_missed_by_being_slow_or_by_losing_a_frame(milliseconds, lost, met):
    results = {
        "ours": summary([Sample(1, milliseconds, lost, 0, "")]),
        "theirs": summary([Sample(1, 10, 0, 0, "")]),
    }
    assert ratio(results, "ours", "theirs", 3).met is met


@pytest.mark.parametrize("padding", [0, 200, 70_000])
def test_a_frame_counts_only_once_its_last_byte_is_in(padding):
    text = json.dumps({"place": "open-7", "content": chat_line(2) + " " * padding}).encode()
    whole = frame(TEXT, text, masked=False)
    for cut in (1, 3, len(whole) - 1):
        begun = parse(whole[:cut])
        assert (begun.frames, begun.lines) == ((), 0)
        parsed = parse(begun.rest + whole[cut:])
        assert (parsed.place, parsed.lines, parsed.frames, parsed.rest) == (7, 0b100, (text,), b"")
