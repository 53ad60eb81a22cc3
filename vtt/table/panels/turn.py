"""The one place on the page that says whose turn it is, and what the viewer can do."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.bears.choices import finds, prompt_id
from rules.bears.game import Blow, Game, Result, Share
from rules.bears.sheet import Character, Side
from rules.bears.trials import wish_of
from rules.bears.wounds import due
from rules.wording.bears import stat_name
from vtt.rooms.viewers import Audience, Viewer
from vtt.table.panels.controls import Controls, Way, controls_of, usual_attack
from vtt.table.panels.gm_script import may_get_up
from vtt.table.state import TableState

NAMES_LISTED = 3  # more wouldn't fit a phone, and their tiles are marked


@dataclass(frozen=True)
class Turn:
    round: int  # 0 between fights
    headline: str
    yours: bool
    controls: Controls | None
    stalemate: bool
    victors: Side | None
    needs_agent: bool = False
    resting: Way | None = None  # the usual attack, which keeps its place while others move
    may_pick_up: bool = False
    # For the GM alone:
    is_gm: bool = False
    prompt: str = ""  # for starting or ending an encounter
    waited_for: tuple[str, str] | None = None  # the id and name of a player's agent who could act now
    calls: tuple[tuple[str, str], ...] = ()
    can_start: bool = False
    ready: bool = False  # a fight could start, given foes
    side_to_play: str = ""  # the id of a turn that the GM can leave to the referee
    bears_to_play: bool = False
    may_get_up: bool = False
    asking: tuple[str, str] | None = None  # the id and prompt of an agent who asks to search
    inviting: bool = False  # the invitation stays in view until play begins


def turn_of(table: TableState, viewer: Viewer) -> Turn:
    game = table.game_for(viewer.audience)
    if viewer.audience is Audience.GM:
        return _gm_turn(table, game)
    agent = table.agent_of(viewer)
    controls = controls_of(table, game, agent, viewer.audience) if agent else None
    summons = controls and _summons(game, controls)
    return Turn(
        game.encounter.round if game.encounter else 0,
        headline=summons or _state_of_play(game, agent),
        yours=bool(summons),
        controls=controls,
        stalemate=table.is_stalemate(viewer.audience),
        victors=game.victors,
        needs_agent=bool(viewer.id) and (agent is None or agent.out) and not (controls and summons),
        resting=usual_attack(game, agent)
        if agent and game.encounter and agent.active and not controls
        else None,
        may_pick_up=bool(agent and not game.encounter and finds(game, agent)),
    )


def _gm_turn(table: TableState, game: Game) -> Turn:
    due_to_act = _due_to_act(game)
    own = next((one for one in due_to_act if table.player_of(one) is None), None)
    controls = controls_of(table, game, own, Audience.GM) if own else None
    asker = None if game.pending else next((one for one in game.cast if one.now.wish and one.active), None)
    summons = _request(asker) if asker else controls and _summons(game, controls)
    has_agents, has_bears = (bool(game.standing(side)) for side in (Side.AGENTS, Side.BEARS))
    ready = has_agents and not game.encounter and not game.pending
    alone = has_agents and table.setup.bears_play and not table.setup.players
    return Turn(
        game.encounter.round if game.encounter else 0,
        headline=summons or _gm_headline(game, has_agents, has_bears),
        yours=bool(summons),
        controls=controls,
        stalemate=table.is_stalemate(Audience.GM),
        victors=game.victors,
        is_gm=True,
        prompt=table.prompt(game.encounters, Audience.GM),
        waited_for=next(((one.id, one.name) for one in due_to_act if not own), None),
        calls=tuple((call.id, stat_name(call.stat)) for call in game.calls),
        side_to_play=table.prompt(table.turn_id, Audience.GM) if _can_be_left(table, game) else "",
        bears_to_play=bool(game.encounter and game.encounter.side is Side.BEARS),
        can_start=ready and has_bears and game.result not in (Result.WON, Result.TRUCE),
        may_get_up=may_get_up(game),
        asking=(asker.id, prompt_id(game, asker.id)) if asker else None,
        ready=ready,
        inviting=not (alone or game.encounters or any(one.now.moves for one in game.cast)),
    )


def _request(agent: Character) -> str:
    prize = wish_of(agent).prize
    return _("%(name)s asks to search for: %(sought)s.") % {
        "name": agent.name,
        "sought": prize.name + " ★" * prize.fancy,
    }


def _can_be_left(table: TableState, game: Game) -> bool:
    waiting = game.yet_to_act()
    running = table.play.bears_running == table.turn_id
    return bool(waiting) and not (game.pending or running or any(table.player_of(one) for one in waiting))


def _due_to_act(game: Game) -> list[Character]:
    if game.pending:
        return [game[game.pending.who]]
    called = [one for one in game.cast if _is_called(game, one)]
    return called + [one for one in (game.yet_to_act() or _healers(game)) if one not in called]


def _is_called(game: Game, character: Character) -> bool:
    return any(character.id in call.waiting for call in game.calls)


def _healers(game: Game) -> list[Character]:
    """A bear's attempt is on offer in its drawer, but nobody waits for it."""
    if not any(one.hurt and not one.masked for one in game.side(Side.AGENTS)):
        return []
    return [one for one in game.standing(Side.AGENTS) if one.now.may_heal and not one.kind]


