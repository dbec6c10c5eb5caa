"""How the program ends: its exit statuses, and what it says on standard error."""

import sys

FINE, ILLEGAL, UNREADABLE = 0, 1, 2


class UsageError(Exception):
    """A wrong call."""


def complain(message: object) -> None:
    print(f"aetherium: {message}", file=sys.stderr)
