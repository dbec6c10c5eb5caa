"""The game's screen: one bar, the board with what lies over it, and one dock at the side."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from desktop.board.framing import Focus
from desktop.board.playback import Playback
from desktop.board.positions import extent_of, lately, scenery_of
from desktop.board.scene import Layer
from desktop.board.view import BoardView, Tool
from desktop.pages.game.bar import Bar
from desktop.pages.game.cards import card_strip
from desktop.pages.game.curtain import Curtain
from desktop.pages.game.document import GameDocument
from desktop.pages.game.focus import focus_of
from desktop.pages.game.overlays import Overlays
from desktop.pages.game.roster import Roster
from desktop.pages.game.score import briefing_panel, objectives_panel
from desktop.pages.page import Host
from desktop.widgets.dice import DiceTray
from desktop.widgets.docks import Docked
from desktop.widgets.log import Log
from desktop.widgets.parts import clear, column, em, fill, holding, rule, scrolling
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.model.pack import Operation
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import Boot
from operations.core.dice import Die
from operations.core.record import Step


class Screen(QWidget):
    """It shows a position as an onlooker sees it. Whoever is to act adds the rest.

    `banner` prompts, `overlays` has the places on the board, and `aside` is for more panels at the
    top of the dock.
    """

    def __init__(self, host: Host, document: GameDocument) -> None:
        super().__init__()
        self.bar, self.view = Bar(host), BoardView()
        self.banner = self.bar.banner
        self.overlays = Overlays(self.view, self.banner.offered)
        self.playback = Playback(self.view)
        self.curtain = Curtain(self.view, self.playback)
        self.aside, self._objectives = column(), column()
        self.objectives = scrolling(holding(column(self._objectives, None, margin=8)))
        self.objectives.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.dice, self.log = DiceTray(document, (Die.D12, Die.D4)), Log(document)
        self._split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._split.addWidget(self.objectives)
        self._split.addWidget(
            holding(lower := column(self.dice, rule(across=True), self.log, gap=0))
        )
        lower.setStretch(2, 1)
        self._split.setStretchFactor(1, 1)
        self._split.setSizes([em(14), em(26)])
        self.docked = Docked(
            "game-side", self.view, holding(column(self.aside, self._split, gap=0))
        )
        self.setLayout(layout := column(self.bar, self.docked, gap=0))
        layout.setStretch(1, 1)
        self._state: Position | None = None
        self._focus: Focus | None = None
        self._control: QWidget = self.view
        self.playback.finished.connect(self.settle)

    def clear(self) -> None:
        """Take down all that the last prompt put up."""
        # Hiding a button that has the focus would hand it to whatever comes next.
        focus = QApplication.focusWidget()
        if focus and any(each.isAncestorOf(focus) for each in (self.view, self.dice)):
            self.view.setFocus()
        self._control = self.view
        self.view.use(Tool())
        self.view.board.overlay(Layer.HINT, None)
        self.curtain.lift()
        self.banner.offer()
        for plate in (self.overlays.tray, self.overlays.hand, self.overlays.peek):
            plate.hold()

    def present(self, state: Position, steps: Sequence[Step[Position]]) -> None:
        """`steps` led to it."""
        self._state = state.view(None) if isinstance(state, Play) else state
        self._focus = focus_of(self._state)
        if isinstance(state, Play) and state.acting:
            self.overlays.hand.hold(card_strip(state.acting[0]))
        self.view.show_scenery(scenery_of(state, lately(steps)))

    def settle(self) -> None:
        """The score and the camera wait for what is in motion, so as to give nothing away."""
        state = self._state
        if state is None or self.playback.playing:
            return
        self.bar.present(state if isinstance(state, Play) else None)
        for player, plate in zip(PLAYERS, self.overlays.rosters, strict=True):
            plate.hold(*[Roster(state, player)] if isinstance(state, Play) else [])
        if isinstance(state, Play):
            self._title(state.table.operation)
            fill(self._objectives, objectives_panel(state))
        elif not isinstance(state, Boot):
            self.brief(state.table.operation)
        self._aim()

    def follow(self, focus: Focus) -> None:
        """Have the camera frame something else in this position."""
        self._focus = focus
        self._aim()

    def _aim(self) -> None:
        if self._state and not self.playback.playing:
            self.overlays.arrange()
            subject = extent_of(self._state) or QRectF(0, 0, *self.view.board.mat)
            self.view.frame(subject, self._focus, gently=True)

    def wait_at(self, control: QWidget) -> None:
        """The keys go to this in place of the board, until the screen is cleared."""
        self._control = control
        if self.view.has_attention():
            control.setFocus()

    def take_focus(self) -> None:
        (self.curtain if self.curtain.isVisible() else self._control).setFocus()

    def brief(self, operation: Operation) -> None:
        self._title(operation)
        fill(self._objectives, briefing_panel(operation))

    def _title(self, operation: Operation) -> None:
        clear(self._objectives)
        self.docked.dock.setWindowTitle(f"{operation.title} ({operation.mark.label})")
