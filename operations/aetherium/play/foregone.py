"""What can no longer happen: deeds that a program can never afford, and a result that is settled.

Whatever is uncertain counts for the player who is behind, so no game is called lost too early.
"""

from collections.abc import Iterator, Sequence
from math import inf

from operations.aetherium.model.abilities import Effect, Verb
from operations.aetherium.model.cards import Card
from operations.aetherium.model.goals import MAX_COUNT, Feat, Fixture, Goal, Moment, What
from operations.aetherium.model.layout import PLAYERS, Player, opponent
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.rule_sets import RuleSet
from operations.aetherium.play import objectives
from operations.aetherium.play.state import Play, Status


def _effects(card: Card) -> Iterator[Effect]:
    yield from (effect for exe in card.exes for effect in exe.effects * exe.uses)
    yield from (effect for passive in card.passives for effect in passive.effects)
    yield from (result for weapon in card.attacks for result in weapon.results)


def most_cs(card: Card, cards: Sequence[Card], pack: Pack) -> float:
    """The most that a program could spend in an activation, with these cards in the game."""
    if any(each.text or any(exe.by_hand for exe in each.exes) for each in cards):
        return inf  # the players may give it anything
    effects = [effect for each in cards for effect in _effects(each)]
    if any(effect.do is Verb.CS for effect in effects):
        return inf  # attacks and passives can repeat it
    statuses = {pack.status(effect.status) for effect in effects if effect.do is Verb.STATUS}
    return card.cs + card.oc + sum(max(status.cs, 0) for status in statuses)


def beyond_means(card: Card, cards: Sequence[Card], pack: Pack, rules: RuleSet) -> list[str]:
    """What a program can never afford, as in "can never retake a Node"."""
    most, deeds = most_cs(card, cards, pack), []
    for per in Fixture:
        if most < rules.capture_cs(node=per is Fixture.NODE, contested=False):
            deeds.append(f"capture a {per.capitalize()}")
        elif most < rules.capture_cs(node=per is Fixture.NODE, contested=True):
            deeds.append(f"retake a {per.capitalize()}")
    return deeds


def _within_means(state: Play, player: Player, per: Fixture) -> tuple[int, int]:
    """The fewest Nodes or Pylons that a player could be left with, and the most."""
    cards = [*state.table.cards(1), *state.table.cards(2)]

    def can_take(taker: Player, *, contested: bool) -> bool:
        alive = (model.card for model in state.models if model.player == taker and model.in_play)
        cost = state.rules.capture_cs(node=per is Fixture.NODE, contested=contested)
        return any(most_cs(card, cards, state.pack) >= cost for card in alive)

    nodes, other = state.server.node_count, opponent(player)
    holders = state.control[:nodes] if per is Fixture.NODE else state.control[nodes:]
    most = holders.count(player)
    most += holders.count(None) if can_take(player, contested=False) else 0
    most += holders.count(other) if can_take(player, contested=True) else 0
    return 0 if can_take(other, contested=True) else holders.count(player), most


def _amounts(state: Play, feat: Feat, player: Player) -> tuple[int, int]:
    """The least that a feat could count at any time from now on, and the most."""
    now, models = objectives.amount(state, feat, player), objectives.named(state, feat, player)
    match feat.what:
        case What.CONTROLS if feat.piece:
            fewest, most = _within_means(state, player, feat.piece)
            return 0 if feat.zone else fewest, most
        case What.CONTROLS:
            return 0, 1
        case What.DELETES | What.ATTACKS:
            return now, len({model.card.id for model in models})
        case What.IS_IN | What.SURVIVES:
            return 0, len({model.card.id for model in models if model.in_play})
        case What.DAMAGES:
            return 0, sum(model.card.stability for model in models)
        case What.BY_HAND:
            return 0, MAX_COUNT
    gone = any(model.status is Status.ESCAPED for model in state.models)
    return (now, now) if gone else (0, 1)


def _possible(state: Play, goal: Goal, player: Player) -> tuple[int, int]:
    """The fewest times that a goal could count when it is next judged, and the most."""
    if player not in goal.players:
        return 0, 0
    if goal.each:
        return _amounts(state, goal, player)
    sure = possible = True
    for feat in goal.feats:
        least, most = _amounts(state, feat, player)
        # How many pieces a zone has can change, as Schemas shift.
        need = (
            1 if feat.zone and feat.piece and feat.all else objectives.needed(state, feat, player)
        )
        sure, possible = sure and least >= need, possible and most >= need
    return int(sure), int(possible)


def _counts(state: Play, goal: Goal, player: Player) -> tuple[int, int]:
    """The fewest times that a player could end up scoring a goal, and the most."""
    (fewest, most), now = _possible(state, goal, player), objectives.count(state, goal, player)
    if goal.when is Moment.END:
        return fewest, most
    if goal.latched:
        return now, max(now, most)
    left = state.table.operation.last_scoring(goal) - state.side(player).recalibrations
    return now, now + most * max(left, 0)


def _could_win_outright(state: Play, player: Player) -> bool:
    goals = state.table.operation.goals
    return any(goal.wins and _possible(state, goal, player)[1] for goal in goals)


def certain_winner(state: Play) -> Player | None:
    """The player who will win whatever either does, short of an override."""
    if state.outcome:
        return None
    terms = objectives.scoring(state)
    for player in PLAYERS:
        other = opponent(player)
        least = sum(min(t.points * n for n in _counts(state, t, player)) for t in terms)
        most = sum(max(t.points * n for n in _counts(state, t, other)) for t in terms)
        ahead = least + state.side(player).awarded > most + state.side(other).awarded
        if ahead and not _could_win_outright(state, other):
            return player
    return None
