"""The boot phase as one screen, whose defaults start a game in a click."""

from collections.abc import Hashable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QComboBox, QSpinBox, QWidget

from desktop import theme
from desktop.pages.game.document import GameDocument
from desktop.pages.game.new_game.player_form import CollectiveForm
from desktop.pages.game.new_game.server_choice import ServerChoice, Source
from desktop.settings import settings
from desktop.widgets.objection import Objection
from desktop.widgets.pack_chooser import PackChooser
from desktop.widgets.parts import (
    announce,
    button,
    column,
    em,
    font,
    holding,
    label,
    row,
    rule,
    scrolling,
    set_tip,
)
from desktop.widgets.shortened import Shortened
from operations.aetherium.model.goal_text import GoalText, outcome
from operations.aetherium.model.goals import Fixture, Goal
from operations.aetherium.model.layout import PLAYERS, Layout, Player
from operations.aetherium.model.operation import MAX_POINTS, Operation
from operations.aetherium.model.pack import PACK, Pack, built_in
from operations.aetherium.model.table import Collective, Seat
from operations.aetherium.play import objectives, wording
from operations.aetherium.play.game import new_game
from operations.aetherium.setup.boot import (
    Begin,
    Boot,
    RollToChoose,
    default_collective,
    first_choice,
    point_limit,
)
from operations.core.rules import Fault, Refusal

_NARROW = 50  # lines of text, under which the three columns become one


def _terms(operation: Operation, pack: Pack) -> str:
    words = GoalText(operation, pack)

    def said(goal: Goal, rest: str) -> str:
        whose = f"{theme.player_glyph(goal.player)} " if goal.player else ""
        return f"{whose}{words.label(goal)}{rest}"

    scores = (said(goal, f": {outcome(goal)}") for goal in operation.goals if goal.scores)
    ends = [said(goal, " (wins)" if goal.wins else "") for goal in objectives.deciding(operation)]
    ends.append(wording.rounds_label(operation))
    return f"{' · '.join(scores)}\nIt ends when: {' · '.join(ends)}".strip()


def _casting(operation: Operation, player: Player) -> Hashable:
    """All that an Operation says of a side's programs. While it stays, so do the player's picks."""
    role = operation.role(player)
    return role.picks, role.point_limit, tuple(operation.given(player))


def _is_plain(operation: Operation, player: Player) -> bool:
    """Whether a side picks freely, as in most games."""
    return _casting(operation, player) == (True, None, ())


def _first_offer(pack: Pack, operation: Operation, player: Player) -> Collective:
    """What this side played last, if that suits the pack and the Operation."""
    if (ids := settings().collectives[player - 1]) and _is_plain(operation, player):
        last = Collective(ids[0], ids[1:])
        if not any(last.faults(pack)):
            return last
    return default_collective(pack, operation, player)


def _shrinking(box: QComboBox, letters: int) -> None:
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(letters)
    box.currentTextChanged.connect(lambda text: set_tip(box, text))


