"""The form that starts a voyage."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from desktop.widgets.pack_chooser import PackChooser
from desktop.widgets.parts import button, card, column, em, form, label, row, set_tip
from operations.coiled.actions import MAX_CREW, MAX_NAME, Role, Start, Writing, dealt
from operations.coiled.pack import PACK, built_in

_WRITING = {
    Writing.PROMPTED: ("With prompts", "The app keeps the facts and asks; you tell the story."),
    Writing.LOST_LOG_BOOK: ("Lost Log Book", "A blank page for each vessel, Harvester and system."),
    Writing.GOING_DARK: ("Going Dark", "No writing: only the crew, anomalies and coils are kept."),
}
_DUTIES = {
    Role.TELEMETRY: "Rolls the d4, and has the last word on the course.",
    Role.OBSERVATIONS: "Rolls every d6 and the d8, and has two votes on who harvests.",
    Role.SYSTEMS: "Rolls the d10 and d00, and has the last word on repairs.",
    Role.SECURITY: "Rolls the d12 and d20, and has the last word when the drive is empty.",
}


class NewVoyage(QWidget):
    started = Signal(object)  # a Start
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.title = QLineEdit(placeholderText="Untitled voyage", maxLength=MAX_NAME)
        self.writing = QComboBox()
        self.writing.addItems([name for name, _ in _WRITING.values()])
        self._about_writing = label(scale=0.92, muted=True)
        self.cracked = QCheckBox("Cracked Console")
        cracked = (
            "A variant with no printed orbits: the d20 is the star, and the rest lie round it."
        )
        self.crew = QSpinBox(minimum=1, maximum=MAX_CREW)
        self.crew.setSpecialValueText("Solo")
        self.crew.setSuffix(" (Multiplayer)")
        self.roles = {role: QComboBox() for role in Role}
        self.d00 = QComboBox()
        self.d00.addItems(["10 to 100", "00 to 90"])
        self.packs = PackChooser(PACK, built_in)

        self._form = form(
            ("Title", self.title),
            ("Log book", self.writing),
            ("", self._about_writing),
            ("", self.cracked),
            ("", label(cracked, scale=0.92, muted=True)),
            ("Players", self.crew),
            *((role.label, choice) for role, choice in self.roles.items()),
            ("Tens die (d00)", self.d00),
            ("Tables", self.packs),
        )
        for role, choice in self.roles.items():
            set_tip(choice, _DUTIES[role])

        self.begin = button("Begin the voyage", self._begin, primary=True)
        self.back = button("Back to my voyage", self.cancelled.emit)
        pitch = (
            "Æther Corp needs a Harvester. Jump between the stars, drain whatever has energy, "
            "and keep a log until the coils are full."
        )
        sheet = card(
            label("Coiled.Spæce", scale=1.7, bold=True),
            label(pitch, muted=True),
            self._form,
            row(self.begin, self.back, None),
            margin=16,
            gap=12,
        )
        sheet.setMaximumWidth(em(29))
        middle = row(None, sheet, None, gap=0)
        middle.setStretch(1, 100)
        self.setLayout(page := column(None, middle, None, margin=em(1)))
        page.setStretch(2, 2)
        self.title.returnPressed.connect(self._begin)
        self.writing.currentIndexChanged.connect(self._explain)
        self.crew.valueChanged.connect(self._deal)
        self._explain()
        self._deal()

    def _explain(self) -> None:
        self._about_writing.setText(list(_WRITING.values())[self.writing.currentIndex()][1])

    def _deal(self) -> None:
        crew = self.crew.value()
        for seat, roles in enumerate(dealt(crew)):
            for role in roles:
                self.roles[role].clear()
                self.roles[role].addItems([f"Player {number + 1}" for number in range(crew)])
                self.roles[role].setCurrentIndex(seat)
                self._form.setRowVisible(self.roles[role], crew > 1)

    def _begin(self) -> None:
        seats = tuple(
            tuple(role for role, choice in self.roles.items() if choice.currentIndex() == seat)
            for seat in range(self.crew.value())
        )
        self.started.emit(
            Start(
                title=self.title.text().strip(),
                writing=list(_WRITING)[self.writing.currentIndex()],
                cracked_console=self.cracked.isChecked(),
                d00_from_zero=self.d00.currentIndex() == 1,
                seats=seats,
                pack=self.packs.pack,
            )
        )
