"""The `aetherium` command: the window, or one of the commands that need none."""

import io
import os
import sys
from collections.abc import Sequence

from desktop.cli.parsing import parsed
from desktop.cli.status import FINE, UNREADABLE, UsageError, complain
from operations.storage.files import FileError


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        # A console that cannot show a name must not stop the command.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        return parsed(words)()
    except (FileError, UsageError) as error:
        complain(error)
        return UNREADABLE
    except BrokenPipeError:
        # Python flushes again at exit, which would print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FINE
    except KeyboardInterrupt:
        return 130
