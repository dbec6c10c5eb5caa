"""Planning one activation: a beam search over ideas."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.estimates import Estimate
from operations.aetherium.computer.ideas import Idea, ideas, strikes
from operations.aetherium.model.abilities import Aim, Cue, Until, Verb
from operations.aetherium.play import capturing, moving, objectives, referee, turns
from operations.aetherium.play.actions import Move, RunExe, Shift
from operations.aetherium.play.events import Log, Ran
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.spending import pay
from operations.aetherium.play.state import Model, Play
from operations.core.dice import Rolled
from operations.core.rules import Action, Refusal

# In utility, when the game is even.
SLACK = 0.02  # how far below the best a line may fall, for each further line that is kept
UNSPENT_CS = 0.005
UNSPENT_ATTACK = 0.02
PRIMED = 0.05  # for an .EXE whose good lies in what follows it

_FUSS = 2e-5  # for each action, so that of two equal plans the simpler is played
_STRIDE = 3  # CS, with which a move gains most of what it can
_LEAST = 8  # positions for a model, however short the effort: enough to do something sensible


class Beam(NamedTuple):
    """The size of a search: `width` plans kept at each step, `breadth` squares for each purpose.

    A model strings together at most `steps` ideas. A result of the dice that is less likely than
    `rare` counts as the one below it.
    """

    width: int = 1
    breadth: int = 1
    shifts: bool = True
    steps: int = 6
    rare: float = 0


class Branch(NamedTuple):
    """One result of a roll. `luck` is the mean estimate of all the results, less this one's."""

    chance: float
    state: Play
    luck: Estimate


class Plan(Struct):
    """A way to play the activation. Its `estimate` is the acting player's.

    It goes on by the first and likeliest branch of each of its `rolls`; `luck` corrects for that.
    """

    state: Play
    actions: tuple[Action, ...] = ()
    estimate: Estimate = Estimate()
    aim: object = None
    luck: Estimate = Estimate()
    rolls: tuple[list[Branch], ...] = ()
    walked: bool = False

    @property
    def value(self) -> float:
        return self.estimate.utility


def rested(state: Play) -> Play:
    """The position with any activation ended, and the next card not yet drawn."""
    if state.activation:
        state = objectives.checked(turns.closed(state, []), [])
    return turns.refilled(state, [])


def _eventful(state: Play) -> bool:
    """Whether the end of the activation can do anything besides noise and a download."""
    card = state.active.card
    given = [state.pack.status(each.status) for each in card.effects if each.do is Verb.STATUS]
    return (
        any(passive.when is Cue.FINISHES for passive in card.passives)
        or any(status.until is Until.THIS_ENDS for status in given)
        or any(model.conditions for model in state.acting)
    )


