"""The one screen for an Operation: its board, beside its goals, zones and sides as sentences."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QLineEdit, QSizePolicy, QWidget

from desktop import theme
from desktop.pages.packs import controls
from desktop.pages.packs.balance_bar import BalanceBar
from desktop.pages.packs.binding import Binding
from desktop.pages.packs.form import (
    EntryList,
    PartForm,
    error_at,
    field_rows,
    focus_on,
    remover,
    reveal,
)
from desktop.pages.packs.operation_board import OperationBoard
from desktop.pages.packs.sentence import Sentence, registered
from desktop.widgets.flow import Flow
from desktop.widgets.parts import (
    card,
    column,
    em,
    font,
    heading,
    holding,
    label,
    link,
    row,
    scrolling,
)
from operations.aetherium.model.layout import PLAYERS, Player
from operations.pack_editor import blanks, sentences
from operations.pack_editor.change import Change
from operations.pack_editor.new_entries import can_add
from operations.storage.files import Route

_NO_GOALS = "With no goal, every game is a draw. Add one, and then change its words."


def _line(at: Binding, key: str, placeholder: str) -> QLineEdit:
    made = controls.line(inner := at.inner(key))
    made.setPlaceholderText(placeholder)
    registered(inner, made)
    return made


def _lines(at: Binding) -> list[Sentence]:
    return [Sentence(at, line) for line in sentences.SENTENCES[at.part.kind].lines]


def _action(at: Binding, text: str, do: Callable[[], object], tip: str = "") -> QWidget:
    made = link(text, do, tip)
    made.setEnabled(at.document.editable)
    return made


def _boxed(at: Binding, *parts: QWidget | QLayout) -> QWidget:
    """An entry's sentences, with its faults and a button to remove it."""
    body = column(*parts, error_at(at), gap=4)
    return card(row(body, column(remover(at), None), grow=0, gap=0), margin=7)


