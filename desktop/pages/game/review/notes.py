"""The panel of what the player adds to a game: comments and variations."""

from PySide6.QtCore import QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit, QSizePolicy, QWidget

from desktop import dialogs
from desktop.documents.editor import Editor
from desktop.pages.game.document import GameDocument
from desktop.pages.game.modes.variation import InVariation
from desktop.pages.game.review.track_model import when
from desktop.widgets.parts import button, column, em, font, heading, label, row, set_tip
from operations.aetherium.play import variations, wording
from operations.aetherium.play.events import ModelEvent, Shifted
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Play
from operations.aetherium.play.variations import Variation
from operations.core.rules import Fault
from operations.core.text import counted, isolated
from operations.core.tree import Step

_GIST = 70  # letters of a comment
_MOST_LETTERS = 50_000  # that a paste may bring a comment to; more would stall the field


def _caption(variation: Variation) -> str:
    tip, steps = variation.tip, variation.tip.line(variation.parting)
    events = [(event, step.state) for step in steps for event in step.events]
    deeds = [each for each in events if isinstance(each[0], ModelEvent | Shifted)]
    told = (wording.tell(*each) for each in deeds[:1] or events[-1:])
    facts = [when((steps[0].parent or tip).state), counted(len(steps), "step")]
    if isinstance(state := tip.state, Play) and (outcome := state.outcome):
        facts.append(wording.victory(outcome.winner, state.table))
    return f"{' · '.join(facts)}\n{next(told, 'Another secret choice')}"


def gist(comment: str, letters: int = _GIST) -> str:
    """The start of a comment, on one line."""
    start = " ".join(comment[:letters].split())
    return f"{start}…" if len(comment) > letters else start


class _CommentField(QPlainTextEdit):
    refused = Signal(object)  # a Fault

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self.document().characterCount() + len(source.text()) > _MOST_LETTERS:
            most = f"A comment holds at most {_MOST_LETTERS:,} letters. Nothing was pasted."
            self.refused.emit(Fault("limit", most))
        else:
            super().insertFromMimeData(source)


def _list(name: str) -> QListWidget:
    made = QListWidget()
    made.setAccessibleName(name)
    made.setFont(font(0.9))
    made.setUniformItemSizes(True)  # or a long list would be measured row by row
    made.setSpacing(3)
    made.setMinimumHeight(em(3))
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made


def _fill(rows: QListWidget, texts: list[str]) -> None:
    """Make a list show these texts, touching only the rows that differ."""
    while rows.count() > len(texts):
        rows.takeItem(rows.count() - 1)
    rows.addItems([""] * (len(texts) - rows.count()))
    for index, text in enumerate(map(isolated, texts)):
        if rows.item(index).text() != text:
            rows.item(index).setText(text)


