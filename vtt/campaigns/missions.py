"""Adding to a campaign that is being played. The table stays as it is until the GM begins the mission."""

from collections.abc import Iterable, Mapping

from rules import limits
from rules.refusal import Large, Refusal
from vtt.campaigns.archive import format
from vtt.campaigns.archive.importer import Importer
from vtt.campaigns.archive.sections import Writer
from vtt.campaigns.models import Campaign, Mission
from vtt.rooms.writes import writing

MOST_MISSIONS = 100


def add_mission(
    campaign: Campaign,
    document: format.Document,
    pictures: Mapping[str, str] | None = None,
    sections: Iterable[Writer] = (),
) -> Mission:
    """The first of the document's missions, which are all added. The campaign keeps its own house rules."""
    first, *rest = document.all_missions()
    notes = _joined([document.notes, first.notes])
    parts = [first.model_copy(update={"notes": notes}), *rest]
    with writing(campaign.room.key):
        check_room_for(campaign, len(parts))
        importer = Importer(campaign, pictures or {})
        missions = importer.add_missions(parts)
        importer.fill(_afresh(document), missions, sections)
        importer.have_the_cast_arrive(document)
    return missions[0]


def add_scenes(mission: Mission, document: format.Document) -> None:
    """At its end. Any briefing or notes go after the mission's own."""
    with writing(mission.campaign.room.key):
        mission = Mission.objects.get(pk=mission.pk)
        for name in ("briefing", "notes"):
            texts = [getattr(one, name) for one in (mission, document, *document.missions)]
            setattr(mission, name, _joined(texts))
        mission.save()
        Importer(mission.campaign, {}).fill(_afresh(document), [mission] * len(document.all_missions()), ())


def check_room_for(campaign: Campaign, missions: int) -> None:
    if campaign.missions.count() + missions > MOST_MISSIONS:
        raise Refusal("too_many_missions", "A campaign holds %(most)s missions at most.", most=MOST_MISSIONS)


def _joined(texts: Iterable[str]) -> str:
    joined = "\n\n".join(filter(None, texts))
    if len(joined) > limits.NOTES_LENGTH:
        raise Refusal(
            "too_long",
            "Together, the mission's notes would be over %(most)s characters. Move some into a scene.",
            most=Large(limits.NOTES_LENGTH),
        )
    return joined


def _afresh(document: format.Document) -> format.Document:
    """With no handout shown, since the players haven't got there yet."""

    def unshown(handouts: list[format.Handout]) -> list[format.Handout]:
        return [one.model_copy(update={"shown": False}) for one in handouts]

    scenes = [one.model_copy(update={"handouts": unshown(one.handouts)}) for one in document.scenes]
    return document.model_copy(update={"scenes": scenes, "handouts": unshown(document.handouts)})
