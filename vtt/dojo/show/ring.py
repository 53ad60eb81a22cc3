"""Draws a moment of a duel. The live page, Dojo TV, the overlay and the replay all come through here."""

from collections.abc import Collection, Sequence

from django.template.loader import render_to_string

from rules.dojo.duel import Side
from rules.wording.lines import tell
from vtt.dojo import captions
from vtt.dojo.models import Bout
from vtt.dojo.show.graph import Graph, percents
from vtt.dojo.show.poses import cue, pose
from vtt.dojo.show.story import Moment, Story
from vtt.rooms.memory import Memory
from vtt.rooms.room_types import Panels


def ring_panels(bout: Bout, memory: Memory) -> Panels:
    """What everybody sees of a duel as it stands."""
    story = memory.kept("story", lambda: Story.of(bout), as_of=bout.pk).read_on(bout.room)
    return {"ring": draw_ring(bout, story[-1], bout.absent), "graph": draw_graph(bout, story)}


def draw_ring(bout: Bout, moment: Moment, absent: Collection[Side] = ()) -> str:
    duel, names, roll = moment.duel, captions.billing(bout), moment.roll
    corners = [
        {
            "side": side.value,
            "name": names[side],
            "is_bot": bout.seats[side].member.is_bot,
            "caption": captions.corner(duel, side),
            "pose": "absent" if side in absent else pose(moment, side),
            "percent": percents(moment.chance)[side],
            "chance": str(1 - moment.chance if side else moment.chance),
            "wins": bout.score[side] + (duel.winner is side),
        }
        for side in Side
    ]
    context = {
        "bout": bout,
        "moment": moment,
        "corners": corners,
        "cue": cue(moment),
        "roll": roll and tell(roll.code, roll.args),
        "roller": roll and corners[roll.args["side"]],
        "commentary": moment.remark.worded(names),
    }
    return render_to_string("dojo/show/ring.html", context)


def draw_graph(bout: Bout, story: Sequence[Moment]) -> str:
    graph, names = Graph(story), captions.billing(bout)
    context = {
        "graph": graph,
        "names": names,
        "gainer": graph.swing and names[graph.swing.side],
        "over": story[-1].duel.over,
        "chance": str(story[-1].chance),
    }
    return render_to_string("dojo/show/graph.html", context)
