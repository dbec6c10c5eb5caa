"""Coiled.Spæce as a `Game`: which rule answers each action."""

from operations.coiled import crew, harvest, jump, navigate
from operations.coiled import events as ev
from operations.coiled.actions import (
    ACTIONS,
    Claim,
    Decline,
    Enroll,
    EnterAnomaly,
    GoHome,
    GoOut,
    Harvest,
    Jump,
    Launch,
    Move,
    Repair,
    Scan,
    Start,
    Store,
    Transfer,
)
from operations.coiled.state import TRIALS, Ask, Question, Then, Voyage
from operations.coiled.turn import Turn
from operations.coiled.wording import tell
from operations.core.dice import Rolled
from operations.core.record import Events, Game, Record
from operations.core.rules import Action, refuse
from operations.core.text import counted
from operations.storage import formats

_AWAITED = {
    Ask.VESSEL: "a vessel must be rolled",
    Ask.NAME: "a Harvester must enroll",
    Ask.ANOMALY: "the anomaly must be entered",
    Ask.MONOLITH: "the monolith wants an answer",
    Ask.YIELD: "the yield must be stored or spent on repairs",
    Ask.CLOUD: "the cloud calls for a harvest roll",
    Ask.ESCAPE: "the escape must be rolled",
    Ask.REWARD: "the reward must be claimed",
    Ask.RETIREMENT: "the retirement must be rolled",
    Ask.HOME: "the voyage must go out again",
}


def _begin(start: Start) -> Voyage:
    return Voyage(start, crew.outfitting(len(start.seats)), (None,) * len(start.seats))


def apply(state: Voyage, action: Action) -> tuple[Voyage, Events]:
    turn = Turn(state)
    turn.set(agenda=state.agenda[1:])
    if not state.agenda:
        _act_freely(turn, action)
    elif isinstance(task := state.agenda[0], Question):
        _answer(turn, state, task, action)
    elif isinstance(action, Rolled):
        task.rule(turn, action.faces, *task.details)
    else:
        raise refuse("dice", "A roll comes first.")
    _carry_on(turn)
    if turn.state.coils != state.coils:
        turn.report(ev.CoilsChanged(by=turn.state.coils - state.coils, now=turn.state.coils))
    if turn.state.finished:
        turn.report(ev.Ended())
    return turn.state, tuple(turn.events)


def _act_freely(turn: Turn, action: Action) -> None:
    match action:
        case Jump():
            jump.jump(turn, action.own_anomaly)
        case Move():
            navigate.move(turn, action)
        case Transfer():
            navigate.transfer(turn, action)
        case Scan():
            harvest.scan(turn, action.eeb)
        case Harvest():
            harvest.harvest(turn, harvest.attempt(turn.state, action))
        case GoHome():
            crew.go_home(turn)
        case _:
            raise refuse("pending", "Nothing calls for that now.")


def _answer(turn: Turn, asked: Voyage, question: Question, action: Action) -> None:
    match question.ask, action:
        case Ask.VESSEL, Launch():
            crew.launch(turn)
        case Ask.NAME, Enroll(name=name):
            crew.enroll(turn, question.seat, name)
        case Ask.ANOMALY, EnterAnomaly() as typed:
            jump.enter_anomaly(turn, typed)
        case Ask.ANOMALY, Decline():
            jump.draw_anomaly(turn)
        case Ask.MONOLITH, Jump(own_anomaly=own):
            jump.jump(turn, own, monolith=True)
        case Ask.MONOLITH, Decline():
            turn.report(ev.LeftMonolith())
        case Ask.YIELD, Store():
            harvest.store(turn, question.energy)
        case Ask.YIELD, Repair():
            harvest.repair(turn)
        case ask, Harvest() as roll if ask in TRIALS:
            harvest.harvest(turn, harvest.attempt(asked, roll))
        case Ask.REWARD, Claim(retire=retire):
            crew.claim(turn, question.seat, retire)
        case Ask.HOME, GoOut():
            crew.go_out(turn)
        case _:
            raise refuse("pending", f"First {_AWAITED[question.ask]}.")


def _carry_on(turn: Turn) -> None:
    """Work through all that needs neither a roll nor an answer."""
    crew.take_losses(turn)
    while turn.state.agenda and isinstance(task := turn.state.agenda[0], Then) and not task.roll:
        turn.set(agenda=turn.state.agenda[1:])
        task.rule(turn, *task.details)
        crew.take_losses(turn)
    state, needs = turn.state, turn.state.numbers.jump_needs
    if not (state.agenda or state.system) and state.drive + state.coils < needs:
        turn.set(drive=needs)
        turn.report(ev.Advanced())


VOYAGE = Game(formats.VOYAGE, 1, "voyage", ".voyage", Start, ACTIONS, _begin, apply, tell)


def summary(record: Record[Voyage]) -> dict[str, object]:
    state = record.state
    return {
        "game": "coiled",
        "finished": state.finished,
        "coils": state.coils,
        "jumps": state.jumps,
        "harvesters": state.harvesters,
        "vessels": state.vessels,
        "systems_collapsed": state.systems_collapsed,
        "actions": len(record.steps),
    }


def describe(record: Record[Voyage]) -> str:
    state = record.state
    return (
        f"{'Home' if state.finished else 'Under way'} with {state.coils} of "
        f"{state.numbers.full_coils} in the coils, after {counted(state.jumps, 'Jump')}: "
        f"{counted(state.harvesters, 'Harvester')}, {counted(state.vessels, 'vessel')}, "
        f"{counted(state.systems_collapsed, 'system')} collapsed."
    )
