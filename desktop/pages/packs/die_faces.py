"""A die's faces: each is drawn, beside the symbols and the number that are picked for it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from desktop.pages.packs import controls
from desktop.pages.packs.binding import Binding
from desktop.widgets.die import draw_die
from desktop.widgets.parts import column, em, holding, label, row
from operations.aetherium.model.dice import SIDES
from operations.core.dice import Die, PrintedFace
from operations.pack_editor.parts import Part


def _draw(painter: QPainter, box: QRectF, face: Part) -> None:
    """Draw a face as it looks when thrown in a game."""
    assert face.parent
    glyphs, sides = controls.glyphs_of(face["symbols"]), len(face.parent.value)
    shown = tuple(glyphs[id] for id in face["symbols"].value if id in glyphs)
    printing = PrintedFace(glyphs=shown, number=face["number"].value)
    draw_die(painter, box, Die(f"d{sides if sides in SIDES else 6}"), printing)


def strip(die: Part, side: int) -> QPixmap:
    """A picture of all of a die's faces, in a row."""
    faces = die["faces"].inside()
    pixmap = QPixmap(2 * side * max(len(faces), 1), 2 * side)
    pixmap.setDevicePixelRatio(2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        for index, face in enumerate(faces):
            _draw(painter, QRectF(index * side, 0, side, side), face)
    return pixmap


class _Drawn(QWidget):
    def __init__(self, face: Binding) -> None:
        super().__init__()
        self.setFixedSize(em(2.6), em(2.6))
        self._face = face.part
        face.watch(lambda _: self._present(face.part))

    def _present(self, face: Part) -> None:
        self._face = face
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _draw(painter, QRectF(self.rect()), self._face)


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
