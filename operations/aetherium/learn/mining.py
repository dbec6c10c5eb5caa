"""Finding puzzles in games between computer players.

A position is cut down to the Schemas round one program, and given a goal and some RAM. Its models
are nudged until the search shows that the obvious line fails, and that another needs an idea but
no luck. Then whatever plays no part is stripped away.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from geometry.squares import Footprint, Mat, Square
from operations.aetherium.computer.match import play_on
from operations.aetherium.learn.challenges import PLAYER, RIVAL
from operations.aetherium.learn.puzzles import MAX_STEPS, OPERATION, Puzzle, PuzzleStep
from operations.aetherium.learn.solving import solve
from operations.aetherium.learn.variety import Variety
from operations.aetherium.model.abilities import DISPLACING, Verb
from operations.aetherium.model.cards import Card, Kind
from operations.aetherium.model.goals import Fixture, Goal, Moment, Then, What
from operations.aetherium.model.layout import (
    MAT_SIDES,
    PLAYERS,
    Layout,
    Node,
    Player,
    Pylon,
    Schema,
)
from operations.aetherium.model.operation import Holding, Operation, Placed, Role
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Collective, Seat
from operations.aetherium.model.tiles import with_tile
from operations.aetherium.model.zones import Anchor, Zone
from operations.aetherium.play import shifting, threats
from operations.aetherium.play.actions import EndActivation, Move, RunExe, Shift
from operations.aetherium.play.game import new_game
from operations.aetherium.play.state import Model, Play
from operations.aetherium.setup.boot import default_begin, given_cards, point_limit
from operations.aetherium.setup.generate import MatTooSmall, generate
from operations.core.rules import Action, Mark, Refusal

BARREN_GAMES = 25  # in a row, after which the pack is taken to have no more puzzles
_DRAFTS = 12  # tried from one game
_NUDGES = 8
_CONTENT = 0.5  # the chance of stopping at a puzzle, and not nudging on for a deeper one
_FAILURES = 3  # searches of one draft that find nothing, which are the slow ones
_BUDGET = 1200  # positions for one search
_MOST_TRICKS = 3
_NEAR = 9  # how far off a goal can be
_MARGIN = 2  # of noise, round the Schemas that are kept
_NOISE = Zone(id="noise", title="the noise", of=Anchor.NOISE)


class _Draft(NamedTuple):
    """A position that may be a puzzle. Player 1's first model acts."""

    layout: Layout
    models: tuple[Model, ...]
    task: str
    goal: Goal
    ram: int
    holds: Holding = Holding.PYLONS  # of player 2
    frail: int | None = None  # the id of a model that has 1 stability left
    cache_at: Square | None = None

    def puzzle(self, pack: Pack, solution: tuple[PuzzleStep, ...] = (EndActivation(),)) -> Puzzle:
        programs = []
        for player, card in dict.fromkeys((model.player, model.card) for model in self.models):
            own = [model for model in self.models if (model.player, model.card) == (player, card)]
            faction = next(each.id for each in pack.factions if card in each.cards)
            at, frail = tuple(model.at for model in own), own[0].id == self.frail
            programs.append(
                Placed(
                    player, faction, card.id, at, stability=int(frail), lost=card.models - len(at)
                )
            )
        if all(each.player == PLAYER for each in programs):  # a side must have a program
            last = pack.factions[-1]
            programs.append(Placed(RIVAL, last.id, last.starter[0], waits=True))
        operation = Operation(
            id=OPERATION,
            title="Puzzle",
            mark=Mark.HOUSE,
            original=True,
            summary=self.task,
            cache=self.cache_at is not None,
            cache_at=self.cache_at,
            rounds=1,
            goals=(self.goal,),
            zones=(_NOISE,) if self.goal.zone else (),
            sides=(
                Role(player=PLAYER, picks=False, ram=self.ram),
                Role(player=RIVAL, picks=False, ram=0, holds=self.holds),
            ),
            layout=self.layout,
            as_drawn=True,
            programs=tuple(programs),
        )
        return Puzzle(operation=operation, pack=pack, solution=solution)


# Games


def _collective(pack: Pack, operation: Operation, player: Player, random: Random) -> Collective:
    """Any programs of any faction, with those that have .EXEs to the fore."""
    faction = random.choice(pack.factions)
    cards = sorted(faction.cards, key=lambda card: random.random() - 0.4 * bool(card.exes))
    avatar = next(card for card in cards if card.kind is Kind.AVATAR)
    ids = avatar.id, *(card.id for card in cards if card.kind is not Kind.AVATAR)
    limit, given = point_limit(pack, operation, player), given_cards(pack, operation, player)
    return Collective(faction.id, ids[:8]).fitted_to(pack, limit, given)