class NewGameForm(QWidget):
    def __init__(self, document: GameDocument) -> None:
        super().__init__()
        self._document = document
        self._pack: Pack | None = None
        self._cast: dict[Player, Hashable] = {}
        first = CollectiveForm(PLAYERS[0])
        self.operation = QComboBox()
        self.operation.setAccessibleName("Operation")
        self.operation.setMaxVisibleItems(20)
        self.operation.setFont(font(1.2, bold=True))
        self.operation.activated.connect(self._refresh)
        tip = "If you cannot agree, the winner of a diagnostics roll chooses the Operation."
        self.roll = button("Roll for it", self._roll, tip=tip)
        self._summary, self._terms = label(scale=1.1), label(scale=0.9, muted=True)
        self.choice = ServerChoice()
        self.choice.changed.connect(self._refresh)
        self.players = [first, CollectiveForm(PLAYERS[1])]
        for side, name in zip(self.players, settings().names, strict=True):
            side.name.setText(name)
            side.changed.connect(self._offer_start)
        self.packs = PackChooser(PACK, built_in)
        self.packs.chosen.connect(lambda: document.open(new_game(self.packs.pack)))
        _shrinking(self.operation, 8)
        _shrinking(self.packs, 12)
        self.limit = QSpinBox(maximum=MAX_POINTS)
        self.limit.setAccessibleName("Point limit")
        set_tip(self.limit, "The most that each Collective may cost in this game. It is House.")
        self.limit.valueChanged.connect(self._limit_points)
        self.real = QCheckBox("Real dice")
        set_tip(self.real, "Roll your own dice, and type in what they show.")
        self.real.clicked.connect(lambda real: setattr(document, "real_dice", real))
        self._note, self._problem = Shortened(muted=True), Objection()
        self.start = button("Start", self._start, primary=True)
        self.start.setFont(font(1.2, bold=True))
        self.setFocusProxy(self.start)

        top = row(self.operation, self.roll, grow=0)
        middle = column(top, self._summary, self._terms, self.choice, self._problem)
        middle.setStretch(3, 1)
        self._columns = row(first, middle, self.players[1], margin=10, gap=14)
        for index, stretch in enumerate((5, 8, 5)):
            self._columns.setStretch(index, stretch)
        self._pack_caption = label("Pack", wrap=False)
        self._limit_caption = label(wrap=False)
        limit = row(self._limit_caption, self.limit)
        foot = row(self._pack_caption, self.packs, limit, self.real, self._note, self.start, grow=4)
        foot.setContentsMargins(10, 6, 10, 6)
        foot.setSpacing(10)
        self.setLayout(column(scrolling(holding(self._columns)), rule(across=True), foot, gap=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow, ways = self.width() < em(_NARROW), QBoxLayout.Direction
        self._columns.setDirection(ways.TopToBottom if narrow else ways.LeftToRight)
        self.choice.preview.setMinimumHeight(em(12 if narrow else 4))
        for side in self.players:
            side.setMinimumHeight(em(24) if narrow else 0)
        self._terms.setVisible(self.height() > em(32))
        self.start.setMinimumWidth(em(4.5 if narrow else 9))
        self._pack_caption.setVisible(not narrow)
        self._limit_caption.setText("House limit" if narrow else "Point limit (House)")

    def prepare(self, opponent: str | None, layout: Layout | None, pack: Pack | None) -> bool:
        """Open a new game, on this form. What is not given stays as it was last time."""
        if not self._document.open(None):
            return False
        source = None
        if opponent:
            self.players[0].take_seat(Seat.HUMAN)
            self.players[1].take_seat(Seat(opponent))
            source = Source.TURNS if opponent == Seat.HUMAN else Source.FAIR
        self.choice.take(layout, source)
        self.operation.setCurrentIndex(-1)
        chosen = self.packs.reread()
        return self._document.open(new_game(pack or chosen))

    def present(self, state: Boot) -> None:
        pack, record, saved = state.pack, self._document.record, self.choice.saved
        assert record
        if pack != self._pack:
            self._pack, self._cast = pack, {}
            self.limit.setValue(pack.house.point_limit)
            self.choice.take(saved)
            self.operation.clear()
            published = sum(not operation.original for operation in pack.operations)
            for operation in sorted(pack.operations, key=lambda each: each.original):
                if operation.original and self.operation.count() == published > 0:
                    self.operation.insertSeparator(published)
                self.operation.addItem(f"{operation.title} ({operation.mark.label})", operation.id)
            self.operation.setCurrentIndex(-1)
        if pack != self.packs.pack:  # it came with a saved game or layout
            self.packs.setPlaceholderText(pack.name)
            self.packs.setCurrentIndex(-1)
        if self.operation.currentIndex() < 0:
            usual = (saved and pack.operation_of(saved)) or first_choice(pack, saved)
            self.operation.setCurrentIndex(self.operation.findData(usual.id))
        if record.redoable and isinstance(begin := record.redoable.action, Begin):
            self._recall(pack, begin)
        self.real.setChecked(self._document.real_dice)
        self.roll.setEnabled(not state.disputed)
        self._note.setText("Point at a card for its text and its House values.")
        theme.tinted(self._note, state.chooser)
        if state.chooser:
            self._note.setText(won := wording.tell(record.steps[-1].events[-1], state))
            announce(self, won)
        self._refresh()

    def _recall(self, pack: Pack, begin: Begin) -> None:
        """Show the choices that an undo has just taken back."""
        operation, layout = pack.operation(begin.operation), begin.layout
        self.operation.setCurrentIndex(self.operation.findData(operation.id))
        saved = layout if layout.pieces and layout != operation.layout else None
        self.choice.take(saved, Source.TURNS)
        self.choice.sides.setEnabled(True)
        self.choice.sides.show_mat(layout.mat)
        self._cast = {player: _casting(operation, player) for player in PLAYERS}
        self.limit.setValue(
            pack.house.point_limit if begin.point_limit is None else begin.point_limit
        )
        for index, side in enumerate(self.players):
            if begin.seats[index] is Seat.HUMAN:
                side.name.setText(begin.names[index])
            side.take_seat(begin.seats[index])
            side.cast(pack, operation)
            fixed = not operation.role(PLAYERS[index]).picks
            side.offer(pack, begin.collectives[index], fixed=fixed)

    def _chosen(self) -> Operation:
        operations = self._document.pack.operations
        return next((o for o in operations if o.id == self.operation.currentData()), operations[0])

    def _refresh(self) -> None:
        pack, operation = self._document.pack, self._chosen()
        self._summary.setText(operation.summary)
        self._terms.setText(terms := _terms(operation, pack))
        set_tip(self._summary, terms)
        self.choice.present(pack, operation)
        for player, side in zip(PLAYERS, self.players, strict=True):
            fixed = not operation.role(player).picks
            side.cast(pack, operation)
            if self._cast.get(player) != (cast := _casting(operation, player)):
                self._cast[player] = cast
                side.offer(pack, _first_offer(pack, operation, player), fixed=fixed)
            nodes = any(
                feat.piece is Fixture.NODE for goal in operation.goals for feat in goal.feats
            )
            side.picker.play_for(nodes=nodes and not fixed)
        roles = map(operation.role, PLAYERS)
        self.limit.setEnabled(any(role.picks and role.point_limit is None for role in roles))
        self._limit_points()

    def _limit_points(self) -> None:
        pack, operation = self._document.pack, self._chosen()
        for player, side in zip(PLAYERS, self.players, strict=True):
            side.limit_to(point_limit(pack, operation, player, self._limit))
        self._offer_start()

    @property
    def _limit(self) -> int | None:
        """The point limit for this game, or None if it is the pack's own."""
        points = self.limit.value()
        usual = not self.limit.isEnabled() or points == self._document.pack.house.point_limit
        return None if usual else points

    def _offer_start(self) -> None:
        """Enable Start if the rules accept the game that the form describes."""
        state = self._document.state
        if not isinstance(state, Boot) or not all(side.picker.cards for side in self.players):
            return
        problem: Fault | str = self.choice.problem
        try:
            state.apply(self._begin())
        except Refusal as refusal:
            problem = refusal.fault
        self.start.setEnabled(not problem)
        for each in (self.real, self.roll):  # with a friend, no roll is made on one side alone
            each.setVisible(self.players[1].seated is not Seat.FRIEND)
        # A player's own side objects to their Collective.
        theirs = isinstance(problem, Fault) and problem.rule == "collective"
        self._problem.say(None if theirs else problem)

    def _names(self) -> tuple[str, str]:
        return self.players[0].named, self.players[1].named

    def _roll(self) -> None:
        self.operation.setFocus()
        self._document.act(RollToChoose(self._names()))

    def _begin(self) -> Begin:
        first, second = self.players
        collectives, seats = (first.collective, second.collective), (first.seated, second.seated)
        return Begin(
            self._names(), self._chosen().id, collectives, self.choice.server, seats, self._limit
        )

    def _start(self) -> None:
        settings().names = self.players[0].name.text(), self.players[1].name.text()
        if self._limit is None and all(_is_plain(self._chosen(), each) for each in PLAYERS):
            first, second = ((each.faction, *each.programs) for each in self._begin().collectives)
            settings().collectives = first, second
        settings().store()
        self._document.act(self._begin())
