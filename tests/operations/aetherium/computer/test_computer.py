import pickle
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from geometry.squares import Mat
from operations.aetherium.computer import choosing
from operations.aetherium.computer.choosing import choose
from operations.aetherium.computer.match import play_game, play_on
from operations.aetherium.computer.planning import Beam
from operations.aetherium.computer.search import Effort
from operations.aetherium.model.abilities import Aim, Effect, Verb
from operations.aetherium.model.cards import Exe, Formation, Kind, Weapon
from operations.aetherium.model.goals import Goal, What
from operations.aetherium.model.layout import Layout, opponent
from operations.aetherium.model.operation import Deployment, Pool
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import game
from operations.aetherium.play.actions import Attack, EndActivation, OverrideModel, Shift
from operations.aetherium.play.events import Ran
from operations.aetherium.play.seats import to_act
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import default_begin
from tests.operations.aetherium.play.scenes import CARDS, GUN, PACK, RELEASED, Scene, at
from tests.operations.aetherium.play.test_random_games import GAMES, OPERATIONS, check_game
from tests.operations.aetherium.random_operations import random_goal
from tests.samples import moves_of

LEVELS = (Seat.EASY, Seat.NORMAL, Seat.HARD)


@pytest.fixture
def unarmed(monkeypatch):
    for id, card in CARDS.items():
        monkeypatch.setitem(CARDS, id, replace(card, attacks=(), exes=()))


@pytest.fixture
def hasty(monkeypatch):
    """Every part of the search, with little effort."""
    monkeypatch.setitem(choosing.EFFORTS, Seat.HARD, Effort(Beam(2, 3), 600, 3, 1))


def last_chance(scene):
    """Nobody gets another activation after player 1's first."""
    for player, rounds in ((1, 4), (2, 5)):
        side = replace(scene.state.side(player), tallies=((0, 0),) * rounds)
        scene.state = scene.state.with_side(player, side)
    return scene


def played(scene, level):
    choice = choose(level, scene.state.view(scene.state.player), 1)
    scene.do(*choice.actions)
    return choice


@pytest.mark.parametrize("operation", OPERATIONS)
def test_easy_beats_random_from_either_seat(operation):
    pack = built_in() if built_in().operation(operation).original else RELEASED
    for winner, seats in enumerate(((Seat.EASY, Seat.RANDOM), (Seat.RANDOM, Seat.EASY)), 1):
        assert play_game(pack, operation, seats, 1).state.outcome.winner == winner


def test_a_seed_repeats_a_game(hasty):
    one, other = (play_game(built_in(), "tutorial", (Seat.HARD, Seat.EASY), 5) for _ in range(2))
    assert moves_of(one) == moves_of(other)


@pytest.mark.parametrize("level", LEVELS)
def test_the_opponents_order_does_not_change_the_choice(level, hasty):
    record = play_game(built_in(), "critical-node", (Seat.EASY, Seat.EASY), 2)
    states = [s.state for s in record.steps if isinstance(s.state, Play) and to_act(s.state)]
    for phase in (Phase.ORDERING, Phase.ACTING):
        state = next(s for s in states if s.phase is phase and s.activations > 1)
        enemy = opponent(state.player)
        side = state.side(enemy)
        other = state.with_side(enemy, replace(side, pad=side.pad[::-1], order=side.order[::-1]))
        assert other != state
        assert choose(level, state, 7) == choose(level, other, 7)


def test_the_dice_to_come_do_not_change_the_choices(hasty):
    """Two games that differ only in their dice are played alike until a die is seen."""
    start = play_game(built_in(), "tutorial", (Seat.RANDOM, Seat.RANDOM), 1).branch(2)
    start.settle()
    openings, throws = [], set()
    for seed in range(3):
        record, random = start.branch(len(start.steps)), Random(1)
        record.seed = seed
        while player := to_act(record.state):
            view = game.view(record.state, player)
            for action in choose(Seat.HARD, view, random.getrandbits(32)).actions:
                record.act(action)
        openings.append([step.action for step in record.steps])
        throws.add(record.throw())
    assert openings[0] == openings[1] == openings[2] and len(throws) > 1


def test_a_choice_can_be_made_in_another_process():
    record = play_game(built_in(), "service-denial", (Seat.RANDOM, Seat.RANDOM), 1)
    for state in (step.state for step in record.steps[::9] if to_act(step.state)):
        choice = choose(Seat.EASY, pickle.loads(pickle.dumps(state)), 1)
        assert pickle.loads(pickle.dumps(choice)) == choose(Seat.EASY, state, 1)
        assert choice.reason.endswith(".") and "\n" not in choice.reason


@pytest.mark.parametrize("level", LEVELS)
def test_it_overclocks_to_capture_and_says_so(level, unarmed):
    scene = last_chance(Scene({"avatar": "H4"}, {"avatar": "W8"}))
    assert "capture the Node" in played(scene, level).reason
    assert scene.state.control[0] == 1


@pytest.mark.parametrize("level", LEVELS)
def test_it_stands_still_to_download(level, unarmed):
    scene = last_chance(Scene({"avatar": "K4"}, {"avatar": "W8"}, "digital-download"))
    assert "downloads the cache" in played(scene, level).reason
    assert scene.state.cache.carrier == 0


