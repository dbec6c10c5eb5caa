"""Both Collectives at a glance: RAM, recalibrations, and each model's stability."""

from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from desktop import theme
from desktop.pages.game.cards import card_text, portrait
from desktop.widgets.gauge import Gauge
from desktop.widgets.parts import column, em, holding, label, row, set_tip
from operations.aetherium.model.layout import PLAYERS, Player
from operations.aetherium.model.pack import Card, When
from operations.aetherium.play.state import Model, Play, Status
from operations.aetherium.play.turns import full_ram


def _health(models: list[Model]) -> str:
    statuses = {model.status for model in models}
    if Status.PRESENT not in statuses:
        return min(statuses, key=list(Status).index).value
    return "  ".join(f"{m.stability}/{m.card.stability}" for m in models if m.bit)


def _program(state: Play, player: Player, card: Card) -> QWidget:
    models, due = state.models_of(player, card.id), card.id in state.side(player).pad
    acting = bool(state.activation and models[0].id in state.activation.models)
    name = label(card.title, scale=0.92, bold=acting, muted=not (due or acting), wrap=False)
    name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    gone = not any(model.in_play for model in models)
    health = label(_health(models), scale=0.92, muted=gone, wrap=False)
    done = label("" if due or acting or gone else "✓", scale=0.92, muted=True, wrap=False)
    made = holding(row(portrait(card, player, em(1.1)), name, done, health, gap=4, grow=1))
    turn = "" if gone else "\nStill in the PAD." if due else "\nDrawn in this round."
    made.setAccessibleName(f"{card.title}, stability {health.text()}")
    set_tip(made, card_text(card) + turn)
    return made


def _side(state: Play, player: Player) -> QLayout:
    side, colour = state.side(player), theme.player_colour(player)
    last = min(t.count for t in state.table.operation.triggers if t.when is When.RECALIBRATIONS)
    ram = Gauge("RAM", colour).set(side.ram, max(side.ram, full_ram(state, player)), str(side.ram))
    rounds = Gauge("Recalibrations", colour).set(min(side.recalibrations, last), last)
    gauges = row(ram, rounds, gap=10)
    gauges.setContentsMargins(0, 0, 0, 3)
    return column(
        theme.tinted(
            label(f"{theme.player_glyph(player)} {state.table.name(player)}", bold=True), player
        ),
        gauges,
        *(_program(state, player, card) for card in state.table.cards(player)),
        gap=1,
    )


def roster(state: Play) -> QLayout:
    return column(*(_side(state, player) for player in PLAYERS), gap=8)