def _positions(pack: Pack, random: Random) -> list[Play]:
    """One from each activation of a quick game."""
    operation, record = random.choice(pack.operations), new_game(pack, random.getrandbits(48))
    with suppress(MatTooSmall, Refusal):
        layout = generate(pack, operation, Mat(), random)
        for index, schema in enumerate(() if operation.layout else layout.schemas):
            if tiles := [tile for tile in pack.tiles if tile.size == schema.size]:
                layout = with_tile(layout, index, random.choice(tiles), random.randrange(4))
        first, second = (_collective(pack, operation, player, random) for player in PLAYERS)
        begin = default_begin(pack, operation.id, _untiled(layout))
        record.act(replace(begin, collectives=(first, second)))
        play_on(record, (Seat.EASY, Seat.EASY), random)
    states = (step.state for step in record.steps)
    return list({s.activations: s for s in states if isinstance(s, Play) and s.present}.values())


def _untiled(layout: Layout) -> Layout:
    return replace(layout, schemas=tuple(Schema(each.size, each.at) for each in layout.schemas))


# Drafts


def _does(card: Card, *verbs: Verb) -> bool:
    return any(effect.do in verbs for exe in card.exes for effect in exe.effects)


def _wins(what: What, **details: object) -> Goal:
    goal = Goal(what=What.SURVIVES, player=PLAYER, when=Moment.AT_ONCE, then=Then.WINS)
    return replace(goal, what=what, **details)


def _drafts(state: Play, hero: Model, random: Random) -> Iterator[tuple[_Draft, Footprint]]:
    """The goals that one model's program might be set, each with where it lies."""
    house, layout = state.house, _untiled(state.layout)
    present = sorted(state.present, key=lambda m: (m.card, m.player) != (hero.card, hero.player))
    models = tuple(replace(m, player=PLAYER if m.player == hero.player else RIVAL) for m in present)
    own = [model for model in models if model.player == PLAYER]
    # The acting card is dealt without its attacks, which an enemy must not lose with it.
    enemies = [model for model in models if model.player == RIVAL and model.card != hero.card]
    prices = house.shift_small, house.shift_medium, house.shift_large
    ram = min(20, sum(random.choices(prices, k=random.choice((0, 1, 2, 2)))) or 1)
    pylons = tuple(Pylon(each.at, RIVAL) for each in layout.pylons)
    base = _Draft(replace(layout, pylons=pylons), (*own, *enemies), "", _wins(What.ESCAPES), ram)

    def near(piece: Model | Node | Pylon) -> bool:
        return piece.footprint.distance(hero.footprint) <= _NEAR

    for node in filter(near, layout.nodes):
        goal, holds = _wins(What.CONTROLS, piece=Fixture.NODE), random.choice(list(Holding))
        only = replace(layout, nodes=(node,), pylons=())
        yield (
            base._replace(layout=only, task="Take the Node.", goal=goal, holds=holds),
            node.footprint,
        )
    for pylon in filter(near, pylons):
        holds = random.choice([Holding.PYLONS, Holding.NOTHING])
        goal, only = _wins(What.CONTROLS, piece=Fixture.PYLON), replace(layout, pylons=(pylon,))
        draft = base._replace(layout=only, task="Take the Pylon.", goal=goal, holds=holds)
        yield draft, pylon.footprint
        if layout.nodes:
            node = min(layout.nodes, key=lambda each: each.at.distance(pylon.at))
            only = replace(layout, nodes=(node,), pylons=(Pylon(pylon.at, PLAYER),))
            draft = base._replace(layout=only, task="Get the cache out.", cache_at=hero.at)
            yield draft, pylon.footprint
    for ward in filter(near, own):
        if ward.card.kind is Kind.AVATAR and threats.faced_by(state, state.models[ward.id]):
            goal = _wins(What.SURVIVES, kind="avatar", when=Moment.END)
            task = f"Save {ward.name}: end your activation where no enemy could hit your Avatar."
            yield base._replace(task=task, goal=goal, frail=ward.id), ward.footprint
    for foe in [enemy for enemy in enemies if near(enemy) and enemy.card.models == 1]:
        if _does(hero.card, *DISPLACING) and not state.in_noise(foe):
            goal = _wins(What.IS_IN, enemy=True, program=foe.card.id, zone=_NOISE.id)
            yield base._replace(task=f"Strand {foe.name} in the noise.", goal=goal), foe.footprint
        if _does(hero.card, Verb.DAMAGE):
            goal = _wins(What.DELETES, program=foe.card.id)
            yield base._replace(task=f"Delete {foe.name}.", goal=goal, frail=foe.id), foe.footprint


