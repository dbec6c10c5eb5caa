"""Planning one activation: a beam search over ideas."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.ideas import Idea, ideas
from operations.aetherium.model.abilities import Aim, Cue, Until, Verb
from operations.aetherium.play import capturing, combat, moving, objectives, referee, turns
from operations.aetherium.play.actions import Attack, Move, RunExe, Shift
from operations.aetherium.play.events import Log
from operations.aetherium.play.outcomes import RollOutcome, outcomes
from operations.aetherium.play.spending import pay
from operations.aetherium.play.state import Model, Play
from operations.core.dice import Rolled
from operations.core.rules import Action, Refusal

SLACK = 0.03  # how far below the best a line may fall, for each further line that is kept
UNSPENT_CS = 0.011
UNSPENT_ATTACK = 0.04
PRIMED = 0.1  # for an .EXE whose good lies in what follows it
_LEAST = 8  # positions for a model, however short the effort: enough to do something sensible


class Style(NamedTuple):
    """`width` lines are kept at each step, and `breadth` squares tried for each purpose.

    A model strings together at most `steps` ideas.
    """

    width: int = 1
    breadth: int = 1
    shifts: bool = True
    steps: int = 6
    wary: bool = True


class Line(Struct):
    """A way to play the activation, with the position that it leads to.

    Each attack is taken to go the likelier way. `luck` corrects the value to the average of both.
    """

    state: Play
    actions: tuple[Action, ...] = ()
    aim: object = None
    luck: float = 0
    value: float = 0
    walked: bool = False


class Planner:
    """It counts the positions that it values, which is the measure of all effort.

    It stops at about `most`, of which each model has its share.
    """

    def __init__(self, state: Play, style: Style, most: int) -> None:
        self.appraiser = Appraiser(state, state.player, style.wary)
        self.positions, self._most, self._stop = 0, most, 0
        self._start, self._style = state, style
        self._log: Log = []
        # Whether the end of the activation can do anything besides noise and a download.
        card = state.active.card
        given = [state.pack.status(each.status) for each in card.effects if each.do is Verb.STATUS]
        self._eventful = (
            any(passive.when is Cue.FINISHES for passive in card.passives)
            or any(status.until is Until.THIS_ENDS for status in given)
            or any(model.conditions for model in state.acting)
        )

    def _value(self, state: Play) -> float:
        self.positions += 1
        if state.outcome:
            return self.appraiser.value(state)
        if state.active.idle or self._eventful or any(map(state.in_noise, state.acting)):
            state = objectives.checked(turns.closed(state, self._log), self._log)
        return self.appraiser.value(state)

    def _tried(self, line: Line, id: int, idea: Idea) -> Line:
        state, actions, log = line.state, line.actions, self._log
        model, deed = state.models[id], idea.deed
        if idea.to and idea.cs:
            arrived = moving.arrivals(state, model, idea.to, None)
            state = moving.arrive(pay(state, model, idea.cs, "", log), arrived)
            actions += (Move(model.at, idea.to),)
        if deed is None:
            return Line(state, actions, idea.aim, line.luck, self._value(state) + line.luck, True)
        actions += (deed,)
        if isinstance(deed, Attack):
            return self._attacked(line, combat.attack(state, deed, log), actions)
        state = referee.resolved(state, deed, log)
        return Line(state, actions, line.aim, line.luck, self._value(state) + line.luck)

    def _weighed(self, ways: list[RollOutcome[Play]]) -> tuple[Play, float]:
        """The plainest of some outcomes, and their mean value. A critical hit counts as plain."""
        if len(ways) > 1 and ways[-1].blow and ways[-1].blow.critical:
            ways = [*ways[:-2], replace(ways[-2], chance=ways[-2].chance + ways[-1].chance)]
        states = [referee.resolved(way.before, Rolled(way.faces), self._log) for way in ways]
        chances = [float(way.chance) for way in ways]
        weights = [chance / sum(chances) for chance in chances]
        return states[0], sum([w * self._value(s) for w, s in zip(weights, states, strict=True)])

    def _attacked(self, line: Line, state: Play, actions: tuple[Action, ...]) -> Line:
        ways = outcomes(state)
        hits, misses = ([way for way in ways if way.hit is hit] for hit in (True, False))
        chance = float(sum([way.chance for way in hits]))
        (hit, if_hit), (miss, if_missed) = self._weighed(hits), self._weighed(misses or hits)
        mean = line.luck + chance * if_hit + (1 - chance) * if_missed
        state, value = (hit, if_hit) if chance >= 0.5 else (miss, if_missed)
        return Line(state, actions, line.aim, mean - value, mean)

    def _promise(self, line: Line, id: int) -> float:
        """A line that has spent less has more to come."""
        if line.state.outcome:
            return line.value
        budget = line.state.budget(line.state.models[id])
        unspent = UNSPENT_CS * budget.cs + UNSPENT_ATTACK * budget.attacks * (not line.walked)
        return line.value + unspent + PRIMED * _primed(line)

    def _extended(self, line: Line, id: int, seen: set[object]) -> list[Line]:
        state, style = line.state, self._style
        if state.outcome or not state.models[id].bit:
            return []
        shifts = style.shifts and sum(isinstance(each, Shift) for each in line.actions) < 2
        model, lines = state.models[id], []
        for idea in ideas(state, model, self.appraiser, style.breadth, line.walked, shifts):
            if self.positions >= self._stop:
                break
            key = line.actions, idea.to, idea.deed
            if key not in seen:
                seen.add(key)
                try:
                    lines.append(self._tried(line, id, idea))
                except Refusal:  # a follower has come to stand in the line of sight, say
                    continue
        return lines

    def _searched(self, found: list[Line], id: int, models: int) -> list[Line]:
        """With all that one of so many models can add to the best of these lines."""
        self._stop = self.positions + max(self._most // models, _LEAST)
        width, seen = self._style.width, set[object]()
        beam = [replace(line, walked=False) for line in found[:width]]
        for _ in range(self._style.steps):
            worth_trying = found[0].value - SLACK * (width - 1)
            lines = [new for line in beam for new in self._extended(line, id, seen)]
            found = _ranked(found + lines)
            lines.sort(key=lambda line: -self._promise(line, id))
            beam = [line for line in lines[:width] if self._promise(line, id) > worth_trying]
            if not beam:
                break
        return found

    def lines(self) -> list[Line]:
        """Every way that was tried, the best first. Doing nothing is among them."""
        state = self._start
        found, movers = [Line(state, value=self._value(state))], moving.movers(state)
        if state.active.card.linked:
            leaders = _leaders(state, movers)[: self._style.width]
            led = (self._searched(found, each.id, len(leaders)) for each in leaders)
            return _ranked([line for lines in led for line in lines])
        for model in movers:
            found = self._searched(found, model.id, len(movers))
        return found


def _primed(line: Line) -> bool:
    """Whether the last action gave the model CS, a status for this activation, or a victim."""
    last, active = line.actions[-1], line.state.active
    if not isinstance(last, RunExe):
        return False
    return any(
        effect.do is Verb.CS
        or (effect.do is Verb.JUMP and exe.target is Aim.ENEMY)
        or (
            effect.do is Verb.STATUS
            and line.state.pack.status(effect.status).until is Until.THIS_ENDS
        )
        for exe in active.card.exes
        if exe.id == last.exe
        for effect in exe.effects
    )


def _ranked(lines: list[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: -line.value)


def _leaders(state: Play, models: list[Model]) -> list[Model]:
    """Linked models by how well placed they are to lead: the carrier, then those at the front."""
    aims = [node.at for node in state.layout.nodes]
    aims += [enemy.at for enemy in state.enemies(state.player)]

    def placing(model: Model) -> tuple[bool, int]:
        return not capturing.carries(state, model), min(map(model.at.distance, aims), default=0)

    return sorted(models, key=placing)
