"""What the systemd unit, the Dockerfile and the compose file say to do."""

import json
import re
import shlex

import yaml

from vtt.server.bootstrap import ROOT

UNIT = ROOT / "deploy/bearpit.service"


def unit(key):
    return re.findall(rf"^{key}=(.*)", UNIT.read_text("utf-8"), re.MULTILINE)


def dockerfile(instruction):
    """The words of each such line, or of its JSON list."""
    lines = re.findall(rf"^{instruction} (.*)", (ROOT / "Dockerfile").read_text("utf-8"), re.MULTILINE)
    return [json.loads(line[line.index("[") :]) if "[" in line else shlex.split(line) for line in lines]


def docker_context():
    return re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text("utf-8"), re.MULTILINE)


def compose(**dot_env):
    def filled(found):
        name, kind, otherwise = found.groups()
        return dot_env[name] if kind == "?" else dot_env.get(name, otherwise)

    return yaml.safe_load(
        re.sub(r"\$\{(\w+):([?-])(.*?)}", filled, (ROOT / "compose.yaml").read_text("utf-8"))
    )