def _is_tricky(card: Card) -> bool:
    return _does(card, *DISPLACING)


def _cropped(draft: _Draft, hero: Footprint, target: Footprint) -> tuple[_Draft, Square]:
    """With only the Schemas that are near, on a mat to suit; and where the target then is."""
    layout, spots = draft.layout, [hero, target]
    anchors = [node.footprint for node in layout.nodes if draft.cache_at]
    schemas = [
        each
        for each in layout.schemas
        if any(each.footprint.distance(spot) <= 2 for spot in spots)
        or any(each.footprint.covers(spot.at) for spot in anchors)
    ]
    spots += [schema.footprint for schema in schemas]
    left, top = (max(0, min(spot.at[axis] for spot in spots) - _MARGIN) for axis in (0, 1))
    right, bottom = (max(spot.last[axis] for spot in spots) + _MARGIN + 1 for axis in (0, 1))
    mat = Mat(max(right - left, MAT_SIDES[0]), max(bottom - top, MAT_SIDES[0]))

    def moved(at: Square) -> Square:
        return at.shifted(-left, -top)

    def kept(at: Square) -> bool:
        return any(schema.footprint.covers(at) for schema in schemas)

    cut = Layout(
        mat=mat,
        schemas=tuple(replace(each, at=moved(each.at)) for each in schemas),
        nodes=tuple(Node(moved(each.at)) for each in layout.nodes if kept(each.at)),
        pylons=tuple(Pylon(moved(each.at), each.player) for each in layout.pylons if kept(each.at)),
        terrain=tuple(replace(each, at=moved(each.at)) for each in layout.terrain if kept(each.at)),
    )
    models = tuple(
        replace(model, at=moved(model.at))
        for model in draft.models
        if all(mat.holds(moved(at)) for at in model.footprint.squares())
    )
    cache_at = draft.cache_at and moved(draft.cache_at)
    return draft._replace(layout=cut, models=models, cache_at=cache_at), moved(target.at)


# Proof


def _start(puzzle: Puzzle) -> Play:
    state = puzzle.record().state
    assert isinstance(state, Play)
    return state


def _is_plodding(line: tuple[PuzzleStep, ...], tricks: int) -> bool:
    """Whether its only idea is to slide one way, which is walking by other means."""
    shifts = [action for action in line if isinstance(action, Shift)]
    ways = {shift.way for shift in shifts}
    return len(shifts) == tricks and len(ways) == 1 and not shifting.MOTIONS[ways.pop()][2]


def is_bare(puzzle: Puzzle) -> bool:
    """Whether it asks only for the one .EXE on the card, with no enemy to reckon with."""
    alone = any(each.waits for each in puzzle.operation.programs)
    return alone and [type(action) for _, action in puzzle.tricks()] == [RunExe]


def _no_plainer(puzzle: Puzzle, start: Play, tricks: int) -> bool:
    plainer = solve(puzzle, start, most_tricks=tricks - 1, budget=2 * _BUDGET)
    return plainer.complete and not plainer.line


def _holds(draft: _Draft, solved: Puzzle, tricks: int) -> Puzzle | None:
    """The draft as a puzzle, if that solution still works in it, and no plainer one does."""
    with suppress(ValueError):  # it has lost a program that it cannot do without
        puzzle = draft.puzzle(solved.pack, solved.solution)
        if puzzle.is_sound() and _no_plainer(puzzle, _start(puzzle), tricks):
            return puzzle
    return None


def _stripped(draft: _Draft, puzzle: Puzzle, tricks: int) -> Puzzle:
    """With the least RAM and the fewest models that it needs."""
    while draft.ram and (lean := _holds(less := draft._replace(ram=draft.ram - 1), puzzle, tricks)):
        draft, puzzle = less, lean
    hero, stripping = draft.models[0], True
    while stripping:  # a model may have mattered only to another that has since gone
        stripping = False
        for model in sorted(draft.models, key=lambda model: -model.at.distance(hero.at)):
            fewer = draft._replace(models=tuple(each for each in draft.models if each != model))
            acts = fewer.models and (fewer.models[0].card, fewer.models[0].player) == (hero.card, 1)
            if acts and (lean := _holds(fewer, puzzle, tricks)):
                draft, puzzle, stripping = fewer, lean, True
    return puzzle


