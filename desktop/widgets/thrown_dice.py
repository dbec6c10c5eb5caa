"""The dice of one roll as they lie, and the buttons that enter a real die's face."""

from math import ceil

from PySide6.QtCore import QEasingCurve, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from desktop.widgets.die import draw_die, draw_printing, face_name, face_text
from desktop.widgets.parts import em, font, set_tip
from operations.core.dice import PrintedFace, Roll
from operations.core.text import isolated

_CENTRED = Qt.AlignmentFlag.AlignCenter


def _title(roll: Roll, index: int) -> str:
    look = roll.look(index)
    return look.title if look else roll.dice[index].label


class ThrownDice(QWidget):
    """One roll's dice, as large as they fit. Those that show a wanted symbol are lit."""

    clicked = Signal()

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

    def lay(self, roll: Roll, faces: tuple[int, ...] = ()) -> None:
        """The `faces` may be those of only the first few dice."""
        self.roll, self.faces = roll, faces
        told = []
        for index, die in enumerate(roll.dice):
            name = f"{_title(roll, index)} {roll.labels[index] if roll.labels else ''}".strip()
            shown = (face_name(die, roll.look(index), face) for face in faces[index : index + 1])
            told.append(": ".join([name, *shown]))
        told += [self._total()] if roll.wanted else []
        self.setAccessibleName(f"{roll.purpose}. {', '.join(told)}")
        set_tip(self, isolated("\n".join([roll.purpose, *told])))
        self.update()

    def _names(self, index: int) -> tuple[str, ...]:
        look = self.roll.look(index)
        return look.faces[self.faces[index] - 1].names if look and index < len(self.faces) else ()

    def _count(self, name: str) -> int:
        return sum(self._names(index).count(name) for index in range(len(self.faces)))

    @property
    def _missed(self) -> bool:
        roll = self.roll
        return bool(roll.wanted and roll.needs and self._count(roll.wanted[0]) < roll.needs)

    @property
    def scored(self) -> list[int]:
        """The places of the dice that show a wanted symbol. On a miss, only the one needed."""
        wanted = set(self.roll.wanted[:1] if self._missed else self.roll.wanted)
        return [index for index in range(len(self.faces)) if wanted & set(self._names(index))]

    def _total(self) -> str:
        first, *others = self.roll.wanted
        counted = first, *filter(self._count, others)
        counts = [f"{self._count(name)} {name}" for name in counted]
        if needs := self.roll.needs:
            counts[0] = f"{counts[0]} (needs {needs})" if self.faces else f"Needs {needs}+ {first}"
        return " · ".join(counts)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, roll, dice = QPainter(self), self.roll, self.roll.dice
        painter.setFont(font(0.85, bold=bool(roll.wanted)))
        # A pool has one caption for all its dice.
        line = painter.fontMetrics().height()
        caption, foot = (0, line) if roll.wanted else (line, 0)
        room = self.height() - foot

        def side(rows: int) -> float:
            return min(self.width() / ceil(len(dice) / rows), room / rows - caption, em(3.6))

        def write(area: QRectF, text: str) -> None:
            fitted = painter.fontMetrics().elidedText
            painter.drawText(
                area, _CENTRED, fitted(text, Qt.TextElideMode.ElideRight, int(area.width()))
            )

        rows = max(range(1, 4), key=side)
        columns, height = ceil(len(dice) / rows), side(rows) + caption
        width = side(rows) if roll.wanted else min(self.width() / columns, em(7))
        left, top = (self.width() - width * columns) / 2, (room - height * rows) / 2
        tumbling = self.tumble.state() == QVariantAnimation.State.Running
        spin = self.tumble.currentValue() if tumbling else 0
        painter.setPen(self.palette().placeholderText().color())
        for index, die in enumerate(dice):
            y, x = divmod(index, columns)
            box = QRectF(left + x * width, top + y * height, width, height - caption)
            painter.setOpacity(0.45 if roll is self.at_rest else 1)
            turn, scored = (
                spin * (300 if index % 2 else -260),
                index in self.scored and not tumbling,
            )
            draw_die(painter, box, die, self._shown(index, spin), turn, scored=scored)
            painter.setOpacity(1)
            if caption:
                name = roll.labels[index] if roll.labels else _title(roll, index)
                write(QRectF(box.left(), box.bottom(), width, caption), name)
        if foot and not tumbling:
            painter.setPen(self.palette().text().color())
            write(QRectF(0, top + rows * height, self.width(), foot), self._total())

    def _shown(self, index: int, spin: float) -> str | PrintedFace | None:
        """The face to draw: while the die spins, others pass."""
        die, look = self.roll.dice[index], self.roll.look(index)
        if index >= len(self.faces):
            return None if look else ""
        passing = (die.faces.index(self.faces[index]) + int(spin * 9) * (index + 3)) % len(
            die.faces
        )
        return look.faces[passing] if look else face_text(die, die.faces[passing])


class FaceButton(QPushButton):
    def __init__(self, face: int, printing: PrintedFace) -> None:
        super().__init__()
        self.face, self._printing = face, printing
        self.setAutoDefault(True)
        self.setAccessibleName(printing.text)
        set_tip(self, isolated(printing.text))
        self.setFixedSize(em(1.85), em(1.85))

    @classmethod
    def of(cls, roll: Roll, index: int) -> list["FaceButton"]:
        """A button for each face of one die. Faces that look alike have one between them."""
        die, look, faces = roll.dice[index], roll.look(index), dict[PrintedFace, int]()
        for face in die.faces:
            faces.setdefault(look.faces[face - 1] if look else PrintedFace(number=face), face)
        return [cls(face, printing) for printing, face in faces.items()]

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        area = QRectF(self.rect()).adjusted(4, 4, -4, -4)
        draw_printing(QPainter(self), area, self._printing, self.palette().text().color())
