"""`python -m tests.tools.same_output CHECKOUT` compares the commands with an older checkout's.

Both run each documented command on the same stored and seeded inputs. Their exit status, their
output and the files that they write must agree. JSON is compared as data, and may have gained keys.
"""

import json
import shutil
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from operations.aetherium.model.pack import built_in
from tests.released import STORED
from tests.tools import checkout

ROOT = Path(__file__).parents[2]


def calls():
    yield "check layouts/*.json stored/layout-*.json --json"
    yield "replay stored/*.aetherium stored/*.voyage stored/replays/*.aetherium --json"
    yield "replay stored/replays/*.voyage stored/remote-1/*.aetherium --json"
    yield "replay stored/written-1/*.aetherium stored/written-1/*.voyage --json"
    yield "hint stored/*.aetherium stored/written-1/*.aetherium unfinished/* --json"
    yield "hint unfinished/* --level easy --seed 5 --json"
    yield "review stored/replays/tutorial-planned.aetherium --jobs 1 --json"
    yield "odds d8 d12 d20 d00 --over 42"
    yield "odds 3d6 d00 --over 60 --d00-from-zero"
    yield "simulate --game coiled --games 20 --seed 3 --jobs 1 --json"
    ways = ["", "--fair", "--terrain", "--fair --tiles", "--mat 40x28"]
    for number, operation in enumerate(each for each in built_in().operations if not each.original):
        which = f"--operation {operation.id} --seed {number}"
        yield f"generate {which} {ways[number % len(ways)]} --count 3 --out out"
        yield f"simulate {which} --games 3 --players random,easy --jobs 1 --json"
    yield "simulate --operation critical-node --players normal,easy --seed 8 --jobs 1 --json"
    yield "simulate --operation service-denial --remote --games 2 --seed 9 --jobs 1 --json"
    yield "simulate --operation tutorial --pack stored/aetherium-pack-1.toml --seed 2 --json"


def lay_out_inputs(folder, older):
    shutil.copytree(STORED, folder / "stored")
    for save in folder.glob("stored/*.aetherium"):
        if not (older / "tests" / "stored" / save.name).exists():  # its version is a later one
            save.unlink()
    shutil.copytree(ROOT / "tests" / "layouts", folder / "layouts")
    (folder / "unfinished").mkdir()
    for game in STORED.glob("replays/*-planned.aetherium"):
        lines = game.read_bytes().splitlines(keepends=True)
        for kept in (6, len(lines) // 2):
            (folder / "unfinished" / f"{kept}-{game.name}").write_bytes(b"".join(lines[:kept]))


def _data(text):
    try:
        return json.loads(text)
    except ValueError:
        return text


def result(root, call, folder):
    done = checkout.run(root, *call.split(), folder=folder)
    files = {path.name: _data(path.read_text("utf-8")) for path in folder.glob("out/*")}
    shutil.rmtree(folder / "out", ignore_errors=True)
    output = [_data(line) for line in done.stdout.splitlines()]
    return {"status": done.returncode, "output": output, "files": files}


def differences(old, new, place=""):
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key, "(missing)"), f"{place}/{key}")
    elif isinstance(old, list) and isinstance(new, list):
        for index, pair in enumerate(zip_longest(old, new, fillvalue="(missing)")):
            yield from differences(*pair, f"{place}/{index}")
    elif old != new:
        yield f"{place}: was {old!r}, is {new!r}"


def main(older):
    differing = 0
    with TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        folders = Path(scratch, "old"), Path(scratch, "new")
        for folder in folders:
            lay_out_inputs(folder, older)
        for call in calls():
            old, new = pool.map(result, (older, ROOT), (call, call), folders)
            found = list(differences(old, new))
            if not (old["output"] or old["files"]):
                found.append("the older checkout gave nothing to compare")
            size = f"{len(old['output'])} lines, {len(old['files'])} files"
            print(f"{'DIFFERS' if found else 'same':8}{call} ({size})", *found, sep="\n    ")
            differing += bool(found)
    return 1 if differing else 0


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    sys.exit(main(parser.parse_args().checkout))
