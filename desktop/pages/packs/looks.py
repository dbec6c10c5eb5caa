"""Choosing what a card's models look like: an emblem, or a picture of the player's own."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLabel, QToolButton, QWidget

from desktop import dialogs
from desktop.board import portraits
from desktop.board.picture import figure_icon
from desktop.widgets import images
from desktop.widgets.parts import button, em, label, row
from operations.aetherium.model.emblems import Emblem
from operations.aetherium.model.layout import PLAYERS, Player
from operations.aetherium.model.pack import Kind, built_in

Store = Callable[[str | None], None]
_COLUMNS = 8


def _icon(player: Player, emblem: Emblem | None = None, picture: str | None = None) -> QIcon:
    any_card = built_in().factions[0].cards[0]
    card = replace(any_card, kind=Kind.FUNCTION, stability=1, emblem=emblem, picture=picture)
    return figure_icon(card, player)


class EmblemPicker(QWidget):
    """One stop for Tab, within which the arrow keys choose."""

    def __init__(self, value: str | None, store: Store) -> None:
        super().__init__()
        self.setObjectName("emblems")
        grid, group = QGridLayout(self), QButtonGroup(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        grid.setColumnStretch(_COLUMNS, 1)
        self.buttons: dict[Emblem | None, QToolButton] = {}
        for index, emblem in enumerate((None, *Emblem), _COLUMNS - 1):
            self.buttons[emblem] = choice = QToolButton(self)
            choice.setCheckable(True)
            choice.setText(emblem.capitalize() if emblem else "One that suits the card")
            choice.setChecked(emblem == value)
            choice.toggled.connect(
                lambda on, emblem=emblem: store(emblem and emblem.value) if on else None
            )
            group.addButton(choice)
            if emblem:
                choice.setIcon(_icon(1, emblem))
                choice.setIconSize(QSize(em(2.5), em(2.5)))
                choice.setToolTip(choice.text())
                grid.addWidget(choice, *divmod(index, _COLUMNS))
            else:
                grid.addWidget(choice, 0, 0, 1, _COLUMNS)


class PicturePicker(QWidget):
    def __init__(self, value: str | None, store: Store) -> None:
        super().__init__()
        self._store = store
        self._previews = {player: QLabel() for player in PLAYERS}
        self._damaged = label("It cannot be read, so the emblem is shown.", wrap=False)
        self._remove = button("Remove", partial(self._use, None))
        choose = button("Choose a picture…", self._browse)
        self.setLayout(row(*self._previews.values(), choose, self._remove, self._damaged, None))
        self._show(value)

    def _show(self, picture: str | None) -> None:
        readable = picture is not None and portraits.unpacked(picture) is not None
        for player, preview in self._previews.items():
            preview.setVisible(readable)
            if readable:
                preview.setPixmap(_icon(player, picture=picture).pixmap(em(4)))
        self._damaged.setVisible(picture is not None and not readable)
        self._remove.setEnabled(picture is not None)

    def _use(self, picture: str | None) -> None:
        self._show(picture)
        self._store(picture)

    def _browse(self) -> None:
        if path := dialogs.path_to_open(self, "Choose a picture", images.FILTER):
            try:
                self._use(portraits.packed(images.from_file(path)))
            except images.PictureError as error:
                dialogs.complain(self, "That picture cannot be used.", error)
