"""The card that is being edited, as it would print."""

from typing import Any

from PySide6.QtWidgets import QWidget

from desktop.export.data_card import CardFace, faces_of
from desktop.pages.card_view import CardView
from desktop.pages.packs.faults import sound
from desktop.pages.packs.shape import Part
from desktop.widgets.parts import column, label
from operations.aetherium.model.card_text import Glossary
from operations.aetherium.model.pack import Card, Faction
from operations.storage.files import FieldError
from operations.storage.typed import convert


def draft_faces(card: Part) -> list[CardFace]:
    """An ability with a fault is left off. There are none if the card itself has one."""
    faction = card.within(Faction)
    assert faction
    listed: list[Any] = [tuple(sound(card.pack[key])) for key in ("symbols", "dice", "statuses")]
    listed += [card.pack["house"][key].value for key in ("linked_dice", "linked_accuracy")]
    words = Glossary(*listed)
    abilities = {part.step: sound(part) for part in card.inside() if part.is_list}
    data = card.value | abilities | {"title": card.name[:80] or "…"}
    try:
        return faces_of(convert(data, Card, []), faction.name, words)
    except FieldError:
        return []


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view = CardView()
        self._note = label(muted=True, scale=0.9)
        self.setLayout(column(self.view, self._note, None))

    def present(self, card: Part, width: int, *, faulty: bool) -> None:
        before = [face for face in self.view.faces if face.card.id == card["id"].value]
        self.view.present(draft_faces(card) or before, width)
        left_off = "What has a fault is left off the card."
        self._note.setText(left_off if self.view.faces else "Mend its fault to see the card.")
        self._note.setVisible(faulty)
