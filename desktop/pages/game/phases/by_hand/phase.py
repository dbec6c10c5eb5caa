"""The screen on which the game is set by hand."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from desktop.board.picture import figure_icon, piece_icon
from desktop.board.tray import TrayButton
from desktop.pages.game.phases.base import PhaseScreen
from desktop.pages.game.phases.by_hand import panels, tools
from desktop.pages.game.phases.by_hand.tools import Chosen
from desktop.widgets.parts import button, column, em, holding, label, rule
from geometry.squares import Square
from operations.aetherium.model.cards import Exe
from operations.aetherium.model.layout import LARGE, Ground, Schema, Terrain
from operations.aetherium.play import state as play
from operations.aetherium.play.state import Play
from operations.core.rules import Action
from operations.core.text import isolated

_PIECES, _SCHEMAS = "pieces", "schemas"
_PAINT = "Click or drag to paint. Start on the same terrain to rub it out."
_HINTS = {
    _PIECES: "Drag a model. Click one, or a Node or Pylon, to change it.",
    _SCHEMAS: "Drag a Schema, with all that is on it. A right click turns it.",
    Ground.OBSTACLE: _PAINT,
    Ground.RESISTOR: _PAINT,
}
_A1 = Square(0, 0)


def _ability(state: Play) -> Exe | None:
    return state.activation.by_hand if state.activation else None


def _moment(state: Play) -> tuple[int, int]:
    return state.activations, len(state.activation.ran) if state.activation else 0


class ByHandPhase(PhaseScreen[Play]):
    """The screen for overrides. It opens on request or for a by-hand ability, until Done."""

    _opened: tuple[int, int] | None = None
    _settled: tuple[int, int] | None = None  # the ability that is done with
    _tool, _chosen = _PIECES, Chosen()
    _focus = ""  # the name of the control that was in use, since each change rebuilds them all

    def takes(self, state: Play) -> bool:
        """Whether it is the screen for a position."""
        if not _ability(state):
            self._settled = None
        due = _ability(state) and self._settled != _moment(state)
        if not (due or self._opened == _moment(state)):
            self.forget()
        return bool(due or self._opened)

    def forget(self) -> None:
        self._opened, self._tool, self._chosen, self._focus = None, _PIECES, Chosen(), ""

    def toggle(self, state: Play) -> None:
        if self.takes(state):
            self._opened, self._settled = None, _moment(state)
        else:
            self._opened = _moment(state)
        self.screen.outdated.emit()

    def present(self, state: Play) -> None:
        self._state = state
        self.screen.survey()
        self.banner.offer(button("Done", partial(self.toggle, state), primary=True))
        ending = panels.ending_button(state, self._set)
        if state.phase in (play.Phase.ACTING, play.Phase.ORDERING):
            self.tray_plate.hold(self._tray(ending))
            self.tools[self._tool].setChecked(True)
        else:
            self.banner.say("Override", "Until every program is in, the game can only be ended.")
            self.tray_plate.hold(ending)
        controls = (
            each for plate in (self.hand, self.tray_plate) for each in plate.findChildren(QWidget)
        )
        used = (c for c in controls if self._focus and c.isVisible() and _name(c) == self._focus)
        self.screen.wait_at(next(used, self.view))

    def _set(self, *actions: Action) -> bool:
        focus, tool = QApplication.focusWidget(), self.view.tool
        self._focus = _name(focus) if focus else ""
        done = self.act(*actions)
        if self.view.tool is tool:
            self.screen.outdated.emit()  # it was refused, or only asked of a friend
        return done

    def _tray(self, ending: QWidget) -> QWidget:
        state, grid = self._state, QGridLayout()
        first = state.models[0]
        icons = {
            _PIECES: figure_icon(first.card, first.player),
            _SCHEMAS: piece_icon(Schema(LARGE, _A1)),
            **{kind.value: piece_icon(Terrain(_A1, kind)) for kind in Ground},
        }
        self.tools = {}
        grid.setSpacing(3)
        for index, (name, icon) in enumerate(icons.items()):
            made = TrayButton(self.view, icon, name.capitalize(), partial(self._take, name))
            made.setIconSize(QSize(em(1.3), em(1.3)))
            made.setProperty("tight", True)
            self.tools[name] = made
            grid.addWidget(made, *divmod(index, 2))
        sides = panels.sides_panel(state, self._set)
        absent = panels.absent_panel(state, self._bring_back)
        return holding(column(grid, rule(across=True), sides, *absent, ending, gap=5))

    def _take(self, tool: str) -> None:
        if tool != self._tool:
            self._tool, self._chosen = tool, Chosen()
        self._show()

    def _bring_back(self, chosen: Chosen) -> None:
        self.tools[_PIECES].setChecked(True)
        self._choose(chosen)
        self.view.setFocus()

    def _choose(self, chosen: Chosen) -> None:
        self._chosen = chosen
        self._show()

    def _show(self) -> None:
        state, ability = self._state, _ability(self._state)
        title = (
            f"{state.name}: {ability.title}, by hand"
            if ability
            else "Override: set the game by hand"
        )
        self.banner.say(title, _HINTS[self._tool], state.player)
        panel = self._panel()
        panel.setMinimumSize(em(28), em(3.3))  # so that the board stays still as a piece is chosen
        self.hand.hold(*self._words(ability), panel)
        if self._tool in (_PIECES, _SCHEMAS):
            kind = tools.Pieces if self._tool == _PIECES else tools.Schemas
            self.view.use(kind(self.view, self._set, state, self._chosen, self._choose))
        else:
            self.view.use(tools.Painting(self.view, self._set, state, Ground(self._tool)))

    def _words(self, ability: Exe | None) -> Iterator[QWidget]:
        if ability:
            yield label(isolated(ability.by_hand), bold=True)

    def _panel(self) -> QWidget:
        state, (model, fixture, schema) = self._state, self._chosen
        if model is not None:
            return panels.model_panel(state, state.models[model], self._set)
        if fixture is not None:
            return panels.fixture_panel(state, fixture, self._set)
        if schema is not None:
            return panels.schema_panel(state.layout.schemas[schema], self._set)
        return label("Each change is logged. A distant friend has to agree to it.", muted=True)


def _name(control: QWidget) -> str:
    return control.accessibleName() or str(control.property("text") or "")
