"""The game's phrases: objectives, rounds, odds, results and events. The rules give only facts.

The log, the recap, hints, the review and the board all take their words for these from here.
"""

from fractions import Fraction
from typing import NamedTuple

from operations.aetherium.model.abilities import Verb
from operations.aetherium.model.card_text import Glossary, exe_cost
from operations.aetherium.model.dice import PLAIN_DICE
from operations.aetherium.model.goal_text import GoalText
from operations.aetherium.model.goals import Goal
from operations.aetherium.model.layout import SIZE_NAMES, Layout, Player, Schema, opponent
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Table
from operations.aetherium.play import events, objectives
from operations.aetherium.play.state import NO_PROGRAM, OUT_OF_ROUNDS, Cause, Outcome, Play
from operations.aetherium.setup import events as setup
from operations.aetherium.setup.boot import Boot
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Loading
from operations.core.rules import Event
from operations.core.text import counted, percent


class Deed(NamedTuple):
    """A thing that a program does: as a hint says it, as the log does, and as a recap does."""

    plan: str
    present: str
    past: str
    rest: str = "{}"

    def do(self, *details: object) -> str:
        return f"{self.plan} {self.rest.format(*details)}"

    def does(self, *details: object) -> str:
        return f"{self.present} {self.rest.format(*details)}"

    def did(self, *details: object) -> str:
        return f"{self.past} {self.rest.format(*details)}"


ATTACK = Deed("attack", "attacks", "attacked")
CAPTURE = Deed("capture", "captures", "captured", "the {}")
DAMAGE = Deed("deal", "deals", "dealt", "{} damage to {}")
DELETE = Deed("delete", "deletes", "deleted")
DOWNLOAD = Deed("download", "downloads", "downloaded", "the cache")
ESCAPE = Deed("escape", "escapes", "escaped", "with the cache")
GIVE_STATUS = Deed("leave", "leaves", "left", "{} {}")
LOSE = Deed("lose", "loses", "lost")
PICK_UP = Deed("pick", "picks", "picked", "up the cache")
REPAIR = Deed("repair", "repairs", "repaired")
RUN = Deed("run", "runs", "ran")
_SLIDE = Deed("slide", "slides", "slid")
_TURN = Deed("turn", "turns", "turned")


def shift(quarter_turns: int) -> Deed:
    return _TURN if quarter_turns else _SLIDE


def odds(chance: Fraction | float, aim: str = "hit") -> str:
    """A chance in words, as in "80% to hit"."""
    return f"{percent(chance)} to {aim}"


def round_name(state: Play) -> str:
    number, last = objectives.rounds(state)
    return "Last round" if number == last else f"Round {number} of {last}"


def score_label(goal: Goal | None, table: Table) -> str:
    return table.words.label(goal) if goal else "Set by override"


def rounds_label(operation: Operation) -> str:
    return f"Both complete {counted(operation.rounds, 'recalibration')}"


def briefing(operation: Operation, pack: Pack) -> list[str]:
    """An Operation's goals as lines of text, with no game in progress."""
    scoring = (goal for goal in operation.goals if goal.scores)
    goals, words = objectives.deciding(operation), GoalText(operation, pack)
    return [
        *(words.sentence(goal) for goal in goals if goal.wins),
        f"Ends the game: {rounds_label(operation)}.",
        *(words.sentence(goal) for goal in goals if not goal.wins),
        *map(words.sentence, scoring),
    ]


def notices(operation: Operation, layout: Layout, pack: Pack) -> list[str]:
    """A sentence for each of an Operation's goals that does not apply on this Server."""
    words = GoalText(operation, pack)
    return [_voided(event, words) for event in objectives.voided(operation, layout)]


def _voided(event: events.Voided, words: GoalText) -> str:
    has = f"only {counted(event.nodes, 'Node')}" if event.nodes else "no Node"
    so = "there is no cache"
    if goal := event.part:
        so = f"“{words.label(goal)}” {'scores nothing' if goal.scores else 'does not apply'}"
    return f"This Server has {has}, so {so}."


