"""A first guess at a PAD's order, cheap enough for the rounds that are only imagined."""

from operations.aetherium.computer import claims
from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.model.layout import Player
from operations.aetherium.play import objectives, shifting
from operations.aetherium.play.state import Play


def by_urgency(state: Play, player: Player, appraiser: Appraiser) -> tuple[str, ...]:
    """A player's undrawn cards. Those with a target or the cache at hand come first.

    Those that can take what the coming recalibration counts come last, to leave no reply, unless
    a Node cannot wait: it would end the game now, or the enemy's next recalibration would win.
    """
    fighters, schedule = appraiser.fighters(state), appraiser.clock(state).schedules[player - 1]
    enemies = [each for each in fighters if each.model.bit and each.model.player != player]
    ground, interest, ending = appraiser.ground(state), schedule.interest, schedule.later < 0.5
    streak = interest.streak_in_1 + interest.streak_in_2 + interest.streak_in_more
    control, other = appraiser.stakes.control, appraiser.clock(state).schedules[2 - player]
    have, need = objectives.standing(state, control, player) if control else (0, 2)
    pressing = other.interest.streak_in_1 or (need - have == 1 and not ending)
    counted = (
        -1 if pressing else interest.node_at_next + ending * interest.node_at_end + streak,
        interest.pylon_at_next + ending * interest.pylon_at_end,
    )
    ram, locked = state.side(player).ram, shifting.locked(state, player)

    def urgency(program: str) -> float:
        own = [fighters[m.id] for m in state.models_of(player, program) if m.bit]
        shots = [each.profile.shots(each.stand, ram, locked) for each in own if each.profile.arms]
        harm = sum([max([each[enemy][0] for enemy in enemies], default=0) for each in shots])
        cache = claims.prospects(state, player, own, schedule)
        misses = ground.bids(state, own, schedule)[:: claims.BID]
        takes = [counted[n >= ground.nodes] * (1 - miss) for n, miss in enumerate(misses)]
        hurry = interest.cache * (cache.poised + cache.leaving + cache.carrying)
        return harm + hurry - max(takes, key=abs, default=0)

    return tuple(sorted(sorted(state.side(player).pad), key=urgency, reverse=True))
