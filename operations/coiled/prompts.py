"""What the log book asks about each event. Topics are in saved notes' keys: never change one."""

from collections.abc import Iterator

from msgspec import Struct

from operations.coiled import events as ev
from operations.coiled.pack import look_up
from operations.coiled.scanner import ATTRIBUTES, Subject, attribute, trait
from operations.coiled.state import Eeb, Harvester, HarvestRoll, QueryKind, Voyage
from operations.coiled.wording import sentences
from operations.core.dice import Die
from operations.core.rules import Event, Mark

_TOPICS: dict[type[Event], str] = {
    ev.Briefed: "premise",
    ev.Issued: "vessel",
    ev.Enrolled: "harvester",
    ev.SystemReached: "system-{0.system.star}",
    ev.Shone: "star",
    ev.Befell: "anomaly-{0.number}",
    ev.ShipMoved: "move-{0.to}",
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
    ev.ShipRepaired: "repair",
    ev.Advanced: "advance",
    ev.Lost: "lost",
    ev.Wrecked: "wreck",
    ev.Collapsed: "collapse",
    ev.CameHome: "home",
    ev.Claimed: "claim",
    ev.VoyageEnded: "end",
    ev.WentOut: "out",
}


class WritingPrompt(Struct, frozen=True):
    """A question for the player. The pack may have other wordings `about` the same thing."""

    topic: str
    question: str
    about: str = ""
    mark: Mark = Mark.BOOK
    who: Harvester | None = None  # of a crew, the one who is asked
    die: Die | None = None  # that an answer earns: it is asked only while that die is chosen


def topic_of(event: Event) -> str:
    typed_in = isinstance(event, ev.Befell) and not event.number
    return "anomaly" if typed_in else _TOPICS[type(event)].format(event)


def stamp_of(event: Event) -> str | None:
    """What the dice decided, so that writing about one result is never shown under another."""
    match event:
        case (
            ev.Issued(reading=reading)
            | ev.Scanned(reading=reading)
            | ev.Enrolled(who=Harvester(reading=reading))
        ):
            return ".".join(map(str, reading))
        case ev.Attempted(tried=HarvestRoll(eeb=eeb)) if eeb and eeb.reading:
            return ".".join(map(str, eeb.reading))
        case ev.Harvested(eeb=eeb, won=won):
            return ".".join((*map(str, eeb.reading or ()), "won" if won else "lost"))
        case ev.Tried(won=won):
            return "won" if won else "lost"
        case ev.SystemReached(system=system):
            return ".".join(str(body.face) for body in (*system.rocky, *system.giants))
    return None


def invitation(state: Voyage, eeb: Eeb | None, die: Die) -> WritingPrompt:
    """The request to describe how a die is earned, for a harvest roll with or without an EEB."""
    assert state.vessel
    pack = state.pack
    question = pack.prompts.earned_elsewhere
    if eeb and eeb.reading:
        question = pack.prompts.earned.replace("{eeb}", attribute(pack, eeb.reading, die).name)
    about = "builders" if die is Die.D8 else ATTRIBUTES[die].lower()
    question = question.replace("{attribute}", about)
    question = question.replace("{vessel}", attribute(pack, state.vessel.reading, die).name)
    topic = f"earned-{eeb.number if eeb else 0}-{die.label}"
    return WritingPrompt(topic, question, die=die)


def on_retiring(state: Voyage) -> list[WritingPrompt]:
    asks = state.pack.prompts
    return [WritingPrompt("retirement", asks.retirement), WritingPrompt("reward", asks.reward)]


def prompts_of(event: Event, state: Voyage) -> list[WritingPrompt]:
    return [prompt for prompt in _prompts(event, state) if prompt.question]