def why_ended(cause: Cause, table: Table) -> str:
    name, other = table.name(cause.player), table.name(opponent(cause.player))
    if cause.goal:
        return table.words.achieved(cause.goal, name, other)
    if cause.reason == OUT_OF_ROUNDS:
        return f"Both players have completed {counted(table.operation.rounds, 'recalibration')}."
    if cause.reason == NO_PROGRAM:
        return f"{name} has no program left in play."
    return f"{name} resigned." if cause.reason == events.RESIGNED else "The players ended the game."


def how_it_ended(outcome: Outcome, table: Table) -> str:
    """Why play stopped, and any goal that then settled the result."""
    why, winner = why_ended(outcome.cause, table), outcome.winner
    if not (outcome.won_by and winner):
        left_ahead = outcome.reason == NO_PROGRAM and winner == outcome.cause.player
        return f"{why.removesuffix('.')}, but is ahead on points." if left_ahead else why
    names = table.name(winner), table.name(opponent(winner))
    return f"{why} {table.words.achieved(outcome.won_by, *names)}"


def victory(winner: Player | None, table: Table) -> str:
    """Who has won, in two words and with no full stop."""
    return f"{table.name(winner)} wins" if winner else "A draw"


def ending(outcome: Outcome, table: Table) -> str:
    """Who has won, or who resigned."""
    if outcome.reason == events.RESIGNED:
        return f"{table.name(outcome.cause.player)} resigned"
    return victory(outcome.winner, table)


def result(outcome: Outcome, table: Table) -> str:
    """Who has won, and whether it was outright."""
    won = victory(outcome.winner, table)
    return f"{won} outright" if outcome.winner and outcome.outright else won


def what_decided(outcome: Outcome, table: Table) -> str:
    """The one lead that the winner needed, or else all that they led on. Empty if none counted."""
    if outcome.won_by:
        return f"What decided it · {table.words.label(outcome.won_by)}"
    if outcome.outright or not (winner := outcome.winner):
        return ""

    def lead(points: tuple[int, int]) -> int:
        return points[winner - 1] - points[2 - winner]

    leads = sorted((i for i in outcome.items if lead(i.points) > 0), key=lambda i: -lead(i.points))
    if lead(best := leads[0].points) >= lead(outcome.score):
        return f"What decided it · {score_label(leads[0].goal, table)}: {max(best)} to {min(best)}"
    return " · ".join(f"{score_label(each.goal, table)} +{lead(each.points)}" for each in leads[:4])


def _result_and_score(outcome: Outcome, table: Table) -> str:
    score = "" if outcome.outright else f", {max(outcome.score)} to {min(outcome.score)}"
    return f"{result(outcome, table)}{score}."


def tell(event: Event, state: Boot | Laying | Loading | Play) -> str:
    """An event in a sentence, given the state that its step led to."""
    names = state.names if isinstance(state, Boot) else state.table.names
    who = names[event.player - 1] if event.player else "nobody"
    if isinstance(event, setup.Diagnosed):
        if event.player is None:
            return f"Diagnostics: both roll {event.faces[0]}, and roll again."
        prize = "chooses the Operation" if isinstance(state, Boot) else "goes first"
        return f"{who} wins diagnostics, {max(event.faces)} to {min(event.faces)}, and {prize}."
    assert not isinstance(state, Boot)
    if isinstance(event, events.ModelEvent):
        assert isinstance(state, Play)
        text = _of_model(event, state, who)
    else:
        text = _of_setup(event, state.table, state.layout, who) or _of_play(event, state.table, who)
    if isinstance(event, events.Overridden):
        exe = state.activation.by_hand if isinstance(state, Play) and state.activation else None
        return f"{f'{exe.title}, by hand' if exe else 'Override'}: {text}"
    return text


def token_name(table: Table, symbol: int) -> str:
    """A deployment token's name, with its number if a plain die picks it."""
    title = table.pack.token_symbols[symbol - 1].title
    return f"{symbol} ({title})" if table.pack.house.token_die in PLAIN_DICE else title


def printing(schema: Schema, pack: Pack, turned: str = "turned ") -> str:
    """A Schema's tile and its turn, in words. A tile that the pack lacks goes by its id."""
    title = next((tile.title for tile in pack.tiles if tile.id == schema.tile), schema.tile or "")
    return f"{title}, {turned}{schema.turns * 90}°" if schema.turns else title


