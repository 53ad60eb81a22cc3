import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from rules.dojo.fighters import RACK, SPECIES

POSES_WITH_EFFECTS = [
    "strike",
    "miss",
    "brace",
    "parry",
    "dodge",
    "stagger",
    "shrug",
    "gasp",
    "wobble",
    "fall",
    "win",
]
QUIET_POSES = ["bow", "yield"]


def figure(**changes):
    usual = {"species": "rabbit", "size": "medium", "weapon": None, "side": 0, "pose": "strike", "beat": 1}
    return render_to_string("dojo/figure.html", usual | changes)


def parts(**changes):
    """The file and name of each part in a figure, all of which must have been drawn."""
    used = set(re.findall(r'href="/static/\w+/(art/fighters/\w+\.svg)#(\w+)"', figure(**changes)))
    for file, name in used:
        assert ElementTree.parse(finders.find(file)).find(f"*[@id='{name}']/*") is not None, (file, name)
    return {(Path(file).stem, name) for file, name in used}


@pytest.mark.parametrize(
    ("species", "art"), [*((name, name) for name in SPECIES), ("otter", "other"), ("a", "other")]
)
def test_every_species_is_drawn(species, art):
    assert {name for file, name in parts(species=species) if file == art} == {"head", "tail", "paw", "foot"}


@pytest.mark.parametrize(
    ("weapon", "art"), [*((name, {name}) for name in RACK), ("oar", {"stick"}), (None, set())]
)
def test_every_weapon_is_drawn(weapon, art):
    assert {name for file, name in parts(weapon=weapon) if file == "weapons"} == art


@pytest.mark.parametrize("pose", POSES_WITH_EFFECTS + QUIET_POSES)
def test_every_pose_is_held_without_animation(pose):
    assert f"pose-{pose}" in figure(pose=pose)
    assert f".pose-{pose} {{ --x:" in Path(finders.find("dojo/figures.css")).read_text()


@pytest.mark.parametrize("pose", POSES_WITH_EFFECTS)
def test_every_effect_is_drawn(pose):
    assert ("effects", pose) in parts(pose=pose)


def test_the_next_die_restarts_the_same_pose():
    assert ["figure-odd" in figure(beat=beat) for beat in range(4)] == [False, True, False, True]
