"""The boot phase as one form, whose defaults start a game in a click."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from desktop.board.scenery import Scenery
from desktop.board.view import BoardView
from desktop.pages.game.collective import CollectiveForm
from desktop.pages.game.document import GameDocument
from desktop.settings import settings
from desktop.widgets.banner import Banner
from desktop.widgets.mat_sides import MatSides
from desktop.widgets.objection import Objection
from desktop.widgets.pack_chooser import PackChooser
from desktop.widgets.parts import button, card, column, form, label, row
from geometry.squares import Mat
from operations.aetherium.model.layout import PLAYERS, SIZE_NAMES, Layout
from operations.aetherium.model.pack import PACK, Operation, Pack, built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.game import new_game
from operations.aetherium.setup.boot import (
    Begin,
    Boot,
    RollToChoose,
    default_begin,
    fixed_collectives,
)
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import starting_control
from operations.aetherium.setup.places import need_of
from operations.core.rules import Refusal


class NewGameForm(QWidget):
    browse = Signal()  # for a saved layout
    edit = Signal()  # the saved layout
    considered = Signal(object)  # the Operation that the form shows

    def __init__(self, document: GameDocument, view: BoardView, banner: Banner) -> None:
        super().__init__()
        self._document, self._view, self._banner = document, view, banner
        self._pack: Pack | None = None
        self._fixed = False
        self.saved: Layout | None = None
        self.operation = QComboBox()
        self.operation.setAccessibleName("Operation")
        self.operation.activated.connect(self._refresh)
        tip = "If you cannot agree, the winner of a diagnostics roll chooses."
        self.roll = button("Roll for it", self._roll, tip=tip)
        self._summary = label(muted=True)
        self.sides = MatSides()
        self.sides.edited.connect(self._preview)
        self._source = button("", self._switch_layout)
        self.packs = PackChooser(PACK, built_in)
        self.packs.chosen.connect(lambda: document.open(new_game(self.packs.pack)))
        self.players = [CollectiveForm(player) for player in PLAYERS]
        for side, name in zip(self.players, settings().names, strict=True):
            side.name.setText(name)
            side.changed.connect(self._offer_start)

        choices = form(
            ("Operation", row(self.operation, self.roll, grow=0)),
            ("", self._summary),
            ("Mat", row(self.sides, self._source, grow=0)),
            ("Content", self.packs),
        )
        self._problem = Objection()
        self.setLayout(
            column(
                card(choices, self._problem), row(*self.players, gap=10), None, margin=10, gap=10
            )
        )

    def prepare(self, opponent: str | None, layout: Layout | None, pack: Pack | None) -> bool:
        """Open a new game, on this form. What is not given stays as it was last time."""
        if not self._document.open(None):
            return False
        self.saved = layout
        if opponent:
            self.players[0].take_seat(Seat.HUMAN)
            self.players[1].take_seat(Seat(opponent))
        self.operation.setCurrentIndex(-1)
        # The built-in pack gives way to the player's choice, if that knows the Operation too.
        chosen = self.packs.reread()
        known = {None, *(operation.id for operation in chosen.operations)}
        if pack is None or (pack is built_in() and layout and layout.operation in known):
            pack = chosen
        return self._document.open(new_game(pack))

    def present(self, state: Boot) -> None:
        pack = state.pack
        if pack != self._pack:
            self._pack, self._fixed = pack, True
            self.operation.clear()
            for operation in pack.operations:
                self.operation.addItem(f"{operation.title} ({operation.mark.label})", operation.id)
            self.operation.setCurrentIndex(-1)
        if pack != self.packs.pack:  # it came with a saved game or layout
            self.packs.setPlaceholderText(pack.name)
            self.packs.setCurrentIndex(-1)
        if self.operation.currentIndex() < 0:
            named = self.operation.findData(self.saved.operation) if self.saved else -1
            usual = self.operation.findData(default_begin(pack).operation)
            self.operation.setCurrentIndex(named if named >= 0 else usual)
        self.start = button("Start", self._start, primary=True)
        record = self._document.record
        if (
            record
            and record.variations
            and isinstance(begin := record.variations[-1].action, Begin)
        ):
            self._recall(pack, begin)
        self.roll.setEnabled(not state.disputed)
        edit = [button("Edit in the workshop", self.edit.emit)] if self.saved else []
        self._banner.offer(*edit, self.start)
        self._refresh()

    def _recall(self, pack: Pack, begin: Begin) -> None:
        """Show the choices that an undo has just taken back."""
        operation = pack.operation(begin.operation)
        self.operation.setCurrentIndex(self.operation.findData(operation.id))
        self.saved = (
            begin.layout if begin.layout.pieces and begin.layout != operation.layout else None
        )
        self.sides.setEnabled(True)
        self.sides.show_mat(begin.layout.mat)
        self._fixed = fixed_collectives(operation) is not None
        for index, side in enumerate(self.players):
            if begin.seats[index] is Seat.HUMAN:
                side.name.setText(begin.names[index])
            side.take_seat(begin.seats[index])
            if not self._fixed:
                side.offer(pack, begin.collectives[index])

    def _chosen(self) -> Operation:
        operations = self._document.pack.operations
        return next((o for o in operations if o.id == self.operation.currentData()), operations[0])

    def _refresh(self) -> None:
        pack, operation = self._document.pack, self._chosen()
        pool = (
            f"{count} {SIZE_NAMES[size]}" for size, count in operation.pool.sizes.items() if count
        )
        self._summary.setText(f"{operation.summary}\nSchemas: {', '.join(pool)}.")
        self.considered.emit(operation)
        fixed = fixed_collectives(operation) is not None
        if fixed or self._fixed:
            collectives = default_begin(pack, operation.id).collectives
            for side, collective in zip(self.players, collectives, strict=True):
                side.offer(pack, collective, fixed=fixed)
        self._fixed = fixed
        given = self.saved or operation.layout
        if given or not self.sides.isEnabledTo(self):
            self.sides.show_mat(given.mat if given else Mat())
        self.sides.setEnabled(given is None)
        self._source.setText("Use an empty mat" if self.saved else "Use a saved layout…")
        self._preview()
        self._offer_start()

    def server(self) -> Layout:
        return self.saved or self._chosen().layout or Layout(mat=self.sides.mat, schemas=())

    def _preview(self) -> None:
        layout = self.server()
        self._view.present(Scenery(layout, starting_control(layout, self._chosen())))

    def _offer_start(self) -> None:
        """Word the banner by trying the start that the form describes."""
        state = self._document.state
        if not isinstance(state, Boot) or not all(side.programs for side in self.players):
            return
        title, hint = "New game", "Agree on an Operation and pick your programs, or just start."
        fault = None
        try:
            laying, _ = state.apply(self._begin())
        except Refusal as refusal:
            laying, hint, fault = state, str(refusal), refusal.fault
        # A player's own card objects to their Collective.
        self._problem.say(fault if fault and fault.rule != "collective" else None)
        self.start.setEnabled(laying is not state)
        if self.saved:
            title = f"New game on {self.saved.name or 'a saved layout'}"
            if isinstance(laying, Laying):
                unfinished = need_of(laying.layout, state.pack)
                hint = (
                    "Setup will carry on from where it stands."
                    if unfinished
                    else "The Server is laid, so the game starts with your programs."
                )
        if state.chooser:
            title = f"{state.names[state.chooser - 1]}: choose the Operation"
        self._banner.say(title, hint, state.chooser)

    def _switch_layout(self) -> None:
        if self.saved:
            self.saved = None
            self._document.open(new_game(self._document.pack))
        else:
            self.browse.emit()

    def _names(self) -> tuple[str, str]:
        return self.players[0].named, self.players[1].named

    def _roll(self) -> None:
        self._document.act(RollToChoose(self._names()))

    def _begin(self) -> Begin:
        first, second = self.players
        collectives, seats = (first.collective, second.collective), (first.seated, second.seated)
        return Begin(self._names(), self._chosen().id, collectives, self.server(), seats)

    def _start(self) -> None:
        settings().names = self.players[0].name.text(), self.players[1].name.text()
        settings().store()
        self._document.act(self._begin())
