"""The dice tray: the last roll of a game, or the one that it is waiting for."""

import re
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit, QWidget

from desktop.documents.playthrough import Playthrough
from desktop.settings import settings
from desktop.sound import speaker
from desktop.sound.speaker import Sound
from desktop.widgets.flow import Flow
from desktop.widgets.objection import Objection
from desktop.widgets.parts import button, clear, column, holding, label, row, set_tip
from desktop.widgets.shortened import wrappable
from desktop.widgets.thrown_dice import FaceButton, ThrownDice
from operations.core.dice import Die, Printed, Roll, Rolled
from operations.core.rules import Refusal
from operations.core.text import listed
from operations.core.tree import Step

_FULL_SET = (Die.D4, Die.D6, Die.D8, Die.D10, Die.D00, Die.D12, Die.D20)
_TUMBLE = 400  # milliseconds
_ROMAN = {
    name: str(n)
    for n, name in enumerate(["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"], 1)
}


def _read(word: str, die: Die, look: Printed | None) -> int | None:
    if look:
        return look.read(word)
    word = _ROMAN.get(word.upper(), word)
    if not re.fullmatch("[0-9]{1,3}", word):
        return None
    # A real d10 shows its highest face as 0, and a d00 as 00.
    return die.faces[-1] if int(word) == 0 and die in (Die.D10, Die.D00) else int(word)