@pytest.mark.parametrize("level", LEVELS)
def test_it_goes_for_what_the_pack_rewards(level, monkeypatch):
    monkeypatch.setitem(CARDS, "avatar", replace(CARDS["avatar"], attacks=(GUN,), exes=()))
    for victim in ("function", "avatar"):
        goals = (Goal(what=What.DELETES, kind=victim, points=5),)
        operation = replace(PACK.operation("system-purge"), goals=goals)
        scene = last_chance(Scene({"avatar": "E5"}, {"avatar": "H3", "function": "H7"}, operation))
        scene.do(*(OverrideModel(2, id, stability=2) for id in ("avatar", "function")))
        assert isinstance(played(scene, level).actions[-1], Attack)
        assert scene.state.models[scene.state.active.strike.target].card.id == victim


@pytest.mark.parametrize("level", LEVELS[1:])
def test_it_turns_a_schema_to_get_ahead(level, unarmed):
    choice = played(Scene({"avatar": "A2"}, {"avatar": "W8"}), level)
    assert any(isinstance(action, Shift) for action in choice.actions)
    assert choice.actions[-1] == EndActivation()


@pytest.mark.parametrize("level", LEVELS)
def test_it_gets_out_of_the_noise(level, unarmed):
    scene = Scene({"avatar": "J11"}, {"avatar": "W8"})
    played(scene, level)
    assert scene.state.models[0].stability == 4 and not scene.state.model_at(at("J11"))


def strange_pack(random):
    """Legal, with its numbers at their bounds."""
    pick, pack = lambda *values: random.choice(values), RELEASED

    def card(old):
        models = pick(1, 1, 2, 5)
        effect = {pick("attacks", "repair", "push", "ram"): 3, pick("repair", "push", "ram"): 1}
        effects = tuple(Effect(do=Verb(verb), amount=amount) for verb, amount in effect.items())
        reach = {"target": pick(Aim.FRIEND, Aim.MODEL), "range": pick(1, 30), "effects": effects}
        exe = Exe(id="x", title="X", cs=pick(0, 3), uses=pick(1, 5), **reach)
        reach, accuracy, damage = pick(1, 30), pick(-12, 20), pick(0, 2, 30)
        weapon = Weapon(id="w", title="W", range=reach, accuracy=accuracy, damage=damage)
        return replace(
            old,
            kind=old.kind if old.kind is Kind.AVATAR else pick(Kind.FUNCTION, Kind.SUBROUTINE),
            points=0,
            models=models,
            formation=pick(Formation.LINKED, Formation.SEGMENTED)
            if models > 1
            else Formation.SINGLE,
            cs=pick(0, 5, 20),
            oc=pick(0, 10),
            stability=pick(1, 3, 99),
            firewall=pick(0, 30),
            attacks=pick((), (weapon,)),
            exes=pick((), (exe,)),
        )

    operation = replace(
        pack.operations[1],
        pool=Pool(pick(0, 1, 3), pick(0, 2), pick(1, 4)),
        deployment=pick(*Deployment),
        cache=True,
        rounds=pick(1, 3),
        goals=tuple(random_goal(random) for _ in range(pick(1, 5))),
    )
    house = replace(
        pack.house, ram=pick(0, 20), noise_cs=pick(0, 10), noise_damage=pick(0, 99), escape_cs=0
    )
    factions = tuple(
        replace(each, cards=tuple(map(card, each.cards)), starter=each.starter[: pick(1, 3)])
        for each in pack.factions
    )
    return replace(pack, house=house, operations=(operation,), factions=factions)


@pytest.mark.parametrize("seed", range(max(12, GAMES // 4)))
def test_any_pack_that_loads_can_be_played_to_the_end(seed, hasty):
    random = Random(seed)
    pack, mat = strange_pack(random), random.choice((Mat(9, 9), Mat(30, 30), Mat(9, 100)))
    record = game.new_game(pack, seed)
    record.act(default_begin(pack, layout=Layout(mat=mat, schemas=())))
    play_on(record, (random.choice((Seat.RANDOM, Seat.HARD)), Seat.EASY), random)
    check_game(record)


BUILT_IN_EXES = [
    (card, exe) for faction in built_in().factions for card in faction.cards for exe in card.exes
]


@pytest.mark.parametrize(("card", "exe"), BUILT_IN_EXES, ids=lambda each: each.id)
def test_it_finds_a_use_for_every_built_in_exe(card, exe):
    """Somewhere round the Node, with a wounded friend at its side."""
    pack = built_in()
    others = (
        pack.faction("axiom").card("censor"),
        *map(pack.faction("nanomei").card, ("tov", "masque")),
    )
    leader = pack.faction("axiom").card("corvane")
    squares = ("I5", "E5", "I2"), ("K5", "K2", "P6", "O3")
    operations = "tutorial", "system-purge"
    for late, own, enemy, operation, left in product((False, True), *squares, operations, (6, 3)):
        squares = " ".join(str(at(own).shifted(-n, 0)) for n in range(card.models))
        first = {card.id: squares, "censor": "H7"} | (
            {} if card.kind is Kind.AVATAR else {"corvane": "B8"}
        )
        scene = Scene(
            first,
            {"tov": enemy, "masque": "T5"},
            operation,
            pack=pack,
            cards=(*others, leader, card),
        )
        scene.do(OverrideModel(1, "censor", stability=2), OverrideModel(2, "tov", stability=left))
        scene = last_chance(scene) if late else scene
        while scene.state.activations == 1 and not scene.state.outcome:
            roll = scene.state.roll
            scene.do(*([roll.throw(1, 0)] if roll else choose(Seat.NORMAL, scene.state, 1).actions))
        if any(isinstance(each, Ran) and each.exe == exe for each in scene.events):
            return
    pytest.fail("never run")
