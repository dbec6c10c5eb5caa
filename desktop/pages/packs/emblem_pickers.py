"""Choosing what a card's models look like: an emblem, or a picture of the player's own."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QLabel,
    QRadioButton,
    QToolButton,
    QWidget,
)

from desktop import dialogs
from desktop.board import portraits
from desktop.board.picture import figure_icon
from desktop.pages.packs.binding import Binding
from desktop.widgets import images
from desktop.widgets.flow import Flow
from desktop.widgets.parts import button, column, em, holding, label, row
from operations.aetherium.model.cards import Kind
from operations.aetherium.model.emblems import Emblem
from operations.aetherium.model.layout import PLAYERS, Player
from operations.aetherium.model.pack import built_in


def _icon(player: Player, emblem: Emblem | None = None, picture: str | None = None) -> QIcon:
    any_card = built_in().factions[0].cards[0]
    card = replace(any_card, kind=Kind.FUNCTION, stability=1, emblem=emblem, picture=picture)
    return figure_icon(card, player)


class EmblemPicker(QWidget):
    """A button for each emblem. Tab stops at it once, and the arrow keys choose."""

    def __init__(self, at: Binding) -> None:
        super().__init__()
        self.setObjectName("emblems")
        flow, group = Flow(gap=2), QButtonGroup(self)
        self.buttons: dict[Emblem | None, QAbstractButton] = {}
        for emblem in (None, *Emblem):
            self.buttons[emblem] = choice = QToolButton() if emblem else QRadioButton()
            choice.setCheckable(True)
            choice.setText(emblem.capitalize() if emblem else "One that suits the card")
            choice.toggled.connect(
                lambda on, emblem=emblem: at.store(emblem and emblem.value) if on else None
            )
            group.addButton(choice)
            if emblem:
                choice.setIcon(_icon(1, emblem))
                choice.setIconSize(QSize(em(1.9), em(1.9)))
                choice.setToolTip(choice.text())
                flow.addWidget(choice)
        self.setLayout(column(row(self.buttons[None], None), holding(flow), gap=2))
        at.watch(lambda value: self.buttons[value].setChecked(True))


class PicturePicker(QWidget):
    def __init__(self, at: Binding) -> None:
        super().__init__()
        self._store = at.store
        self._previews = {player: QLabel() for player in PLAYERS}
        self._damaged = label("It cannot be read, so the emblem is shown.", wrap=False)
        self._remove = button("Remove", partial(at.store, None))
        choose = button("Choose a picture…", self._browse)
        self.setLayout(Flow(*self._previews.values(), choose, self._remove, self._damaged))
        at.watch(self._show)

    def _show(self, picture: str | None) -> None:
        readable = picture is not None and portraits.unpacked(picture) is not None
        for player, preview in self._previews.items():
            preview.setVisible(readable)
            if readable:
                preview.setPixmap(_icon(player, picture=picture).pixmap(em(2)))
        self._damaged.setVisible(picture is not None and not readable)
        self._remove.setEnabled(picture is not None)

    def _browse(self) -> None:
        if path := dialogs.path_to_open(self, "Choose a picture", images.FILTER):
            try:
                self._store(portraits.packed(images.from_file(path)))
            except images.PictureError as error:
                dialogs.complain(self, "That picture cannot be used.", error)
