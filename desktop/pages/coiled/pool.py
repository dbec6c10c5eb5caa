"""The harvest roll, built die by die with its odds in view."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from desktop.documents.playthrough import Playthrough
from desktop.pages.coiled.editor import NoteEditor
from desktop.widgets.parts import (
    announce,
    button,
    column,
    fill,
    holding,
    label,
    literal,
    row,
    set_tip,
)
from operations.coiled.actions import Harvest, Role, Writing
from operations.coiled.book import Book
from operations.coiled.harvest import attempt, is_voted
from operations.coiled.odds import harvest_odds, percent
from operations.coiled.prompts import invitation
from operations.coiled.scanner import ATTRIBUTES, attribute
from operations.coiled.state import Voyage
from operations.core.dice import Die


class Pool(QWidget):
    """`eeb` is 0 for a harvest roll with no EEB."""

    def __init__(self, document: Playthrough[Voyage], book: Book, eeb: int) -> None:
        super().__init__()
        self._document, self._book, self._eeb = document, book, eeb
        self._state = book.record.state
        self._earned: list[Die] = []
        self._editors: dict[Die, NoteEditor] = {}
        layout = column(gap=2)
        self.setLayout(layout)
        self.votes: list[QComboBox] = []
        if is_voted(self._state):
            layout.addLayout(self._ballot())
        # The odds come first, so that they stay in view as the dice below are ticked.
        self.odds = label(bold=True)
        self.roll = button("Roll", lambda: document.act(self.action()), primary=True)
        self.roll.setAccessibleName("Make the harvest roll")
        top = row(self.odds, self.roll)
        top.setStretch(0, 1)
        self.roller = label(muted=True)
        fill(layout, top, self.roller)
        self.ticks = {die: QCheckBox() for die in ATTRIBUTES}
        self._invitations = {die: holding(column(gap=2)) for die in ATTRIBUTES}
        for die, tick in self.ticks.items():
            tick.clicked.connect(lambda on, die=die: self._earn(die, on))
            layout.addWidget(tick)
            layout.addWidget(self._invitations[die])
        self.boost = QCheckBox()
        self.boost.setChecked(True)
        self.boost.toggled.connect(self._refresh)
        layout.addWidget(self.boost)
        self._refresh()

    def _ballot(self) -> QFormLayout:
        state, form = self._state, QFormLayout()
        form.setVerticalSpacing(2)
        form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        for seat, voter in state.aboard.items():
            vote = QComboBox()
            vote.addItems([one.name for one in state.aboard.values()])
            vote.currentIndexChanged.connect(self._refresh)
            twice = " twice" if Role.OBSERVATIONS in state.start.seats[seat] else ""
            vote.setAccessibleName(f"{voter.name} votes{twice} for")
            form.addRow(label(vote.accessibleName()), vote)
            self.votes.append(vote)
        return form

    def action(self) -> Harvest:
        votes = tuple(vote.currentIndex() for vote in self.votes)
        matched = attempt(self._state, Harvest(self._eeb, votes=votes)).matched
        earned = tuple(die for die in ATTRIBUTES if die in self._earned and die not in matched)
        return Harvest(self._eeb, earned, self.boost.isChecked(), votes)

    def _earn(self, die: Die, earned: bool) -> None:
        self._earned = [other for other in self._earned if other is not die] + [die] * earned
        slot = self._invitations[die].layout()
        if slot and die not in self._editors and self._book.writing is Writing.PROMPTED:
            prompt = invitation(self._state, attempt(self._state, self.action()), die)
            editor = NoteEditor(self._document, self._book.next_key(prompt.topic), prompt.question)
            editor.text.setPlaceholderText("Say how, if you like")
            slot.setContentsMargins(20, 0, 0, 4)
            slot.addWidget(label(prompt.question, scale=0.92, muted=True))
            slot.addWidget(editor)
            self._editors[die] = editor
        self._refresh()

    def _refresh(self) -> None:
        state = self._state
        assert state.vessel
        tried = attempt(state, self.action())
        who = f"{state.name_at(tried.seat)} needs" if state.start.multiplayer else "You need"
        needs = state.numbers.harvest_needs
        self.roller.setText(f"{who} {needs} in all. Tick dice to add to the d12 and d20:")
        reading = tried.eeb.reading if tried.eeb and tried.eeb.reading else state.vessel.reading
        for die, tick in self.ticks.items():
            matched = die in tried.matched
            about = f"{ATTRIBUTES[die]}: {attribute(state.pack, reading, die).name}"
            tick.setText(literal(f"{die.label} · {about}{' (matches)' if matched else ''}"))
            tick.setChecked(matched or die in tried.earned)
            tick.setEnabled(not matched)
            set_tip(tick, "" if matched else invitation(state, tried, die).question)
            written = die in self._editors and self._editors[die].text.toPlainText()
            invited = die in tried.earned and (written or die is self._earned[-1])
            self._invitations[die].setVisible(bool(invited))
        self.boost.setText(
            f"d00 · Boost{f', taken out of the {tried.prize} to be won' * bool(tried.prize)}"
        )
        chance, energy = harvest_odds(state, tried)
        expected = f" · expected yield {float(energy):.1f}" if tried.prize else ""
        self.odds.setText(
            f"{percent(chance)} to succeed{expected}" if chance else "These dice cannot succeed"
        )
        set_tip(self.odds, f"Exactly {chance}")
        if self.isVisible():
            announce(self, self.odds.text())
