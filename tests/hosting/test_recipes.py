import re
import subprocess
import sys
import tomllib

from tests.hosting import recipes
from tests.services import need
from vtt.server.bootstrap import ROOT


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / recipes.UNIT.name
    unit.write_text(recipes.UNIT.read_text().replace("/opt/bearpit/bin/bearpit", sys.executable))
    result = subprocess.run([need("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    # A mistyped setting is only a warning, and the machine's own units may have theirs.
    assert (result.returncode, [line for line in result.stderr.splitlines() if unit.name in line]) == (0, [])


def test_the_data_outlives_the_service_and_the_container():
    assert f"BEARPIT_DATA=/var/lib/{recipes.unit('StateDirectory')[0]}" in recipes.unit("Environment")
    [[folder]] = recipes.dockerfile("VOLUME")
    assert [f"BEARPIT_DATA={folder}"] in recipes.dockerfile("ENV")
    bearpit = recipes.compose(BEARPIT_PUBLIC_URL="", POSTGRES_PASSWORD="")["services"]["bearpit"]
    assert f"data:{folder}" in bearpit["volumes"]


def test_ci_and_the_image_use_the_pythons_that_are_claimed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    oldest, *_, newest = re.findall(r"Python :: (3\.\d+)", " ".join(project["classifiers"]))
    assert project["requires-python"] == f">={oldest}"
    assert f"OLDEST={oldest} NEWEST={newest}" in (ROOT / ".ci/run").read_text("utf-8")
    assert recipes.dockerfile("FROM") == [[f"python:{newest}-slim"]]
