"""The `maps` section: `scene-N.json` for each scene that has a map, and the pictures that those name."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules.refusal import Large, Refusal
from vtt.campaigns import pictures as token_pictures
from vtt.campaigns.archive.format import Document
from vtt.campaigns.archive.sections import Imported, Writer
from vtt.campaigns.archive.sources import Source
from vtt.campaigns.archive.validation import at
from vtt.campaigns.models import Campaign
from vtt.core.zips import MB
from vtt.maps.archive import rows, validation
from vtt.maps.archive.format import Plan
from vtt.maps.importer import pictures
from vtt.maps.importer.tiling import Picture
from vtt.maps.models import Map

PICTURES, TOKENS = "pictures/", "tokens/"
PLAN_BYTES = 8 * MB
# For all of an archive's maps, which are in memory together.
MOST_MAPS, ALL_PLANS_BYTES, ALL_PLANS_WEIGHT = 1000, 64 * MB, 4_000_000
_PLAN = re.compile(r"scene-([1-9][0-9]{0,8})\.json")
NO_SCENE = gettext_noop("There is no scene number %(number)s.")

Plans = dict[int, Plan]  # by the scene's number


def pack(campaign: Campaign) -> Source:
    sizes: dict[str, int] = {}
    readers: dict[str, Callable[[], Iterable[bytes]]] = {}

    def add(name: str, size: int | None, read: Callable[[], Iterable[bytes]]) -> None:
        if size is None:
            raise Refusal("missing", "A picture has gone missing from the server. Upload it again.")
        sizes[name], readers[name] = size, read

    numbers = {pk: number for number, pk in enumerate(campaign.scenes.values_list("pk", flat=True), 1)}
    for map in Map.objects.filter(scene__campaign=campaign).select_related("scene__campaign"):
        plan = rows.describe(map)
        with _at_map(map.scene.title):
            if name := plan.picture:
                add(PICTURES + name, pictures.whole_size(name), partial(pictures.whole_picture, name))
            for name in _token_pictures(plan):
                add(TOKENS + name, token_pictures.size(name), partial(_read_token, name))
        text = plan.model_dump_json(exclude_defaults=True).encode()
        add(f"scene-{numbers[map.scene_id]}.json", len(text), partial(iter, [text]))
    source = Source(sizes, lambda name: iter(readers[name]()))
    _plan_files(source)  # refuses what could not be imported again
    return source


def _read_token(name: str) -> list[bytes]:
    return [token_pictures.read(name)]


@contextmanager
def unpack(source: Source, document: Document) -> Iterator[Writer]:
    plans = _plans(source, document)
    with ExitStack() as clearing_up:
        waiting = Path(clearing_up.enter_context(TemporaryDirectory()))
        taken: dict[str, Picture] = {}
        reencoded: dict[str, Path] = {}
        for number, plan in plans.items():
            with _at_map(document.scenes[number - 1].title):
                if name := plan.picture:
                    if name not in taken:
                        taken[name] = pictures.take_picture(source.read(PICTURES + name))
                        clearing_up.callback(pictures.release, taken[name].name)
                    _check_fit(plan, taken[name])
                    plans[number] = plan.model_copy(update={"backing": plan.backing or taken[name].backing})
                for name in _token_pictures(plan) - reencoded.keys():
                    reencoded[name] = waiting / str(len(reencoded))
                    with at(TOKENS + name):
                        reencoded[name].write_bytes(token_pictures.reencode_token(source.read(TOKENS + name)))

        def write(imported: Imported) -> None:
            # Stored last, since unused token pictures are never deleted.
            kept = {name: token_pictures.keep(path.read_bytes()) for name, path in reencoded.items()}
            _adopt(plans, {name: picture.name for name, picture in taken.items()}, kept, imported)

        yield write


def unpack_shipped(source: Source, document: Document) -> Writer:
    plans = _plans(source, document)
    names = {plan.picture for plan in plans.values()} - {""}
    stored = {name: pictures.keep_shipped(source.read(PICTURES + name)) for name in names}
    kept = {name: token_pictures.keep(source.read(TOKENS + name)) for name in source.under(TOKENS).sizes}
    return partial(_adopt, plans, stored, kept)


def _plan_files(source: Source) -> list[str]:
    # Hidden files are those that a desktop leaves in a folder.
    names = sorted(name for name in source.sizes if not name.startswith((PICTURES, TOKENS, ".")))
    if (
        len(names) > MOST_MAPS
        or sum(source.sizes[name] for name in names) > ALL_PLANS_BYTES
        or sum(validation.weight(source.read(name)) for name in names) > ALL_PLANS_WEIGHT
    ):
        raise Refusal(
            "too_many_maps",
            "An archive holds %(maps)s maps at most, with %(size)s MB and %(values)s values between them.",
            maps=Large(MOST_MAPS),
            size=ALL_PLANS_BYTES // MB,
            values=Large(ALL_PLANS_WEIGHT),
        )
    return names


def _plans(source: Source, document: Document) -> Plans:
    plans = {}
    for name in _plan_files(source):
        with at(_("The maps, %(name)s") % {"name": name[:80]}):
            if not (found := _PLAN.fullmatch(name)):
                raise Refusal("stray_file", "A map's file is named after its scene, like scene-2.json.")
            scene = validation.numbered(document.scenes, int(found[1]), NO_SCENE)
        with _at_map(scene.title):
            plans[int(found[1])] = validation.parse(source.read(name, PLAN_BYTES), scene, document)
    return plans


def _adopt(plans: Plans, stored: Mapping[str, str], kept: Mapping[str, str], imported: Imported) -> None:
    for number, plan in plans.items():
        rows.adopt(
            plan, imported.scenes[number - 1], plan.picture and stored[plan.picture], kept, imported.cast
        )


def _check_fit(plan: Plan, picture: Picture) -> None:
    if (plan.width, plan.height) != (picture.width, picture.height):
        raise Refusal(
            "wrong_size",
            "Its width and height are %(said)s, but its picture is %(real)s pixels.",
            said=f"{plan.width} × {plan.height}",
            real=f"{picture.width} × {picture.height}",
        )


def _token_pictures(plan: Plan) -> set[str]:
    return {token.picture for token in plan.tokens} - {""}


def _at_map(title: str) -> AbstractContextManager[None]:
    return at(_("The map of “%(name)s”") % {"name": title})
