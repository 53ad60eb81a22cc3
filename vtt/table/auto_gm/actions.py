"""What people do at a table that the referee runs, and what wakes the referee."""

from datetime import timedelta

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_noop

from rules.bears import actions
from rules.bears.choices import prompt_id
from rules.refusal import Refusal
from rules.wording.lines import tells_plainly
from vtt.campaigns.adventures import ADVENTURES
from vtt.rooms import snapshots
from vtt.rooms.actions import Fields, Forbidden, action, check_prompt
from vtt.rooms.deadlines import deadline
from vtt.rooms.models import Deadline, Room
from vtt.rooms.realtime.presence import present_in
from vtt.rooms.viewers import GM, Audience
from vtt.rooms.writes import Write
from vtt.table.access import TableAccess
from vtt.table.actions.missions import AdventureForm
from vtt.table.actions.undoable import after_each_action
from vtt.table.auto_gm.duties import Duty, as_duty, next_duty
from vtt.table.auto_gm.offers import Evening
from vtt.table.auto_gm.turns import TURN, Referee, let_the_referee_run
from vtt.table.models import AutoGm
from vtt.table.room_type import TableRoom, while_watched

SEATED = (Audience.GM, Audience.PLAYERS)
GOING_ON, ROLL_CALL = "going-on", "roll-call"  # deadlines
WAITS_FOR_READERS, WAITS_FOR_A_MOVE, WAITS_FOR_A_RELOAD = 20, 30, 15  # seconds

tells_plainly("table.referee_runs", gettext_noop("The referee is the GM now."), "ruling")
tells_plainly("table.gm_runs", gettext_noop("%(name)s takes over from the referee."), "ruling")


class RunForm(forms.Form):
    referee = forms.BooleanField(required=False)


class GoOnForm(forms.Form):
    prompt = forms.CharField(required=False)  # with none, it only skips a pause
    choice = forms.CharField(required=False)


class VolunteerForm(forms.Form):
    test = forms.CharField()
    who = forms.CharField()


@action(TableRoom, "who-runs", GM, RunForm)
def who_runs(room_type: TableRoom, write: Write, fields: Fields) -> None:
    if fields["referee"] == room_type.table.setup.refereed:
        return
    if fields["referee"]:
        write.log("table.referee_runs")
        let_the_referee_run(write)
    else:
        write.log("table.gm_runs", name=write.by.name)
        AutoGm.objects.filter(campaign=room_type.table.campaign).delete()
        write.cancel(TURN, GOING_ON, ROLL_CALL)


