"""What the log book asks about each event. Topics are in saved notes' keys: never change one."""

from collections.abc import Iterator

from msgspec import Struct

from operations.coiled import events as ev
from operations.coiled.pack import look_up
from operations.coiled.scanner import ATTRIBUTES, attribute
from operations.coiled.state import Attempt, Voyage
from operations.coiled.wording import sentences
from operations.core.dice import Die
from operations.core.rules import Event

_TOPICS: dict[type[Event], str] = {
    ev.Issued: "vessel",
    ev.Enrolled: "harvester",
    ev.Arrived: "system-{0.system.star}",
    ev.Shone: "star",
    ev.Befell: "anomaly-{0.number}",
    ev.Moved: "move-{0.to}",
    ev.MetCloud: "cloud-{0.face}",
    ev.MetRogue: "rogue-{0.face}",
    ev.LeftMonolith: "monolith",
    ev.Transferred: "transfer",
    ev.Scanned: "scan-{0.eeb.number}",
    ev.Attempted: "attempt-{0.tried.target}",
    ev.Harvested: "harvest-{0.eeb.number}",
    ev.Tried: "trial",
    ev.CoilsChanged: "coils",
    ev.Overflowed: "overflow",
    ev.Repaired: "repair",
    ev.Advanced: "advance",
    ev.Lost: "lost",
    ev.Wrecked: "wreck",
    ev.Collapsed: "collapse",
    ev.CameHome: "home",
    ev.Claimed: "claim",
    ev.WentOut: "out",
}


class Prompt(Struct, frozen=True):
    """If it was `asked_before` the action, the log book shows it only with an answer."""

    topic: str
    question: str
    asked_before: bool = False


def topic_of(event: Event) -> str:
    typed_in = isinstance(event, ev.Befell) and not event.number
    return "anomaly" if typed_in else _TOPICS[type(event)].format(event)


def invitation(state: Voyage, tried: Attempt, die: Die) -> Prompt:
    """The request to describe how a die is earned."""
    assert state.vessel
    pack, eeb = state.pack, tried.eeb
    question = pack.prompts.earned_elsewhere
    if eeb and eeb.reading:
        question = pack.prompts.earned.replace("{eeb}", attribute(pack, eeb.reading, die).name)
    question = question.replace("{attribute}", ATTRIBUTES[die].lower())
    question = question.replace("{vessel}", attribute(pack, state.vessel.reading, die).name)
    return Prompt(f"earned-{tried.target}-{die.label}", question, asked_before=True)


def prompts_of(event: Event, state: Voyage) -> list[Prompt]:
    return [prompt for prompt in _prompts(event, state) if prompt.question]


def _prompts(event: Event, state: Voyage) -> Iterator[Prompt]:
    pack, asks = state.pack, state.pack.prompts
    match event:
        case ev.Issued():
            yield Prompt("describe-vessel", asks.vessel)
        case ev.Enrolled():
            yield Prompt("describe-harvester", asks.harvester)
        case ev.Arrived(system=system) if system.stability:
            yield Prompt(f"arrival-{system.star}", asks.arrival)
        case ev.MetCloud(face=face):
            yield Prompt(f"describe-cloud-{face}", look_up(pack.clouds, face).prompt)
        case ev.MetRogue(face=face):
            yield Prompt(f"describe-rogue-{face}", look_up(pack.rogues, face).prompt)
        case ev.Scanned(eeb=eeb):
            activity = look_up(pack.activities, event.reading.d20)
            yield Prompt(f"source-{eeb.number}", sentences(activity.prompt, asks.source))
            for seat, one in state.aboard.items():
                whose = f"{one.name}: " if state.start.multiplayer else ""
                yield Prompt(f"plan-{eeb.number}-{seat}", whose + asks.plan)
        case ev.Attempted(tried=tried):
            yield from (invitation(state, tried, die) for die in ATTRIBUTES if die in tried.earned)
        case ev.Harvested():
            yield Prompt(f"outcome-{event.eeb.number}", asks.success if event.won else asks.failure)
        case ev.Repaired():
            yield Prompt("describe-repair", asks.repair)
        case ev.Lost():
            yield Prompt("farewell", asks.farewell)
        case ev.Wrecked(survivors=True):
            yield Prompt("escape", asks.escape)
        case ev.Collapsed():
            yield Prompt("last-words", asks.collapse)
        case ev.Claimed():
            yield Prompt("retirement", asks.retirement)
            yield Prompt("reward", asks.reward)
