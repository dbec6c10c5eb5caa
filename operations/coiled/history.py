"""One history for all that a player does to a voyage: typing, names, pictures and moves."""

from collections import deque
from dataclasses import dataclass, replace

from operations.coiled.state import Voyage
from operations.core.limits import MEGABYTE
from operations.core.record import Note
from operations.core.tree import Step

_MOST_TEXT = 60 * MEGABYTE  # past this, the oldest changes can no longer be undone


@dataclass(frozen=True)
class Rewritten:
    """Some notes as they were, and as they became."""

    before: tuple[Note, ...]
    after: tuple[Note, ...]


@dataclass(frozen=True)
class Played:
    """The steps that followed the first `kept`, and those that took their place."""

    kept: int
    before: tuple[Step[Voyage], ...]
    after: tuple[Step[Voyage], ...]


Deed = Rewritten | Played


def _weight(deed: Deed) -> int:
    return sum(len(note.text) for note in deed.after) if isinstance(deed, Rewritten) else 0


class History:
    """What can be undone and redone. It changes nothing, but gives the deed to bring about."""

    def __init__(self) -> None:
        self.past: deque[Deed] = deque()
        self.future: list[Deed] = []
        self._open = False  # whether the last deed may still grow
        self._weight = 0

    def add(self, deed: Deed, *, grows: bool = False) -> None:
        """Remember a deed. Those that `grow` on one note are undone as one, until `close`."""
        last = self.past[-1] if self.past and self._open and grows else None
        if (
            isinstance(last, Rewritten)
            and isinstance(deed, Rewritten)
            and [note.key for note in deed.after] == [last.after[0].key]
        ):
            self._weight -= _weight(self.past.pop())
            deed = Rewritten(last.before, (*deed.after, *last.after[1:]))
        # Doing again by hand what was undone leaves the rest to be redone.
        self.future = self.future[:-1] if self.future[-1:] == [deed] else []
        self._push(deed)
        self._open = grows

    def _push(self, deed: Deed) -> None:
        self.past.append(deed)
        self._weight += _weight(deed)
        while self._weight > _MOST_TEXT:
            self._weight -= _weight(self.past.popleft())

    def join(self) -> None:
        """Have the last two rewritings, of different notes, be undone as one."""
        second, first = self.past.pop(), self.past.pop()
        assert isinstance(first, Rewritten) and isinstance(second, Rewritten)
        self.past.append(Rewritten(first.before + second.before, first.after + second.after))

    def close(self) -> None:
        self._open = False

    def undo(self, earlier: Deed) -> Deed:
        """The deed that undoes the last. With none left it undoes `earlier`, a move from before."""
        self.close()
        deed = self.past.pop() if self.past else earlier
        self._weight -= _weight(deed)
        self.future.append(deed)
        return replace(deed, before=deed.after, after=deed.before)  # type: ignore[arg-type]

    def redo(self) -> Deed:
        self.close()
        self._push(deed := self.future.pop())
        return deed
