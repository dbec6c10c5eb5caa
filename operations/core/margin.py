"""Variations and comments: the notes in a record's margin, each of which names a position.

A position is named by all the moves that lead to it. A note that has no text is there only to
keep its moves. The game itself, its main line, is never changed by what is written beside it.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from operations.core.record import Note, Record
from operations.core.rules import Action

Moves = tuple[Action, ...]


def moves_of(record: Record[Any]) -> Moves:
    return tuple(step.action for step in record.steps)


def in_common(one: Sequence[object], other: Sequence[object]) -> int:
    """How far two lines run together."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a is not b and a != b), min(len(one), len(other)))


def _leads_to(start: Moves, line: Moves) -> bool:
    return line[: len(start)] == start


class Margin:
    """Made for one use. Whatever adds to it may raise a Refusal, and then nothing is lost.

    `played` is the record whose steps the notes count, where that is not the one that holds them.
    """

    def __init__(self, record: Record[Any], played: Record[Any] | None = None) -> None:
        self._record, self.main = record, moves_of(played or record)

    def _placed(self) -> list[tuple[Note, Moves]]:
        notes = self._record.margin.values()
        return [(note, self.main[: note.after] + note.line) for note in notes]

    def _new_key(self) -> str:
        keys = (f"margin-{number}" for number in count(1))
        return next(key for key in keys if key not in self._record.margin)

    def _write(self, moves: Moves, text: str, old: Note | None) -> None:
        key, after = old.key if old else self._new_key(), in_common(self.main, moves)
        self._record.keep(Note(key, text, after=after, line=moves[after:]))

    def _erase(self, note: Note) -> None:
        self._record.keep(replace(note, text="", line=()))

    def comment_on(self, moves: Moves) -> str:
        return "\n\n".join(note.text for note, at in self._placed() if note.text and at == moves)

    def comments(self, line: Moves | None = None) -> dict[int, str]:
        """Along a line, or else the main line, by the number of steps before each."""
        line = self.main if line is None else line
        counts = {len(at) for note, at in self._placed() if note.text and _leads_to(at, line)}
        return {each: self.comment_on(line[:each]) for each in sorted(counts)}

    def comment(self, moves: Moves, text: str) -> None:
        """With no text the comment goes, and its moves stay."""
        earlier = [note for note, at in self._placed() if note.text and at == moves]
        if text or earlier:
            self._write(moves, text, earlier[0] if earlier else None)
        for note in earlier[1:]:
            self._erase(note)

    def variations(self) -> list[Moves]:
        """Each to its end, in the order in which they leave the main line."""
        forks: dict[int, list[Moves]] = {}
        for _, moves in self._placed():
            if (fork := in_common(self.main, moves)) < len(moves):
                line, known = moves[fork:], forks.setdefault(fork, [])
                if not any(_leads_to(line, other) for other in known):
                    known[:] = [*(other for other in known if not _leads_to(other, line)), line]
        return [self.main[:fork] + line for fork in sorted(forks) for line in forks[fork]]

    def keep(self, moves: Moves, instead_of: Moves | None = None) -> bool:
        """A variation, perhaps in place of one that has been lengthened or taken back.

        False if it needs no note of its own, since another line holds it.
        """
        placed = self._placed()
        old = next((note for note, at in placed if not note.text and at == instead_of), None)
        others = (self.main, *(at for note, at in placed if note is not old and not note.text))
        if own := not any(_leads_to(moves, other) for other in others):
            self._write(moves, "", old)
        elif old:
            self._erase(old)
        return own

    def _own(self, variation: Moves) -> list[tuple[Note, Moves]]:
        others = (self.main, *(each for each in self.variations() if each != variation))
        shared = max(in_common(variation, other) for other in others)
        return [
            (n, at) for n, at in self._placed() if len(at) > shared and _leads_to(at, variation)
        ]

    def comments_only_in(self, variation: Moves) -> int:
        return sum(bool(note.text) for note, _ in self._own(variation))

    def delete(self, variation: Moves) -> None:
        """With its comments, as far back as no other line shares them."""
        for note, _ in self._own(variation):
            self._erase(note)

    def _loosen(self, kept: int) -> None:
        """Have no note depend on more of the main line than this."""
        for note, moves in self._placed():
            if (note.after or 0) > kept:
                self._record.keep(replace(note, after=kept, line=moves[kept:]))

    def rewind(self, kept: int) -> None:
        """Take back the main line. What was written beyond that point keeps the moves to it."""
        self._loosen(kept)
        self._record.rewind(kept)
        self.main = self.main[:kept]

    def promote(self, variation: Moves) -> None:
        """It becomes the main line, and the moves that it replaces become a variation."""
        replaced, fork = self.main, in_common(self.main, variation)
        self._loosen(fork)
        self._record.keep(Note(self._new_key(), "", after=fork, line=replaced[fork:]))
        self._record.rewind(fork)
        try:
            for action in variation[fork:]:
                self._record.act(action)
        finally:
            self.main = moves_of(self._record)
        # Moves that the game now holds need no note, and an undo would bring them back.
        for note, moves in self._placed():
            if not note.text and _leads_to(moves, self.main):
                self._erase(note)
