"""The referee's turn. It is a deadline, so it comes once in any number of processes, and after a restart."""

from collections import Counter
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext

from rules.bears.recruits import random_agent
from rules.dice.sources import SecureDice
from vtt.campaigns.models import Character
from vtt.rooms.actions import actions_of, cleaned
from vtt.rooms.models import new_key
from vtt.rooms.viewers import Audience, Viewer
from vtt.rooms.writes import Write
from vtt.table.auto_gm.duties import Duty, going_on, move_for, next_duty
from vtt.table.auto_gm.lessons import teach
from vtt.table.auto_gm.offers import Evening
from vtt.table.models import AutoGm
from vtt.table.recruits import FREE, unused_portrait
from vtt.table.room_type import TableRoom
from vtt.table.snapshot import TableSnapshot, load_snapshot
from vtt.table.table import Table

REFEREE = Viewer(Audience.GM, "referee")
TURN = "referee"  # the deadline's name
SECONDS_A_ROLL, SHORTEST_PAUSE, LONGEST_PAUSE = 1.3, 0.6, 5.0
MOST_DUTIES = 12  # in one write, so that no other table waits long for SQLite's lock


class Referee:
    """Plays several actions in one write, each on the snapshot that the one before has left."""

    def __init__(self, write: Write, snapshot: TableSnapshot | None) -> None:
        self.write, self._snapshot = write, snapshot

    @property
    def evening(self) -> Evening:
        if self._snapshot is None:
            self._snapshot = load_snapshot(Table(self.write.room))
        return Evening(self._snapshot)

    def do(self, duty: Duty, by: Viewer = REFEREE) -> None:
        write, found = self.write, actions_of(TableRoom)[duty.action]
        outer = write.by, write.snapshot
        write.by, write.snapshot, write.next_snapshot = by, self._snapshot, None
        room_type = TableRoom(write.room)
        room_type.is_the_referees = True
        found.handler(room_type, write, cleaned(found.form(duty.fields)))
        self._snapshot, (write.by, write.snapshot) = write.next_snapshot, outer
        if duty.action == "allow-search":
            self.remember(searched=(*self.evening.memory.searched, duty.fields["who"]))

    def remember(self, **changes: Any) -> None:
        evening = self.evening
        memory = replace(evening.memory, **changes)
        AutoGm.objects.filter(campaign=evening.snapshot.state.play.campaign_id).update(state=memory.as_json())
        self._snapshot = replace(evening.snapshot, auto_gm=memory)

    def take_turn(self, is_due: bool = True) -> None:
        """Do what there is to do, up to the next pause. One that `is_due` has had its pause."""
        for done in range(MOST_DUTIES):
            duty = next_duty(self.evening)
            if duty is None or (duty.after_a_pause and (done or not is_due)):
                break
            self.do(duty)
        game = self.evening.snapshot.state.game
        if game.story.due and not game.pending and (duty := next_duty(self.evening)):
            self.do(duty)  # effects are never left waiting between writes
        self.wait()

    def wait(self) -> None:
        """Ends the write: the next turn is set, if there is one, and the snapshot is handed over."""
        if taught := teach(self.write, self.evening):
            self.remember(taught=(*self.evening.memory.taught, *taught))
        if next_duty(self.evening):
            rolls = sum("face" in entry.args or "die" in entry.args for entry in self.write.entries)
            self.write.schedule(TURN, min(LONGEST_PAUSE, SHORTEST_PAUSE + SECONDS_A_ROLL * rolls))
        self.write.next_snapshot = self._snapshot

    def go_on(self) -> None:
        """The players have had their say. Where they differ, the most votes win, and then the first."""
        evening = self.evening
        votes = Counter(choice for choice in evening.ready.values() if choice in evening.choices)
        self.remember(
            ready={}, passed_over=(*evening.memory.passed_over, *(one.key for one in evening.tests))
        )
        if evening.waited_for:
            self.do(move_for(evening, evening.waited_for[0]))
        elif votes:
            self.do(Duty("cue", {"cue": votes.most_common(1)[0][0]}))
        elif self._is_idle and (duty := going_on(self.evening)):
            self.do(duty)
        self.take_turn(is_due=False)

    @property
    def _is_idle(self) -> bool:
        evening = self.evening
        return bool(evening.is_calm and evening.agents and not (evening.choices or next_duty(evening)))

    def muster(self) -> None:
        """Companions make the party up to its size: ready-made agents, and then strangers."""
        campaign = Table(self.write.room).campaign
        lacking = campaign.party_size - campaign.cast.filter(kind=None, at_table=True).count()
        ready = list(campaign.cast.filter(FREE, at_table=False)[: max(0, lacking)])
        for number in range(campaign.party_size - lacking + len(ready), campaign.party_size):
            stranger = random_agent(
                new_key(), gettext("Agent %(number)s") % {"number": number + 1}, SecureDice()
            )
            ready.append(Character.enlist(campaign, stranger, portrait=unused_portrait(campaign)))
        for row in ready:
            self.do(Duty("bring-on", {"who": row.key}))


def let_the_referee_run(write: Write, first_scene: bool = False) -> None:
    """With `first_scene`, it doesn't stop at the briefing."""
    AutoGm.objects.get_or_create(campaign=Table(write.room).campaign)
    referee = Referee(write, None)
    referee.muster()
    if (
        first_scene
        and referee.evening.snapshot.plot.story.scene is None
        and (duty := going_on(referee.evening))
    ):
        referee.do(duty)
    referee.take_turn()
