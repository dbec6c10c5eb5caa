"""Planning one activation: a beam search over ideas."""

from typing import NamedTuple

from msgspec import Struct

from operations.core.rules import Action, Refusal
from operations.play import capturing, combat, moving, objectives, referee, turns
from operations.play.actions import Attack, Escape, Move, Shift
from operations.play.events import Log
from operations.play.spending import pay
from operations.play.state import Play
from operations.players.appraisal import Appraiser
from operations.players.ideas import Idea, ideas

MOST_STEPS = 6  # for one model
UNSPENT_CS = 0.006
UNSPENT_ATTACK = 0.02


class Style(NamedTuple):
    """`width` lines are kept at each step, and `breadth` squares tried for each purpose."""

    width: int = 1
    breadth: int = 1
    shifts: bool = True
    caution: float = 1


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
    """It counts the positions that it values, which is the measure of all effort."""

    def __init__(self, state: Play, style: Style) -> None:
        self.appraiser = Appraiser(state, state.player, style.caution)
        self.positions = 0
        self._start, self._style = state, style
        self._log: Log = []

    def _value(self, state: Play) -> float:
        self.positions += 1
        if state.outcome:
            return self.appraiser.value(state)
        ground = state.server.ground
        if state.active.idle or any(not model.bit & ground for model in state.acting):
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
        if isinstance(deed, Escape):  # the referee would go on to draw the next card
            state = objectives.checked(capturing.escape(state, deed, log), log)
        else:
            state, _ = referee.apply(state, deed)
        return Line(state, actions, line.aim, line.luck, self._value(state) + line.luck)

    def _attacked(self, line: Line, state: Play, actions: tuple[Action, ...]) -> Line:
        strike = state.active.strike
        assert strike
        miss, hit = (
            state.with_activation(strike=None),
            combat.resolve(state, strike, strike.needs, self._log),
        )
        if not hit.models[strike.target].bit:
            hit = objectives.checked(hit, self._log)
        chance = (combat.CRITICAL + 1 - strike.needs) / combat.CRITICAL
        if_hit, if_missed = self._value(hit), self._value(miss)
        mean = line.luck + chance * if_hit + (1 - chance) * if_missed
        state, value = (hit, if_hit) if chance >= 0.5 else (miss, if_missed)
        return Line(state, actions, line.aim, mean - value, mean)

    def _promise(self, line: Line, id: int) -> float:
        """A line that has spent less has more to come."""
        if line.state.outcome:
            return line.value
        budget = line.state.budget(line.state.models[id])
        unspent = UNSPENT_CS * budget.cs + UNSPENT_ATTACK * budget.attacks * (not line.walked)
        return line.value + unspent

    def _extended(self, line: Line, id: int, seen: set[object]) -> list[Line]:
        state, style = line.state, self._style
        if state.outcome or not state.models[id].bit:
            return []
        shifts = style.shifts and sum(isinstance(each, Shift) for each in line.actions) < 2
        model, lines = state.models[id], []
        for idea in ideas(state, model, self.appraiser, style.breadth, line.walked, shifts):
            key = line.actions, idea.to, idea.deed
            if key not in seen:
                seen.add(key)
                try:
                    lines.append(self._tried(line, id, idea))
                except Refusal:  # a follower has come to stand in the line of sight, say
                    continue
        return lines

    def lines(self) -> list[Line]:
        """Every way that was tried, the best first. Doing nothing is among them."""
        start, width = self._start, self._style.width
        found = [Line(start, value=self._value(start))]
        for id in self._actors():
            seen: set[object] = set()
            beam = [Line(e.state, e.actions, e.aim, e.luck, e.value) for e in found[:width]]
            for _ in range(MOST_STEPS):
                best = found[0].value
                lines = [new for line in beam for new in self._extended(line, id, seen)]
                found = sorted(found + lines, key=lambda line: -line.value)
                ranked = sorted(
                    ((self._promise(e, id), n) for n, e in enumerate(lines)), reverse=True
                )
                beam = [
                    lines[n] for promise, n in ranked[:width] if promise > best - 0.03 * (width - 1)
                ]
                if not beam:
                    break
        return found

    def _actors(self) -> list[int]:
        """Segmented models are planned one after another; a linked program by one leader."""
        state = self._start
        models = moving.movers(state)
        if state.active.card.linked and len(models) > 1:
            enemies = [enemy.at for enemy in state.enemies(state.player)]
            aims = [node.at for node in state.layout.nodes] + enemies or [models[0].at]
            models.sort(key=lambda model: min(map(model.at.distance, aims)))
            carriers = [model for model in models if capturing.carries(state, model)]
            models = (carriers or models)[:1]
        return [model.id for model in models]