def _of_setup(event: Event, table: Table, layout: Layout, who: str) -> str | None:
    match event:
        case setup.Begun():
            return f"The Operation is {table.operation.title}, on a {layout.mat} mat."
        case setup.Fielded() if event.player:
            programs = ", ".join(card.title for card in table.collectives[event.player - 1])
            return f"{who} fields {table.pack.faction(event.faction).title}: {programs}."
        case setup.Laid(piece=piece):
            if isinstance(piece, Schema):
                tile = f": {printing(piece, table.pack)}" if piece.tile else ""
                return f"{who} {'adds' if piece.added else 'places'} a {piece}{tile}."
            return f"{who} places a {'crowded ' if piece.crowded else ''}{piece}."
        case setup.Cleared():
            return f"The {event.terrain} makes way."
        case setup.LeftOut():
            schemas = counted(event.count, f"{SIZE_NAMES[event.size]} Schema")
            return f"Left out, with no legal place: {schemas}."
        case setup.Completed():
            return "The Server is complete."
        case setup.SetDown():
            noise = ", in the noise" if event.in_noise else ""
            facing = f", facing {event.facing}" if event.facing else ""
            return f"{who} loads {event.card.title} at {event.squares[0]}{noise}{facing}."
        case setup.TakenBack():
            return f"{who} takes {event.card.title} back from {event.at}."
        case setup.LeftWaiting():
            return f"{event.card.title} cannot fit, and waits off the Server."
        case setup.Readied():
            return f"{who} is ready."
    return None


def _of_play(event: Event, table: Table, who: str) -> str:
    match event:
        case events.Voided():
            return _voided(event, table.words)
        case events.Arrived():
            return f"{event.card.title} arrives, and joins the PAD of {who}."
        case events.CounterSet():
            return f"{who} has {event.count} of “{event.goal.text}”."
        case events.TokenLaid():
            return f"{who} lays a token face down on the Pylon at {event.squares[0]}."
        case events.TokensShown():
            shown = ", ".join(f"{token_name(table, symbol)} at {at}" for symbol, at in event.tokens)
            return f"{who} shows their tokens: {shown}."
        case events.PadOrdered():
            return f"{who} orders their PAD."
        case events.Drawn():
            return f"{who} draws {event.card.title}."
        case events.EntryRolled(symbol=0):
            return f"{who} rolls a blank, and rolls again."
        case events.EntryRolled():
            rolled = token_name(table, event.symbol)
            return f"{who} rolls {rolled}: that token is on the Pylon at {event.squares[0]}."
        case events.ShutOut():
            return f"{event.card.title} has no room to enter, and waits off the Server."
        case events.ActivationEnded():
            return f"{event.card.title} ends its activation."
        case events.Recalibrated():
            return f"{who} completes recalibration {event.number}, and has {event.ram} RAM."
        case events.Ended(outcome=outcome):
            return f"Endgame. {how_it_ended(outcome, table)} {_result_and_score(outcome, table)}"
        case events.TerrainChanged(squares=[first, *more]):
            where = f"the squares from {first} to {more[-1]}" if more else str(first)
            if event.kind is None:
                return f"{who} clears the terrain on {where}."
            return f"{who} puts {counted(len(event.squares), event.kind)} on {where}."
        case events.SchemaSet():
            turned = f", turned {event.turns % 4 * 90}° clockwise" if event.turns else ""
            return f"the {event.before} is put at {event.after.at}{turned}."
        case events.Shifted():
            shifts = shift(event.turns).does(f"the {event.before} {event.way}")
            return f"{who} {shifts} for {event.ram} RAM."
        case events.ControlSet():
            return f"{who} controls the {event.fixture}."
        case events.RamSet():
            return f"{who} has {event.ram} RAM."
        case events.ScoreSet():
            return f"{who} has a score of {event.points}."
        case events.EndSet():
            return "the game ends here."
    raise TypeError(f"no words for {event!r}")


