"""Where the app starts: as an installed script, as `python -m desktop`, and in a bundle."""

import gc
import os
import sys


def main() -> int:
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()  # a bundle's workers are the bundle, started again
    elif sys.getfilesystemencoding() != "utf-8" and os.name == "posix":
        # Qt spells file names in UTF-8 whatever the locale. If Python did not, a folder with an
        # accent would be a different folder to each of them.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # Loading Qt makes many objects and no garbage; looking for some delays the first window.
    gc.set_threshold(50_000)
    from desktop.cli.main import main as run

    return run()


if __name__ == "__main__":
    sys.exit(main())
