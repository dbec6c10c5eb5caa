"""The dice tray: the last roll of a game, or the one that it is waiting for."""

import re
from math import ceil
from typing import Any

from PySide6.QtCore import QEasingCurve, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSizePolicy, QWidget

from desktop.documents.playthrough import Playthrough
from desktop.settings import settings
from desktop.sound import speaker
from desktop.sound.speaker import Sound
from desktop.widgets.die import draw_die, face_text
from desktop.widgets.objection import Objection
from desktop.widgets.parts import button, column, em, font, holding, label, row, set_tip
from desktop.widgets.shortened import wrappable
from operations.core.dice import Die, Roll, Rolled
from operations.core.record import Step
from operations.core.rules import Refusal
from operations.core.text import isolated

_FULL_SET = (Die.D4, Die.D6, Die.D8, Die.D10, Die.D00, Die.D12, Die.D20)
_TUMBLE = 400  # milliseconds
_ROMAN = {
    name: str(n)
    for n, name in enumerate(["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"], 1)
}


class _Felt(QWidget):
    """The dice themselves, as large as they fit."""

    def __init__(self, at_rest: Roll) -> None:
        super().__init__()
        self.roll = self.at_rest = at_rest
        self.faces: tuple[int, ...] = ()
        self.tumble = QVariantAnimation(self, startValue=1.0, endValue=0.0)
        self.tumble.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.tumble.valueChanged.connect(self.update)
        self.tumble.finished.connect(self.update)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(em(3.6))

    def sizeHint(self) -> QSize:
        return QSize(em(14), em(4.2))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, dice = QPainter(self), self.roll.dice
        painter.setFont(font(0.85))
        caption = painter.fontMetrics().height()

        def side(rows: int) -> float:
            return min(
                self.width() / ceil(len(dice) / rows), self.height() / rows - caption, em(3.6)
            )

        rows = max(range(1, 4), key=side)
        columns = ceil(len(dice) / rows)
        width, height = min(self.width() / columns, em(7)), side(rows) + caption
        left, top = (self.width() - width * columns) / 2, (self.height() - height * rows) / 2
        tumbling = self.tumble.state() == QVariantAnimation.State.Running
        spin = self.tumble.currentValue() if tumbling else 0
        for index, die in enumerate(dice):
            y, x = divmod(index, columns)
            box = QRectF(left + x * width, top + y * height, width, height - caption)
            text = ""
            if self.faces:
                passing = die.faces.index(self.faces[index]) + int(spin * 9) * (index + 3)
                text = face_text(die, die.faces[passing % len(die.faces)])
            painter.setOpacity(0.45 if self.roll is self.at_rest else 1)
            draw_die(painter, box, die, text, spin * (300 if index % 2 else -260))
            painter.setOpacity(1)
            name = self.roll.labels[index] if self.roll.labels else die.label
            name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(width))
            painter.setPen(self.palette().placeholderText().color())
            below = QRectF(box.left(), box.bottom(), width, caption)
            painter.drawText(below, Qt.AlignmentFlag.AlignCenter, name)


class DiceTray(QWidget):
    def __init__(self, document: Playthrough[Any], dice: tuple[Die, ...] = _FULL_SET) -> None:
        super().__init__()
        self.setAccessibleName("Dice")
        self._document = document
        self.purpose = label(bold=True)
        self.felt = _Felt(Roll("No roll yet", dice))
        self.real = QCheckBox("Real dice")
        set_tip(self.real, "Roll your own dice, and type in what they show.")
        self.real.toggled.connect(self._set_real)
        self.entry = QLineEdit()
        self.entry.setAccessibleName("Faces rolled")
        self.entry.returnPressed.connect(self._enter)
        self.roll_button = button("Roll for me", self._enter_or_roll)
        self.entry.textChanged.connect(
            lambda text: self.roll_button.setText("Enter" if text.strip() else "Roll for me")
        )
        self.problem = Objection()
        self._asking = holding(column(row(self.entry, self.roll_button), self.problem, gap=2))
        top = row(self.purpose, self.real, grow=0)
        self.setLayout(column(top, self.felt, self._asking, margin=8, gap=4))
        document.changed.connect(self._refresh)
        document.acted.connect(self._tumble)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        """A dock would allow only one line each for the purpose and an objection."""
        least, layout = super().minimumSizeHint(), self.layout()
        return QSize(least.width(), layout.minimumHeightForWidth(self.width())) if layout else least

    def _set_real(self, real: bool) -> None:
        self._document.real_dice = real

    def _due(self) -> Roll | None:
        state = self._document.state
        return state.roll if state and self._document.viewing is None else None

    def _last(self) -> tuple[Roll, tuple[int, ...]]:
        record, viewing = self._document.record, self._document.viewing
        if record:
            for index in reversed(range(len(record.steps) if viewing is None else viewing)):
                step = record.steps[index]
                if step.roll and not step.roll.minor and isinstance(step.action, Rolled):
                    return step.roll, step.action.faces
        return self.felt.at_rest, ()

    def _refresh(self) -> None:
        due = self._due()
        self.real.setChecked(self._document.real_dice)
        roll, faces = (due, ()) if due else self._last()
        self.felt.roll, self.felt.faces = roll, faces
        self.felt.update()
        self.purpose.setText(wrappable(roll.purpose))
        names = roll.labels or [""] * len(roll.dice)
        dice = [f"{die.label} {name}".strip() for die, name in zip(roll.dice, names, strict=True)]
        shown = [f"{die}: {face}" for die, face in zip(dice, faces, strict=False)]
        self.felt.setAccessibleName(f"{roll.purpose}. {', '.join(shown or dice)}")
        set_tip(self.felt, isolated("\n".join([roll.purpose, *(shown or dice)])))
        self.real.setVisible(self._document.rolls_here)
        self._asking.setVisible(due is not None and self._document.rolls_here)
        self.problem.say(None)
        self.entry.clear()
        if due:
            alike = len(set(due.dice)) == 1 < len(due.labels)
            wanted = due.labels if alike else [die.label for die in due.dice]
            self.entry.setPlaceholderText(", ".join(wanted))
            if self._document.real_dice:
                self.entry.setFocus()

    def _tumble(self, steps: list[Step[Any]]) -> None:
        if not any(step.automatic for step in steps):
            return
        speaker.play(Sound.DICE)
        if settings().animation and self.isVisible():
            self.felt.tumble.stop()
            self.felt.tumble.setDuration(_TUMBLE // settings().speed)
            self.felt.tumble.start()

    def _enter_or_roll(self) -> None:
        if self.entry.text().strip():
            self._enter()
        else:
            self._document.roll()

    def _enter(self) -> None:
        due = self._due()
        words = [_ROMAN.get(w.upper(), w) for w in re.findall(r"[^\s,;]+", self.entry.text())]
        if due is None:
            return
        if odd := [word for word in words if not re.fullmatch("[0-9]{1,3}", word)]:
            self.problem.say(f"“{odd[0][:20]}” is not a face. Type numbers with spaces between.")
            return
        faces = [int(word) for word in words]
        # A real d10 shows its highest face as 0, and a d00 as 00.
        for index, die in enumerate(due.dice[: len(faces)]):
            if faces[index] == 0 and die in (Die.D10, Die.D00):
                faces[index] = die.faces[-1]
        try:
            due.check(tuple(faces))
        except Refusal as refusal:
            self.problem.say(refusal.fault)
            return
        self._document.act(Rolled(tuple(faces), typed=True))
