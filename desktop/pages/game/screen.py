"""The game's screen: one bar, the board with what lies over it, and one dock at the side."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from desktop import theme
from desktop.board import ink, marks, regions
from desktop.board.framing import Focus
from desktop.board.playback import Playback
from desktop.board.positions import lately, scenery_of
from desktop.board.scene import Layer
from desktop.board.view import BoardView, Tool
from desktop.pages.game.bar import Bar
from desktop.pages.game.cards import card_strip
from desktop.pages.game.curtain import Curtain
from desktop.pages.game.document import GameDocument
from desktop.pages.game.focus import around, focus_of, model_focus, subject_of
from desktop.pages.game.inspecting import Inspector, Looking
from desktop.pages.game.overlays import Overlays
from desktop.pages.game.roster import Roster
from desktop.pages.game.score import briefing_panel, objectives_panel
from desktop.pages.page import Host
from desktop.widgets.dice import DiceTray
from desktop.widgets.docks import Docked
from desktop.widgets.log import Log, Role
from desktop.widgets.objection import rule_offer
from desktop.widgets.parts import (
    announce,
    clear,
    column,
    em,
    fill,
    holding,
    link,
    row,
    rule,
    scrolling,
)
from desktop.widgets.shortened import Shortened
from geometry.squares import Footprint, Square
from operations.aetherium.model.layout import PLAYERS, Player
from operations.aetherium.model.pack import Operation
from operations.aetherium.play import events, threats
from operations.aetherium.play.game import Position
from operations.aetherium.play.recap import Recap, last_activation
from operations.aetherium.play.state import Model, Play
from operations.aetherium.setup.boot import Boot
from operations.core.dice import Die
from operations.core.record import Step
from operations.core.rules import Event, Fault


def _role(event: Event) -> Role:
    """The log groups by activation."""
    if isinstance(event, events.Drawn):
        return Role.HEADING
    if isinstance(event, events.ActivationEnded):
        return Role.UNTOLD
    deeds = events.ModelEvent, events.Shifted, events.EntryRolled, events.ShutOut
    return Role.DEED if isinstance(event, deeds) else Role.PLAIN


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
        self.inspector = Inspector(self.view, self.overlays.peek)
        self.playback = Playback(self.view)
        self.curtain = Curtain(self.view, self.playback)
        self.aside, self._objectives = column(), column()
        self.objectives = scrolling(holding(column(self._objectives, None, margin=8)))
        self.objectives.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.dice, self.log = DiceTray(document, (Die.D12, Die.D4)), Log(document, _role)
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
        self._host = host
        self.recap: Recap | None = None
        self.threats = False  # whether the squares that the enemy could hit are hatched
        self._in_hand: list[Model] = []
        self._state: Position | None = None
        self._focus: Focus | None = None
        self._control: QWidget = self.view
        self._told = ""
        self.playback.shown.connect(self._watch)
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
        self.recap, self._in_hand = last_activation(steps), []
        if isinstance(self._state, Play):
            self.view.use(Looking(self.inspector, self._state))
        self.view.show_scenery(scenery_of(state, lately(steps)))

    def settle(self) -> None:
        """The score and the camera wait for what is in motion, so as to give nothing away."""
        state = self._state
        if state is None or self.playback.playing:
            return
        self.bar.present(state if isinstance(state, Play) else None)
        for player, plate in zip(PLAYERS, self.overlays.rosters, strict=True):
            plate.hold(*[self._roster(state, player)] if isinstance(state, Play) else [])
        self._sum_up(state)
        self._hatch()
        if isinstance(state, Play):
            self._title(state.table.operation)
            fill(self._objectives, objectives_panel(state, self.inspector.player, self._point_out))
        elif not isinstance(state, Boot):
            self.brief(state.table.operation)
        self._aim()

    def _roster(self, state: Play, player: Player) -> Roster:
        roster = Roster(state, player)
        for emblem in roster.emblems:
            emblem.pointed.connect(partial(self._inspect, state))
            emblem.picked.connect(self._find)
        return roster

    def _inspect(self, state: Play, model: Model | None) -> None:
        self.view.point_at(None)
        self.view.preview()
        if model:
            self.inspector.show_model(state, model)
            self._point_out(
                [each.at for each in state.models_of(model.player, model.card.id) if each.bit]
            )

    def _find(self, model: Model) -> None:
        if model.bit:
            self.view.keep_in_sight(around([model.at], 3))

    def _point_out(self, squares: Sequence[Square]) -> None:
        rings = [ink.box(Footprint(at), 0.1) for at in squares]
        self.view.draw_for_now(Layer.PREVIEW, lambda p: marks.draw_rings(p, rings, ink.PALE, 0.09))

    def _sum_up(self, state: Position) -> None:
        """The other side's last activation."""
        recap, plate = self.recap, self.overlays.recap
        self.overlays.keep_top = (
            isinstance(state, Play) and state.activations > 0 and not state.outcome
        )
        if not (recap and self.overlays.keep_top and recap.player != self.inspector.player):
            plate.hold()
            return
        line = Shortened(f"{theme.player_glyph(recap.player)} {recap.line}")
        if recap.line != self._told:
            self._told = recap.line
            announce(self, recap.line)
        again = link("↻ Replay", self.replay, "Show that activation again (Ctrl+R)")
        plate.hold(holding(row(theme.tinted(line, recap.player), again, gap=12, grow=0)))

    def replay(self) -> None:
        if self.recap:
            self.playback.skip()
            self.playback.play(self.recap.before, self.recap.steps)
            self.take_focus()

    def _watch(self, event: Event) -> None:
        """Keep in sight whatever is being played out."""
        if event.squares and isinstance(self._state, Play) and not isinstance(event, events.Drawn):
            self.view.keep_in_sight(around(event.squares, 1))

    def toggle_threats(self) -> None:
        self.threats = not self.threats
        self._hatch()

    def _hatch(self) -> None:
        state, draw = self._state, None
        self.bar.tools["threats"].setChecked(self.threats)
        if self.threats and isinstance(state, Play):
            mask = threats.threatened(state, self.inspector.player, *self._in_hand)
            draw = partial(regions.draw_hatched, squares=frozenset(state.server.grid.squares(mask)))
        self.view.board.overlay(Layer.THREATS, draw)

    def refuse(self, fault: Fault) -> None:
        """Once, in the bar, with the way to its rule."""
        self.view.callout.hide()
        self._host.say(
            fault.message,
            rule_offer(self, fault, "play" if isinstance(self._state, Play) else "setup"),
        )

    def follow(self, state: Play, model: Model) -> None:
        """The player has this model in hand, for the camera and the threats."""
        self._focus, self._in_hand = model_focus(state, model), state.team(model)
        if not self.playback.playing:
            self._hatch()
            self._aim()

    def survey(self) -> None:
        """Show the whole Server, until a model is followed again."""
        self._focus = None
        self._aim()

    def _aim(self) -> None:
        if self._state and not self.playback.playing:
            self.overlays.arrange()
            self.view.frame(
                subject_of(self._state) or QRectF(0, 0, *self.view.board.mat),
                self._focus,
                gently=True,
            )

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
