"""`python -m tests.tools.fuzz_files [COUNT [SEED [READER…]]]` reads damaged and invented files.

Each must be refused with a FileError, or else be usable: judged, played on, saved and reopened.
"""

import json
import signal
import sys
import tomllib
import traceback
from collections import Counter
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, mkdtemp

import tomli_w
from tqdm import tqdm

import resources
from desktop.cli.reading import read_any
from desktop.documents.packs import Fit
from operations.aetherium.model import judge
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.layout_file import LAYOUT, layout_text
from operations.aetherium.model.pack import PACK, built_in
from operations.aetherium.play import report
from operations.aetherium.setup.places import need_of
from operations.coiled import game as coiled
from operations.coiled.book import Book
from operations.coiled.pack import PACK as COILED_PACK
from operations.core.record import Note, Picture
from operations.core.rules import Refusal
from operations.core.tally import tallies
from operations.storage import saves
from operations.storage.files import FileError
from tests import samples

# Out of every 20 inputs. Layouts are what people type most, and the quickest to try.
SHARES = {"layout": 8, "game": 3, "voyage": 3, "pack": 3, "coiled-pack": 3}
_CPU_SECONDS = 10
_TESTS = Path(__file__).parents[1]

_NUMBERS = [
    -1,
    0,
    1,
    2,
    3,
    5,
    7,
    9,
    12,
    20,
    99,
    100,
    101,
    400,
    1000,
    10**6,
    2**31,
    -(10**9),
    10**30,
]
_ODD = [
    *_NUMBERS,
    *(0.5, 1e308, float("nan"), True, False, None, [], {}, [[]], [None], {"": {}}),
    *("", " ", "7", "nan", "A1", "CV100", "ZZZ9999", "A0", "棋", "\ud800", "\0", "x" * 5000),
    *("<b>A&B</b>", "{0.x} {x} %s", "../../x", "٣"),
]
_SCRAPS = [b"", b"\0", b"\xff", b"\xef\xbb\xbf", b"\r", b"\n", b"[" * 2000, b"9" * 5000]
_SCRAPS += [bytes([byte]) for byte in b"\"'{}[],:=#\\/.-e0"]


@cache
def _samples(reader):
    """Sound files, as data: one document, or the lines of a save."""
    match reader:
        case "layout":
            paths = [*sorted(_TESTS.glob("layouts/*.json")), _TESTS / "stored" / "layout-1.json"]
            return [json.loads(p.read_bytes()) for p in paths if p.stem != "expected"]
        case "pack" | "coiled-pack":
            name = "aetherium.toml" if reader == "pack" else "coiled.toml"
            return [tomllib.loads((resources.FOLDER / "packs" / name).read_text(encoding="utf-8"))]
        case "game":
            ids = [operation.id for operation in built_in().operations]
            records = [samples.game(70, seed, name) for seed, name in enumerate(ids)]
        case "voyage":
            records = [samples.voyage(60, seed) for seed in range(7)]
    for record in records:
        record.keep(Note("0/vessel/1", "Dear diary", "Day 1", ("p",)))
        record.keep(Picture("p", b"\x89PNG"))
    return [list(map(json.loads, saves.dumps(record).splitlines())) for record in records]


