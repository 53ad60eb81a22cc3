"""A new log entry tells the stage's script what to act out, in its data attributes.

`beat` is one of the narrator's, a stunt's aim, or how a fight began or ended. `who` and `whom` are ids:
for a dodge `whom` is the attacker. `success` is absent on a failure. With `words`, which a player told,
`says` is only the result. Nothing in a beat may tell one masked character from another.
"""

from django.forms.utils import flatatt
from django.template.loader import render_to_string

from rules.bears.stunts import GOOD_HECKLE
from rules.wording.bears import needed
from rules.wording.lines import Args, Line
from rules.wording.narrator import beat_of, narrate, points_moved
from vtt.rooms.log import AnyEntry, draws_entries, strike_on
from vtt.rooms.models import Entry, Room


@draws_entries
def draw(room: Room, entry: AnyEntry, line: Line, fresh: bool) -> str | None:
    if not (fresh and isinstance(entry, Entry)) or entry.open_number is None or strike_on(entry):
        return None
    args = entry.args
    if not (beat := beat_of(entry.code, args)):
        return None
    data = {
        "beat": beat,
        "who": args.get("who"),
        "whom": args.get("whom"),
        "success": args.get("success"),
        "needs": _needs(entry.code, args),
        "words": args["words"] if "face" in args and args.get("words") else None,
        "holds": args.get("holds"),
        "amount": points_moved(args) if "changes" in args else None,
        # Unlike `number`, `open_number` counts no secrets. The date keeps two evenings from starting alike.
        "says": narrate(entry.code, args, entry.open_number + entry.at.toordinal()),
    }
    attributes = flatatt({f"data-{name}": value for name, value in data.items()})
    context = {"entry": entry, "line": line, "fresh": True, "attributes": attributes}
    return render_to_string("rooms/entries.html", context)


def _needs(code: str, args: Args) -> str | None:
    if code == "bears.heckled":
        return needed(GOOD_HECKLE, equal_succeeds=True)
    return needed(args["target"], args["equal_succeeds"]) if "target" in args else None
