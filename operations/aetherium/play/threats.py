"""What a model could do in its next activation, by one move and one attack.

Only what both players can see goes into it. It supposes that nothing else moves meanwhile, and it
leaves out .EXEs, passives that need a cue, and shifts.
Linked models are never taken to stand in each other's way.
"""

from collections import Counter
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from geometry.sight import ahead
from geometry.squares import Footprint, Square
from operations.aetherium.model.abilities import Trait
from operations.aetherium.model.cards import Weapon
from operations.aetherium.model.layout import Player
from operations.aetherium.play import combat, moving, statuses, turns
from operations.aetherium.play.aiming import aiming_cost
from operations.aetherium.play.outcomes import hit_chance
from operations.aetherium.play.spending import spendable
from operations.aetherium.play.state import Model, Phase, Play


class Threat(Struct, frozen=True):
    attacker: Model
    target: Model
    weapon: Weapon
    chance: Fraction


def next_activation(state: Play, model: Model) -> Play:
    """The position as if a model's card were drawn; with fresh RAM if it has acted already."""
    player, side = model.player, state.side(model.player)
    activation = turns.activation_of(state, player, model.card.id)
    then = replace(state, phase=Phase.ACTING, player=player, activation=activation, outcome=None)
    then = statuses.at_start(then, [])
    just_drawn = model in state.acting and state.active.budgets == then.active.budgets
    if just_drawn or model.card.id in side.pad:
        return then
    return then.with_side(player, replace(side, ram=turns.full_ram(state, player)))


def _stands(state: Play, model: Model) -> int:
    """The mask of the places that an acting model, or one linked to it, could move to."""
    stands, team = 0, state.team(model)
    for leader in team:
        for layer in moving.destinations(state, leader):
            stands |= layer
    grid, size = state.server.grid, model.card.base
    return (
        grid.beside(stands, size) & grid.fitting(moving.room(state), size)
        if len(team) > 1
        else stands
    )


def _in_range(state: Play, model: Model, weapon: Weapon) -> int:
    """The squares to which it could have a clear line that is no longer than the weapon's range."""
    if state.hindrance(model, Trait.DISARMED):
        return 0
    grid, team, reach = state.server.grid, state.team(model), weapon.range
    here, stands = (
        sum(each.bit for each in team),
        grid.spread(_stands(state, model), model.card.base),
    )
    blocks = 0 if weapon.indirect else state.taken & ~here
    if spendable(state, model) >= state.rules.turn_cs:
        return grid.sighted(stands | here, reach, blocks)
    seen = grid.sighted(stands, reach, blocks)
    for each in team:
        around = grid.squares(grid.sighted(each.bit, reach, blocks))
        seen |= grid.of(at for at in around if ahead(each.footprint.nearest(at), each.facing, at))
    return seen


def _glimpses(state: Play, model: Model, weapon: Weapon, target: Model) -> bool:
    """Whether an attack between larger bases is possible, though its line exceeds the range."""
    grid, size = state.server.grid, model.card.base
    if size == target.card.base == 1 or state.hindrance(model, Trait.DISARMED):
        return False
    places, blocks = _stands(state, model), state.taken & ~sum(m.bit for m in state.team(model))
    for each in state.team(model):
        if aiming_cost(state, each, target) <= spendable(state, each):
            places |= grid.bit(each.at)
    near = grid.squares(places & grid.near([target.footprint], weapon.range, size))
    return any(grid.clear(Footprint(at, size), target.footprint, blocks) for at in near)


def _one_of_each_team(state: Play, player: Player) -> list[Model]:
    """The armed enemies of a player. Linked models attack as one."""
    armed = (model for model in reversed(state.enemies(player)) if model.card.attacks)
    teams = {model.card.id if model.card.linked else model.id: model for model in armed}
    return sorted(teams.values(), key=lambda model: model.id)


def _threat(state: Play, model: Model, target: Model, ranges: dict[Weapon, int]) -> Threat | None:
    ways = [
        Threat(model, target, weapon, hit_chance(combat.aimed(state, model, weapon, target)))
        for weapon, squares in ranges.items()
        if squares & target.bit or _glimpses(state, model, weapon, target)
    ]
    return max(ways, key=lambda way: way.chance * way.weapon.damage, default=None)


def posed_by(state: Play, model: Model, targets: list[Model] | None = None) -> list[Threat]:
    """The best attack that a model could make on each enemy, or on each of `targets`."""
    then = next_activation(state, model)
    targets = state.enemies(model.player) if targets is None else targets
    ranges = {weapon: _in_range(then, model, weapon) for weapon in model.card.attacks}
    return [threat for target in targets if (threat := _threat(then, model, target, ranges))]


def faced_by(state: Play, model: Model) -> list[Threat]:
    """Who could hit a model where it stands."""
    enemies = _one_of_each_team(state, model.player)
    return [threat for enemy in enemies for threat in posed_by(state, enemy, [model])]


def exposure(state: Play, player: Player) -> dict[int, list[Threat]]:
    """Who could hit each of a player's models, by its id."""
    faced: dict[int, list[Threat]] = {m.id: [] for m in state.present if m.player == player}
    for enemy in _one_of_each_team(state, player):
        for threat in posed_by(state, enemy):
            faced[threat.target.id].append(threat)
    return faced


def danger(state: Play, player: Player, *leaving: Model) -> Counter[Square]:
    """The damage that a player's model could take on each square, if every enemy hit it there.

    The `leaving` models may move, and so shield nothing but the squares where friends now stand.
    """
    damage = _damage(state.with_models(*(replace(model, bit=0) for model in leaving)), player)
    if leaving:
        standing = _damage(state, player)
        for square in state.server.grid.squares(state.crowds[player - 1]):
            damage[square] = standing[square]
    return +damage


def _damage(state: Play, player: Player) -> Counter[Square]:
    damage, free = Counter[Square](), ~state.server.solid & ~state.crowds[2 - player]
    for enemy in _one_of_each_team(state, player):
        then, left = next_activation(state, enemy), free
        for weapon in sorted(enemy.card.attacks, key=lambda weapon: -weapon.damage):
            squares = _in_range(then, enemy, weapon) & left
            damage.update(dict.fromkeys(state.server.grid.squares(squares), weapon.damage))
            left &= ~squares
    return damage