@action(TableRoom, "go-on", SEATED, GoOnForm)
def go_on(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """Skips the referee's pause, or says that this person is ready. The others then have a little while."""
    referee = _referee(write)
    evening = referee.evening
    if not fields["prompt"] or next_duty(evening):
        referee.take_turn()
        return
    check_prompt(fields["prompt"], evening.moment)
    if evening.choices and fields["choice"] not in evening.choices:
        raise Refusal("no_choice", "Choose one of the ways to go on.")
    was_asked, ready = bool(evening.ready), evening.ready | {write.by.id: fields["choice"]}
    referee.remember(moment=evening.moment, ready=ready)
    players = {one.viewer_id for one in evening.snapshot.state.setup.players}
    others = (players - ready.keys()) and players.intersection(_present(write.room)) - ready.keys()
    if not (others or evening.waited_for):
        referee.go_on()
        return
    if not was_asked:
        write.schedule(
            GOING_ON, WAITS_FOR_A_MOVE if evening.waited_for else WAITS_FOR_READERS, moment=evening.moment
        )
    referee.wait()


@action(TableRoom, "volunteer", SEATED, VolunteerForm)
def volunteer(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """Try one of the scene's planned tests, or have a companion try it."""
    referee = _referee(write)
    evening = referee.evening
    state = evening.snapshot.state
    test = next((one for one in evening.tests if one.key == fields["test"]), None)
    agent = next((one for one in evening.agents if one.id == fields["who"]), None)
    if test is None or agent is None or next_duty(evening):
        raise Refusal("too_late", "The game moved on just before that arrived, so nothing was done.")
    is_own = agent == state.agent_of(write.by)
    if not is_own and evening.is_played(agent):
        raise Forbidden("not_your_agent", "You can only act for your own agent.")
    if (way := evening.best_way(agent, test.call)) is None:
        raise Refusal(
            "needs_item",
            "This can't be done without the right item (%(needs)s). Name one that serves.",
            needs=test.call.needs,
        )
    referee.do(Duty("planned-test", {"test": test.key, "who": [agent.id], "prompt": test.prompt}))
    state = referee.evening.snapshot.state
    roll = as_duty(state, actions.Try(agent.id, way.claim, state.game.calls[-1].id))
    if is_own:
        own_prompt = state.prompt(prompt_id(state.game, agent.id), write.by.audience)
        referee.do(Duty(roll.action, roll.fields | {"prompt": own_prompt}), write.by)
    else:
        referee.do(roll)
    referee.take_turn(is_due=False)


@action(TableRoom, "next-adventure", SEATED, AdventureForm)
def next_adventure(room_type: TableRoom, write: Write, fields: Fields) -> None:
    """Only where there is no GM, whose campaign it would be to add to."""
    referee, campaign = _referee(write), room_type.table.campaign
    if campaign.gms.exists():
        raise Forbidden("wrong_role", "That isn't yours to do.")
    if not referee.evening.has_ended or campaign.missions.filter(adventure=fields["adventure"]).exists():
        raise Refusal("too_late", "The game moved on just before that arrived, so nothing was done.")
    campaign.party_size = ADVENTURES[fields["adventure"]].document.party_size
    campaign.save(update_fields=["party_size"])
    referee.do(Duty("begin-adventure", fields))
    referee.muster()
    referee.take_turn()


@after_each_action
def _after_a_move(room_type: TableRoom, write: Write) -> None:
    if room_type.table.setup.refereed and not room_type.is_the_referees:
        referee = Referee(write, write.next_snapshot)
        game = room_type.table.game
        if game.story.due and not game.pending:  # the outcome of a test, which its effects are waiting for
            referee.take_turn(is_due=False)
        else:
            referee.wait()


@deadline(TableRoom, TURN)
def _take_turn(room_type: TableRoom, write: Write, due: Deadline) -> None:
    referee = Referee(write, write.snapshot)
    if referee.evening.snapshot.auto_gm:
        referee.take_turn()


@deadline(TableRoom, GOING_ON)
def _stop_waiting(room_type: TableRoom, write: Write, due: Deadline) -> None:
    referee = Referee(write, write.snapshot)
    if referee.evening.ready and referee.evening.moment == due.args["moment"]:
        referee.go_on()
    else:
        write.keep_snapshot()


@deadline(TableRoom, ROLL_CALL)
def _call_the_roll(room_type: TableRoom, write: Write, due: Deadline) -> None:
    referee = Referee(write, write.snapshot)
    if referee.evening.snapshot.auto_gm:
        referee.remember(away=_absent(write.room, referee.evening))
        referee.take_turn()


@while_watched
def _look_round(room: Room) -> None:
    """At each heartbeat. It wakes the referee after whatever isn't a move, such as an edit or an undo."""
    kept = snapshots.current(room)
    if kept is None or kept.snapshot.auto_gm is None:
        return
    evening = Evening(kept.snapshot)
    absent, away = set(_absent(room, evening)), set(evening.memory.away)
    wanted = {ROLL_CALL: 0 if away - absent else WAITS_FOR_A_RELOAD} if absent != away else {}
    for name, seconds in (wanted | ({TURN: 0} if next_duty(evening) else {})).items():
        Deadline.objects.get_or_create(
            room=room, name=name, defaults={"due": timezone.now() + timedelta(seconds=seconds)}
        )


def _referee(write: Write) -> Referee:
    referee = Referee(write, write.snapshot)
    if referee.evening.snapshot.auto_gm is None:
        raise Refusal("has_a_gm", "A GM is running this table.")
    return referee


def _present(room: Room) -> set[str]:
    access = TableAccess(room)
    return {viewer.id for visitor in present_in(room.key) if (viewer := access.viewer(visitor)) and viewer.id}


def _absent(room: Room, evening: Evening) -> tuple[str, ...]:
    """With nobody here, the game waits for them all."""
    present = _present(room)
    players = evening.snapshot.state.setup.players
    return tuple(one.viewer_id for one in players if present and one.viewer_id not in present)
