"""Valid packs, made at random from every part that a pack can have."""

from msgspec.structs import replace

from geometry.squares import Footprint, Square
from operations.aetherium.model.abilities import (
    AMOUNTS,
    Aim,
    AttackEffect,
    Condition,
    Cue,
    Effect,
    Passive,
    Trait,
    Until,
    Verb,
    Who,
)
from operations.aetherium.model.cards import Card, Exe, Faction, Formation, Kind, Weapon
from operations.aetherium.model.dice import Face, NamedDie, shown
from operations.aetherium.model.pack import PACK
from operations.aetherium.model.tiles import Tile
from tests.released import STORED

SAMPLE = PACK.read(STORED / "aetherium-pack-2.toml")


def _valid(make):
    """The parts refuse what means nothing, so they are tried until one is accepted."""
    while True:
        try:
            return make()
        except ValueError:
            continue


def random_pack(random):
    pick, between = random.choice, random.randint
    symbols = [symbol.id for symbol in SAMPLE.symbols]
    faces = (
        Face(tuple(random.choices(symbols, k=between(0, 2))), between(1, 4))
        for _ in range(pick((4, 6)))
    )
    dice = (*SAMPLE.dice, NamedDie(id="odd", title="Odd", faces=tuple(faces)))
    numbers = ("cs", "dice", "accuracy", "damage", "firewall", "armour")
    statuses = tuple(
        Condition(
            id=f"s{n}",
            title=f"S{n}",
            until=pick(list(Until)),
            harm=pick((0, 0, 2)),
            traits=tuple(random.sample(list(Trait), between(0, 1))),
            **{key: between(-2, 2) for key in random.sample(numbers, 2)},
        )
        for n in range(5)
    )

    def effect(kind=Effect, verbs=tuple(Verb), **more):
        verb = pick((*verbs, *verbs[:1] * 3))
        amount, status = between(1, min(3, AMOUNTS.get(verb, 1))), pick(statuses).id
        who = pick((Who.TARGET, *Who))
        return kind(do=verb, amount=amount, who=who, area=between(0, 3), status=status, **more)

    def effects(**more):
        return tuple(_valid(lambda: effect(**more)) for _ in range(between(1, 3)))

    def weapon(id):
        thrown = random.choices(dice, k=between(1, 3))
        counted = [None, *sorted(shown(thrown))]
        numbered = any(face.number for die in thrown for face in die.faces)

        def result():
            return effect(
                AttackEffect, least=between(0, 2), symbol=pick(counted), miss=pick(counted) is None
            )

        return Weapon(
            id=id,
            title=id,
            range=between(1, 12),
            dice=tuple(die.id for die in thrown),
            symbol=pick(counted[not numbered :]),
            accuracy=between(-1, 1),
            damage=between(0, 3),
            indirect=pick((True, False)),
            results=tuple(_valid(result) for _ in range(between(0, 3))),
        )

    def exe(id):
        return Exe(
            id=id,
            title=id,
            cs=between(0, 2),
            ram_cost=pick((0, 0, 1)),
            uses=between(1, 2),
            target=pick(list(Aim)),
            range=between(0, 6),
            indirect=pick((True, False)),
            effects=effects(),
            by_hand=pick(("", "", "", "Do as you like.")),
        )

    def passive(id):
        when = pick(list(Cue))
        verbs = (Verb.STATUS,) if when is Cue.ALWAYS else tuple(Verb)
        return Passive(id=id, title=id, when=when, effects=effects(verbs=verbs))

    def card(kind):
        models = between(2, 3) if kind is Kind.SUBROUTINE else 1
        return Card(
            id=kind.value,
            title=kind.value,
            kind=kind,
            points=1,
            models=models,
            formation=pick(list(Formation)[1:]) if models > 1 else Formation.SINGLE,
            base=pick((1, 2)),
            ram=between(0, 2),
            cs=between(3, 7),
            oc=between(0, 2),
            stability=between(2, 9),
            firewall=between(0, 3),
            attacks=tuple(_valid(lambda id=id: weapon(id)) for id in "ab"[: between(0, 2)]),
            exes=tuple(_valid(lambda id=id: exe(id)) for id in "abc"[: between(0, 3)]),
            passives=tuple(_valid(lambda id=id: passive(id)) for id in "abc"[: between(0, 3)]),
        )

    def tile(number, size):
        squares = random.sample(Footprint(Square(0, 0), size).squares(), 2 * size)
        terrain = {"obstacles": tuple(squares[:size]), "resistors": tuple(squares[size:])}
        return Tile(id=f"t{number}", title=f"T{number}", size=size, **terrain)

    starter = tuple(kind.value for kind in Kind)
    pack = replace(
        SAMPLE,
        dice=dice,
        statuses=statuses,
        tiles=tuple(tile(*each) for each in enumerate((5, 7, 7, 9))),
        factions=tuple(Faction(id, id, starter, tuple(map(card, Kind))) for id in ("one", "two")),
    )
    pack.__post_init__()
    return pack
