"""The controls for what cannot be dragged. Each change is an override, made at once."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QCompleter,
    QGridLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSpinBox,
    QWidget,
)

from desktop import theme
from desktop.board.picture import figure_icon, status_icon
from desktop.pages.game.panels.cards import facing_pad, portrait
from desktop.pages.game.phases.base import SendActions
from desktop.pages.game.phases.by_hand.tools import Choose, Chosen, set_model
from desktop.widgets.flow import Flow
from desktop.widgets.parts import button, column, em, heading, holding, label, literal, row, set_tip
from desktop.widgets.shortened import shortened
from geometry.sight import FACINGS
from operations.aetherium.model.layout import PLAYERS, Player, Schema
from operations.aetherium.play import actions, objectives
from operations.aetherium.play.overrides import AMOUNTS, POINTS
from operations.aetherium.play.state import Model, Play
from operations.core.rules import Action
from operations.core.text import isolated, listed


def _number(
    name: str, value: int, allowed: range, act: SendActions, set_to: Callable[[int], Action]
) -> QSpinBox:
    box = QSpinBox(minimum=allowed[0], maximum=allowed[-1])
    box.setKeyboardTracking(False)
    box.setValue(value)
    box.setAccessibleName(name)
    box.valueChanged.connect(lambda number: act(set_to(number)))
    return box


def _captioned(caption: str, control: QWidget) -> QWidget:
    return holding(column(label(caption, scale=0.82, muted=True, wrap=False), control, None, gap=1))


def _named(state: Play, player: Player, lines: float) -> str:
    return f"{theme.player_glyph(player)} {shortened(state.table.name(player), lines)}"


def _tokens(state: Play, model: Model, act: SendActions) -> Iterator[QWidget]:
    entry = QLineEdit(maxLength=80, placeholderText="Name a token")
    entry.setAccessibleName("Token to add")
    entry.setFixedWidth(em(7))
    known = [*state.pack.statuses, *(each for m in state.models for each in m.conditions)]
    titles = list(dict.fromkeys(each.title for each in known))
    hint = f" These are known: {listed(titles)}." if titles else ""
    set_tip(entry, isolated(f"Any name will do.{hint}"))
    completer = QCompleter(titles, entry)
    completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    entry.setCompleter(completer)

    def add() -> None:
        if entry.text().strip():
            act(actions.OverrideToken(model.at, entry.text()))
        else:
            entry.setFocus()

    entry.returnPressed.connect(add)
    yield _captioned("Token or status", holding(row(entry, button("Add", add), gap=3)))
    for status in model.conditions:
        action = actions.OverrideToken(model.at, status.id, remove=True)
        off = button(f"{shortened(status.title, 5)} ✕", partial(act, action), tip="Take it off")
        off.setIcon(status_icon(status))
        off.setAccessibleName(f"Remove {status.title}")
        yield _captioned("", off)


def model_panel(state: Play, model: Model, act: SendActions) -> QWidget:
    name = theme.tinted(label(shortened(model.name, 8), bold=True, wrap=False), model.player)
    head = row(portrait(model.card, model.player, em(3)), name, gap=8)
    if not model.bit:
        back = label("Click a square to put it on the Server.", muted=True, wrap=False)
        return holding(row(head, back, gap=14))
    stability = _number(
        "Stability", model.stability, AMOUNTS, act, lambda n: set_model(model, stability=n)
    )
    parts = [holding(head), _captioned(f"Stability, of {model.card.stability}", stability)]
    if model in state.acting:
        cs = _number(
            "CS", state.budget(model).cs, AMOUNTS, act, partial(actions.OverrideCs, model.at)
        )
        parts.append(_captioned("CS", cs))
    turns = {
        way: partial(act, set_model(model, facing=way))
        for way in FACINGS
        if way is not model.facing
    }
    parts.append(facing_pad(turns, "for nothing"))
    return holding(Flow(*parts, *_tokens(state, model, act), gap=8))


def fixture_panel(state: Play, index: int, act: SendActions) -> QWidget:
    fixture, choices = state.server.fixtures[index], []
    for player in (*PLAYERS, None):
        action = actions.OverrideControl(fixture.at, player)
        choices.append(
            button(_named(state, player, 7) if player else "Nobody", partial(act, action))
        )
        choices[-1].setCheckable(True)
        choices[-1].setChecked(state.control[index] == player)
    return holding(Flow(label(f"Who controls the {fixture}?", bold=True, wrap=False), *choices))


def schema_panel(schema: Schema, act: SendActions) -> QWidget:
    turns = (
        button(text, partial(act, actions.OverrideSchema(schema.at, schema.at, quarters)))
        for text, quarters in (("↺ Turn left", -1), ("↻ Turn right", 1))
    )
    return holding(Flow(label(f"The {schema}", bold=True, wrap=False), *turns))


def sides_panel(state: Play, act: SendActions) -> QWidget:
    grid, score = QGridLayout(), objectives.score(state)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(3)
    for place, caption in enumerate(("RAM", "Points"), 1):
        grid.addWidget(label(caption, scale=0.82, muted=True, wrap=False), 0, place)
    for player in PLAYERS:
        name, ram = state.table.name(player), state.side(player).ram
        set_ram, set_score = (
            partial(actions.OverrideRam, player),
            partial(actions.OverrideScore, player),
        )
        parts = (
            theme.tinted(label(_named(state, player, 3.4), scale=0.88, wrap=False), player),
            _number(f"RAM of {name}", ram, AMOUNTS, act, set_ram),
            _number(f"Points of {name}", score[player - 1], POINTS, act, set_score),
        )
        for place, part in enumerate(parts):
            grid.addWidget(part, player, place)
    return holding(grid)


def absent_panel(state: Play, choose: Choose) -> Iterator[QWidget]:
    """The models that are deleted, escaped or waiting, if there are any."""
    buttons = []
    for model in (each for each in state.models if not each.bit):
        back = button(
            "", partial(choose, Chosen(model=model.id)), tip=f"{model.name}, {model.status}"
        )
        back.setAccessibleName(f"Bring back {model.name} of {state.table.name(model.player)}")
        back.setProperty("quiet", True)
        back.setIcon(figure_icon(model.card, model.player))
        back.setIconSize(QSize(em(1.6), em(1.6)))
        buttons.append(back)
    if buttons:
        yield heading("Bring back")
        yield holding(Flow(*buttons, gap=2))


def ending_button(state: Play, act: SendActions) -> QPushButton:
    made = button("End the game", lambda: None)
    endings = {
        "The objectives decide": actions.OverrideEnd(),
        **{f"{_named(state, p, 12)} wins": actions.OverrideEnd(p) for p in PLAYERS},
        "A draw": actions.OverrideEnd(draw=True),
    }
    made.setMenu(menu := QMenu(made))
    for text, action in endings.items():
        menu.addAction(literal(text), partial(act, action))
    return made