class DiceTray(QWidget):
    mistaken = Signal()  # what is being typed in `entry` is words, and cannot become faces

    def __init__(self, document: Playthrough[Any], dice: tuple[Die, ...] = _FULL_SET) -> None:
        super().__init__()
        self.setAccessibleName("Dice")
        self._document = document
        self._held = 0
        self._unthrown: list[Step[Any]] = []  # rolled by the app, and not yet seen to tumble
        self._picked: tuple[int, ...] = ()  # real dice, by clicks on their faces
        self.purpose = label(scale=0.94, bold=True)
        self.thrown = ThrownDice(Roll("No roll yet", dice))
        self.real = QCheckBox("Real dice")
        set_tip(self.real, "Roll your own dice, and enter what they show.")
        self.real.toggled.connect(self._set_real)
        self.entry = QLineEdit()
        self.entry.setAccessibleName("Faces rolled")
        self.entry.returnPressed.connect(self._enter)
        self.entry.textEdited.connect(self._check_typing)
        self.roll_button = button("Roll for me", self.enter_or_roll)
        self.entry.textChanged.connect(
            lambda text: self.roll_button.setText("Enter" if text.strip() else "Roll for me")
        )
        self.problem = Objection()
        self._faces = Flow(gap=2)
        self.thrown.clicked.connect(lambda: self._pick(self._picked[:-1]))
        typing = row(self.entry, self.roll_button)
        self._asking = holding(column(self._faces, typing, self.problem, gap=2))
        top = row(self.purpose, self.real, grow=0)
        self.setLayout(column(top, self.thrown, self._asking, margin=8, gap=4))
        document.changed.connect(self._refresh)
        document.acted.connect(self._note)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        """A dock would allow only one line each for the purpose and an objection."""
        least, layout = super().minimumSizeHint(), self.layout()
        return QSize(least.width(), layout.minimumHeightForWidth(self.width())) if layout else least

    def hold_back(self, steps: int) -> None:
        """Ignore the latest `steps`, which the board has yet to show, but for their next roll."""
        self._held = steps
        self._show()

    def _note(self, steps: list[Step[Any]]) -> None:
        self._unthrown += [step for step in steps if step.automatic]

    def _set_real(self, real: bool) -> None:
        self._document.real_dice = real

    def _due(self) -> Roll | None:
        state = self._document.state
        return state.roll if state and self._document.viewing is None else None

    def _last(self) -> Step[Any] | None:
        record, viewing = self._document.shown, self._document.viewing
        steps = record.steps if record else []
        end = min(len(steps) - self._held + 1, len(steps)) if viewing is None else viewing
        before = (steps[index] for index in reversed(range(end)))
        return next((step for step in before if step.roll and not step.roll.minor), None)

    def _show(self) -> None:
        due, last = self._due(), self._last()
        if due:
            self.thrown.lay(due, self._picked)
        elif last and last.roll and isinstance(last.action, Rolled):
            self.thrown.lay(last.roll, last.action.faces)
        else:
            self.thrown.lay(self.thrown.at_rest)
        self.purpose.setText(wrappable(self.thrown.roll.purpose))
        if thrown := [n for n, step in enumerate(self._unthrown, 1) if step is last]:
            del self._unthrown[: thrown[0]]
            self._tumble()

    def _refresh(self) -> None:
        due = self._due()
        if due is None and self._asking.isAncestorOf(QApplication.focusWidget() or self):
            self.setFocus()  # for the page to take back; hiding the field would give it to the log
        self.real.setChecked(self._document.real_dice)
        self._pick(())
        self.real.setVisible(self._document.rolls_here)
        self._asking.setVisible(due is not None and self._document.rolls_here)
        self.problem.say(None)
        self.entry.setText("")  # which, unlike clearing, leaves it no old faces to undo to
        if due:
            alike = len(set(due.dice)) == 1 < len(due.labels)
            wanted = due.labels if alike else [die.label for die in due.dice]
            named = any(due.printed) and not alike
            self.entry.setPlaceholderText("Or type each face" if named else ", ".join(wanted))
            if self._document.real_dice:
                self.entry.setFocus()

    def _pick(self, faces: tuple[int, ...]) -> None:
        """Take the real dice entered so far. If any is printed, offer the next one's faces."""
        due, self._picked = self._due(), faces
        if due and len(faces) == len(due.dice):
            self._document.act(Rolled(faces, typed=True))
            return
        self._show()
        focus = QApplication.focusWidget()
        place = self._faces.indexOf(focus) if focus else -1
        clear(self._faces)
        if due and any(due.printed):
            buttons = FaceButton.of(due, len(faces))
            for number, each in enumerate(buttons):
                each.clicked.connect(partial(self._pick, (*faces, each.face)))
                self._faces.addWidget(each)
                each.show()
                if number <= place:
                    each.setFocus()
            for first, second in pairwise([self.real, *buttons, self.entry]):
                self.setTabOrder(first, second)

    def _tumble(self) -> None:
        speaker.play(Sound.DICE)
        if settings().animation and self.isVisible():
            self.thrown.tumble.stop()
            self.thrown.tumble.setDuration(_TUMBLE // settings().speed)
            self.thrown.tumble.start()

    def _check_typing(self, text: str) -> None:
        due = self._due()
        if due and not any(due.printed) and re.match(r"(?i)[ivx\s]*[^ivx\s\d,;]", text):
            self.mistaken.emit()

    def enter_or_roll(self) -> None:
        """Enter the faces that have been typed, or else let the app roll."""
        if self.entry.text().strip():
            self._enter()
        else:
            self._document.roll()

    def _enter(self) -> None:
        due = self._due()
        if due is None:
            return
        faces = [*self._picked]
        for word in re.findall(r"[^\s,;]+", re.sub(r"\s*\+\s*", "+", self.entry.text())):
            # A word too many is read like the last, so that the count is what is refused.
            index = min(len(faces), len(due.dice) - 1)
            if (face := _read(word, due.dice[index], look := due.look(index))) is None:
                names = listed(list(dict.fromkeys(f.text for f in look.faces))) if look else ""
                how = f"It has {names}." if look else "Type numbers with spaces between."
                self.problem.say(f"“{word[:20]}” is not a face. {how}")
                return
            faces.append(face)
        try:
            due.check(tuple(faces))
        except Refusal as refusal:
            self.problem.say(refusal.fault)
            return
        self._document.act(Rolled(tuple(faces), typed=True))
