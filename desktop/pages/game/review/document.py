"""What variations and comments add to a game's document."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Signal

from desktop.pages.game.friend.document import FriendDocument
from operations.aetherium.play import seats, what_if
from operations.aetherium.play.game import Position
from operations.aetherium.play.what_if import Variation
from operations.aetherium.setup.boot import Boot
from operations.core.margin import Margin, Moves, moves_of
from operations.core.record import Record, Step
from operations.core.rules import Action, Refusal


class ReviewDocument(FriendDocument):
    """`record` is always the game itself. While there is an `aside`, play goes there instead.

    An aside is a variation, which is kept as it grows, unless it has an `examiner`: that is shown
    the moves so far with those that are proposed, and says whether it takes them as an answer.
    """

    annotated = Signal()  # the variations or comments have changed

    aside: Record[Position] | None = None
    examiner: Callable[[Moves], bool] | None = None
    _origin: Moves = ()  # where the aside began, as the margin names it
    _kept: Moves | None = None  # its own note in the margin, which grows and shrinks with it
    _replayed: tuple[Variation, ...] = ()
    _replayed_beside: Step[Position] | None = None  # the game's last step

    @property
    def played(self) -> Record[Position]:
        """The game, with a friend's secrets in it once they have come out."""
        assert self.record
        return (self.match and self.match.unsealed) or self.record

    @property
    def shown(self) -> Record[Position] | None:
        return self.record and (self.aside or self.played)

    @property
    def line(self) -> list[Step[Position]]:
        """The steps of the game, or of the aside."""
        return (self.aside or self.played).steps

    @property
    def count(self) -> int:
        """How many of them lead to what is on show."""
        return len(self.line) if self.viewing is None else self.viewing

    @property
    def parting(self) -> int | None:
        """How far the aside looks the same as the game."""
        return what_if.parting(self.played.steps, self.aside.steps) if self.aside else None

    def _take(self, content: Record[Position] | None, *, unsaved: bool) -> None:
        self.aside, self.examiner, self._replayed = None, None, ()
        super()._take(content, unsaved=unsaved)

    def view(self, count: int | None) -> None:
        """A test stays where it was set."""
        super().view(None if self.examiner else count)

    # The margin

    @property
    def can_annotate(self) -> bool:
        """With a friend it waits for their secrets, without which no card can be drawn."""
        return bool(self.record and (self.match is None or self.match.unsealed))

    @property
    def margin(self) -> Margin:
        assert self.record
        return Margin(self.record, self.played)

    @property
    def _worth_keeping(self) -> bool:
        return bool(self.record and self.record.margin) or super()._worth_keeping

    @contextmanager
    def _writing(self) -> Iterator[Margin]:
        """A refusal ends the block, and is told to the player."""
        assert self.record
        before = dict(self.record.margin)
        try:
            yield self.margin
        except Refusal as refusal:
            self.refused.emit(refusal.fault)
        if self.record.margin != before:
            self._keep()
            self.annotated.emit()
            self.status_changed.emit()

    def moves(self, count: int | None = None) -> Moves:
        """The margin's name for a position of the line on show, or for its end."""
        moves = tuple(step.action for step in self.line[:count])
        before_it = self.aside and len(moves) <= len(self._origin)
        return self._origin[: len(moves)] if before_it else moves

    def _commented(self, count: int) -> Moves:
        """Where a variation has yet to part from the game, the comment is the game's."""
        if count <= (self.parting or 0):
            return moves_of(self.played)[:count]
        return self.moves(count)

    def comments(self) -> dict[int, str]:
        """Along the line on show, by the number of steps before each."""
        if not self.can_annotate:
            return {}
        margin, parting = self.margin, self.parting or 0
        shared = {count: text for count, text in margin.comments().items() if count <= parting}
        return dict(sorted((shared | margin.comments(self.moves())).items()))

    def comment(self, text: str, count: int | None = None) -> None:
        """On the position on show, unless another of its line is named."""
        with self._writing() as margin:
            margin.comment(self._commented(self.count if count is None else count), text)

    def variations(self) -> tuple[Variation, ...]:
        """Each is replayed once, until the game itself changes."""
        game, last = self.played, next(reversed(self.played.steps), None)
        known, self._replayed_beside = self._replayed * (last is self._replayed_beside), last
        self._replayed = tuple(
            next((each for each in known if each.moves == moves), None)
            or what_if.replayed(game, moves)
            for moves in (self.margin.variations() if self.can_annotate else ())
        )
        return self._replayed

    def delete(self, variation: Variation) -> None:
        self.back_to_game(variation.parting)
        with self._writing() as margin:
            margin.delete(variation.moves)

    def promote(self, variation: Variation) -> None:
        """A result stands, so beside a finished game it becomes a game of its own."""
        if not self.finished:
            self.aside = self.examiner = None
            with self._moving(), self._writing() as margin:
                margin.promote(moves_of(variation.record))
            return
        game = variation.record.branch(len(variation.record.steps))
        margin = Margin(game)
        for count, text in self.margin.comments(margin.main).items():
            margin.comment(margin.main[:count], text)
        self.open(game)

    # Going aside, and back

    @property
    def can_play_on(self) -> bool:
        return self.viewing is not None and not isinstance(self.state, Boot)

    def _go_aside(self, steps: list[Step[Position]], moves: Moves, viewing: int | None) -> None:
        self.aside, self.examiner = what_if.fork(self.played, steps), None
        self._origin = self._kept = moves
        self.view(viewing)

    def play_on(self) -> None:
        """From the past step that is on show. Nothing is kept until a move is made."""
        if not self.can_annotate:
            self.remarked.emit("That needs both sides’ secrets, which come out when the game ends.")
        elif self.can_play_on:
            self.play_from(self.count)

    def play_from(self, count: int) -> None:
        moves = self._commented(count)
        in_game = moves == moves_of(self.played)[:count]
        self._go_aside((self.played.steps if in_game else self.line)[:count], moves, None)

    def choose(self, variation: Variation) -> None:
        """It is shown at its first step."""
        self._go_aside(variation.record.steps, moves_of(variation.record), variation.parting + 1)
        if variation.fault:
            self.remarked.emit(f"Only part of this variation can be played: {variation.fault}")

    def examine(self, count: int, examiner: Callable[[Moves], bool]) -> None:
        """Set a position of the game as a test."""
        self.aside = what_if.fork(self.played, self.played.steps[:count])
        self._origin, self.examiner = moves_of(self.played)[:count], examiner
        self.view(None)

    def back_to_game(self, count: int | None = None) -> None:
        self.aside = self.examiner = None
        self.view(count)

    # Playing aside

    def _keep_aside(self) -> bool:
        """False if there is no room for it."""
        moves, room = self.moves(), self.examiner is not None
        if not room:
            with self._writing() as margin:
                self._kept, room = moves if margin.keep(moves, self._kept) else None, True
        return room

    def act(self, *actions: Action) -> bool:
        aside = self.aside
        if aside is None or self.viewing is not None:
            return super().act(*actions)
        before, fault = len(aside.steps), None
        if self.examiner and self.examiner(self.moves()[len(self._origin) :] + actions):
            return True
        try:
            for action in actions:
                aside.act(what_if.guarded(self.played, aside, action))
                if not (self.real_dice and self.rolls_here):
                    aside.settle()
        except Refusal as refusal:
            fault = refusal.fault
        if steps := aside.steps[before:]:
            if not self._keep_aside():
                aside.rewind(before)
                return False
            self.acted.emit(steps)
            self.changed.emit()
        if fault:
            self.refused.emit(fault)
        return fault is None

    def roll(self) -> None:
        if self.aside is None:
            super().roll()
        elif self.aside.state.roll:
            self.act(self.aside.throw())

    @property
    def can_undo(self) -> bool:
        if self.aside is None:
            return super().can_undo
        if self.examiner:
            return len(self.aside.steps) > len(self._origin)
        return not isinstance(self.aside.state_after(seats.undo_point(self.aside)), Boot)

    @property
    def can_redo(self) -> bool:
        if self.aside is None:
            return super().can_redo
        return not self.examiner and bool(self.aside.variations)

    def undo(self) -> None:
        """It erases only what has been played since going aside, and never a game's result."""
        if self.aside is None and (self.match or not self.finished):
            return super().undo()
        line = self.aside or self.played
        count, floor = seats.undo_point(line), len(self._origin)
        if self.aside:
            if self.examiner:
                count = len(line.steps) - 1
            line.rewind(max(count, floor))
            self._keep_aside()
        if self.aside and count >= floor:
            self.view(None)
        else:
            self._step_aside(count)
        return None

    def _step_aside(self, count: int) -> None:
        """To play on from further back. With nothing hidden, redo can retrace the way."""
        if not self.finished:
            return self.play_from(count)
        self.aside = self.aside or what_if.fork(self.played, self.played.steps)
        self._origin, self._kept = moves_of(self.aside)[:count], None
        self.aside.rewind(count)
        return self.view(None)

    def redo(self) -> None:
        if self.aside is None:
            return super().redo()
        before = len(self.aside.steps)
        seats.redo(self.aside)
        if not self._keep_aside():
            self.aside.rewind(before)
        return self.back_to_game() if self.moves() == self.margin.main else self.view(None)

    def rewind(self, count: int) -> None:
        """What is written beyond that point becomes a variation."""
        self.aside = self.examiner = None
        with self._moving(), self._writing() as margin:
            margin.rewind(count)
