import tomllib
from collections import Counter
from random import Random

import pytest
import tomli_w
from msgspec.structs import replace

from geometry.squares import Mat
from operations.aetherium.model import judge
from operations.aetherium.model.cards import Formation
from operations.aetherium.model.layout import Ground, Terrain
from operations.aetherium.model.pack import PACK, built_in
from operations.aetherium.setup.generate import generate
from operations.aetherium.setup.places import need_of
from operations.storage.files import FileError
from tests.released import STORED

TEXT = (STORED / "aetherium-pack-1.toml").read_text("utf-8")


def changed(path, value, text=TEXT):
    """A pack with the value at a path of keys replaced."""
    data = part = tomllib.loads(text)
    *way, last = (int(key) if key.isdigit() else key for key in path.split())
    for key in way:
        part = part[key]
    part[last] = value
    return tomli_w.dumps(data)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("house shift_small", 0, "house, shift_small: expected a whole number of at least 1"),
        ("house point_limit", 3, "the starter of Axiom: These programs cost"),
        ("operations", [], "at least 1"),
        ("operations 1 id", "Tutorial", 'the id "tutorial" is used by 2 Operations'),
        ("operations 1 pool", {"large": 0, "medium": 0, "small": 0}, "at least one Schema"),
        ("operations 1 triggers", [{"when": "avatar-deleted"}], "might never end"),
        ("operations 1 triggers 0", {"when": "node-held"}, 'needs a "count"'),
        ("operations 1 triggers 0", {"when": "control"}, 'needs "nodes" or "pylons"'),
        ("operations 1 triggers 1 wins", True, "nobody"),
        ("operations 1 scoring 0 per", "nodes", 'did you mean "node"'),
        ("operations 1 scoring 0 per", "cache-held", "cache: "),
        ("operations 2 scoring 0 recalibrations", 2, "scored at recalibrations"),
        ("operations 0 deployment", "tokens", "no tokens"),
        ("operations 0 layout schemas 1 at", "H5", "the layout of Tutorial: The medium Schema"),
        ("operations 0 programs 0 at", ["M9"], "at M9, which is taken"),
        ("operations 0 programs 0 at", ["ZZ9"], "off the mat"),
        ("operations 0 programs 2 at", ["H12"], "a square for each model"),
        ("operations 0 programs 0 program", "aemilia", 'did you mean "aemelia"'),
        ("operations 0 programs 0 player", 2, "exactly one Avatar"),
        ("factions 0 starter", ["grenadier"], "exactly one Avatar"),
        ("factions 0 starter", ["aemelia", "tov"], 'Axiom has no program "tov"'),
        ("factions 0 cards 1 id", "aemelia", "2 cards of Axiom"),
        ("factions 0 cards 1 models", 3, '"segmented" or "linked"'),
        ("factions 0 cards 1 stability", 0, "cards #2, stability"),
        ("factions 0 cards 1 exes 0 push", 0, "does nothing"),
        ("factions 0 cards 1 exes 0 range", 0, "needs a range"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_cause(path, value, words):
    with pytest.raises(FileError) as raised:
        PACK.loads(changed(path, value), "mine.toml")
    assert words in str(raised.value)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("dice 0 faces", [{}] * 5, "Battle die has 5"),
        ("dice 0 faces 0", {"symbols": ["swrod"]}, 'did you mean "sword"'),
        ("dice 0 id", "d6", 'the id "d6" is used by 2 dice'),
        ("house diagnostics_die", "battle", "unequal numbers"),
        ("house token_die", "probe", "4 symbols"),
        ("tiles 3 obstacles", ["F1"], "F1 is off Post"),
        ("tiles 3 obstacles", ["D4"], "more than one thing on D4"),
        ("factions 0 cards 0 attacks 0 dice", ["d7"], 'no die "d7"'),
        ("factions 0 cards 0 attacks 0 dice", ["d6"], "on none of its dice"),
        ("factions 0 cards 0 attacks 0 results 1 status", "wet", 'no status "wet"'),
        ("factions 0 cards 0 exes 1 by_hand", " ", "does nothing"),
        ("factions 0 cards 0 passives 0 effects 0", {"do": "ram"}, "only give statuses"),
        ("factions 0 cards 0 passives 1 effects 0", {"do": "swap"}, "no other model"),
        ("factions 0 cards 1 exes 0 target", "self", "choose another target"),
        ("factions 0 cards 1 exes 0 effects 0 amount", 11, "at most 10"),
        ("factions 0 cards 2 models", 4, "at most 3 models"),
    ],
)
def test_so_is_one_with_a_fault_in_its_dice_tiles_or_abilities(path, value, words):
    text = (STORED / "aetherium-pack-2.toml").read_text("utf-8")
    with pytest.raises(FileError) as raised:
        PACK.loads(changed(path, value, text), "mine.toml")
    assert words in str(raised.value)


def test_the_built_in_pack_keeps_the_published_facts():
    pack = built_in()
    masque, grlz = map(pack.faction("nanomei").card, ("masque", "riot-grlz"))
    assert (masque.cs, masque.oc, {attack.range for attack in masque.attacks}) == (6, 3, {1})
    assert (masque.mark("cs"), masque.mark("firewall")) == ("book", "house")
    assert (grlz.models, grlz.formation) == (3, Formation.SEGMENTED)
    ikaru = {c.title: (c.kind, c.models) for c in pack.faction("ikaru").cards if "title" in c.book}
    assert ikaru == {
        "Mother of Machines": ("avatar", 1),
        **dict.fromkeys(("Zero", "Izami", "Cal Imogen", "Omni Program Type 16"), ("function", 1)),
        "Teppoudo": ("subroutine", 5),
        "Ronin": ("subroutine", 4),
    }
    faces = Counter(symbol for face in pack.die("combat").faces for symbol in face.symbols)
    assert len(set(faces.values())) == 4 and min(faces, key=faces.get) == masque.attacks[0].symbol
    for faction in pack.factions:
        assert sum(card.points for card in faction.cards) > pack.house.point_limit
        assert {card.formation for card in faction.cards} == set(Formation)
    tutorial = pack.operation("tutorial")
    assert need_of(replace(tutorial.layout, operation="tutorial"), pack) is None
    assert len(tutorial.programs) == 6


def test_a_fixed_layout_is_accepted_exactly_when_the_judge_accepts_it():
    pack, random, verdicts = built_in(), Random(1), []
    operation = pack.operation("service-denial")
    for _ in range(150):
        layout = generate(pack, operation, Mat(), random)
        layout = layout.adding(Terrain(layout.schemas[0].at, Ground.OBSTACLE))
        name = random.choice(("schemas", "nodes", "pylons", "terrain"))
        pieces = list(getattr(layout, name))
        piece = pieces.pop(random.randrange(len(pieces)))
        moved = replace(piece, at=piece.at.shifted(random.randint(0, 2), random.randint(0, 2)))
        layout = replace(layout, **{name: (*pieces, moved)})
        verdicts.append(not judge.faults(layout, pack))
        if verdicts[-1]:
            replace(operation, layout=layout).__post_init__()
        else:
            with pytest.raises(ValueError, match=operation.title):
                replace(operation, layout=layout).__post_init__()
    assert 20 < sum(verdicts) < 130


@pytest.mark.parametrize(
    "path", ["dice", "factions 0 cards 0 base", "factions 0 cards 0 exes 0 Target"]
)
def test_a_key_that_version_1_ignored_is_still_ignored_in_it(path):
    warnings = []
    assert PACK.loads(changed(path, "30 mm"), "a", warnings) == PACK.loads(TEXT, "a")
    assert len(warnings) == 1
