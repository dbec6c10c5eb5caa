"""What a form shows beneath its fields: where to begin, a faction's cards, a status in words."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from desktop.documents.packs import own_packs, pack_titles
from desktop.pages.card_view import CardButton
from desktop.pages.packs.binding import Binding
from desktop.pages.packs.document import PackDocument
from desktop.pages.packs.preview import draft_faces
from desktop.widgets.flow import Flow
from desktop.widgets.parts import card, clear, column, em, form, heading, holding, label, link
from desktop.widgets.shortened import shortened
from operations.aetherium.model import pack as aetherium
from operations.aetherium.model.abilities import Condition
from operations.aetherium.model.card_text import status_text
from operations.aetherium.model.cards import Faction
from operations.coiled import pack as coiled
from operations.storage.files import FieldError, Route
from operations.storage.typed import convert

Go = Callable[[Route], object]

_STEPS: dict[Any, dict[str, tuple[str, str]]] = {
    aetherium.Pack: {
        "symbols": ("Symbols", "Name what your dice show, and pick a shape for each."),
        "dice": ("Dice", "Pick the symbols on each face."),
        "statuses": ("Statuses", "Say what abilities can do to a model, and for how long."),
        "factions": ("Factions", "Enter each card, and see it take shape as you type."),
        "tiles": ("Tiles", "Paint the terrain that is printed on each Schema."),
        "operations": ("Operations", "Say each side’s goals, and paint their zones on the board."),
    },
    coiled.CoiledPack: {
        "controls": ("Controls", "The scanner’s d4. Copy the book’s list, and paste it in."),
        "sources": ("Sources", "The scanner’s d6."),
        "species": ("Species", "The scanner’s d8."),
        "vessel_types": ("Vessel types", "The scanner’s d10."),
        "stars": ("Stars", "The Jump’s d20. Rows from a spreadsheet can bring their numbers too."),
    },
}


def _steps(at: Binding, go: Go) -> QWidget:
    rows = form()
    for key, (name, how) in _STEPS[at.part.kind].items():
        rows.addRow(link(name, partial(go, (key,))), label(how, muted=True))
    first = [] if at.document.editable else [_beginning(at.document)]
    return card(heading("To enter your rulebook"), *first, rows, margin=14, gap=10)


def _beginning(document: PackDocument) -> QWidget:
    """Links to the player's own packs, so that they need not start again, or else a hint."""
    titles = pack_titles(document.kind, own_packs(document.kind))
    if not titles:
        return label("First press Customise, for a copy of your own.", bold=True)
    links = (
        link(shortened(title, 16), partial(document.turn_to, document.kind, path))
        for path, title in titles.items()
    )
    return holding(Flow(label("Carry on with", bold=True, wrap=False), *links, gap=10))


def _gallery(faction: Binding, go: Go) -> QWidget:
    flow, shown = Flow(gap=4), list[Any]()
    points = label(muted=True)

    def show(data: dict[str, Any]) -> None:
        cards = faction.part["cards"].inside()
        cost = sum(
            each["points"].value
            for each in cards
            if each["id"].value in faction.part["starter"].value
        )
        limit = faction.part.pack["house"]["point_limit"].value
        points.setText(f"The starter costs {cost} of {limit} points. Click a card to open it.")
        if shown != data["cards"]:
            shown[:] = data["cards"]
            clear(flow)
            for each in cards:
                if faces := [face._replace(faction="") for face in draft_faces(each)]:
                    flow.addWidget(made := CardButton(faces, em(12)))
                    made.clicked.connect(lambda _=False, route=each.route: go(route))

    faction.watch(show)
    return holding(column(points, holding(flow)))


def _wording(status: Binding, _: Go) -> QWidget:
    said = label(scale=1.1)

    def show(data: dict[str, Any]) -> None:
        with suppress(FieldError):
            said.setText(status_text(convert(data, Condition, [])))

    status.watch(show)
    return card(heading("On a card"), said)


def overview(at: Binding, go: Go) -> list[QWidget]:
    makers: dict[Any, Callable[[Binding, Go], QWidget]] = {
        **dict.fromkeys(_STEPS, _steps),
        Faction: _gallery,
        Condition: _wording,
    }
    return [make(at, go)] if (make := makers.get(at.part.kind)) else []
