"""What can no longer happen: deeds that a program can never afford, and a result that is settled.

Every doubt goes to the player who is behind, so nothing here is ever claimed too early.
"""

from collections.abc import Iterator, Sequence
from math import inf

from operations.aetherium.model.abilities import Effect, Verb
from operations.aetherium.model.layout import PLAYERS, Player, opponent
from operations.aetherium.model.pack import Card, Kind, Pack, Per, Term, When
from operations.aetherium.model.rule_sets import RuleSet
from operations.aetherium.play import objectives
from operations.aetherium.play.state import Play, Status

_FIXTURES = Per.NODE, Per.PYLON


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


def _cost(rules: RuleSet, per: Per, *, contested: bool) -> int:
    cs = rules.node_cs if per is Per.NODE else rules.pylon_cs
    return cs + rules.contested_cs if contested else cs


def beyond_means(card: Card, cards: Sequence[Card], pack: Pack, rules: RuleSet) -> list[str]:
    """What a program can never afford, as in "can never retake a Node"."""
    most, deeds = most_cs(card, cards, pack), []
    for per in _FIXTURES:
        if most < _cost(rules, per, contested=False):
            deeds.append(f"capture a {per.capitalize()}")
        elif most < _cost(rules, per, contested=True):
            deeds.append(f"retake a {per.capitalize()}")
    return deeds


def _within_means(state: Play, player: Player, per: Per) -> tuple[int, int]:
    """The fewest Nodes or Pylons that a player could be left with, and the most."""
    cards = [*state.table.cards(1), *state.table.cards(2)]

    def can_take(taker: Player, *, contested: bool) -> bool:
        alive = (card for card in state.table.cards(taker) if card.id in state.side(taker).order)
        cost = _cost(state.rules, per, contested=contested)
        return any(most_cs(card, cards, state.pack) >= cost for card in alive)

    nodes, other = state.server.node_count, opponent(player)
    holders = state.control[:nodes] if per is Per.NODE else state.control[nodes:]
    most = holders.count(player)
    most += holders.count(None) if can_take(player, contested=False) else 0
    most += holders.count(other) if can_take(player, contested=True) else 0
    return 0 if can_take(other, contested=True) else holders.count(player), most


def _counts(state: Play, term: Term, player: Player) -> tuple[int, int]:
    """The fewest times that a player could end up scoring a term, and the most."""
    now, per = objectives.count(state, term, player), term.per
    enemies = state.table.cards(opponent(player))
    if per in _FIXTURES:
        fewest, most = _within_means(state, player, per)
        if not term.recalibrations:
            return fewest, most
        return now, now + most * max(term.recalibrations - state.side(player).recalibrations, 0)
    if per in objectives.DELETIONS:
        return now, sum(card.kind is objectives.DELETIONS[per] for card in enemies)
    if per in objectives.SURVIVALS:
        return 0, now
    if per is Per.AVATAR_DAMAGE:
        return 0, sum(card.stability * card.models for card in enemies if card.kind is Kind.AVATAR)
    escaped = state.cache and state.cache.carrier is not None and state.models[state.cache.carrier]
    if per is not Per.ALL_FUNCTIONS_DELETED and escaped and escaped.status is Status.ESCAPED:
        return now, now
    return 0 if per is Per.CACHE_HELD else now, 1


def _could_win_outright(state: Play, player: Player) -> bool:
    for trigger in objectives.triggers(state.table.operation):
        needs_node = trigger.when is When.NODE_HELD or trigger.nodes
        if trigger.wins and (not needs_node or _within_means(state, player, Per.NODE)[1]):
            return True
    return False


def certain_winner(state: Play) -> Player | None:
    """The player who will win whatever either does, short of an override."""
    if state.outcome:
        return None
    terms = objectives.terms(state)
    for player in PLAYERS:
        other = opponent(player)
        least = sum(min(t.points * n for n in _counts(state, t, player)) for t in terms)
        most = sum(max(t.points * n for n in _counts(state, t, other)) for t in terms)
        ahead = least + state.side(player).awarded > most + state.side(other).awarded
        if ahead and not _could_win_outright(state, other):
            return player
    return None
