"""Each player's record, by opponent and by Operation, with the games that make it up."""

from collections.abc import Generator
from time import monotonic

from msgspec.structs import replace
from PySide6.QtCore import QDateTime, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QHeaderView,
    QListWidget,
    QTreeWidget,
    QTreeWidgetItem,
)

from desktop import dialogs
from desktop.documents import results
from desktop.pages.page import Host, Page
from desktop.pages.records.tallies import TallyBar, breakdown, in_words
from desktop.pages.requests import CountResult, NewGame, Request
from desktop.widgets.parts import (
    alert,
    button,
    clear,
    column,
    em,
    fill,
    heading,
    holding,
    label,
    row,
    scrolling,
)
from desktop.widgets.shortened import Shortened
from operations.aetherium.review.results import (
    Ending,
    Named,
    PlayerResult,
    Result,
    endings,
    entries,
    grouped,
)
from operations.core.text import counted
from operations.storage.files import FileError

_EMPTY = (
    "Each game of Aetherium that you finish is counted here, under its players’ names. "
    "To count an older one, open its save."
)
_TICKS = "A game counts once, by its first result. Untick one to leave it out."
# Seconds of reading
_AT_ONCE = 0.1  # before the page is first drawn
_SLICE = 0.008  # between events
_REDRAW = 1  # between one drawing of the lists and the next


def _search() -> Generator[results.Found, None, None]:
    yield from results.each_stored()
    yield from results.each_uncounted()


