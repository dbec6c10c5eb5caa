"""The card that is being edited, as it would print."""

from PySide6.QtWidgets import QWidget

from desktop.export.data_card import CardFace, faces_of
from desktop.pages.card_view import CardView
from desktop.widgets.parts import column, label
from operations.aetherium.model.card_text import colours
from operations.aetherium.model.cards import Colour, Faction
from operations.pack_editor.faults import draft_card
from operations.pack_editor.parts import Part


def draft_faces(card: Part) -> list[CardFace]:
    """The faces of a card that is being edited. There are none while it has a fault of its own."""
    faction, found = card.within(Faction), draft_card(card)
    assert faction
    chosen = [each["colour"].value for each in card.pack["factions"].inside()]
    colour = colours([each if each in list(Colour) else None for each in chosen])[int(faction.step)]
    return faces_of(found[0], faction.name, Colour(colour), found[1]) if found else []


class CardPreview(QWidget):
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
