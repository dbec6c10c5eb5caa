"""`python -m tests.tools.benchmarks [NAME…]` runs the benchmarks named, or all of them."""

import os
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

NAMES = sorted(p.stem for p in Path(__file__).parent.glob("[!_]*.py") if p.stem != "measure")

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"No benchmark is called {unknown.pop()}. There are: {', '.join(NAMES)}.")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as home:
        os.environ["AETHERIUM_HOME"] = home
        for name in sys.argv[1:] or NAMES:
            print(f"\n{name}")
            for figure in import_module(f"tests.tools.benchmarks.{name}").run():
                print(f"  {figure}", flush=True)
