"""The panel of what the player adds to a game: comments and variations."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit, QSizePolicy, QWidget

from desktop import dialogs
from desktop.pages.game.review.course import when
from desktop.pages.game.review.document import ReviewDocument
from desktop.widgets.parts import button, column, em, font, heading, label, row
from operations.aetherium.play import wording
from operations.aetherium.play.state import Play
from operations.aetherium.play.what_if import Variation
from operations.core.margin import Moves
from operations.core.text import counted, isolated

_GIST = 70  # letters of a comment


def _caption(variation: Variation) -> str:
    record, parting = variation.record, variation.parting
    steps = record.steps[parting:]
    told = (wording.tell(event, step.state) for step in steps for event in step.events)
    facts = [when(record.state_after(parting)), counted(len(steps), "step")]
    if isinstance(state := record.state, Play) and (outcome := state.outcome):
        facts.append(f"{state.table.name(outcome.winner)} wins" if outcome.winner else "drawn")
    return f"{' · '.join(facts + ['damaged'] * bool(variation.fault))}\n{next(told, '')}".strip()


def _list(name: str) -> QListWidget:
    made = QListWidget()
    made.setAccessibleName(name)
    made.setFont(font(0.9))
    made.setWordWrap(True)
    made.setSpacing(3)
    made.setMinimumHeight(em(3))
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made


def _fill(rows: QListWidget, texts: list[str], current: int) -> None:
    texts = [*map(isolated, texts)]
    if texts != [rows.item(index).text() for index in range(rows.count())]:
        rows.clear()
        rows.addItems(texts)
    rows.setCurrentRow(current)


class Notes(QWidget):
    """Each key that is typed is kept at once."""

    def __init__(self, document: ReviewDocument) -> None:
        super().__init__()
        self._document = document
        self._variations: tuple[Variation, ...] = ()
        self._commented: list[int] = []
        self._count = 0  # of the steps before the position that the comment is on
        self._end: Moves | None = None  # those steps, if it was the end of the line
        self.comment = QPlainTextEdit(placeholderText="Write about this position…")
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
        self.comment.textChanged.connect(self._keep)
        for rows, chosen in ((self.lines, self._choose), (self.comments, self._go_to_comment)):
            rows.itemClicked.connect(chosen)
            rows.itemActivated.connect(chosen)
        self.lines.currentRowChanged.connect(self._offer)

    def present(self) -> None:
        document = self._document
        comments, moves = document.comments(), document.moves()
        if not self._overtaken(moves):
            self._count, self._end = document.count, moves if document.viewing is None else None
        if (text := comments.get(self._count, "")) != self.comment.toPlainText():
            with QSignalBlocker(self.comment):
                self.comment.setPlainText(text)
                self.comment.moveCursor(QTextCursor.MoveOperation.End)
        self._commented, self._variations = list(comments), document.variations()
        line = document.aside or document.played
        gists = (
            f"{when(line.state_after(count))}: {' '.join(text[:_GIST].split())}"
            + "…" * (len(text) > _GIST)
            for count, text in comments.items()
        )
        here = self._commented.index(self._count) if self._count in comments else -1
        _fill(self.comments, list(gists), here)
        for part in (self._along, self.comments):
            part.setVisible(bool(comments))
        shown = (n for n, each in enumerate(self._variations, 1) if each.reaches(moves))
        captions = ["The game as it was played", *map(_caption, self._variations)]
        _fill(self.lines, captions, next(shown, -1) if document.aside else 0)
        self._none.setVisible(not self._variations)
        self._offer()

    def _overtaken(self, moves: Moves) -> bool:
        """Whether play has gone on, as when the computer answers, in the middle of a comment."""
        typing = self.comment.hasFocus() and bool(self.comment.toPlainText())
        grown = self._end is not None and moves[: len(self._end)] == self._end
        return typing and grown and self._document.viewing is None

    def _keep(self) -> None:
        self._document.comment(self.comment.toPlainText(), self._count)
        self.present()  # which takes back whatever there was no room for

    @property
    def _chosen(self) -> Variation | None:
        index = self.lines.currentRow()
        return self._variations[index - 1] if 0 < index <= len(self._variations) else None

    def _offer(self) -> None:
        for each in (self._promote, self._delete):
            each.setEnabled(self._chosen is not None)

    def _choose(self) -> None:
        if variation := self._chosen:
            self._document.choose(variation)
        else:
            self._document.back_to_game(self._document.parting)

    def _go_to_comment(self, item: QListWidgetItem) -> None:
        self._document.view(self._commented[self.comments.row(item)])

    def _ask_to_promote(self) -> None:
        question, caption = "Make this variation the game?", "Promote"
        text = "Play goes on from its end. The moves that it replaces are kept as a variation."
        if self._document.finished:
            question, caption = "Make this variation a game of its own?", "Make a New Game"
            text = "This game’s result stands, and it is kept as it is, on the welcome screen."
        if (variation := self._chosen) and dialogs.confirm(self, question, text, caption):
            self._document.promote(variation)

    def _ask_to_delete(self) -> None:
        if variation := self._chosen:
            comments = self._document.margin.comments_only_in(variation.moves)
            lost = f", with its {counted(comments, 'comment')}" * bool(comments)
            text = f"{_caption(variation)}\n\nIt goes for good{lost}."
            if dialogs.confirm(self, "Delete this variation?", text, "Delete"):
                self._document.delete(variation)