class Notes(QWidget):
    def __init__(self, document: GameDocument) -> None:
        super().__init__()
        self._document = document
        self._variations: list[Variation] | None = None
        self._captions: dict[Variation, str] = {}
        self._commented: list[int] = []
        self._step: Step[Position] | None = None  # whose comment is in the field
        self._end: Step[Position] | None = None  # of the line, if that was the position
        self.comment = _CommentField(placeholderText="Write about this position…")
        self.comment.refused.connect(document.refused)
        self._editor = Editor(self.comment, document, self._keep)
        self.comment.setAccessibleName("Comment on this position")
        self.comment.setProperty("field", True)
        self.comment.setProperty("apart", True)  # or the board would take the keys in mid-word
        self.comment.setTabChangesFocus(True)
        self.comment.setMinimumHeight(em(3))
        self.comment.setMaximumHeight(em(8))
        self.lines, self.comments = _list("Variations"), _list("Comments")
        self._none = label("Go back, and play on from there, to make one.", scale=0.88, muted=True)
        self._promote = button("Promote…", self._ask_to_promote)
        self._delete = button("Delete…", self._ask_to_delete)
        self._along = heading("Comments in this line")
        parts = heading("Comment"), self.comment, heading("Variations"), self.lines, self._none
        ways = row(self._promote, self._delete)
        self.setLayout(layout := column(*parts, ways, self._along, self.comments, margin=8, gap=5))
        for part, share in ((self.comment, 2), (self.lines, 3), (self.comments, 3)):
            # They shrink before the buttons go out of sight.
            part.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
            layout.setStretchFactor(part, share)
        self.comment.textChanged.connect(self._editor.touch)
        for rows, chosen in ((self.lines, self._choose), (self.comments, self._go_to_comment)):
            rows.itemClicked.connect(chosen)
            rows.itemActivated.connect(chosen)
        self.lines.currentRowChanged.connect(self._offer)

    def present(self) -> None:
        self._editor.commit()
        self._show_comment()
        self._show_comments()
        self._show_variations()

    def _show_comment(self) -> None:
        document, line = self._document, self._document.mode.line
        # Play may go on, as when the computer answers, in the middle of a comment.
        typing = self.comment.hasFocus() and bool(self.comment.toPlainText())
        now = document.viewing is None
        overtaken = typing and now and self._end and self._end is not line.tip
        before = self._step
        if not (overtaken and self._end and line.holds(self._end)):
            self._step = document.mode.commented(document.count)
            self._end = line.tip if now else None
        assert self._step
        if self._step is not before or self._step.comment != self.comment.toPlainText():
            with QSignalBlocker(self.comment):
                self.comment.setPlainText(self._step.comment)
                self.comment.moveCursor(QTextCursor.MoveOperation.End)

    def _show_comments(self) -> None:
        comments, line = self._document.comments(), self._document.mode.line
        self._commented = list(comments)
        _fill(
            self.comments, [f"{when(line.state_after(n))}: {gist(comments[n])}" for n in comments]
        )
        here = self._step and self._step.depth
        self.comments.setCurrentRow(self._commented.index(here) if here in comments else -1)
        for part in (self._along, self.comments):
            part.setVisible(bool(comments))

    def _show_variations(self) -> None:
        mode, found = self._document.mode, self._document.variations()
        if found is not self._variations:
            self._variations = found
            self._captions = {each: self._captions.get(each) or _caption(each) for each in found}
            _fill(self.lines, ["The game\nAs it was played", *self._captions.values()])
        current = 0
        if mode is not self._document.home:
            end = mode.commented(len(mode.line.steps))
            rows = (n for n, each in enumerate(found, 1) if each.reaches(end))
            current = next(rows, -1)
        self.lines.setCurrentRow(current)
        self._none.setVisible(not found)
        self._offer()

    def _keep(self) -> None:
        if self._step:
            with self._document.annotating() as game:
                game.mark(self._step, self.comment.toPlainText())

    @property
    def _chosen(self) -> Variation | None:
        index, found = self.lines.currentRow(), self._variations or []
        return found[index - 1] if 0 < index <= len(found) else None

    def _offer(self) -> None:
        chosen = self._chosen
        stuck = chosen and variations.promotable(self._document.played, chosen) <= chosen.parting
        set_tip(self._promote, "It begins by drawing a card that is still hidden." if stuck else "")
        self._promote.setEnabled(bool(chosen and not stuck))
        self._delete.setEnabled(chosen is not None)

    def _choose(self) -> None:
        """Go to the line that is picked. A variation is shown at its first step."""
        document = self._document
        if variation := self._chosen:
            document.enter(InVariation(document, variation.tip), variation.parting + 1)
        else:
            document.back_to_game(document.mode.parting)

    def _go_to_comment(self, item: QListWidgetItem) -> None:
        self._document.view(self._commented[self.comments.row(item)])

    def _ask_to_promote(self) -> None:
        """A result stands, so beside a finished game it becomes a game of its own."""
        document, variation = self._document, self._chosen
        if variation is None:
            return
        document.commit()
        steps = variations.promotable(document.played, variation)
        question, caption = "Make this variation the game?", "Promote"
        text = "Play goes on from its end. The moves that it replaces are kept as a variation."
        if document.finished:
            question, caption = "Make this variation a game of its own?", "Make a New Game"
            text = "This game’s result stands, and it is kept as it is: find it under Home."
        if steps < variation.tip.depth:
            text += (
                f"\n\nIt is taken for {counted(steps - variation.parting, 'step')}, up to where it "
                "rests on a card or token that only stood in for the real one. The rest stays here."
            )
        if not dialogs.confirm(self, question, text, caption):
            return
        if document.finished:
            document.open(variations.as_a_game(document.played, variation))
        else:
            document.back_to_game(variation.parting)
            with document.moving() as game:
                variations.promote(game, variation)

    def _ask_to_delete(self) -> None:
        document, variation = self._document, self._chosen
        if variation is None:
            return
        document.commit()
        marks = variations.own_marks(document.played, variation)
        comments = sum(bool(step.comment) for step in marks)
        lost = f", with its {counted(comments, 'comment')}" if comments else ""
        text = f"{_caption(variation)}\n\nIt goes for good{lost}."
        if dialogs.confirm(self, "Delete this variation?", text, "Delete", risky=True):
            document.back_to_game(variation.parting)
            with document.annotating() as game:
                game.unmark(*marks)