class RecordsPage(Page):
    id = "records"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._players: dict[Named, list[PlayerResult]] = {}
        self._opponents: list[Named | None] = []
        self._listed: list[PlayerResult] = []
        self._results: dict[str, Result] = {}
        self._faults: list[FileError] = []
        self._search, self._shown_at, self._reader = _search(), 0.0, QTimer(self)
        self._reader.timeout.connect(self._fill)
        self.progress = label(muted=True)
        self.progress.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.players = QListWidget()
        self.players.setAccessibleName("Players")
        self.players.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.players.setStyleSheet("QListWidget::item { padding: 5px; }")
        self.players.currentRowChanged.connect(self._show_player)
        self.against = QComboBox()
        self.against.setAccessibleName("Against")
        self.against.setFixedWidth(em(11))
        self.against.currentIndexChanged.connect(self._show_games)
        self.games = QTreeWidget()
        self.games.setAccessibleName("Games")
        self.games.setHeaderLabels(["Finished", "Opponent", "Operation", "Result"])
        self.games.setRootIsDecorated(False)
        self.games.setUniformRowHeights(True)
        self.games.setMinimumHeight(em(10))
        self.games.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.games.itemChanged.connect(self._tick)
        self._name, self.total = Shortened(scale=1.6, bold=True), label(scale=1.1)
        self._bar, self._cards, self.fault = column(), row(gap=10), alert()
        top = row(self._name, label("Against", wrap=False), self.against, grow=0)
        foot = label(_TICKS, muted=True)
        record = column(top, self.total, self._bar, self._cards, self.games, foot, gap=10)
        record.setStretchFactor(self.games, 1)
        names = column(heading("Players"), self.players)
        self._sides = row(names, scrolling(holding(record)), gap=14, grow=1)
        self._some = holding(self._sides)
        self._start = button("New Game", lambda: host.go(NewGame()), primary=True)
        about = label(_EMPTY, muted=True)
        about.setFixedWidth(em(24))
        words = label("No finished games yet", scale=1.6, bold=True), about, row(self._start, None)
        self._none = holding(row(None, column(None, *words, None, gap=10), None))
        self.setLayout(column(self.fault, self.progress, self._some, self._none, margin=14))

    def receive(self, request: Request) -> bool:
        assert isinstance(request, CountResult)
        try:
            results.count_save(request.save)
        except FileError as error:
            question = "The game’s result cannot be added to the records."
            return dialogs.confirm(self, question, str(error), "Go On Without It")
        return True

    def enter(self) -> None:
        self._search.close()
        self._results, self._faults, self._search = {}, [], _search()
        self._reader.start()
        self._read_for(_AT_ONCE)
        self._load()
        (self.players if self._players else self._start).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow page, as beside a docked voyage, what was side by side is stacked."""
        narrow, ways = self.width() < em(46), QBoxLayout.Direction
        for box in (self._sides, self._cards):
            box.setDirection(ways.TopToBottom if narrow else ways.LeftToRight)
        self.players.setMaximumSize(
            self.width() if narrow else em(11), em(4) if narrow else self.height()
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._reader.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._reader.stop()

    def leave(self) -> None:
        self._reader.stop()
        self._search.close()

    def _read_for(self, seconds: float) -> None:
        end = monotonic() + seconds
        for found in self._search:
            if isinstance(found, FileError):
                self._faults.append(found)
            else:
                self._results |= found
            if monotonic() > end:
                return
        self._reader.stop()

    def _fill(self) -> None:
        self._read_for(_SLICE)
        if not self._reader.isActive() or monotonic() > self._shown_at + _REDRAW:
            self._load()

    def _load(self) -> None:
        """Show what has been found so far, with the same player, opponent and game chosen."""
        self._shown_at, faults, searching = monotonic(), self._faults, self._reader.isActive()
        self.progress.setText(f"Looking for finished games… {len(self._results):,} so far.")
        self.progress.setVisible(searching)
        more = f" ({counted(len(faults) - 1, 'other')} too)" if len(faults) > 1 else ""
        self.fault.setText(f"A result is missing{more}. {faults[0]}" if faults else "")
        self.fault.setVisible(bool(faults))
        players = grouped(entries(self._results), lambda entry: entry.player)
        self._some.setVisible(bool(players))
        self._none.setVisible(not (players or searching))
        if players == self._players:
            return
        chosen, against = self._chosen and self._chosen.key, self.against.currentText()
        game, scrolled = self.games.currentIndex().row(), self.games.verticalScrollBar().value()
        current = self._listed[game].game if game >= 0 else None
        self._players, keys = players, [player.key for player in players]
        with QSignalBlocker(self.players):
            self.players.clear()
            self.players.addItems([player.title for player in players])
        self.players.setCurrentRow(keys.index(chosen) if chosen in keys else 0)
        self.against.setCurrentText(against)
        for place in [place for place, each in enumerate(self._listed) if each.game == current][:1]:
            self.games.setCurrentIndex(self.games.model().index(place, 0))
        self.games.verticalScrollBar().setValue(scrolled)

    @property
    def _chosen(self) -> Named | None:
        index = self.players.currentRow()
        return list(self._players)[index] if index >= 0 else None

    @property
    def _played(self) -> list[PlayerResult]:
        return self._players[self._chosen] if self._chosen else []

    def _show_player(self) -> None:
        opponents = grouped(self._played, lambda entry: entry.opponent)
        self._opponents = [None, *opponents]
        self._name.setText(self._chosen.title if self._chosen else "")
        with QSignalBlocker(self.against):
            self.against.clear()
            self.against.addItems(["Anyone", *(each.title for each in opponents)])
        self._show_games()

    def _show_games(self) -> None:
        other = self._opponents[self.against.currentIndex()]
        self._listed = [e for e in self._played if not other or e.opponent.key == other.key]
        with QSignalBlocker(self.games):
            self.games.clear()
            self.games.addTopLevelItems([_item(entry) for entry in self._listed])
        self._show_tallies()

    def _show_tallies(self) -> None:
        found = [entry for entry in self._listed if entry.result.counted]
        counts = endings(found)
        share = f" ({counts[Ending.WON] / len(found):.0%} won)" if found else ""
        self.total.setText(f"{counted(len(found), 'game')}: {in_words(counts)}{share}")
        for box in (self._bar, self._cards):
            clear(box)
        fill(self._bar, TallyBar(counts, 0.7))
        self._cards.addWidget(breakdown("By opponent", grouped(found, lambda e: e.opponent)), 1)
        self._cards.addWidget(breakdown("By Operation", grouped(found, lambda e: e.operation)), 1)

    def _tick(self, item: QTreeWidgetItem) -> None:
        entry = self._listed[self.games.indexOfTopLevelItem(item)]
        result = replace(entry.result, counted=not entry.result.counted)
        try:
            results.store(entry.game, result)
        except FileError as error:
            with QSignalBlocker(self.games):
                item.setCheckState(0, _state(entry))
            dialogs.complain(self, "The record was not changed.", error)
            return
        self._results[entry.game] = result
        for listed in (self._listed, *self._players.values()):
            listed[:] = [e._replace(result=result) if e.game == entry.game else e for e in listed]
        self._show_tallies()


def _state(entry: PlayerResult) -> Qt.CheckState:
    return Qt.CheckState.Checked if entry.result.counted else Qt.CheckState.Unchecked


def _item(entry: PlayerResult) -> QTreeWidgetItem:
    day = QDateTime.fromSecsSinceEpoch(entry.result.ended).toString("d MMM yyyy")
    ending = "{}, {}–{}".format(entry.ending.capitalize(), *entry.score)
    item = QTreeWidgetItem([day, entry.opponent.title, entry.operation.title, ending])
    item.setCheckState(0, _state(entry))
    return item