def _summons(game: Game, controls: Controls) -> str:
    """What the game is waiting for this character to do, if anything."""
    who, pending = game[controls.who], game.pending
    names: dict[str, object] = {"name": who.name}
    if isinstance(pending, Blow):
        names |= {"attacker": game[pending.attacker].name, "damage": pending.damage}
        return _("Dodge, %(name)s! %(attacker)s hits for %(damage)s.") % names
    if isinstance(pending, Share):
        text = (
            _("%(name)s heals %(points)s. Where?")
            if pending.healing
            else _("%(name)s takes %(points)s. Where?")
        )
        return text % (names | {"points": due(who, pending)})
    if controls.calls:
        return _("%(name)s, make a %(stat)s test.") % (names | {"stat": controls.calls[0].stat})
    if controls.may_pass:
        return _("Your turn, %(name)s.") % names
    if controls.heal and who in _healers(game):
        return _("One try at healing, %(name)s.") % names
    return ""


def _state_of_play(game: Game, agent: Character | None = None) -> str:
    if game.pending:
        name = {"name": game[game.pending.who].name}
        if isinstance(game.pending, Blow):
            return _("Waiting for %(name)s to dodge.") % name
        return _("Waiting for %(name)s to spread the points.") % name
    if agent and agent.out:
        return _("%(name)s is out.") % {"name": agent.name}
    if agent and agent.now.fled:
        return _("%(name)s has got away, until the fight is over.") % {"name": agent.name}
    if agent and agent.now.wish:
        return _("Waiting for the GM's yes to your search.")
    if game.encounter and game.encounter.side is Side.BEARS:
        return _("The bears' turn.")
    if waited_for := game.yet_to_act() or [one for one in game.cast if _is_called(game, one)]:
        if len(waited_for) > NAMES_LISTED:
            return _("Waiting for the agents.")
        return _("Waiting for %(names)s.") % {"names": ", ".join(one.name for one in waited_for)}
    return _("What do you do?") if agent else _("Between fights.")


def _gm_headline(game: Game, has_agents: bool, has_bears: bool) -> str:
    if game.encounter or game.pending or game.calls:
        return _state_of_play(game)
    if not game.side(Side.AGENTS):
        return _("Waiting for agents.")
    if not has_agents:
        return _("Every agent is out.")
    if _healers(game):
        return _("Each agent has one try at healing.")
    return _("Ready when you are.") if has_bears or not game.encounters else _("Between fights.")
