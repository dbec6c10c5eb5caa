"""The variations of a game: listing them, deleting one, and making one the game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from operations.aetherium.play.actions import LayToken, OrderPad
from operations.aetherium.play.events import Drawn
from operations.aetherium.play.game import Position
from operations.core.record import Record
from operations.core.rules import Action, Refusal
from operations.core.tree import Step


class Variation(NamedTuple):
    """A line to a marked step. Its first `parting` steps look the same as the game's."""

    tip: Step[Position]
    parting: int

    def reaches(self, step: Step[Position]) -> bool:
        """Whether that is one of its own steps."""
        return (
            self.parting < step.depth <= self.tip.depth and self.tip.line(step.depth - 1)[0] is step
        )


def _as_seen(step: Step[Position]) -> object:
    return None if isinstance(step.action, OrderPad | LayToken) else step.action, step.events


def parting(game: Record[Position], tip: Step[Position]) -> int:
    """How many steps of the line to `tip` look the same as the game's, to an onlooker."""
    count = game.fork_of(tip)
    for step in tip.line(count):
        if count == len(game.steps) or _as_seen(step) != _as_seen(game.steps[count]):
            break
        count += 1
    return count


def variations(game: Record[Position]) -> list[Variation]:
    """A game's variations, earliest first. One that only leads to another is not listed."""
    forks = {step: game.fork_of(step) for step in game.marks if not game.holds(step)}
    passed = {each for step, fork in forks.items() for each in step.line(fork)[:-1]}
    tips = sorted((step for step in forks if step not in passed), key=forks.__getitem__)
    # One that differs only in a secret still has a step of its own.
    return [Variation(tip, min(parting(game, tip), tip.depth - 1)) for tip in tips]


def own_marks(game: Record[Position], variation: Variation) -> list[Step[Position]]:
    """The marked steps that only this variation passes through, and that are deleted with it."""
    others = (each.tip for each in variations(game) if each.tip is not variation.tip)
    shared = {step for tip in others for step in tip.line(game.fork_of(tip))}
    own = variation.tip.line(game.fork_of(variation.tip))
    return [step for step in own if step in game.marks and step not in shared]


def _is_stand_in(action: Action) -> bool:
    return isinstance(action, OrderPad | LayToken) and action.stand_in


def _draws(steps: Sequence[Step[Position]]) -> list[Drawn]:
    return [event for step in steps for event in step.events if isinstance(event, Drawn)]


def _with_real_secrets(game: Record[Position], tip: Step[Position]) -> Iterator[Step[Position]]:
    """The line to `tip`, with the choices that the players really made in place of stand-ins.

    It ends before any step that would bring out a secret, or that only a stand-in made possible.
    """
    real, alike = game.step_after(0), parting(game, tip)
    seen: dict[int | None, list[Drawn]] = {}  # of each PAD that had a stand-in
    tokens_hidden = False
    for index, step in enumerate(tip.line()):
        action, player = step.action, step.events[0].player if step.events else None
        if isinstance(action, OrderPad):
            seen.pop(player, None)
        if index >= alike and (tokens_hidden or _is_stand_in(action)):
            return
        if _is_stand_in(action):
            action = game.steps[index].action
            if isinstance(action, OrderPad):
                seen[player] = _draws(game.steps[index:])
            else:
                tokens_hidden = True
        try:
            real = real.then(action, game.game)
        except Refusal:
            return
        unseen = any(each not in seen.get(each.player, [each]) for each in _draws([real]))
        if unseen or real.events != step.events:
            return
        yield real


def promotable(game: Record[Position], variation: Variation) -> int:
    """How many of its steps can become the game's."""
    return len([*_with_real_secrets(game, variation.tip)])


def promote(game: Record[Position], variation: Variation) -> None:
    """Make it the game, with its comments. The steps that it replaces become a variation."""
    line = [*_with_real_secrets(game, variation.tip)]
    fork = game.fork_of(line[-1]) if line else 0
    game.rewind(fork, keeping=True)
    for step in line[fork:]:
        game.act(step.action)
    for old, new in zip(variation.tip.line(), line, strict=False):
        if old is not new and old in game.marks:
            game.mark(new, "\n\n".join(filter(None, [new.comment, old.comment])), instead_of=old)
    # Steps that the game now holds need no mark, and an undo would bring them back.
    game.unmark(*(step for step in game.marks if game.holds(step) and not step.comment))


def as_a_game(game: Record[Position], variation: Variation) -> Record[Position]:
    """A variation as a separate game, with its comments."""
    line, own = [*_with_real_secrets(game, variation.tip)], game.branch(0)
    for step, real in zip(variation.tip.line(), line, strict=False):
        comments = dict.fromkeys(filter(None, [real.comment, step.comment]))
        own.mark(own.act(real.action), "\n\n".join(comments))
    return own
