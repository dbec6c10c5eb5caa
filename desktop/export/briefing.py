"""The briefing sheet: an Operation's aims, goals and sides on one page, with its map."""

from functools import partial
from html import escape

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from desktop.board import ink
from desktop.board.scenery import Scenery, layout_scenery
from desktop.export import plan
from desktop.export.paper import Painting, pdf, upright
from desktop.export.sheet import GAP, MARGIN, TextColumn, lines, runs, section, sheet_page
from geometry.squares import Square
from operations.aetherium.model.goal_text import GoalText, outcome
from operations.aetherium.model.goals import Goal
from operations.aetherium.model.layout import PLAYERS, SIZE_NAMES, Player
from operations.aetherium.model.operation import Deployment, Operation, Placed
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.rule_sets import newest
from operations.aetherium.model.zones import Anchor, Zone
from operations.aetherium.play import objectives, wording
from operations.aetherium.setup.boot import point_limit
from operations.core.text import counted, listed
from operations.core.workers import Progress, unwatched

_TEXT_SIZES = 11, 10, 9, 8, 7, 6, 5, 4, 3


def _where(zone: Zone) -> str:
    if zone.of is Anchor.SQUARES:
        first, last = (Square(*map(end, zip(*zone.squares, strict=True))) for end in (min, max))
        whole = len(set(zone.squares)) == (last.x - first.x + 1) * (last.y - first.y + 1) > 1
        return f"{first} to {last}" if whole else runs(list(zone.squares))
    if zone.of is Anchor.NOISE:
        return "the quantum noise"
    noun = f"{SIZE_NAMES[zone.size]} Schema" if zone.size else zone.of.capitalize()
    noun += f" of player {zone.player}" if zone.player else ""
    piece = f"{noun}, number {zone.nth} as they are laid" if zone.nth else f"each {noun}"
    return f"within {counted(zone.within, 'square')} of {piece}" if zone.within else piece


def _goals(operation: Operation, pack: Pack, player: Player | None) -> str:
    def said(goal: Goal) -> str:
        return f"<p><b>{outcome(goal)}:</b> {escape(GoalText(operation, pack).label(goal))}.</p>"

    goals = [*(goal for goal in operation.goals if goal.scores), *objectives.deciding(operation)]
    return "".join(said(goal) for goal in goals if goal.player == player)


def _given(given: Placed, operation: Operation, pack: Pack) -> str:
    how = [f"on {', '.join(map(str, given.at))}"] if given.at else []
    how += [f"arriving in its side’s round {given.round}"] if given.round > 1 else []
    how += [f"in {operation.zone(given.zone).title}"] if given.zone else []
    return ", ".join([f"Given {pack.given_card(given).title}", *how]) + "."


def _side(operation: Operation, pack: Pack, player: Player) -> str:
    role, given = operation.role(player), operation.given(player)
    limit = counted(point_limit(pack, operation, player), "point")
    facts = [f"Picks programs for up to {limit}." if role.picks else "Picks no programs."]
    facts += [_given(each, operation, pack) for each in given]
    if not operation.layout:
        facts.append(f"Lays {counted(role.pylons, 'Pylon')}.")
    if operation.deployment is Deployment.TOKENS:
        facts.append("Tokens decide where each program enters.")
    elif role.zone:
        facts.append(f"Loads in {operation.zone(role.zone).title}.")
    elif role.picks or not all(each.at for each in given):
        facts.append(f"Loads within {newest().load_range} squares of its Pylons.")
    aim = f"<p><i>{escape(role.aim)}</i></p>" if role.aim else ""
    return section(f"Player {player}", aim, _goals(operation, pack, player), lines(*facts))


def _shared(operation: Operation, pack: Pack) -> tuple[str, str]:
    """What holds for both players: the goals, and the ground."""
    end = f"<p><b>Ends the game:</b> {escape(wording.rounds_label(operation))}.</p>"
    server = ["It is as the map shows. The next page says where each piece goes."]
    if not operation.layout:
        pool = [f"{n} {SIZE_NAMES[size]}" for size, n in operation.pool.sizes.items() if n]
        apart = f"Nodes and Pylons are more than {counted(operation.spacing, 'square')} apart."
        server = [f"Lay it by turns, from these Schemas: {listed(pool)}.", apart]
    server += ["A data cache starts in the Node."] if operation.cache else []
    zones = (f"<p><b>{escape(zone.title)}:</b> {_where(zone)}.</p>" for zone in operation.zones)
    both = section("Both players", _goals(operation, pack, None), end)
    return both, section("The Server", lines(*server), *zones)


def _paint(
    page: QSizeF, operation: Operation, pack: Pack, scenery: Scenery | None, painter: QPainter
) -> None:
    room = page - QSizeF(MARGIN, MARGIN) * 2
    facts = f"Aetherium briefing  ·  {operation.mark.label} rules"
    head = f'<p class="title">{escape(operation.title)}</p>{lines(facts, operation.summary)}'
    pairs = [[_side(operation, pack, player) for player in PLAYERS], _shared(operation, pack)]
    width = (room.width() - GAP) / 2
    for size in _TEXT_SIZES:  # the map keeps half of the page
        rows = [[TextColumn(head, room.width(), size)]]
        rows += [[TextColumn(html, width, size) for html in pair] for pair in pairs]
        heights = [max(column.height for column in row) + GAP for row in rows]
        if sum(heights) <= room.height() * (0.5 if scenery else 1):
            break
    top: float = MARGIN
    for row, height in zip(rows, heights, strict=True):
        for index, column in enumerate(row):
            column.draw(painter, QPointF(MARGIN + index * (width + GAP), top))
        top += height
        painter.setPen(ink.pen(plan.BLACK, 0.6))
        painter.drawLine(
            QPointF(MARGIN, top - GAP / 2), QPointF(page.width() - MARGIN, top - GAP / 2)
        )
    if scenery:
        area = QRectF(MARGIN, top, room.width(), page.height() - MARGIN - top)
        plan.draw_plan(painter, area, scenery)


def briefing_pdf(
    operation: Operation, pack: Pack, paper: str, progress: Progress = unwatched
) -> bytes:
    """An Operation's briefing as a PDF, with the setup sheet if it has its own Server."""
    layout = operation.layout and replace(operation.layout, operation=operation.id)
    scenery = layout_scenery(layout, pack) if layout else None
    briefing: Painting = partial(_paint, upright(paper), operation, pack, scenery)
    pages = [briefing, sheet_page(scenery, pack, paper)] if scenery else [briefing]
    return pdf(operation.title, paper, pages, progress)
