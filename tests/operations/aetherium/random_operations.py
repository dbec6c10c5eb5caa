"""Operations made at random from the whole language of goals. Each is valid."""

from contextlib import suppress

from msgspec.structs import replace

from geometry.sight import Facing
from geometry.squares import Square
from operations.aetherium.model import goals
from operations.aetherium.model.goals import Feat, Fixture, Goal, Moment, Then, What
from operations.aetherium.model.operation import Placed, Pool, Role
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.zones import Anchor, Zone
from operations.storage.files import FieldError


def _feat(random, zones, programs):
    what = random.choice(list(What))
    details = {
        "kind": random.choice(("avatar", "function", "subroutine")),
        "program": random.choice(programs or [None]),
        "enemy": True,
        "piece": random.choice(list(Fixture)),
        "zone": random.choice(zones or [None]),
        "facing": random.choice(list(Facing)),
        "least": random.randint(1, 3),
        "all": True,
        "text": "Style",
    }
    return {"what": what} | {k: details[k] for k in goals.TAKES[what] if random.random() < 0.45}


def random_goal(random, zones=(), programs=()):
    while True:
        when, then = random.choice(list(Moment)), random.choice([Then.SCORES, *Then])
        keys = {"points": random.choice((-99, -1, 0, 1, 2, 99))} if then is Then.SCORES else {}
        if when is Moment.RECALIBRATION:
            keys["last" if then is Then.SCORES else "in_a_row"] = random.randint(1, 3)
        with suppress(FieldError):
            also = (Feat(**_feat(random, zones, programs)),) if random.random() < 0.2 else ()
            keys |= {"player": random.choice((None, None, 1, 2)), "also": also}
            return Goal(when=when, then=then, **keys, **_feat(random, zones, programs))


def _zone(random, id, drawn):
    of = random.choice(list(Anchor)[not drawn :])
    if of is Anchor.SQUARES:
        x, y = random.randrange(22), random.randrange(14)
        squares = tuple(Square(x + i, y + j) for i in range(random.randint(1, 4)) for j in range(3))
        return Zone(id=id, title=id, squares=squares)
    near = (
        {} if of is Anchor.NOISE else {"within": random.randint(0, 3), "nth": random.randint(0, 2)}
    )
    return Zone(id=id, title=id, of=of, **near)


def random_pack(random):
    """The built-in pack, with one random Operation."""
    pack, drawn, rounds = built_in(), random.random() < 0.5, random.randint(1, 3)
    zones = ["here", "there"]

    def somewhere():
        return random.choice([None, *zones])

    given = [
        Placed(player, "ikaru", id, round=random.randint(1, rounds), zone=somewhere())
        for player in (1, 2)
        for id in ("omni", "ronin")
    ]
    sides = tuple(
        Role(
            player=player,
            picks=random.random() < 0.7 or all(p.round > 1 for p in given if p.player == player),
            point_limit=random.choice((None, 10, 16)),
            pylons=random.randint(1, 3),
            zone=somewhere(),
        )
        for player in (1, 2)
    )
    operation = replace(
        pack.operation("system-purge"),
        pool=Pool(random.randint(0, 2), 1, 2),
        spacing=random.choice((0, 3, 7)),
        cache=True,
        rounds=rounds,
        goals=tuple(random_goal(random, zones, ["omni", "ronin"]) for _ in range(4)),
        zones=tuple(_zone(random, id, drawn) for id in zones),
        sides=sides,
        layout=pack.operation("tutorial").layout if drawn else None,
        as_drawn=drawn,
        programs=tuple(given),
    )
    return replace(pack, operations=(operation,))