class OperationForm(PartForm):
    def _build(self, at: Binding) -> None:
        title = _line(at, "title", "Its name")
        self.board, self.balance = OperationBoard(at), BalanceBar(at)
        title.setFont(font(1.15, bold=True))
        summary = registered(aim := at.inner("summary"), controls.area(aim, "The aim, in brief"))
        rest = field_rows(at, "deployment", "cache", "cache_at", "as_drawn", "mark", "original")
        stands, own = self.controls[(*at.route, "as_drawn")], at.document.editable
        at.inner("layout").watch(lambda layout: stands.setEnabled(own and layout is not None))
        lies = self.controls[(*at.route, "cache_at")]

        def offer_square(data: dict[str, object]) -> None:
            applies = data.get("cache") and data.get("as_drawn")
            lies.setEnabled(own and bool(applies or data.get("cache_at") or lies.hasFocus()))

        at.watch(offer_square)
        self.panel = scrolling(
            holding(
                column(
                    column(title, error_at(at.inner("title")), summary, error_at(at), gap=4),
                    self._section("Goals", *self._goals(at)),
                    self._section("Zones", *self._zones(at)),
                    self._section("Given programs", *self._given(at)),
                    self._section("Sides", *self._sides(at)),
                    self._section("Also", rest),
                    None,
                    margin=4,
                    gap=14,
                )
            )
        )
        self.panel.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        left = column(self.board, self.balance, gap=4)
        left.setStretch(0, 1)
        self._whole = row(left, self.panel, gap=8)
        self._whole.setStretch(0, 11)
        self._whole.setStretch(1, 10)
        self.setLayout(self._whole)

    def turn_to(self, route: Route) -> None:
        self.balance.forget()
        self.board.forget()
        super().turn_to(route)
        self.board.view.fit()
        self.panel.verticalScrollBar().setValue(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow, ways = self.width() < em(44), QBoxLayout.Direction
        self._whole.setDirection(ways.TopToBottom if narrow else ways.LeftToRight)
        for each in (self.board, self.panel):
            each.setMinimumHeight(em(26) if narrow else 0)

    def _section(self, title: str, *parts: QWidget | QLayout) -> QLayout:
        return column(heading(title), *parts, gap=5)

    def _add(self, make: Callable[[Change], Route]) -> Route:
        """Add an entry, and bring it into sight."""
        with self.binding.document.changing() as change:
            route = make(change)
        focus_on(next((made for key, made in self.controls.items() if key[:-1] == route), None))
        reveal(self.errors[route].parentWidget() or self)
        return route

    def _adder(self, at: Binding, *ways: QWidget) -> QWidget:
        more = holding(Flow(*ways, gap=12))
        at.controls[at.route] = ways[0]
        at.watch(lambda _: more.setEnabled(at.document.editable and can_add(at.part)))
        return more

    def _goals(self, operation: Binding) -> list[QWidget]:
        at, none = operation.inner("goals"), label(_NO_GOALS, muted=True)
        add = controls.Picker(self._add_goal)
        add.setPlaceholderText("+ Add a goal…")
        add.setAccessibleName("Add a goal")
        at.watch(lambda _: add.present({name: name for name in blanks.FIRST_GOALS}, None))
        at.watch(lambda goals: none.setVisible(not goals))
        rounds = Sentence(operation, sentences.ROUNDS)
        return [none, EntryList(at, self._goal), error_at(at), self._adder(at, add), rounds]

    def _add_goal(self, name: str) -> None:
        start, route = blanks.FIRST_GOALS[name], self.binding.route
        before = len(self.binding.part["zones"].value)
        self._add(lambda change: blanks.add_goal(change, route, start))
        if len(self.binding.part["zones"].value) > before and self.board.drawing.fixed:
            self.board.paint(before)

    def _goal(self, at: Binding) -> QWidget:
        also, (deed, reward) = at.inner("also"), _lines(at)
        more = link("+ and…", partial(self._add, lambda c: c.add(also.route)), "A second condition")
        also.watch(lambda _: more.setEnabled(at.document.editable and can_add(also.part)))
        return _boxed(at, deed, EntryList(also, self._condition), row(reward, more, grow=0))

    def _condition(self, at: Binding) -> QWidget:
        return holding(column(row(*_lines(at), remover(at), grow=0), error_at(at), gap=2))

    def _zones(self, operation: Binding) -> list[QWidget]:
        at = operation.inner("zones")
        add = link("+ Add a zone", self._add_zone, "A place for a goal, or for a side to load in")
        return [EntryList(at, self._zone), error_at(at), self._adder(at, add)]

    def _add_zone(self) -> None:
        route = self._add(lambda change: blanks.add_zone(change, self.binding.route))
        if self.board.drawing.fixed:
            self.board.paint(int(route[-1]))

    def _zone(self, at: Binding) -> QWidget:
        tip = "Drag over its squares. The Server is then the same in every game."
        paint = _action(at, "Paint it", partial(self.board.paint, int(at.route[-1])), tip)
        return _boxed(at, row(_line(at, "title", "Its name"), paint, grow=0, gap=10), *_lines(at))

    def _sides(self, operation: Binding) -> list[QWidget]:
        at = operation.inner("sides")

        def add(player: Player, change: Change) -> Route:
            change.set((*(route := change.add(at.route)), "player"), player)
            return route

        def show(sides: list[dict[str, object]]) -> None:
            for player, way in ways.items():
                way.setVisible(all(side["player"] != player for side in sides))

        ways = {
            p: _action(at, f"+ Player {p} differs", partial(self._add, partial(add, p)))
            for p in PLAYERS
        }
        at.watch(show)
        return [EntryList(at, self._side), error_at(at), holding(Flow(*ways.values(), gap=12))]

    def _side(self, at: Binding) -> QWidget:
        name = label(bold=True, wrap=False)
        at.inner("player").watch(lambda p: name.setText(f"{theme.player_glyph(p)} Player {p}"))
        aim = _line(at, "aim", "Its own aim, in a sentence")
        return _boxed(at, row(name, aim, grow=1, gap=10), *_lines(at))

    def _given(self, operation: Binding) -> list[QWidget]:
        at = operation.inner("programs")
        tip = "It costs no points. It can be placed on the board, or arrive in a later round."
        add = link("+ Give a program", partial(self._add, lambda c: c.add(at.route)), tip)
        return [EntryList(at, self._program), error_at(at), self._adder(at, add)]

    def _program(self, at: Binding) -> QWidget:
        squares, (who, how) = at.inner("at"), _lines(at)
        tip = "Click its square. The Server is then the same in every game."
        place = _action(at, "Place it", partial(self.board.place, int(at.route[-1])), tip)
        lift = _action(at, "Take it off", partial(squares.store, []), "Its player then loads it")
        squares.watch(lambda placed: lift.setVisible(bool(placed)))
        return _boxed(at, who, row(how, lift, place, grow=0, gap=10))
