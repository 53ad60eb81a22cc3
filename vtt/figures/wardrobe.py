"""Who looks like what: a look for each portrait, and the ways in which foes differ from it."""

import hashlib
from dataclasses import replace

from vtt.figures.described import DESCRIBED, ENGLISH_NAMES
from vtt.figures.looks import Look


def _look(parts: str, **more: str) -> Look:
    """`parts` names the build, skin, head, eyes and mouth."""
    return Look(*parts.split(), **more)


# fmt: off
PORTRAITS = {
    "agents/1": _look("average golden round sly smirk", hair="fur-hat", garment="parka", prop="axe"),
    "agents/2": _look("average deep square shades smile", hair="flat-top", garment="suit", prop="pistol",
                      cloth="coal", ground="blue"),
    "agents/3": _look("short pale round specs frown", hair="kerchief", garment="frock", prop="rolling-pin",
                      cloth="leather", ground="teal"),
    "agents/4": _look("slim bronze long mad grin", hair="wild", hat="goggles", garment="lab-coat",
                      prop="flask", ground="green"),
    "agents/5": _look("slim deep pointed lashes lips", hair="bun", hat="tiara", garment="ballet", prop="rose",
                      cloth="pink", ground="plum"),
    "agents/6": _look("stout pale ruddy monocle frown", hair="bald", extra="handlebar", garment="uniform",
                      prop="sabre", cloth="olive", ground="coal"),
    "agents/7": _look("slim pale pointed patch lips", hair="bob", extra="freckles", hat="beret",
                      garment="trench", prop="dagger", cloth="leather", trim="blue", ground="navy"),
    "agents/8": _look("burly tan square beetle gap", hair="mohawk", extra="beard", garment="singlet",
                      prop="dumbbell", ground="orange"),
    "agents/9": _look("average tan long sleepy smirk", hair="slick", extra="pencil", garment="waistcoat",
                      prop="mug", cloth="red", trim="ink", ground="green"),
    "agents/10": _look("stout bronze round stern lips", hair="curls", hat="peaked-cap", garment="uniform",
                       prop="signal", cloth="navy", ground="gold"),
    "agents/11": _look("average golden pointed bright smile", hair="helmet", garment="spacesuit", prop="flag",
                       cloth="orange", ground="navy"),
    "agents/12": _look("short deep round wink gap", hair="puffs", extra="plaster", garment="overalls",
                       prop="spanner", trim="gold", ground="teal"),
    "agents/13": _look("average pale pointed stern smirk", hair="plait", hat="nurse", garment="whites",
                       prop="syringe", cloth="teal", ground="blue"),
    "agents/14": _look("stout deep ruddy beetle pipe", extra="whiskers", hat="souwester", garment="jersey",
                       prop="fish", cloth="paper", trim="gold", ground="blue"),
    "agents/15": _look("slim golden long specs smirk", hair="slick", hat="deerstalker", garment="trench",
                       prop="magnifier", cloth="wood", trim="green", ground="plum"),
    "agents/16": _look("stout bronze ruddy bright grin", hair="bald", extra="walrus", hat="toque",
                       garment="whites", prop="sausage", cloth="coal"),
    "bears/basic": _look("basic brown sot woozy tongue", prop="bottle"),
    "bears/advanced": _look("advanced honey plain wink grin", garment="stripes", prop="mug", ground="teal"),
    "bears/ninja": _look("ninja brown hood glare frown", garment="gi", prop="star", cloth="coal",
                         ground="blue"),
    "bears/kingpin": _look("kingpin cocoa plain glare cigar", extra="scar", hat="fedora",
                           garment="dinner-jacket", prop="cane", cloth="paper", trim="paper"),
    "bears/minion": _look("cub honey plain mad fangs", hair="tuft", extra="plaster", garment="bib",
                          prop="lollipop", ground="blue"),
    "bears/mafioso": _look("stout tan square beetle toothpick", hair="slick", extra="scar", hat="fedora",
                           garment="pinstripes", prop="violin-case", cloth="coal", trim="coal",
                           ground="gold"),
}
# fmt: on

# The choices for each field, where "-" is none. What isn't listed stays, and marks the kind.
BRIGHT = "red gold blue green plum teal orange"
BEAR = {"skin": "brown honey cocoa polar grey rust black", "cloth": BRIGHT, "trim": BRIGHT, "ground": BRIGHT}
VARIETY = {
    "bears/basic": BEAR
    | {
        "eyes": "woozy crossed sleepy mad",
        "mouth": "tongue tongue fangs gap smirk",
        "extra": "- - plaster",
        "hat": "ushanka party lampshade cone saucepan bobble nightcap flowers bucket fez boater ice-bag "
        "horns sailor bow propeller",
        "garment": "- scarf bow-tie necktie vest shorts tutu lifebelt",
        "prop": "bottle mug honey fish sausage gherkin balalaika",
    },
    "bears/advanced": BEAR
    | {
        "eyes": "wink sly beetle monocle patch",
        "mouth": "grin smile toothpick",
        "hat": "ushanka sailor flat-cap beret peaked-cap bowler horns budenovka goggles",
        "garment": "stripes stripes braces tracksuit",
        "prop": "bottle mug spanner axe balalaika dumbbell rolling-pin",
    },
    "bears/ninja": BEAR
    | {
        "skin": "brown honey polar rust",
        "cloth": "coal navy plum olive",
        "trim": "red gold teal orange white pink",
        "eyes": "glare sly sleepy crossed",
        "hat": "- - straw topknot bowler bobble lampshade ushanka fez",
        "prop": "star nunchaku sabre dagger bottle gherkin",
    },
    "bears/kingpin": BEAR
    | {
        "cloth": "paper plum red navy green",
        "trim": "paper coal plum red",
        "eyes": "glare shades monocle patch",
        "extra": "- scar",
        "hat": "fedora top-hat crown papakha bowler peaked-cap",
        "garment": "dinner-jacket fur-coat",
        "prop": "cane money honey goblet",
    },
    "bears/minion": BEAR
    | {
        "eyes": "mad bright crossed",
        "mouth": "fangs gap tongue",
        "extra": "- plaster",
        "hat": "- propeller party saucepan bobble sailor bow",
        "garment": "bib shorts scarf bow-tie",
        "prop": "lollipop honey fish flag catapult",
    },
    "bears/mafioso": {
        "build": "stout slim short burly",
        "skin": "pale golden tan bronze deep",
        "head": "square long ruddy",
        "eyes": "beetle shades sleepy patch",
        "mouth": "toothpick frown cigar",
        "extra": "scar pencil walrus stubble",
        "hat": "fedora fedora bowler flat-cap boater papakha -",
        "prop": "violin-case pistol money dagger fish",
        "cloth": "coal navy plum leather",
        "trim": "coal paper red",
        "ground": BRIGHT,
    },
}


def look_of(portrait: str, name: str = "") -> Look:
    """A foe varies by name alone. Its place in the cast, or its row's number, would betray hidden bears."""
    usual = PORTRAITS[portrait]
    if not name or portrait not in VARIETY:
        return usual
    name = ENGLISH_NAMES.get(name, name)
    picked = {slot: _pick(options.split(), f"{slot} {name}") for slot, options in VARIETY[portrait].items()}
    return replace(usual, **picked | DESCRIBED.get(portrait, {}).get(name, {}))


def _pick(options: list[str], seed: str) -> str:
    number = int.from_bytes(hashlib.sha256(seed.encode()).digest()[:4])
    return options[number % len(options)].strip("-")
