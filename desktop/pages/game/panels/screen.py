"""The game's screen: one bar, the board with what lies over it, and one dock at the side."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, Signal
from PySide6.QtWidgets import QApplication, QWidget

from desktop.board.camera import LEGIBLE
from desktop.board.framing import Focus, fitting
from desktop.board.lines import draw_lines, line_area
from desktop.board.playback import Playback
from desktop.board.positions import lately, scenery_of
from desktop.board.scene import Layer
from desktop.board.view import BoardView, Tool
from desktop.documents.playthrough import Playthrough
from desktop.pages.game.panels.bar import Bar
from desktop.pages.game.panels.cards import card_strip, left_to_spend
from desktop.pages.game.panels.curtain import Curtain
from desktop.pages.game.panels.focus import around, entry_focus, leading, model_focus, subject_of
from desktop.pages.game.panels.inspecting import Inspector, Looking
from desktop.pages.game.panels.overlays import Overlays, Plate
from desktop.pages.game.panels.recap_line import RecapLine
from desktop.pages.game.panels.roster import Roster, roster_facts
from desktop.pages.game.panels.score import briefing_panel, objectives_panel, standing_of
from desktop.pages.game.panels.side_panel import SidePanel
from desktop.pages.game.panels.tabs import SideTabs
from desktop.pages.page import Host
from desktop.widgets.docks import Docked
from desktop.widgets.objection import rule_offer
from desktop.widgets.parts import (
    column,
    em,
    holding,
    literal,
)
from operations.aetherium.model.layout import PLAYERS, Player
from operations.aetherium.model.table import Seat
from operations.aetherium.play.events import Drawn
from operations.aetherium.play.game import Position, view
from operations.aetherium.play.state import Model, Play
from operations.aetherium.review.lines import Line
from operations.aetherium.setup.boot import Boot
from operations.core.rules import Action, Event, Fault
from operations.core.tree import Step


class Orders(NamedTuple):
    """What the app is to do for a player, for as long as the orders `stand`."""

    news: str  # for their opponent
    stand: Callable[[Position], bool]
    actions: Callable[[Position], Sequence[Action]]  # for one of the player's turns


class Screen(QWidget):
    """The board and its panels, as an onlooker sees them. Whoever is to act adds the rest.

    `banner` prompts, `overlays` has the places on the board, and `above` is for more panels at the
    top of the dock. `tabs` has the dock's tabs, and `under` is for what goes below the board.
    """

    deputised = Signal(object)  # the Orders of whoever is being asked
    counted = Signal(object)  # the action of a by-hand goal's counter
    outdated = Signal()  # the same position should be presented afresh

    def __init__(self, host: Host, document: Playthrough[Position]) -> None:
        super().__init__()
        self.bar, self.view, self.side = Bar(host), BoardView(), SidePanel(document)
        self.banner, self.above = self.bar.banner, self.side.above
        self.dice, self.log = self.side.dice, self.side.log
        self.overlays = Overlays(self.view, self.banner.offered)
        self.inspector = Inspector(self.view, self.overlays.peek)
        self.playback = Playback(self.view)
        self.curtain = Curtain(self.view, self.playback)
        self.recap_line = RecapLine(self.overlays.recap, self.playback, document)
        self.tabs, self.under = SideTabs(self.side), column(self.view, gap=0)
        self.under.setStretch(0, 1)
        self.docked = Docked("game-side", holding(self.under), self.tabs)
        self.setLayout(layout := column(self.bar, self.docked, gap=0))
        layout.setStretch(1, 1)
        self._host = host
        self._state: Position | None = None
        self._whole: Position | None = None  # with its secrets, for a player's own PAD
        self.assists = True  # whether the app offers to play for them
        self.asked: Player | None = None  # the person who is being asked to choose
        self._in_hand: Model | None = None
        self._standing: object = None  # what the objectives were last drawn from
        self._rosters: dict[Player, tuple[object, Roster]] = {}  # with what each was drawn from
        self._surveying = False
        self._dwelling: Focus | None = None
        self._control: QWidget = self.view
        self._unseen: deque[Step[Position]] = deque()
        self.playback.reached.connect(self._reach)
        self.playback.shown.connect(self._watch)
        self.playback.finished.connect(self.settle)

    def clear(self) -> None:
        """Take down all that the last prompt put up."""
        # Hiding a button that has the focus would hand it to whatever comes next.
        focus = QApplication.focusWidget()
        if focus and any(each.isAncestorOf(focus) for each in (self.view, self.dice)):
            self.view.setFocus()
        self._control, self._state, self._in_hand, self._surveying = self.view, None, None, False
        self._dwelling = self.asked = None
        self.view.use(Tool())
        self.view.board.overlay(Layer.HINT, None)
        self.curtain.lift()
        self.banner.offer()
        self.banner.preface = ""
        for plate in (self.overlays.tray, self.overlays.hand, self.overlays.peek):
            plate.hold()

    def present(self, state: Position, steps: Sequence[Step[Position]]) -> None:
        """Show a position, which `steps` led to. The caller then prompts, and calls `settle`."""
        self._whole, self._state = state, (state := view(state, None))
        self.view.show_scenery(scenery_of(state, lately(steps)))
        self.recap_line.follow(steps)
        # Diagnostics are of interest only until the first piece is laid.
        rolled = next((step for step in reversed(steps) if step.roll), None)
        in_play = rolled and rolled.parent and isinstance(rolled.parent.state, Play)
        self.side.show_dice(bool(state.roll or in_play or (rolled and rolled is steps[-1])))
        if isinstance(state, Play):
            self.view.use(Looking(self.inspector, state))
            if model := leading(state):
                # Not yet made, since whoever is asked usually puts up a card of their own.
                left = left_to_spend(state, model)
                self.overlays.hand.otherwise(partial(card_strip, state, model, left))

    def override(self) -> None:
        self._host.action("override").trigger()

    def show_lines(self, good: Line | None, poor: Line | None) -> None:
        """Draw a better line of play, and a worse one, from the position where they begin."""
        if lines := [line for line in (good, poor) if line]:
            self.view.show_scenery(scenery_of(lines[0].before))  # without the last one's marks
            self.view.draw(Layer.MARKS, lambda painter: draw_lines(painter, good, poor))
            self.dwell_on(line_area(*lines))

    def settle(self) -> None:
        """The score and the camera wait for what is in motion, so as to give nothing away."""
        self.overlays.hand.fall_back()
        state = self._state
        if state is None or self.playback.playing:
            return
        play = state if isinstance(state, Play) else None
        self.bar.present(play)
        for player, plate in zip(PLAYERS, self.overlays.rosters, strict=True):
            if play:
                self._show_roster(play, player, plate)
            else:
                self._rosters.pop(player, None)
                plate.hold()
        self.overlays.keep_top = bool(play and not play.outcome)
        under_way = play and play.activations and not play.outcome
        self.recap_line.show_to(self.inspector.player if under_way else None)
        if not isinstance(state, Boot):
            operation = state.table.operation
            self.docked.dock.setWindowTitle(literal(f"{operation.title} ({operation.mark.label})"))
            standing = state.table, play and standing_of(play, self.inspector.player)
            if standing != self._standing:  # most actions change none of it
                self._standing = standing
                self.side.show_objectives(
                    objectives_panel(play, self.inspector, self.counted.emit)
                    if play
                    else briefing_panel(state.table)
                )
        self._aim()

    def _show_roster(self, state: Play, player: Player, plate: Plate) -> None:
        """Show a player's roster. A lone person's PAD is on show; two at one window must ask."""
        table, whole = state.table, self._whole
        assert isinstance(whole, Play)
        side, person = whole.side(player), table.seat(player) is Seat.HUMAN
        alone = table.seats.count(Seat.HUMAN) == 1
        own = person and side.ordered and not state.outcome and (alone or player == self.asked)
        pad = side.pad if own else ()
        facts, shown = (roster_facts(state, player), pad), self._rosters.get(player)
        if shown and shown[0] == facts:
            shown[1].follow(state)
        else:
            plate.hold(roster := Roster(state, player, self.inspector, pad, shut=not alone))
            self._rosters[player] = facts, roster

    def follow(self, model: Model) -> None:
        """Have the camera and the threats follow the model that the player has in hand."""
        again, self._in_hand, self._surveying = self._in_hand, model, False
        if again:
            self._aim()

    def survey(self) -> None:
        """Show the whole Server, until a model is followed again."""
        self._surveying = True
        self._aim()

    def dwell_on(self, area: QRectF) -> None:
        """Have the camera show this, until the screen is cleared. It moves only if it must."""
        wide, near = area.adjusted(-4, -4, 4, 4), area.adjusted(-1, -1, 1, 1)
        self._dwelling = Focus("dwelling", wide, near, area)

    def show_side(self, panel: QWidget | None = None) -> None:
        """The game's own, unless another is named."""
        self.docked.dock.show()
        self.tabs.turn_to(panel or self.side)

    def toggle_threats(self) -> None:
        self.inspector.showing_threats = not self.inspector.showing_threats
        self.bar.tools["threats"].setChecked(self.inspector.showing_threats)
        self._aim()

    def _aim(self) -> None:
        state = self._state
        if state is None or self.playback.playing:
            return
        play, focus = state if isinstance(state, Play) else None, None
        self.inspector.show_threats(play, self._in_hand)
        if self._dwelling:
            focus = self._dwelling
        elif play and not self._surveying and (model := self._in_hand or leading(play)):
            focus = model_focus(play, model)
        elif play:
            focus = entry_focus(play)
        self.overlays.arrange()
        subject = subject_of(state) or QRectF(0, 0, *self.view.board.mat)
        if self._dwelling and not self._legible(self._dwelling.core):
            subject, focus = self._dwelling.area, None  # small, rather than cut off
        self.view.frame(subject, focus, gently=True)

    def _legible(self, area: QRectF) -> bool:
        """Whether it fits between the rosters and above the card, at the camera's usual zoom."""
        hand = self.overlays.hand
        below = 0 if hand.isHidden() else hand.height()
        room = QRectF(self.view.rect()).adjusted(em(5), em(2), -em(4), -below)
        return fitting(area, room) >= LEGIBLE

    def play_out(self, before: Position, steps: Sequence[Step[Position]]) -> None:
        """Animate steps that were just played. The dice and the log keep pace with the board."""
        self._state = None  # so that the position that is leaving is not settled again
        self._unseen += steps
        self.playback.play(before, steps)
        self._reach(None)

    def _reach(self, step: Step[Position] | None) -> None:
        if self._unseen and self._unseen[0] is step:
            self._unseen.popleft()
        self.dice.hold_back(len(self._unseen))
        self.log.hold_back(len(self._unseen))

    def _watch(self, event: Event) -> None:
        """Keep in sight whatever is being played out."""
        if event.squares and isinstance(self._state, Play) and not isinstance(event, Drawn):
            bases = [self.view.board.shown.base_at(square) for square in event.squares]
            self.view.keep_in_sight(around((s for base in bases for s in base.squares()), 0.8))

    def refuse(self, fault: Fault) -> None:
        """Show a refusal in the bar, once, with a link to its rule."""
        self.view.callout.hide()
        page = "play" if isinstance(self._state, Play) else "setup"
        self._host.say(fault.message, rule_offer(self, fault, page))

    def wait_at(self, control: QWidget) -> None:
        """The keys go to this in place of the board, until the screen is cleared."""
        self._control = control
        if self.view.has_attention():
            control.setFocus()

    def take_focus(self) -> None:
        (self.curtain if self.curtain.isVisible() else self._control).setFocus()
