"""A form for settling anything by hand, for players who own the rulebook."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QSpinBox, QWidget

from desktop.pages.game.document import GameDocument
from desktop.widgets.objection import Objection
from desktop.widgets.parts import button, clear, column, em, fill, form, label, row
from geometry.sight import FACINGS
from geometry.squares import Square
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.play import actions, objectives, referee
from operations.aetherium.play.overrides import AMOUNTS, POINTS
from operations.aetherium.play.state import Model, Play

Build = Callable[[], actions.Override]


class OverrideDialog(QDialog):
    """Each kind of override lays out its own fields and returns what builds its action."""

    def __init__(self, parent: QWidget, document: GameDocument, state: Play) -> None:
        super().__init__(parent)
        self.setWindowTitle("Override")
        self._document, self._state = document, state
        kinds: dict[str, Callable[[], Build]] = {
            "A model's square, facing or stability": self._model,
            "A Schema's place": self._schema,
            "Control of a Node or Pylon": self._control,
            "RAM": self._ram,
            "Victory points": self._score,
        }
        if state.acting:
            kinds["CS of an acting model"] = self._cs
        kinds["End the game"] = self._end
        self.kind = QComboBox()
        self.kind.setAccessibleName("What to set")
        self.kind.addItems(list(kinds))
        self.kind.currentIndexChanged.connect(lambda at: self._lay_out([*kinds.values()][at]))
        self._holder, self.problem = column(), Objection()
        self._buttons = button("Cancel", self.reject), button("Apply", self._apply, primary=True)
        self._buttons[1].setDefault(True)
        about = label("Resolve something by your own rulebook, and record it here.", muted=True)
        buttons = row(None, *self._buttons)
        self.setLayout(
            column(about, self.kind, self._holder, self.problem, None, buttons, margin=14)
        )
        self.resize(em(26), em(19))
        self._lay_out(self._model)

    def _lay_out(self, kind: Callable[[], Build]) -> None:
        clear(self._holder)
        self.problem.say(None)
        self.fields: dict[str, Any] = {}
        self._build = kind()
        fill(self._holder, form(*self.fields.items()))
        before = self.kind
        for field in self.fields.values():
            self.setTabOrder(before, field)
            before = field

    def _choice(
        self, name: str, items: Iterable[tuple[str, Any]], show: Callable[[Any], object] = id
    ) -> Callable[[], Any]:
        """`show` fills the other fields with how the chosen thing stands now."""
        texts, values = zip(*items, strict=True)
        box = QComboBox()
        box.addItems(texts)
        box.currentIndexChanged.connect(lambda index: show(values[index]))
        show(values[0])
        self.fields = {name: box, **self.fields} if show is not id else {**self.fields, name: box}
        return lambda: values[box.currentIndex()]

    def _number(self, name: str, allowed: range) -> QSpinBox:
        box = self.fields[name] = QSpinBox(minimum=allowed[0], maximum=allowed[-1])
        return box

    def _square(self) -> QLineEdit:
        box = self.fields["Square"] = QLineEdit(placeholderText="such as C12")
        return box

    def _players(self) -> list[tuple[str, Any]]:
        return [(self._state.table.name(player), player) for player in PLAYERS]

    def _models(self, models: Iterable[Model]) -> list[tuple[str, Model]]:
        return [(f"{self._state.table.name(m.player)}: {m.name}", m) for m in models]

    def _model(self) -> Build:
        at = self._square()
        facing = self._choice("Facing", ((each.capitalize(), each) for each in FACINGS))
        *_, facings = self.fields.values()
        stability = self._number("Stability", AMOUNTS)

        def show(model: Model) -> None:
            at.setText(str(model.at) if model.bit else "")
            facings.setCurrentIndex(FACINGS.index(model.facing))
            stability.setValue(model.stability)

        model = self._choice("Model", self._models(self._state.models), show)
        return lambda: actions.OverrideModel(
            model().player,
            model().card.id,
            model().number,
            Square.named(at.text()) if at.text().strip() else None,
            facing(),
            stability.value(),
        )

    def _schema(self) -> Build:
        at, turns = self._square(), self._number("Quarter turns clockwise", range(4))
        schemas = ((f"The {schema}", schema) for schema in self._state.layout.schemas)
        schema = self._choice("Schema", schemas, lambda chosen: at.setText(str(chosen.at)))
        return lambda: actions.OverrideSchema(schema().at, Square.named(at.text()), turns.value())

    def _control(self) -> Build:
        piece = self._choice("Piece", ((f"The {f}", f.at) for f in self._state.server.fixtures))
        player = self._choice("Controlled by", [*self._players(), ("Nobody", None)])
        return lambda: actions.OverrideControl(piece(), player())

    def _ram(self) -> Build:
        ram, side = self._number("RAM", AMOUNTS), self._state.side
        player = self._choice("Player", self._players(), lambda p: ram.setValue(side(p).ram))
        return lambda: actions.OverrideRam(player(), ram.value())

    def _cs(self) -> Build:
        cs, state = self._number("CS", AMOUNTS), self._state
        acting = self._models(state.acting)
        model = self._choice("Model", acting, lambda m: cs.setValue(state.budget(m).cs))
        return lambda: actions.OverrideCs(model().at, cs.value())

    def _score(self) -> Build:
        points, score = self._number("Points", POINTS), objectives.score(self._state)
        player = self._choice("Player", self._players(), lambda p: points.setValue(score[p - 1]))
        return lambda: actions.OverrideScore(player(), points.value())

    def _end(self) -> Build:
        wins = [(f"{name} wins", actions.OverrideEnd(player)) for name, player in self._players()]
        scored = ("The objectives decide", actions.OverrideEnd())
        return self._choice("Result", [scored, *wins, ("A draw", actions.OverrideEnd(draw=True))])

    def _apply(self) -> None:
        try:
            action = self._build()
        except ValueError as error:
            self.problem.say(f"{error}.")
            return
        if fault := referee.fault(self._state, action):
            self.problem.say(fault)
        elif self._document.act(action):
            self.accept()
