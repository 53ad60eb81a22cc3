"""Schemathesis tries the API against its own schema, with the world's real keys and with made-up ones."""

import json
import subprocess
import sys
from urllib.parse import urlsplit

from tests.security.rows import filled
from tests.server import environment

# The game's rules refuse more than a schema can say, so a well-formed action may still get a 422.
CONFIGURATION = """
[[operations]]
include-operation-id = "post_action"
checks.positive_data_acceptance.expected-statuses = ["200", "403", "404", "409", "422"]
parameters = { key = "{ROOM}" }

[[operations]]
include-path-regex = "/rooms/"
parameters = { key = "{ROOM}" }

[[operations]]
include-path-regex = "/campaigns/"
parameters = { key = "{table}" }

[[operations]]
include-path-regex = "/duels/"
parameters = { key = "{duel}" }
"""
# For `--long`. With no room, every key is made up.
FURTHER = [
    ("player's seat", "table"),
    ("GM's account", "hall"),
    ("player's account", "duel"),
    ("host's account", ""),
]


def answered(site, folder, token, room, *options):
    """The paths that gave a 200."""
    site.go_to("fighting" if room == "duel" else "agents_turn")
    configuration = filled(CONFIGURATION.replace("ROOM", room), site.names) if room else ""
    (folder / "schemathesis.toml").write_text(configuration)
    run = subprocess.run(
        [
            *(
                sys.executable,
                "-m",
                "schemathesis.cli",
                "run",
                f"{site.server.direct_url}/api/v1/openapi.json",
            ),
            *("--header", f"Authorization: Bearer {site.names[token]}", "--checks=all", "--seed=8"),
            *("--suppress-health-check=all", "--generation-database=none", "--max-redirects=0"),
            *("--request-timeout=120", "--report=har", "--report-har-path=calls.json", *options),
        ],
        cwd=folder,
        env=environment(no_proxy="*"),
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stdout + run.stderr
    calls = json.loads((folder / "calls.json").read_text(encoding="utf-8"))["log"]["entries"]
    print(f"{len(calls)} requests")
    return {urlsplit(one["request"]["url"]).path for one in calls if one["response"]["status"] == 200}


def test_every_route_answers_as_its_schema_says(site, tmp_path, long_run):
    paths = site.http.get("/api/v1/openapi.json").json()["paths"]
    effort = ["--max-examples=100"] if long_run else ["--phases=coverage,fuzzing", "--max-examples=10"]
    reached = answered(site, tmp_path, "GM's account", "table", *effort)
    assert reached >= {path.format(key=site.names["duel" if "duels" in path else "table"]) for path in paths}
    for token, room in FURTHER if long_run else ():
        assert "/api/v1/me" in answered(site, tmp_path, token, room, *effort)
