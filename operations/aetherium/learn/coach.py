"""What the coach says in the Tutorial Operation. It describes only actions that it has in hand."""

from collections.abc import Iterator

from msgspec import Struct

from operations.aetherium.play import options
from operations.aetherium.play.actions import Capture, EndActivation, OrderPad
from operations.aetherium.play.state import Phase, Play
from operations.core.rules import Action


class Advice(Struct, frozen=True):
    text: str
    actions: tuple[Action, ...]


def _ordering(state: Play) -> Advice:
    side = state.side(state.player)
    text = "Order your PAD. Lead with a program that can reach the Node, or that is in danger."
    if side.recalibrations:
        text = "Your PAD ran out, so you recalibrate: your RAM is refilled, and you order it again."
    return Advice(text, (OrderPad(side.order),))


def _captures(state: Play) -> Iterator[Advice]:
    nodes = {node.at for node in state.layout.nodes}
    for model in state.acting:
        for capture, way in options.takeable(state, model).items():
            if (node := capture.squares[0]) in nodes:
                actions = (way.action, Capture(way.squares[0], node)) if way else (capture.action,)
                yield Advice(f"{model.name} can capture the Node. Click it.", actions)


def _attacks(state: Play) -> Iterator[Advice]:
    for model in state.acting:
        open_shots = [shot for shot in options.shots(state, model) if not shot.fault]
        if best := max(open_shots, key=lambda shot: shot.chance, default=None):
            text = f"{model.name} can attack {best.target.name}. Click the enemy."
            yield Advice(text, (best.action,))


def _charges(state: Play) -> Iterator[Advice]:
    for model in state.acting:
        for enemy in sorted(state.enemies(model.player), key=lambda e: e.at.distance(model.at)):
            for weapon in model.card.attacks:
                way, _ = options.vantage(state, model, enemy, weapon) or (None, None)
                if way and not way.caution:
                    text = f"From {way.squares[0]}, {model.name} could attack {enemy.name}."
                    yield Advice(f"{text} Move there.", (way.action,))


def _advances(state: Play) -> Iterator[Advice]:
    for node in state.layout.nodes[:1]:
        for model in state.acting:
            prices = options.reach(state, model)
            free = [at for at in prices if not prices[at].ram and state.layout.schema_under(at)]
            away = {at: at.distance(node.footprint.nearest(at)) for at in (model.at, *free)}
            if (to := min(away, key=away.__getitem__)) != model.at:
                text = f"Bring {model.name} closer to the Node: {to} needs no RAM."
                yield Advice(text, (options.route(state, model, to).action,))


def advice(state: Play) -> Advice | None:
    """What to suggest to the player who is to act, whose view is enough."""
    if state.roll or state.phase not in (Phase.ORDERING, Phase.ACTING):
        return None
    if state.phase is Phase.ORDERING:
        return _ordering(state)
    ideas = (idea for kind in (_captures, _attacks, _charges, _advances) for idea in kind(state))
    done = "This program has done what it can. Press End activation."
    return next(ideas, Advice(done, (EndActivation(),)))
