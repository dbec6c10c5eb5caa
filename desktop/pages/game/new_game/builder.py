"""The Collective builder: a faction's cards to pick from, and the lists that a player has kept."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QFile, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from desktop import dialogs
from desktop.documents.collectives import keep, kept_lists
from desktop.documents.packs import installed
from desktop.export.data_card import faces_of
from desktop.export.printing import PrintingDialog, of_cards, of_roster
from desktop.pages.card_view import CardButton
from desktop.pages.game.new_game.picker import CollectivePicker
from desktop.widgets.flow import Flow
from desktop.widgets.parts import (
    button,
    column,
    em,
    heading,
    holding,
    label,
    row,
    scrolling,
)
from desktop.widgets.screen import resize_within_screen
from operations.aetherium.model.card_text import Glossary, colour_of
from operations.aetherium.model.cards import Card, Faction
from operations.aetherium.model.kept_list import KeptList, Listed
from operations.aetherium.model.layout import Player
from operations.aetherium.model.pack import Pack, built_in
from operations.aetherium.model.table import Collective
from operations.core.text import isolated, slug
from operations.storage.files import FileError


def _pack_name(pack: Pack) -> str:
    return "" if pack == built_in() else pack.name


def _shortfall(kept: KeptList, pack: Pack) -> str:
    """Say what a kept list needs that this pack does not have."""
    said = []
    if slug(kept.pack) != slug(_pack_name(pack)):
        have = slug(kept.pack) in {slug(_pack_name(each)) for each in installed().values()}
        made = f"the pack “{kept.pack}”" if kept.pack else "the built-in pack"
        absent = "" if have else ", which is not among yours"
        said.append(f"It was made for {made}{absent}.")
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
        self._pack, self._player = pack, player
        self._kept: dict[Path, KeptList | str] = {}
        self.lists = QListWidget()
        self.lists.setAccessibleName("Kept lists")
        self.lists.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lists.itemSelectionChanged.connect(self._recall)
        self.lists.itemClicked.connect(self._recall)
        self.lists.itemDoubleClicked.connect(self._use_list)
        self.name = QLineEdit(placeholderText="Name it, to keep it", maxLength=80)
        self.name.setAccessibleName("Name of the list")
        self.name.textChanged.connect(self._enable)
        self.keep, self.delete = button("Keep", self._keep), button("Delete", self._delete)
        gallery = Flow(gap=4)
        self.picker = picker = CollectivePicker(self, player, gallery, self._card_button)
        picker.limit_to(limit)
        picker.changed.connect(self._enable)
        picker.faction.activated.connect(lambda: self._say(""))
        self.note = label()
        self.print = button("Print…", self._print, tip="These cards as a PDF, at poker size.")
        self.use = button("Use this Collective", self._use, primary=True)
        self.use.setDefault(True)

        side = holding(
            column(heading("Kept lists"), self.lists, self.name, row(self.keep, self.delete))
        )
        side.setFixedWidth(em(11.5))
        top = row(picker.faction, picker.points, gap=16, grow=1)
        foot = row(
            column(picker.problem, picker.caution, None),
            self.print,
            button("Cancel", self.reject),
            self.use,
            grow=0,
        )
        main = column(top, self.note, scrolling(holding(gallery)), foot, gap=8)
        main.setStretch(2, 1)
        self.setLayout(row(side, main, margin=12, gap=12, grow=1))
        resize_within_screen(self, parent.window().size().expandedTo(QSize(em(50), 0)) * 0.97)
        self._list_kept()
        picker.offer(pack, collective)
        self._say("")
        self.use.setFocus()

    def _card_button(self, card: Card, faction: Faction, words: Glossary) -> CardButton:
        room = self.width() - em(11.5) - 56
        width = room // max(room // em(12), 1) - 12
        faces = faces_of(card, faction.title, colour_of(faction, self._pack), words)
        return CardButton(faces, width, self._player)

    def _say(self, text: str) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))

    def _enable(self) -> None:
        self.use.setEnabled(not self.picker.fault)
        self.print.setEnabled(bool(self.picker.collective.programs))
        self.keep.setEnabled(bool(self.name.text().strip()))
        self.delete.setEnabled(bool(self.lists.selectedItems()))

    def _list_kept(self, current: Path | None = None) -> None:
        self.lists.clear()
        self._kept = kept_lists()
        for path, kept in self._kept.items():
            if isinstance(kept, str):
                self.lists.addItem(f"⚠ {path.stem}")
            else:
                self.lists.addItem(f"⚠ {kept.name}" if kept.missing(self._pack) else kept.name)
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
                self.picker.offer(self._pack, collective)
            self.name.setText(kept.name if collective and isinstance(kept, KeptList) else "")
            self._say(
                f"It cannot be read: {kept}"
                if isinstance(kept, str)
                else _shortfall(kept, self._pack)
            )
        self._enable()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter, after a name, keeps the list and does not leave."""
        if self.focusWidget() is self.name and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.keep.click()
        else:
            super().keyPressEvent(event)

    def _keep(self) -> None:
        """Save the list. One that is saved again keeps the cards that this pack lacks."""
        name, collective = self.name.text().strip(), self.picker.collective
        programs = tuple(map(Listed.of, collective.cards(self._pack)))
        kept = KeptList(
            name=name, pack=_pack_name(self._pack), faction=collective.faction, programs=programs
        )
        namesakes = (
            (path, old)
            for path, old in self._kept.items()
            if isinstance(old, KeptList) and slug(old.name) == slug(name)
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
        self._say(_shortfall(kept, self._pack))
        self._enable()

    def _delete(self) -> None:
        path = self._chosen_path()
        if path and dialogs.confirm(self, f"Move “{path.stem}” to the trash?", "", "Delete"):
            if not QFile(path).moveToTrash():
                dialogs.complain(self, "There is no trash for it.", f"Delete {path} yourself.")
            self._list_kept()
            self._say("")
            self._enable()

    def _print(self) -> None:
        pack, faction = self._pack, self.picker.chosen_faction
        name = self.name.text().strip() or "this Collective"
        choices = {
            f"Cards of {name}": self.picker.collective.cards(pack),
            f"All cards of {faction.title}": faction.cards,
        }
        printouts = [
            of_cards(t, pack, [(faction, c) for c in cards]) for t, cards in choices.items()
        ]
        printouts.insert(1, of_roster(name, pack, self.picker.collective.cards(pack)))
        dialog = PrintingDialog(self, printouts)
        dialog.written.connect(lambda path: self._say(f"Saved {path}"))
        dialog.open()

    def _use_list(self) -> None:
        if self._chosen_list():
            self.use.click()

    def _use(self) -> None:
        self.chosen.emit(self.picker.collective)
        self.accept()