def _walked(draft: _Draft, target: Square, nearer: bool, random: Random) -> _Draft:
    """With the acting program a step or two nearer to its goal, or further from it."""
    hero = draft.models[0]
    steps = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)]
    random.shuffle(steps)
    for step in steps:
        to = hero.at.shifted(*step)
        gain = hero.at.separation(target) - to.separation(target)
        if draft.layout.schema_under(to) and (gain > 0 if nearer else gain < 0):
            team = [m for m in draft.models if (m.card, m.player) == (hero.card, PLAYER)]
            walked = (replace(m, at=m.at.shifted(*step)) if m in team else m for m in draft.models)
            return draft._replace(models=tuple(walked), cache_at=draft.cache_at and to)
    return draft


def _harder(draft: _Draft, line: Sequence[Action], target: Square, random: Random) -> _Draft:
    """Put an enemy where the line walks to, or have it start further off."""
    stops = [action.to for action in line if isinstance(action, Move)]
    enemies = [m for m in draft.models if m.player == RIVAL and not m.card.linked]
    if stops and enemies and not draft.goal.program and random.random() < 0.6:
        guard, to = random.choice(enemies), random.choice(stops)
        return draft._replace(
            models=tuple(replace(m, at=to) if m is guard else m for m in draft.models)
        )
    return _walked(draft, target, False, random)


def _easier(draft: _Draft, target: Square, random: Random) -> _Draft:
    enemies = [model for model in draft.models if model.player == RIVAL]
    if draft.goal.what is What.SURVIVES and len(enemies) > 1:
        gone = random.sample(enemies, len(enemies) // 2)
        return draft._replace(models=tuple(m for m in draft.models if m not in gone))
    return _walked(draft, target, True, random)


def _proved(
    draft: _Draft, target: Square, pack: Pack, random: Random, variety: Variety
) -> Puzzle | None:
    """Nudge a draft to where the obvious line fails, and give the deepest puzzle that it makes."""
    last, best, failures = draft, None, 0
    for _ in range(_NUDGES):
        try:
            start = _start(puzzle := draft.puzzle(pack))
        except ValueError:  # it is no Operation, as when a model has been nudged on to another
            draft = _walked(last, target, random.random() < 0.5, random)
            continue
        if puzzle.is_over(start):
            break
        found, last = solve(puzzle, start, most_tricks=_MOST_TRICKS, budget=_BUDGET), draft
        line, tricks = tuple(a for a in found.line or () if isinstance(a, PuzzleStep)), found.tricks
        if not 0 < len(line) <= MAX_STEPS:
            if (failures := failures + 1) == _FAILURES:
                break
            draft = (
                _harder(best[0], best[1].solution, target, random)
                if best
                else _easier(draft, target, random)
            )
            continue
        has_idea = tricks > puzzle.obvious_tricks and not _is_plodding(line, tricks)
        if has_idea and (best is None or (tricks, len(line)) > (best[2], len(best[1].solution))):
            best = draft, replace(puzzle, solution=line), tricks
        if best and random.random() < _CONTENT and variety.admits(best[1]):
            break
        draft = _harder(draft, line, target, random)
    stripped = _stripped(*best) if best and best[1].is_sound() else None
    return None if stripped and is_bare(stripped) else stripped


def _from_game(
    pack: Pack, random: Random, found: Counter[object], variety: Variety
) -> Iterator[Puzzle]:
    """It favours the kinds of goal that it has `found` least, and sets no program one twice."""
    states, done = _positions(pack, random), set[tuple[str, What]]()
    for _ in range(_DRAFTS if states else 0):
        state = random.choice(states)
        hero = max(state.present, key=lambda model: random.random() + 0.4 * _is_tricky(model.card))
        if drafts := list(_drafts(state, hero, random)):
            weights = [(1 + found[d.goal.what, d.goal.piece]) ** -1 for d, _ in drafts]
            draft, target = random.choices(drafts, weights)[0]
            kind = hero.card.id, draft.goal.what
            if kind not in done and (
                puzzle := _proved(*_cropped(draft, hero.footprint, target), pack, random, variety)
            ):
                done.add(kind)
                found[draft.goal.what, draft.goal.piece] += 1
                yield puzzle


def mine(pack: Pack, seed: int | None) -> Iterator[Puzzle]:
    """Varied puzzles, until `BARREN_GAMES` games in a row have given none; and then the rest."""
    random, barren, found, variety = Random(seed), 0, Counter[object](), Variety()
    rest: dict[tuple[PuzzleStep, ...], Puzzle] = {}
    while barren < BARREN_GAMES:
        barren += 1
        for puzzle in _from_game(pack, random, found, variety):
            if variety.admits(puzzle):
                variety.add(puzzle)
                barren = 0
                yield puzzle
            else:
                rest[puzzle.solution] = puzzle
    yield from rest.values()