def _of_model(event: events.ModelEvent, state: Play, who: str) -> str:
    name, squares = state.name_of(state.models[event.model]), event.squares
    match event:
        case events.Entered():
            return f"{name} enters at {squares[0]}."
        case events.Overclocked():
            return f"{name} overclocks for {event.ram} RAM."
        case events.Followed():
            return f"{name} follows to {squares[-1]}."
        case events.Pulled():
            return f"{name} is pulled to {squares[-1]}."
        case events.Swapped():
            return f"{name} and {state.name_of(state.models[event.paths[1][0]])} swap places."
        case events.Jumped():
            return f"{name} jumps to {squares[-1]}."
        case events.Pushed():
            return f"{name} is pushed to {squares[-1]}."
        case events.PushBlocked():
            return f"{name} does not budge."
        case events.Moved():
            return f"{name} moves from {squares[0]} to {squares[-1]} for {event.cs} CS."
        case events.Turned():
            return f"{name} turns {event.facing}{f' for {event.cs} CS' if event.cs else ''}."
        case events.Captured():
            return f"{name} {CAPTURE.does(event.fixture)} for {event.cs} CS."
        case events.Attacked():
            attacker = state.name_of(state.models[event.attacker])
            needs = Glossary.of(state.pack).score(event.weapon.symbol, event.needs)
            return f"{attacker} {ATTACK.does(name)} with {event.weapon.title}, needing {needs}."
        case events.Struck():
            how = "a critical hit" if event.critical else "a hit"
            hit = f"{how} for {event.damage}, leaving {name} with {event.stability} stability"
            attacker = state.name_of(state.models[event.attacker])
            rolled = f"{event.rolled} {Glossary.of(state.pack).symbol(event.weapon.symbol)}".strip()
            return f"{attacker} rolls {rolled}: {hit if event.hit else 'a miss'}."
        case events.Ran(exe=exe):
            target = (
                squares[0] if event.target is None else state.name_of(state.models[event.target])
            )
            on = f" on {target}" if event.target != event.model else ""
            by_hand = f" By hand: {exe.by_hand}" if exe.by_hand else ""
            return f"{name} {RUN.does(exe.title)}{on} for {exe_cost(exe)}.{by_hand}"
        case events.Triggered():
            return f"{name} sets off {event.passive.title}."
        case events.Repaired():
            return f"{name} is repaired to {event.stability} stability."
        case events.Damaged():
            return f"{name} takes {event.damage} damage, leaving {event.stability} stability."
        case events.Gained(what=Verb.ATTACKS):
            return f"{name} gains {counted(event.amount, 'attack')}."
        case events.Gained(what=Verb.CS):
            return f"{name} gains {event.amount} CS."
        case events.Gained():
            return f"{who} {'gains' if event.amount > 0 else 'loses'} {abs(event.amount)} RAM."
        case events.StatusGained():
            return f"{name} is {event.status.title}."
        case events.StatusLost():
            return f"{name} is no longer {event.status.title}."
        case events.HurtByStatus():
            return f"{name} loses {event.damage} stability, being {event.status.title}."
        case events.HurtByNoise():
            return f"{name} loses {event.damage} stability in the noise."
        case events.Deleted():
            if event.last and state.models[event.model].card.models > 1:
                return f"{name} is deleted, the last of its program."
            return f"{name} is deleted."
        case events.CacheDownloaded():
            return f"{name} {DOWNLOAD.does()}."
        case events.CachePickedUp():
            return f"{name} {PICK_UP.does()}."
        case events.CacheDropped():
            return f"The cache drops at {squares[0]}."
        case events.Escaped():
            return f"{name} {ESCAPE.does()}."
        case events.ModelSet():
            changes = (
                ("is put on {}", event.at),
                ("faces {}", event.facing),
                ("has {} stability", event.stability),
            )
            made = (words.format(value) for words, value in changes if value is not None)
            return f"{name} {' and '.join(made)}."
        case events.TokenSet():
            return (
                f"{name} {'loses' if event.removed else 'gains'} the token “{event.status.title}”."
            )
        case events.CsSet():
            return f"{name} has {event.cs} CS."
    raise TypeError(f"no words for {event!r}")