class Planner:
    """Plans one activation, valuing about `most` positions, shared among its models.

    `positions` counts them. Every limit on the computer's effort is in positions, not in time.
    """

    def __init__(self, state: Play, appraiser: Appraiser, style: Beam, most: int) -> None:
        self.positions, self._most, self._stop = 0, most, 0
        self._appraiser, self._player, self._style = appraiser, state.player, style
        self._log: Log = []
        self._eventful = bool(state.activation) and _eventful(state)
        self.idle = Plan(state, (), self._estimate(state))
        chance = self.idle.estimate.chance
        self._doubt = max(4 * chance * (1 - chance), 0.06)

    def _estimate(self, state: Play) -> Estimate:
        self.positions += 1
        if state.activation:
            if state.activation.idle or self._eventful or any(map(state.in_noise, state.acting)):
                state = rested(state)
            elif not (state.sides[0].pad and state.sides[1].pad):
                state = turns.refilled(state, self._log)
        return self._appraiser.estimate(state).of(self._player)

    def _tried(self, line: Plan, id: int, idea: Idea) -> Plan | None:
        """The plan with one more idea, unless that is an .EXE which does nothing."""
        state, actions, log = line.state, line.actions, self._log
        model, deed = state.models[id], idea.deed
        if idea.to and idea.cs:
            arrived = moving.arrivals(state, model, idea.to, None)
            state = moving.arrive(pay(state, model, idea.cs, "", log), arrived)
            actions += (Move(model.at, idea.to),)
            state = objectives.checked(state, log) if state.watchful else state
        if deed is None:
            estimate = self._estimate(state) + line.luck
            return Plan(state, actions, estimate, idea.aim, line.luck, line.rolls, True)
        state = referee.resolved(state, deed, log)
        wasted = isinstance(deed, RunExe) and isinstance(log[-1], Ran)
        return None if wasted else self._reached(line, state, (*actions, deed))

    def _reached(self, line: Plan, state: Play, actions: tuple[Action, ...]) -> Plan:
        """The plan that has come to a state. An attack is worth the mean over its dice."""
        if not (state.activation and state.activation.strike):
            estimate = self._estimate(state) + line.luck
            return Plan(state, actions, estimate, line.aim, line.luck, line.rolls)
        ways: list[tuple[float, Play]] = []
        for way in outcomes(state):
            if (chance := float(way.chance)) < self._style.rare and len(ways) > 1:
                ways[-1] = ways[-1][0] + chance, ways[-1][1]
            else:
                ways.append((chance, referee.resolved(state, Rolled(way.faces), self._log)))
        ways.sort(key=lambda way: -way[0])
        values = [self._estimate(after) for _, after in ways]
        mean = sum([value * way[0] for way, value in zip(ways, values, strict=True)], Estimate())
        roll = [Branch(*way, mean - value) for way, value in zip(ways, values, strict=True)]
        luck, rolls = line.luck + roll[0].luck, (*line.rolls, roll)
        return Plan(roll[0].state, actions, line.luck + mean, line.aim, luck, rolls)

    def played(self, actions: Sequence[Action]) -> Plan:
        """A line that somebody else chose. Only its last action may be an attack."""
        state = self.idle.state
        for action in actions:
            state = referee.resolved(state, action, self._log)
        return self._reached(self.idle, state, tuple(actions))

    def _promise(self, line: Plan, id: int, walk: float) -> float:
        """A plan's value plus a guess at what its unspent CS and attacks could add.

        `walk` is the most that a bare move has been found to gain.
        """
        if line.state.outcome or line.walked:
            return line.value
        budget = line.state.budget(line.state.models[id])
        unspent = UNSPENT_CS * budget.cs + UNSPENT_ATTACK * budget.attacks + PRIMED * _primed(line)
        return line.value + self._doubt * unspent + walk * min(budget.cs, _STRIDE) / _STRIDE

    def _extended(self, line: Plan, id: int, seen: set[object]) -> list[Plan]:
        state, style = line.state, self._style
        if state.outcome or not state.models[id].bit:
            return []
        shifts = style.shifts and sum(isinstance(each, Shift) for each in line.actions) < 2
        model, breadth = state.models[id], style.breadth
        options = ideas(state, model, self._appraiser, breadth, line.walked, shifts)
        lines = self._each_tried(line, id, options, seen)
        # A ride, or an .EXE that readies an attack, looks wasted until the blow follows.
        for ready in [each for each in lines if _primed(each) or _rode(line, each, id)]:
            if (model := ready.state.models[id]).bit and not ready.state.outcome:
                options = strikes(ready.state, model, self._appraiser.stakes)
                lines += self._each_tried(ready, id, options, seen)
        return lines

    def _each_tried(
        self, line: Plan, id: int, options: Iterable[Idea], seen: set[object]
    ) -> list[Plan]:
        lines = []
        for idea in options:
            if self.positions >= self._stop:
                break
            key = line.actions, idea.to, idea.deed
            if key not in seen:
                seen.add(key)
                try:
                    lines.append(self._tried(line, id, idea))
                except Refusal:  # a follower has come to stand in the line of sight, say
                    continue
        return [each for each in lines if each]

    def _searched(self, found: list[Plan], id: int, models: int) -> list[Plan]:
        """The plans `found`, and the best of them extended by one of so many models."""
        self._stop = self.positions + max(self._most // models, _LEAST)
        width, seen = self._style.width, set[object]()
        beam = [replace(line, walked=False) for line in found[:width]]
        for _ in range(self._style.steps):
            worth_trying = found[0].value - SLACK * self._doubt * (width - 1)
            lines = [new for line in beam for new in self._extended(line, id, seen)]
            found = _ranked(found + lines)
            walk = max([0.0, *[each.value - beam[0].value for each in lines if each.walked]])
            promises = [(self._promise(each, id, walk), each) for each in lines]
            promises.sort(key=_falling)
            beam = _unlike([line for promise, line in promises if promise > worth_trying])[:width]
            if not beam:
                break
        return found

    def lines(self, start: Plan | None = None) -> list[Plan]:
        """Every way to go on that was tried, the best first. Doing nothing is among them."""
        found = [start or self.idle]
        state = found[0].state
        if not state.acting:
            return found
        movers = moving.movers(state)
        if state.active.card.linked:
            leaders = _leaders(state, movers)[: self._style.width]
            led = (self._searched(found, each.id, len(leaders)) for each in leaders)
            return _ranked([line for lines in led for line in lines])
        for model in movers:
            found = self._searched(found, model.id, len(movers))
        return found


def _falling(pair: tuple[float, Plan]) -> float:
    return -pair[0]


def _primed(line: Plan) -> bool:
    """Whether the last action gave CS, an attack, a status for this activation, or a victim."""
    last, active = line.actions[-1], line.state.activation
    if not (active and isinstance(last, RunExe)):
        return False
    return any(
        effect.do in (Verb.CS, Verb.ATTACKS)
        or (effect.do is Verb.JUMP and exe.target is Aim.ENEMY)
        or (
            effect.do is Verb.STATUS
            and line.state.pack.status(effect.status).until is Until.THIS_ENDS
        )
        for exe in active.card.exes
        if exe.id == last.exe
        for effect in exe.effects
    )


def _rode(before: Plan, after: Plan, id: int) -> bool:
    """Whether one more action, a shift, has carried a model."""
    shifted = isinstance(after.actions[-1], Shift)
    return shifted and before.state.models[id].at != after.state.models[id].at


def _unlike(lines: list[Plan]) -> list[Plan]:
    """The same plans, with those that differ from an earlier one only in their squares last.

    Otherwise a beam fills up with one attack from many squares, and misses every combination.
    """
    firsts: dict[object, Plan] = {}
    for line in lines:
        deeds = (
            each if isinstance(each, Shift) else (type(each), getattr(each, "target", None))
            for each in line.actions
        )
        firsts.setdefault((*deeds, line.walked and line.aim), line)
    unlike = {id(line) for line in firsts.values()}
    return sorted(lines, key=lambda line: id(line) not in unlike)


def _ranked(lines: list[Plan]) -> list[Plan]:
    return sorted(lines, key=lambda line: _FUSS * len(line.actions) - line.estimate.utility)


def _leaders(state: Play, models: list[Model]) -> list[Model]:
    """Linked models by how well placed they are to lead: the carrier, then those at the front."""
    aims = [node.at for node in state.layout.nodes]
    aims += [enemy.at for enemy in state.enemies(state.player)]

    def placing(model: Model) -> tuple[bool, int]:
        return not capturing.carries(state, model), min(map(model.at.distance, aims), default=0)

    return sorted(models, key=placing)
