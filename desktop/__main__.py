"""Where the app starts: as an installed script, as `python -m desktop`, and in a bundle."""

import os
import sys

from desktop.cli import main as cli
from desktop.cli.parsing import COMMANDS


def main() -> int:
    # NumPy would start a thread for each core, and the app multiplies no matrix.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()  # a bundle's workers are the bundle, started again
    elif sys.getfilesystemencoding() != "utf-8" and os.name == "posix":
        # Qt spells file names in UTF-8 whatever the locale. If Python did not, a folder with an
        # accent would be a different folder to each of them.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    if any(word in COMMANDS for word in sys.argv[1:2]):
        from operations.core.workers import collect_seldom

        collect_seldom()
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