def _prompts(event: Event, state: Voyage) -> Iterator[WritingPrompt]:
    pack, asks, house = state.pack, state.pack.prompts, Mark.HOUSE
    match event:
        case ev.Issued():
            yield WritingPrompt("describe-vessel", asks.vessel, "vessel", house)
        case ev.Enrolled(who=who):
            yield WritingPrompt("describe-harvester", asks.harvester, "harvester", house)
            quirk = trait(pack, who.reading, Subject.HARVESTER)
            yield WritingPrompt("follow-harvester", quirk.follow_up, "follow_up_harvester", house)
        case ev.SystemReached(system=system) if system.stability:
            yield WritingPrompt(f"arrival-{system.star}", asks.arrival, "arrival", house)
            star = look_up(pack.stars, system.star)
            yield WritingPrompt(
                f"follow-star-{star.face}", star.follow_up, "follow_up_space", house
            )
        case ev.MetCloud(face=face):
            cloud = look_up(pack.clouds, face)
            yield WritingPrompt(f"describe-cloud-{face}", cloud.prompt, mark=cloud.mark)
            yield WritingPrompt(f"follow-cloud-{face}", cloud.follow_up, "follow_up_space", house)
        case ev.MetRogue(face=face):
            rogue = look_up(pack.rogues, face)
            yield WritingPrompt(f"describe-rogue-{face}", rogue.prompt, mark=rogue.mark)
            yield WritingPrompt(f"follow-rogue-{face}", rogue.follow_up, "follow_up_space", house)
        case ev.Scanned():
            yield from _about_an_eeb(event, state)
        case ev.Attempted(tried=tried) if not tried.eeb:
            yield from (invitation(state, None, die) for die in ATTRIBUTES if die in tried.earned)
        case ev.Harvested(won=True):
            yield WritingPrompt(f"outcome-{event.eeb.number}", asks.success, "success")
        case ev.Harvested():
            yield WritingPrompt(f"outcome-{event.eeb.number}", asks.failure, "failure")
            yield WritingPrompt(f"salvage-{event.eeb.number}", asks.salvage, "salvage")
        case ev.Tried(trial=QueryKind.CLOUD):
            yield WritingPrompt("cloud-outcome", asks.cloud, "cloud", house)
        case ev.ShipRepaired():
            yield WritingPrompt("describe-repair", asks.repair, "repair", house)
        case ev.Lost():
            yield WritingPrompt("farewell", asks.farewell, "farewell", house)
        case ev.Wrecked(survivors=True):
            yield WritingPrompt("escape", asks.escape, "escape")
        case ev.Collapsed():
            yield WritingPrompt("last-words", asks.collapse, "collapse", house)
        case ev.Claimed():
            yield from on_retiring(state)
        case ev.VoyageEnded():
            yield WritingPrompt("epilogue", asks.epilogue, mark=house)


def _about_an_eeb(event: ev.Scanned, state: Voyage) -> Iterator[WritingPrompt]:
    pack, asks, number, reading = state.pack, state.pack.prompts, event.eeb.number, event.reading
    activity = look_up(pack.activities, reading.d20)
    if asks.source:
        yield WritingPrompt(f"source-{number}", sentences(activity.prompt, asks.source))
    else:
        yield WritingPrompt(f"activity-{number}", activity.prompt, mark=activity.mark)
    if not activity.prompt:
        # One follow-up at most: for the activity, or for the attribute that the idle d12 points to.
        row = attribute(pack, reading, list(ATTRIBUTES)[reading.d12 % len(ATTRIBUTES)])
        follow_up = (activity.follow_up if reading.d12 % 3 == 0 else "") or row.follow_up
        yield WritingPrompt(f"follow-{number}", follow_up, "follow_up", Mark.HOUSE)
    for about in ("appearance", "location", "obstruction"):
        yield WritingPrompt(f"{about}-{number}", getattr(asks, about), about)
    for seat, one in state.aboard.items():
        who = one if state.start.multiplayer else None
        yield WritingPrompt(f"plan-{number}-{seat}", asks.plan, "plan", who=who)
    yield from (invitation(state, event.eeb, die) for die in ATTRIBUTES)
