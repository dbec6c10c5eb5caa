"""The options of a voyage that is under way."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QSpinBox, QWidget

from desktop.pages.coiled.document import OWN_ANOMALIES, VoyageDocument
from desktop.pages.coiled.pending import SITE
from desktop.settings import settings
from desktop.widgets.parts import button, column, em, form, heading, label, row
from operations.coiled.actions import VoyageStart
from operations.coiled.pack import built_in
from operations.core.record import Note

TEXT_SIZES = range(70, 201, 10)  # per cent
TYPE_IN = f"Type in anomalies from {SITE}"


def _rulings(start: VoyageStart) -> str:
    numbers, tens = start.pack.numbers, start.d00.faces
    lines = [
        f"The drive holds {numbers.drive_capacity} at most."
        if start.limit_drive
        else "The drive has no limit.",
        f"No star lifts an EEB above ×{numbers.eeb_limit}."
        if start.limit_eebs
        else "An EEB has no limit.",
        f"The tens die reads {tens[0]:02} to {tens[-1]}.",
    ]
    if numbers.coils != built_in().numbers.coils:
        lines.append(f"The quota is {numbers.coils} coils (House).")
    return "\n".join(lines)


class OptionsDialog(QDialog):
    """A voyage's options. Each change takes effect at once."""

    changed = Signal()  # one of the app's settings

    def __init__(self, parent: QWidget, voyage: VoyageDocument) -> None:
        super().__init__(parent)
        self.setWindowTitle("Voyage options")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        anomalies, spelling = QCheckBox(TYPE_IN), QCheckBox("Check my spelling")
        anomalies.setChecked(voyage.own_anomalies)
        anomalies.toggled.connect(lambda on: voyage.write(Note(OWN_ANOMALIES, "yes" if on else "")))
        spelling.setChecked(settings().spelling)
        spelling.toggled.connect(partial(self._set, "spelling"))
        size = QSpinBox(minimum=TEXT_SIZES[0], maximum=TEXT_SIZES[-1], singleStep=10, suffix="%")
        size.setValue(round(100 * settings().text_scale))
        size.valueChanged.connect(lambda value: self._set("text_scale", value / 100))
        parts = (
            *(heading("Writing"), spelling, form(("Text size", size))),
            *(heading("Play"), anomalies),
            *(
                heading("Rulings, as this voyage began"),
                label(_rulings(voyage.book.start), muted=True),
            ),
        )
        done = row(None, button("Done", self.accept, primary=True))
        self.setLayout(column(*parts, done, margin=16, gap=9))
        self.setMinimumWidth(em(22))

    def _set(self, setting: str, value: object) -> None:
        setattr(settings(), setting, value)
        settings().store()
        self.changed.emit()
