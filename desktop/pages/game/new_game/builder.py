"""The Collective builder: a faction's cards to pick from, and the lists that a player has kept."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QFile, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QListWidget, QWidget

from desktop import dialogs, theme
from desktop.documents.collectives import keep, kept_lists
from desktop.documents.packs import installed
from desktop.export.data_card import faces_of
from desktop.export.printing import PrintingDialog, of_cards
from desktop.pages.card_view import CardButton
from desktop.widgets.flow import Flow
from desktop.widgets.gauge import Gauge
from desktop.widgets.parts import (
    alert,
    button,
    clear,
    column,
    em,
    heading,
    holding,
    label,
    row,
    scrolling,
)
from desktop.widgets.screen import resize_within_screen
from desktop.widgets.shortened import shortened
from operations.aetherium.model.card_text import Glossary
from operations.aetherium.model.kept_list import KeptList, Listed
from operations.aetherium.model.layout import Player
from operations.aetherium.model.pack import Kind, Pack, built_in
from operations.aetherium.model.table import Collective
from operations.core.text import isolated, searchable, slug
from operations.storage.files import FileError


def _pack_name(pack: Pack) -> str:
    return "" if pack == built_in() else pack.name


def lacks(kept: KeptList, pack: Pack) -> str:
    """What a list was made with that is not here."""
    said = []
    if slug(kept.pack) != slug(_pack_name(pack)):
        have = slug(kept.pack) in {slug(_pack_name(each)) for each in installed().values()}
        made = f"the pack “{kept.pack}”" if kept.pack else "the built-in pack"
        said.append(f"It was made for {made}{', which is not among yours' * (not have)}.")
    if kept.fielded(pack) is None:
        said.append("This pack does not have its faction.")
    if gone := kept.missing(pack):
        names = ", ".join(each.title or each.id for each in gone)
        said.append(f"Not in this pack, but still on the list: {names}.")
    return isolated(" ".join(said))


class Builder(QDialog):
    chosen = Signal(Collective)

    def __init__(
        self, parent: QWidget, pack: Pack, collective: Collective, player: Player, limit: int
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Build a Collective")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._pack, self._player, self._limit = pack, player, limit
        self._kept: dict[Path, KeptList | str] = {}
        self.lists = QListWidget()
        self.lists.setAccessibleName("Kept lists")
        self.lists.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lists.itemSelectionChanged.connect(self._recall)
        self.lists.itemClicked.connect(self._recall)
        self.lists.itemDoubleClicked.connect(self._use_list)
        self.name = QLineEdit(placeholderText="Name it, to keep it", maxLength=80)
        self.name.setAccessibleName("Name of the list")
        self.name.textChanged.connect(self._count)
        self.keep, self.delete = button("Keep", self._keep), button("Delete", self._delete)
        self.faction = QComboBox()
        self.faction.setAccessibleName("Faction")
        for faction in pack.factions:
            self.faction.addItem(shortened(faction.title, 14), faction.id)
        self.faction.activated.connect(lambda n: self._show(Collective.starter(pack.factions[n])))
        self._points = Gauge("Points", theme.player_colour(player))
        self.cards: dict[str, CardButton] = {}
        self._gallery = Flow(gap=4)
        self.note, self.problem = label(), alert()
        self.print = button("Print…", self._print, tip="These cards as a PDF, at poker size.")
        self.use = button("Use this Collective", self._use, primary=True)
        self.use.setDefault(True)

        side = holding(
            column(heading("Kept lists"), self.lists, self.name, row(self.keep, self.delete))
        )
        side.setFixedWidth(em(11.5))
        top = row(self.faction, self._points, gap=16, grow=1)
        foot = row(self.problem, self.print, button("Cancel", self.reject), self.use, grow=0)
        main = column(top, self.note, scrolling(holding(self._gallery)), foot, gap=8)
        main.setStretch(2, 1)
        self.setLayout(row(side, main, margin=12, gap=12, grow=1))
        resize_within_screen(self, parent.window().size().expandedTo(QSize(em(50), 0)) * 0.97)
        self._list_kept()
        self._show(collective)
        self.use.setFocus()

    @property
    def collective(self) -> Collective:
        faction = self._pack.faction(self.faction.currentData())
        picked = tuple(card.id for card in faction.cards if self.cards[card.id].isChecked())
        return Collective(faction.id, picked)

    def _show(self, collective: Collective) -> None:
        faction, words = self._pack.faction(collective.faction), Glossary.of(self._pack)
        self.faction.setCurrentIndex(self.faction.findData(faction.id))
        clear(self._gallery)
        room = self.width() - em(11.5) - 56
        width = room // max(room // em(12), 1) - 12
        self.cards = {}
        before: QWidget = self.faction
        for card in sorted(faction.cards, key=lambda card: list(Kind).index(card.kind)):
            made = CardButton(faces_of(card, faction.title, words), width, self._player)
            made.setCheckable(True)
            made.setChecked(card.id in collective.programs)
            made.toggled.connect(partial(self._picked, card.id))
            self._gallery.addWidget(made)
            self.setTabOrder(before, made)
            self.cards[card.id] = before = made
        self._say("")
        self._count()

    def _picked(self, id: str, on: bool) -> None:
        """A Collective has one Avatar, so picking another puts back the first."""
        cards = self._pack.faction(self.faction.currentData()).cards
        avatars = {card.id for card in cards if card.kind is Kind.AVATAR}
        for other in avatars - {id} if on and id in avatars else ():
            self.cards[other].setChecked(False)
        self._count()

    def _say(self, text: str) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))

    def _count(self) -> None:
        collective = self.collective
        fault = next(collective.faults(self._pack, self._limit), None)
        self._points.set(collective.points(self._pack), self._limit)
        self.problem.setText(fault.message if fault else "")
        self.use.setEnabled(not fault)
        self.print.setEnabled(bool(collective.programs))
        self.keep.setEnabled(bool(self.name.text().strip()))
        self.delete.setEnabled(bool(self.lists.selectedItems()))

    def _list_kept(self, current: Path | None = None) -> None:
        self.lists.clear()
        self._kept = kept_lists()
        for path, kept in self._kept.items():
            if isinstance(kept, str):
                self.lists.addItem(f"⚠ {path.stem}")
            else:
                self.lists.addItem(f"{'⚠ ' * bool(kept.missing(self._pack))}{kept.name}")
        if current in self._kept:
            with QSignalBlocker(self.lists):
                self.lists.setCurrentRow(list(self._kept).index(current))

    def _chosen_path(self) -> Path | None:
        return list(self._kept)[self.lists.currentRow()] if self.lists.selectedItems() else None

    def _chosen_list(self) -> Collective | None:
        kept = (path := self._chosen_path()) and self._kept[path]
        return kept.fielded(self._pack) if isinstance(kept, KeptList) else None

    def _recall(self) -> None:
        if path := self._chosen_path():
            kept = self._kept[path]
            if collective := self._chosen_list():
                self._show(collective)
            self.name.setText(kept.name if collective and isinstance(kept, KeptList) else "")
            self._say(
                f"It cannot be read: {kept}" if isinstance(kept, str) else lacks(kept, self._pack)
            )
        self._count()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter, after a name, keeps the list and does not leave."""
        if self.focusWidget() is self.name and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.keep.click()
        else:
            super().keyPressEvent(event)

    def _keep(self) -> None:
        """A list that is kept again holds on to the cards that this pack lacks."""
        name, collective = self.name.text().strip(), self.collective
        programs = tuple(map(Listed.of, collective.cards(self._pack)))
        kept = KeptList(
            name=name, pack=_pack_name(self._pack), faction=collective.faction, programs=programs
        )
        namesakes = (
            (path, old)
            for path, old in self._kept.items()
            if isinstance(old, KeptList) and searchable(old.name) == searchable(name)
        )
        path, old = next(namesakes, (None, None))
        if old and path == self._chosen_path() and old.faction == kept.faction:
            gone = old.missing(self._pack)
            kept = replace(kept, programs=programs + gone, pack=old.pack if gone else kept.pack)
        elif old and not dialogs.confirm(
            self, f"Replace “{old.name}”?", "A list has that name.", "Replace"
        ):
            return
        try:
            self._list_kept(keep(kept, path))
        except FileError as error:
            dialogs.complain(self, "The list was not kept.", error)
            return
        self._say(lacks(kept, self._pack))
        self._count()

    def _delete(self) -> None:
        path = self._chosen_path()
        if path and dialogs.confirm(self, f"Move “{path.stem}” to the trash?", "", "Delete"):
            if not QFile(path).moveToTrash():
                dialogs.complain(self, "There is no trash for it.", f"Delete {path} yourself.")
            self._list_kept()
            self._say("")
            self._count()

    def _print(self) -> None:
        pack, faction = self._pack, self._pack.faction(self.faction.currentData())
        choices = {
            f"Cards of {self.name.text().strip() or 'this Collective'}": self.collective.cards(
                pack
            ),
            f"All cards of {faction.title}": faction.cards,
        }
        printouts = [
            of_cards(t, pack, [(faction, c) for c in cards]) for t, cards in choices.items()
        ]
        dialog = PrintingDialog(self, printouts)
        dialog.written.connect(lambda path: self._say(f"Saved {path}"))
        dialog.open()

    def _use_list(self) -> None:
        if self._chosen_list():
            self.use.click()

    def _use(self) -> None:
        self.chosen.emit(self.collective)
        self.accept()