def _slots(data):
    """Every (container, key) in some data."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from _slots(data[key])


def _invented(random, keys, depth=3):
    if depth == 0 or random.random() < 0.3:
        return random.choice(_ODD)
    items = [_invented(random, keys, depth - 1) for _ in range(random.randrange(4))]
    return items if random.random() < 0.4 else {random.choice(keys): item for item in items}


def _mutate(data, random):
    """Mostly a value of the same type, which gets past the reader and into the rules."""
    slots = list(_slots(data))
    if not slots:
        return
    holder, key = random.choice(slots)
    old, keys = holder[key], [name for _, name in slots if isinstance(name, str)] or ["at"]
    alike = [h[k] for h, k in slots if type(h[k]) is type(old) and (k == key or type(k) is int)]
    match random.randrange(10):
        case 0:
            del holder[key]
            return
        case 1:
            new = random.choice(_ODD)
        case 2:
            new = _invented(random, keys)
        case 3 if isinstance(holder, dict):
            key, new = random.choice(keys), old
        case _ if isinstance(old, list):
            new = random.choice([[], old[:1], old[1:], old[::-1], old * 2, old + old[-1:]])
        case _ if type(old) is int:
            new = random.choice([*_NUMBERS, old - 1, old + 1, -old])
        case 4 | 5 if isinstance(old, str):
            new = f"{random.choice('ABEJMRZ')}{random.randrange(1, 33)}"
        case _:
            new = random.choice(alike)
    holder[key] = json.loads(json.dumps(new))


def _spoil(data, random):
    at, length = random.randrange(len(data) + 1), random.choice([0, 1, 1, 8, 200])
    match random.randrange(6):
        case 0:
            return data[:at]
        case 1:
            return data[: at + length] + data[at:]
        case 2:
            return data[:at] + random.randbytes(length) + data[at + length :]
    return data[:at] + random.choice(_SCRAPS) + data[at + length :]


def make(reader, random):
    """The bytes of one file."""
    data = json.loads(json.dumps(random.choice(_samples(reader))))
    spoiled = random.random() < 0.25
    for _ in range(0 if spoiled else random.choice([1, 1, 1, 2, 4])):
        if isinstance(data, dict) or random.random() < 0.4:
            _mutate(data, random)
        elif random.random() < 0.3:
            data.insert(random.randrange(1, len(data) + 1), random.choice(data))
        else:  # the actions, which the pack in the heading would otherwise outnumber
            data[1:] = _mutated(data[1:], random)
    if isinstance(data, list):
        text = "\n".join(map(json.dumps, data))
    else:
        text = json.dumps(data, indent=1)
        with suppress(TypeError):  # TOML has no null
            text = text if reader == "layout" else tomli_w.dumps(data)
    content = text.encode(random.choice(["utf-8"] * 8 + ["utf-16", "cp1252"]), "replace")
    for _ in range(random.choice([1, 1, 3]) if spoiled else 0):
        content = _spoil(content, random)
    return content


def _mutated(data, random):
    _mutate(data, random)
    return data


def _use_record(record, seed):
    samples.play_on(record, 30, seed)
    module = coiled if record.game is coiled.VOYAGE else report
    module.describe(record)
    json.dumps(module.summary(record))
    tallies(record.steps)
    if record.game is coiled.VOYAGE:
        book = Book(record)
        for scene in (*book.scenes, *book.loose_leaves()):
            book.text(scene)


def _reopen(record):
    again = saves.loads(saves.dumps(record), record.game, "again")
    assert again.damage is None, again.damage
    assert again.record.start == record.start
    assert [s.action for s in again.record.steps] == [s.action for s in record.steps]


def _use(found, random):
    seed = random.randrange(1000)
    if isinstance(found, saves.Opened):
        _use_record(record := found.record, seed)
    elif isinstance(found, Layout):
        faults = judge.faults(found, built_in())
        judge.cautions(found)
        need_of(found, built_in())
        assert LAYOUT.loads(layout_text(found), "again") == found
        if faults:
            return
        try:
            record = samples.game(1, seed, found.operation, layout=found)
        except Refusal:
            return
        _use_record(record, seed)
    elif isinstance(found, PACK.kind):
        record = samples.game(40, seed, random.choice(found.operations).id, found)
        _use_record(record, seed)
    else:
        _use_record(record := samples.voyage(60, seed, found), seed)
    if random.random() < 0.2:
        _reopen(record)


class Hang(BaseException):
    """Not an Exception, so that no reader takes it for damage."""


@contextmanager
def _watched():
    def hang(*_):
        raise Hang(f"more than {_CPU_SECONDS} s")

    if not hasattr(signal, "setitimer"):  # Windows
        yield
        return
    before = signal.signal(signal.SIGPROF, hang)
    signal.setitimer(signal.ITIMER_PROF, _CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def _read_any(path):
    found = read_any(path, [])
    return found.layout if isinstance(found, Fit) else found


def attempt(reader, case, path):
    """How the input numbered `case` fares. Any exception is a fault in the app."""
    random = Random(f"{reader} {case}")
    path.write_bytes(make(reader, random))
    read = {"pack": PACK.read, "coiled-pack": COILED_PACK.read}.get(reader, _read_any)
    with _watched():
        try:
            found = read(path)
        except FileError as error:
            assert error.cause and not isinstance(error.fault, saves.AppFault), error.cause
            return "refused"
        damage = getattr(found, "fault", None)
        assert not isinstance(damage, saves.AppFault), damage
        _use(found, random)
    return "opened in part" if damage else "opened"


def main(count="100000", seed="0", *readers):
    turns = [name for name in readers or SHARES for _ in range(SHARES[name])]
    outcomes, faults = Counter(), Counter()
    with TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for case in tqdm(range(int(seed), int(seed) + int(count)), disable=None):
            reader = turns[case % len(turns)]
            try:
                outcomes[reader, attempt(reader, case, path)] += 1
            except (Exception, Hang) as error:
                outcomes[reader, "FAULT"] += 1
                last = traceback.extract_tb(error.__traceback__)[-1]
                place = f"{reader}: {type(error).__name__} at {last.filename}:{last.lineno}"
                faults[place] += 1
                if faults[place] <= 3:
                    kept = path.rename(Path(mkdtemp(prefix="fuzz-"), f"{reader}-{case}"))
                    print(f"{kept}: {place}: {str(error)[:200]}", flush=True)
    for (reader, outcome), number in sorted(outcomes.items()):
        print(f"{reader:<12} {outcome:<15} {number:>7,}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
