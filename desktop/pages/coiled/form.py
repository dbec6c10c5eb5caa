"""The form that starts a voyage."""

from random import Random

from PySide6.QtCore import QSizeF, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from desktop.pages.coiled.options import TYPE_IN
from desktop.pages.coiled.parts import GlyphButton, kicker, words
from desktop.pages.coiled.publishing import artwork
from desktop.pages.coiled.style import serif
from desktop.widgets.pack_chooser import PackChooser
from desktop.widgets.parts import button, column, em, font, holding, label, link, row, scrolling
from operations.coiled.actions import MAX_CREW, MAX_NAME, Station, VoyageStart, Writing, dealt
from operations.coiled.names import rolled_name
from operations.coiled.pack import PACK, NameKind, built_in, shortened
from operations.coiled.wording import DUTIES

_WRITING = {
    Writing.PROMPTED: (
        "With questions",
        "The app sets each scene, with questions beside it; you write it.",
    ),
    Writing.LOST_LOG_BOOK: (
        "Lost Log Book",
        "You write on one blank page for each vessel, Harvester and system.",
    ),
    Writing.GOING_DARK: (
        "Going Dark",
        "You only imagine it. The log keeps the crew, their anomalies and the coils.",
    ),
}
_PITCH = (
    "Æther Corp needs a Harvester. Jump between the stars, drain whatever has energy, "
    "and keep a log until the coils are full. At the end it becomes a book."
)
_ART_FROM = 50  # lines of text


class _Art(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._image, self._size = QImage(), QSizeF()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._size != (size := QSizeF(self.size())):
            self._image, self._size = artwork.cover(built_in().stars[1:9], size, 0.5), size
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self.rect(), self._image)


def _remark(text: str = "") -> QWidget:
    return words(text, scale=0.92, muted=True)


def _field(caption: str, field: QWidget) -> QHBoxLayout:
    """A captioned field. A form's layout would cut short the remarks between its rows."""
    name = label(caption, wrap=False)
    name.setMinimumWidth(em(5.6))
    field.setAccessibleName(caption)
    return row(name, field, grow=1)


class VoyageForm(QWidget):
    started = Signal(object, bool)  # a Start, and whether the player will type in anomalies
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.title = QLineEdit(placeholderText="A title, now or later", maxLength=MAX_NAME)
        self.title.setAccessibleName("Title")
        self.title.setFont(serif(font(1.3)))
        self.begin = button("Begin the voyage", self._begin, primary=True)
        self.back = button("Back to my voyage", self.cancelled.emit)
        self.writing = QComboBox()
        self.writing.addItems([name for name, _ in _WRITING.values()])
        self._about_writing = words(scale=0.92, muted=True)
        self.length = QComboBox()
        self.length.addItems(["", ""])
        self.own_anomalies = QCheckBox(TYPE_IN)
        self.cracked = QCheckBox("Cracked Console")
        self.crew = QSpinBox(minimum=1, maximum=MAX_CREW)
        self.crew.setSpecialValueText("Solo")
        self.crew.setSuffix(" (Multiplayer)")
        self.roles = {role: QComboBox() for role in Station}
        self.limit_drive, self.limit_eebs = QCheckBox(), QCheckBox()
        self.limit_drive.setChecked(True)
        self.limit_eebs.setChecked(True)
        self.d00 = QComboBox()
        self.d00.addItems(["10 to 100", "00 to 90"])
        self.packs = PackChooser(PACK, built_in)

        self._duties = holding(
            column(
                *(
                    part
                    for role, choice in self.roles.items()
                    for part in (_field(role.label, choice), _remark(DUTIES[role]))
                )
            )
        )
        variants = (
            *(_field("Log book", self.writing), self._about_writing, self.cracked),
            _remark("No printed orbits: the d20 is the star, and the rest lie round it."),
            *(_field("Players", self.crew), self._duties),
        )
        options = (
            self.own_anomalies,
            _remark("Our rulings, where the Book is silent:"),
            self.limit_drive,
            self.limit_eebs,
            _field("Tens die", self.d00),
            _field("Tables", self.packs),
        )
        self._options = holding(column(*options))
        self._options.hide()
        self.more = link("Options…", lambda: self._options.setVisible(self._options.isHidden()))
        name = words("Coiled.Spæce")
        name.setFont(serif(font(2.3)))
        parts = column(
            *(name, words(_PITCH, muted=True)),
            row(self.title, GlyphButton("roll", "Roll a title", self._roll_title), gap=2),
            _field("Length", self.length),
            row(self.begin, self.back, None),
            *(kicker(), kicker("Variants"), *variants),
            *(row(self.more, None), self._options),
        )
        sheet = holding(parts)
        sheet.setMaximumWidth(em(29))
        middle = row(None, sheet, None, gap=0)
        middle.setStretch(1, 100)
        page = holding(column(None, middle, None, margin=em(1)))
        page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._art, self._scroll = _Art(), scrolling(page)
        self.setLayout(whole := row(self._art, self._scroll, gap=0))
        whole.setStretch(0, 1)
        whole.setStretch(1, 1)
        self.title.returnPressed.connect(self._begin)
        self.writing.currentIndexChanged.connect(self._explain)
        self.packs.chosen.connect(self._explain)
        self.crew.valueChanged.connect(self._deal)
        self._explain()
        self._deal()

    def reset(self, can_go_back: bool) -> None:
        """Clear the title for a new voyage. The variants stay as they were last time."""
        self.title.clear()
        self._scroll.verticalScrollBar().setValue(0)
        self.back.setVisible(can_go_back)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._art.setVisible(self.width() >= em(_ART_FROM))

    def _roll_title(self) -> None:
        self.title.setText(rolled_name(self.packs.pack, NameKind.VOYAGE, Random()))

    def _explain(self) -> None:
        numbers = self.packs.pack.numbers
        self._about_writing.setText(list(_WRITING.values())[self.writing.currentIndex()][1])
        self.length.setItemText(0, f"The whole quota: {numbers.coils} coils")
        self.length.setItemText(1, f"One evening: {numbers.short_coils} coils (House)")
        self.limit_drive.setText(f"The drive holds {numbers.drive_capacity} at most")
        self.limit_eebs.setText(f"No star lifts an EEB above ×{numbers.eeb_limit}")

    def _deal(self) -> None:
        crew = self.crew.value()
        for seat, roles in enumerate(dealt(crew)):
            for role in roles:
                self.roles[role].clear()
                self.roles[role].addItems([f"Player {number + 1}" for number in range(crew)])
                self.roles[role].setCurrentIndex(seat)
        self._duties.setVisible(crew > 1)

    def _begin(self) -> None:
        self.crew.interpretText()
        pack = self.packs.pack
        seats = tuple(
            tuple(role for role, choice in self.roles.items() if choice.currentIndex() == seat)
            for seat in range(self.crew.value())
        )
        self.started.emit(
            VoyageStart(
                title=self.title.text().strip(),
                writing=list(_WRITING)[self.writing.currentIndex()],
                cracked_console=self.cracked.isChecked(),
                d00_from_zero=self.d00.currentIndex() == 1,
                limit_drive=self.limit_drive.isChecked(),
                limit_eebs=self.limit_eebs.isChecked(),
                seats=seats,
                pack=shortened(pack) if self.length.currentIndex() else pack,
            ),
            self.own_anomalies.isChecked(),
        )
