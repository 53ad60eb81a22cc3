"""The adventures describe these foes, so their pictures have to agree. By portrait, and then by name."""


def _with(parts: str) -> dict[str, str]:
    return dict(part.split("=") for part in parts.split())


# The adventures fill this in, so that a foe has the same face in every language.
ENGLISH_NAMES: dict[str, str] = {}

DESCRIBED = {
    "bears/basic": {
        "Misha": _with(
            "skin=brown eyes=woozy mouth=tongue hat=top-hat garment=bow-tie prop=bottle trim=red ground=gold"
        ),
        "Masha": _with(
            "skin=honey eyes=lashes mouth=lips extra= hat=veil garment=tutu prop=plate ground=teal"
        ),
        "Oompah Yakov": _with("hat=fez garment=tuba prop=mug"),
        "Edik the Triangle": _with("skin=polar mouth=frown hat=boater garment=bow-tie prop=triangle"),
        "Cousin Tolik": _with("hat=party garment=necktie prop=sausage"),
        "Aunt Raisa": _with("skin=grey eyes=stern mouth=lips hat=flowers garment=scarf prop=cane"),
        "Alley-Oop Anton": _with("skin=honey hat=fez garment=leathers"),
        "The Amazing Galya": _with("eyes=lashes hat=tiara garment=leathers"),
        "Second Gear Styopa": _with("hat=flat-cap"),
        "Wrong-Side-of-Bed Vera": _with(
            "skin=rust eyes=mad mouth=fangs hat=bow cloth=green garment=pyjamas prop=candle"
        ),
        "Five-More-Minutes Filipp": _with("eyes=sleepy hat=ice-bag garment=shorts prop=pillow"),
        "Sleepwalking Senya": _with("eyes=sleepy hat=nightcap garment=pyjamas"),
        "Nanny Glafira": _with("skin=grey eyes=specs mouth=smirk hat=nightcap garment=scarf prop=mug"),
        "Valance": _with("hat=nightcap"),
        "Duvet": _with("hat=bobble garment=pyjamas prop=pillow"),
        "Fluffy": _with("skin=polar"),
    },
    "bears/advanced": {
        "Boris": _with("skin=grey eyes=wink hat=bowler garment=stripes prop=stool ground=red"),
        "Cousin Vadik": _with("prop=present"),
        "Bobo the Unamusing": _with("head=sot mouth=frown hat=party garment=leathers"),
        "The Baker": _with("hat=toque garment=stripes prop=loaf"),
        "Matron Zoya": _with("eyes=stern mouth=lips hat=nurse garment=starched prop=syringe"),
        "Night Porter Klava": _with("eyes=stern hat=peaked-cap prop=candle"),
        "Bolster": _with("eyes=crossed hat=nightcap garment=stripes"),
        "Little Sister Ulyana": _with("eyes=lashes hat=bow"),
    },
    "bears/ninja": {
        "Old Mother Teabag": _with("skin=polar eyes=sleepy hat=topknot cloth=coal prop=mug"),
    },
    "bears/kingpin": {
        "Mother Evdokia": _with(
            "eyes=stern mouth=lips extra= hat=picture-hat garment=fur-coat prop=honey cloth=plum trim=plum"
        ),
        "Valentin Honeyfist": _with("eyes=mad mouth=toothpick hat=ice-bag garment=fur-coat prop=pillow"),
        "Sandman Semyon": _with("eyes=sleepy hat=nightcap garment=pyjamas prop=goblet cloth=plum"),
        "The Grandmaster": _with("eyes=specs mouth=frown extra= hat=bowler garment=necktie prop=mug"),
        "Big Fedya": _with("hat=fedora garment=dinner-jacket"),
    },
    "bears/mafioso": {
        "Auntie Roza": _with(
            "build=short head=round eyes=specs mouth=lips hair=kerchief extra= "
            "hat= garment=frock prop=knitting cloth=coal trim=coal"
        ),
        "Little Arkasha": _with("build=burly hat=fedora cloth=coal trim=coal prop=violin-case"),
        "Honest Yura": _with("build=stout hat=bowler cloth=plum prop=violin-case"),
        "Nephew Four": _with("build=stout hat=flat-cap cloth=leather prop=violin-case"),
        "Nephew Eleven": _with("build=burly hat=boater cloth=plum prop=violin-case"),
        "Two-Receipts Marat": _with("build=slim eyes=specs prop=money"),
    },
}
