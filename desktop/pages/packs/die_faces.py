"""A die's faces: each is drawn, beside the symbols and the number that are picked for it."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.pages.packs import controls
from desktop.pages.packs.binding import Binding
from desktop.widgets.die import draw_die
from desktop.widgets.glyphs import draw_glyph
from desktop.widgets.parts import column, em, holding, label, row
from operations.aetherium.model.dice import SIDES
from operations.core.dice import Die


class _Drawn(QWidget):
    def __init__(self, face: Binding) -> None:
        super().__init__()
        self.setFixedSize(em(2.6), em(2.6))
        self._die, self._number, self._glyphs = Die.D6, 0, list[str]()
        face.watch(lambda _: self._present(face))

    def _present(self, face: Binding) -> None:
        part = face.part
        assert part.parent
        glyphs, sides = controls.glyphs_of(part["symbols"]), len(part.parent.value)
        self._die, self._number = Die(f"d{sides if sides in SIDES else 6}"), part["number"].value
        self._glyphs = [glyphs.get(id, "") for id in part["symbols"].value]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, count = QRectF(self.rect()), len(self._glyphs)
        with QPainter(self) as painter:
            draw_die(painter, whole, self._die, str(self._number or "") * (not count))
            side = whole.width() * (0.42, 0.3, 0.23)[max(count, 1) - 1]
            for index, glyph in enumerate(self._glyphs):
                left = whole.center().x() + (index - count / 2) * side
                area = QRectF(left, whole.center().y() - side / 2, side, side)
                draw_glyph(painter, glyph, area, QColor("white"))


def sides_picker(faces: Binding) -> QWidget:
    def resize(sides: int) -> None:
        faces.store([*faces.part.value, *({} for _ in range(sides))][:sides])

    box = controls.Picker(resize)
    box.setAccessibleName("Faces")
    faces.watch(lambda value: box.present({n: f"{n} faces" for n in SIDES}, len(value)))
    faces.controls[faces.route] = box
    return holding(row(box, None))


def face_row(face: Binding) -> QWidget:
    symbols, number = face.inner("symbols"), face.inner("number")
    picked = face.controls[symbols.route] = controls.several(symbols, "Add a symbol…")
    typed = face.controls[number.route] = controls.control(number, face.part.fields["number"])
    assert isinstance(typed, controls.NumberBox)
    typed.setSpecialValueText("–")
    typed.setAccessibleName(f"Number on face {int(face.route[-1]) + 1}")
    caption = label("Number", muted=True, wrap=False)
    line = row(_Drawn(face), caption, typed, column(None, picked, None, gap=0), grow=3, gap=8)
    return holding(line)
