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
    Store,
    Transfer,
    VoyageStart,
)
from operations.coiled.resolver import Resolver
from operations.coiled.state import TRIALS, Query, QueryKind, QueuedRule, Voyage
from operations.coiled.wording import tell
from operations.core.dice import Rolled
from operations.core.record import Record
from operations.core.rules import Action, refuse
from operations.core.text import counted
from operations.core.tree import Events, Game
from operations.storage import formats

_AWAITED = {
    QueryKind.VESSEL: "a vessel must be rolled",
    QueryKind.NAME: "a Harvester must enroll",
    QueryKind.ANOMALY: "the anomaly must be entered",
    QueryKind.MONOLITH: "the monolith wants an answer",
    QueryKind.YIELD: "the yield must be stored or spent on repairs",
    QueryKind.CLOUD: "the cloud calls for a harvest roll",
    QueryKind.ESCAPE: "the escape must be rolled",
    QueryKind.REWARD: "the reward must be claimed",
    QueryKind.RETIREMENT: "the retirement must be rolled",
    QueryKind.HOME: "the voyage must go out again",
}


def _begin(start: VoyageStart) -> Voyage:
    return Voyage(start, crew.outfitting(len(start.seats)), (None,) * len(start.seats))


def apply(state: Voyage, action: Action) -> tuple[Voyage, Events]:
    work = Resolver(state)
    work.set(agenda=state.agenda[1:])
    if not state.agenda:
        _act_freely(work, action)
    elif isinstance(task := state.agenda[0], Query):
        _answer(work, state, task, action)
    elif isinstance(action, Rolled):
        task.rule(work, action.faces, *task.details)
    else:
        raise refuse("dice", "A roll comes first.")
    _carry_on(work)
    if work.state.coils != state.coils:
        work.report(ev.CoilsChanged(by=work.state.coils - state.coils, now=work.state.coils))
    if work.state.finished:
        work.report(ev.VoyageEnded())
    return work.state, tuple(work.events)


def _act_freely(work: Resolver, action: Action) -> None:
    match action:
        case Jump():
            jump.jump(work, action.own_anomaly)
        case Move():
            navigate.move(work, action)
        case Transfer():
            navigate.transfer(work, action)
        case Scan():
            harvest.scan(work, action.eeb)
        case Harvest():
            harvest.harvest(work, harvest.attempt(work.state, action))
        case GoHome():
            crew.go_home(work)
        case _:
            raise refuse("pending", "Nothing calls for that now.")


def _answer(work: Resolver, asked: Voyage, question: Query, action: Action) -> None:
    match question.ask, action:
        case QueryKind.VESSEL, Launch():
            crew.launch(work)
        case QueryKind.NAME, Enroll(name=name):
            crew.enroll(work, question.seat, name)
        case QueryKind.ANOMALY, EnterAnomaly() as typed:
            jump.enter_anomaly(work, typed)
        case QueryKind.ANOMALY, Decline():
            jump.draw_anomaly(work)
        case QueryKind.MONOLITH, Jump(own_anomaly=own):
            jump.jump(work, own, monolith=True)
        case QueryKind.MONOLITH, Decline():
            work.report(ev.LeftMonolith())
        case QueryKind.YIELD, Store():
            harvest.store(work, question.energy)
        case QueryKind.YIELD, Repair():
            harvest.repair(work)
        case ask, Harvest() as roll if ask in TRIALS:
            harvest.harvest(work, harvest.attempt(asked, roll))
        case QueryKind.REWARD, Claim(retire=retire):
            crew.claim(work, question.seat, retire)
        case QueryKind.HOME, GoOut():
            crew.go_out(work)
        case _:
            raise refuse("pending", f"First {_AWAITED[question.ask]}.")


def _carry_on(work: Resolver) -> None:
    """Work through all that needs neither a roll nor an answer."""
    crew.take_losses(work)
    while (
        work.state.agenda and isinstance(task := work.state.agenda[0], QueuedRule) and not task.roll
    ):
        work.set(agenda=work.state.agenda[1:])
        task.rule(work, *task.details)
        crew.take_losses(work)
    state, needs = work.state, work.state.numbers.jump_needs
    if not (state.agenda or state.system) and state.drive + state.coils < needs:
        work.set(drive=needs)
        work.report(ev.Advanced())


VOYAGE = Game(formats.VOYAGE, 1, "voyage", ".voyage", VoyageStart, ACTIONS, _begin, apply, tell)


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


def describe_briefly(record: Record[Voyage]) -> str:
    state = record.state
    return (
        f"{'Home' if state.finished else 'Under way'} with {state.coils} of "
        f"{state.numbers.full_coils} in the coils, after {counted(state.jumps, 'Jump')}"
    )


def describe(record: Record[Voyage]) -> str:
    state = record.state
    return (
        f"{describe_briefly(record)}: "
        f"{counted(state.harvesters, 'Harvester')}, {counted(state.vessels, 'vessel')}, "
        f"{counted(state.systems_collapsed, 'system')} collapsed."
    )
