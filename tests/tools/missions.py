"""How often each level of the computer wins each mission from the player's seat.

    python -m tests.tools.missions [--games 20] [--levels easy normal hard passes] [MISSION…]

It recruits and brings programs at random. `passes` loads them, and then ends every activation.
"""

from argparse import ArgumentParser
from itertools import product
from random import Random

from operations.aetherium.computer.match import next_actions
from operations.aetherium.learn.campaign import built_in_campaign
from operations.aetherium.learn.challenges import PLAYER
from operations.aetherium.model.table import Seat
from operations.aetherium.play import seats
from operations.pack_editor.balance import MeanScore

LEVELS = "easy", "normal", "hard", "passes"


def recruits_for(sortie, random):
    """Those that a player who chose at random would bring."""
    campaign, done = built_in_campaign(), set()
    for each in campaign.sorties[: campaign.sorties.index(sortie) + 1]:
        if offered := campaign.on_offer(each, done):
            done.add(each.recruit_id(random.choice(offered)))
    owned = sortie.may_bring(campaign.collective(done))
    return random.sample(owned, min(len(owned), sortie.mission.brings))


def played(sortie, level, seed, imagined=None):
    """A whole game. The player's seat may play for the goals of an `imagined` mission instead."""
    random = Random(f"{sortie.id}:{seed}")
    brought, dice = recruits_for(sortie, random), random.getrandbits(48)
    records = [each.record("Blue", brought, dice) for each in (sortie, imagined) if each]
    while (player := seats.to_act(state := records[0].state)) and seats.to_act(records[-1].state):
        if player != PLAYER:
            actions = next_actions(state.table.seat(player), state, random)
        elif level == "passes":
            actions = seats.passing(state) or next_actions(Seat.EASY, state, random)
        else:
            actions = next_actions(Seat(level), records[-1].state, random)
        for action, record in product(actions, records):
            if seats.to_act(record.state):
                record.act(action)
                record.settle()
    return records[0]


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("missions", nargs="*", type=int, help="their numbers; all, if none")
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    args = parser.parse_args()
    print(f"| Mission | {' | '.join(args.levels)} | Optional goals met | Activations |")
    for number, sortie in enumerate(built_in_campaign().sorties, 1):
        if number not in (args.missions or [number]):
            continue
        cells, ends = [], []
        for level in args.levels:
            seeds = range(args.seed, args.seed + args.games)
            ends += (games := [played(sortie, level, seed).state for seed in seeds])
            wins = [bool(sortie.stars(end)) for end in games]
            rate = MeanScore.of(wins)
            cells.append(f"{sum(wins)}/{len(wins)} ({rate.low:.0%}–{rate.high:.0%})")
        met = [sum(id in sortie.stars(end) for end in ends) for id in sortie.star_ids[1:]]
        length = sum(end.activations for end in ends) / len(ends)
        print(
            f"| {number}. {sortie.title} | {' | '.join(cells)} | {met} | {length:.0f} |", flush=True
        )


if __name__ == "__main__":
    main()
