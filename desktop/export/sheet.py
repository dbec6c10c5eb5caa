"""The setup sheet: one page to take to a real table."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from itertools import groupby

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QPagedPaintDevice,
    QPageLayout,
    QPainter,
    QPalette,
    QTextDocument,
)

from desktop.board import ink
from desktop.board.scenery import Figure, Scenery
from desktop.export import plan
from desktop.export.paper import FINE, Painting, fine_text, pdf, upright, use_points
from geometry.squares import Square
from operations.aetherium.model import judge
from operations.aetherium.model.layout import (
    PLAYERS,
    SIZE_NAMES,
    Ground,
    Layout,
    Node,
    Piece,
    Player,
    Pylon,
    Schema,
    Terrain,
)
from operations.aetherium.model.operation import Deployment
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.rule_sets import newest
from operations.aetherium.play import wording
from operations.aetherium.setup.places import need_of
from operations.core.rules import Mark
from operations.core.text import counted, listed

# Lengths are in points.
MARGIN, GAP, _LEGEND = 36, 14, 16
_TEXT_SIZES = (9, 8, 7, 6, 5, 4, 3)
_MOST_ROWS, _MOST_RUNS = 30, 24
_EMBLEM_CELL = "\u00a0\u2060" * 4  # a blank in the list of programs, where a model is drawn
_A1 = Square(0, 0)


def section(title: str, *blocks: str) -> str:
    return f'<p class="head">{title.upper()}</p>{"".join(blocks)}' if any(blocks) else ""


def lines(*texts: str) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts)


def _table(rows: list[tuple[str, ...]]) -> str:
    """Rows as an HTML table, with the first column in bold."""
    cells = "".join(
        f"<tr><td><b>{escape(key)}</b></td>{''.join(f'<td>{escape(c)}</td>' for c in rest)}</tr>"
        for key, *rest in rows[:_MOST_ROWS]
    )
    more = lines(f"{len(rows) - _MOST_ROWS} more are on the map.") if rows[_MOST_ROWS:] else ""
    return f'<table cellspacing="0">{cells}</table>{more}' if rows else ""


def _unprinted(layout: Layout, pack: Pack) -> list[Terrain]:
    """The terrain that takes a marker, since no tile has it."""
    tiles = {tile.id: tile for tile in pack.tiles}
    tiled = (schema for schema in layout.schemas if schema.tile in tiles)
    printed = {each for s in tiled for each in tiles[s.tile or ""].terrain(s.at, s.turns)}
    return [each for each in layout.terrain if each not in printed]


def _fetch(scenery: Scenery, pack: Pack) -> str:
    layout = scenery.layout
    sizes = Counter(schema.size for schema in layout.schemas)
    grounds = Counter(terrain.kind for terrain in _unprinted(layout, pack))
    wanted = [
        *((sizes[n], f"{name} Schema", f", {n}×{n}") for n, name in SIZE_NAMES.items()),
        (len(layout.nodes), "Node", ""),
        (len(layout.pylons), "Pylon", ""),
        *((grounds[kind], f"{kind} marker", "") for kind in Ground),
        (len(scenery.figures), "model", ""),
    ]
    rows = [(str(n), f"{noun}{'s' if n > 1 else ''}{note}") for n, noun, note in wanted if n]
    return section("Fetch", _table([("1", f"mat, {layout.mat} squares"), *rows]))


def runs(squares: list[Square]) -> str:
    """Squares in words, with those in a line given by their ends."""
    left, found = set(squares), []
    for start in sorted(left, key=lambda square: (square.y, square.x)):
        if start in left:
            end, step = start, (1, 0) if start.shifted(1, 0) in left else (0, 1)
            while end.shifted(*step) in left:
                end = end.shifted(*step)
                left.remove(end)
            found.append(f"{start}\u2060–\u2060{end}" if end != start else str(start))
    return ", ".join(found[:_MOST_RUNS]) + (" and more: see the map" if found[_MOST_RUNS:] else "")


def _terrain(layout: Layout, pack: Pack) -> str:
    markers = _unprinted(layout, pack)
    kinds = ((kind, [t.at for t in markers if t.kind is kind]) for kind in Ground)
    lists = (f"<p><b>{kind.capitalize()}s:</b> {runs(at)}</p>" for kind, at in kinds if at)
    how = "Turn each tile clockwise as listed. On the map, teeth mark its top edge."
    counts = Counter(terrain.kind for terrain in layout.terrain)
    needed = listed([counted(counts[kind], f"{kind} marker") for kind in Ground if counts[kind]])
    if needed:
        how += f" On blank Schemas the map takes {needed}."
    tiled = any(schema.tile for schema in layout.schemas)
    return section("Terrain", lines(how) if tiled else "", *lists)


def _where(scenery: Scenery, pack: Pack) -> str:
    rows: list[tuple[str, ...]] = []
    for key, piece in plan.labelled(scenery.layout):
        if isinstance(piece, Schema):
            name = f"{SIZE_NAMES[piece.size].capitalize()} {'(added)' if piece.added else 'Schema'}"
            name = wording.printing(piece, pack, "") or name
        else:
            owner = scenery.control.get(piece.at)
            name = type(piece).__name__ + (f", player {owner}" if owner else "")
            name += ", crowded" if piece.crowded else ""
        last = piece.footprint.last
        rows.append((key, name, str(last) if last == piece.at else f"{piece.at} to {last}"))
    return section("Where each goes", _table(rows))


def _by_program(scenery: Scenery) -> list[list[Figure]]:
    return [list(figures) for _, figures in groupby(scenery.figures, lambda f: (f.player, f.card))]


def _programs(scenery: Scenery) -> str:
    rows: list[tuple[str, ...]] = [
        (_EMBLEM_CELL, figures[0].card.title, _squares(figures)) for figures in _by_program(scenery)
    ]
    return section("Programs", _table(rows))


def _squares(figures: Iterable[Figure]) -> str:
    return ", ".join(str(figure.at) for figure in figures)


def _objectives(scenery: Scenery, pack: Pack) -> str:
    layout, operation = scenery.layout, pack.operation_of(scenery.layout)
    if operation is None:
        return section("Objectives", lines("This Server is for any Operation that you agree on."))
    said = [*wording.briefing(operation, pack), *wording.notices(operation, layout, pack)]
    if operation.deployment is Deployment.TOKENS:
        said.append("Nothing is loaded in advance: tokens decide where each program enters.")
    elif not (scenery.figures or any(role.zone for role in operation.sides)):
        said.append(f"Load each model within {newest().load_range} squares of one of your Pylons.")
    if operation.mark is not Mark.BOOK:
        said.append(f"These objectives are {operation.mark.label} rules, not published ones.")
    return section("Objectives", f"<p><b>{escape(operation.summary)}</b></p>", lines(*said))


def _title(scenery: Scenery, pack: Pack) -> str:
    layout, operation = scenery.layout, pack.operation_of(scenery.layout)
    facts = ["Aetherium setup sheet", operation.title if operation else "Any Operation"]
    # Once play has begun, Schemas shift and the setup rules no longer hold.
    if not scenery.figures:
        if faults := judge.faults(layout, pack):
            facts.append(f"NOT LEGAL ({counted(len(faults), 'broken rule')}): {faults[0].message}")
        elif need_of(layout, pack):
            facts.append("Unfinished: place the rest by the setup rules")
    name = " ".join(layout.name.split()) or (operation.title if operation else "Server")
    return f'<p class="title">{escape(name)}</p>{lines("  ·  ".join(facts))}'


class TextColumn:
    """A column of text at one size."""

    def __init__(self, html: str, width: float, size: float) -> None:
        self._document = document = QTextDocument()
        font, pixels = QFont(), round(size * FINE)
        font.setPixelSize(pixels)
        document.setDefaultFont(font)
        document.setDocumentMargin(0)
        document.setDefaultStyleSheet(
            f"p {{ margin: 0 0 {pixels // 4}px 0 }} td {{ padding-right: {pixels * 2 // 3}px }}"
            f".head {{ font-weight: bold; margin-top: {pixels}px }}"
            f".title {{ font-weight: bold; font-size: {pixels * 2}px; margin: 0 }}"
        )
        document.setHtml(html)
        document.setTextWidth(width * FINE)
        self.height = document.size().height() / FINE

    def draw(self, painter: QPainter, at: QPointF, figures: Iterable[Figure] = ()) -> None:
        # On paper the ink is black whatever the theme.
        context, palette = QAbstractTextDocumentLayout.PaintContext(), QPalette()
        palette.setColor(QPalette.ColorRole.Text, plan.BLACK)
        context.palette = palette
        with fine_text(painter, at):
            self._document.documentLayout().draw(painter, context)
            for cell, figure in zip(self._emblem_cells(), figures, strict=False):
                painter.save()
                painter.translate(cell.topLeft())
                painter.scale(*[cell.height() / figure.card.base] * 2)
                plan.draw_figure(painter, replace(figure, at=_A1))
                painter.restore()

    def _emblem_cells(self) -> list[QRectF]:
        document = self._document
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        place = document.documentLayout().blockBoundingRect
        return [place(block) for block in blocks if block.text() == _EMBLEM_CELL]


def _draw_legend(painter: QPainter, strip: QRectF, scenery: Scenery) -> None:
    layout = scenery.layout
    owners = {scenery.control.get(pylon.at) for pylon in layout.pylons}
    entries: list[tuple[Piece, Player | None, str]] = [
        *((Node(_A1), None, "Node") for _ in layout.nodes[:1]),
        *(
            (Pylon(_A1, 1), owner, f"Player {owner}’s Pylon" if owner else "Pylon")
            for owner in (*PLAYERS, None)
            if owner in owners
        ),
        *(
            (Terrain(_A1, kind), None, kind.capitalize())
            for kind in Ground
            if any(terrain.kind is kind for terrain in layout.terrain)
        ),
    ]
    names = [name for _, _, name in entries] + ["Grey: Schema.  White: quantum noise."]
    widths = [len(name) * 4.2 + 28 for name in names]
    x = strip.center().x() - sum(widths) / 2 + 14
    for (piece, owner, name), width in zip(entries, widths, strict=False):
        painter.save()
        painter.translate(x, strip.top())
        painter.scale(11 / piece.size, 11 / piece.size)
        plan.draw_piece(painter, piece, owner)
        painter.restore()
        TextColumn(lines(name), 200, 8).draw(painter, QPointF(x + 15, strip.top()))
        x += width
    TextColumn(lines(names[-1]), 200, 8).draw(painter, QPointF(x, strip.top()))


def _paint(painter: QPainter, page: QSizeF, scenery: Scenery, pack: Pack) -> None:
    """Paint the setup sheet on `page`, the room inside the margins."""
    title = TextColumn(_title(scenery, pack), page.width(), _TEXT_SIZES[0])
    bodies = (
        _fetch(scenery, pack) + _terrain(scenery.layout, pack),
        _where(scenery, pack),
        _objectives(scenery, pack) + _programs(scenery),
    )
    width = (page.width() - 2 * GAP) / 3
    # The map keeps over half of the page; long lists get smaller type.
    for size in _TEXT_SIZES:
        columns = [TextColumn(body, width, size) for body in bodies]
        tallest = max(column.height for column in columns)
        if tallest <= page.height() * 0.36:
            break
    mat, top = scenery.layout.mat, title.height + GAP / 2
    room = page.height() - top - _LEGEND - GAP - tallest
    area = QRectF(0, top, page.width(), min(room, page.width() * mat.height / mat.width + GAP))
    title.draw(painter, QPointF())
    plan.draw_plan(painter, area, scenery)
    _draw_legend(painter, QRectF(0, area.bottom() + 2, page.width(), _LEGEND), scenery)
    rule = area.bottom() + _LEGEND + GAP / 3
    painter.setPen(ink.pen(plan.BLACK, 0.6))
    painter.drawLine(QPointF(0, rule), QPointF(page.width(), rule))
    figures = [program[0] for program in _by_program(scenery)]
    for index, column in enumerate(columns):
        column.draw(painter, QPointF(index * (width + GAP), rule + GAP / 2), figures)


def paint_sheet(printer: QPagedPaintDevice, scenery: Scenery, pack: Pack) -> bool:
    """Print it on whatever paper the printer has. False if the printer cannot be opened."""
    printer.setPageMargins(QMarginsF(*[MARGIN] * 4), QPageLayout.Unit.Point)
    painter = QPainter()
    if not painter.begin(printer):
        return False
    use_points(painter)
    _paint(painter, printer.pageLayout().paintRect(QPageLayout.Unit.Point).size(), scenery, pack)
    return painter.end()


def sheet_page(scenery: Scenery, pack: Pack, paper: str) -> Painting:
    def page(painter: QPainter) -> None:
        painter.translate(MARGIN, MARGIN)
        _paint(painter, upright(paper) - QSizeF(MARGIN, MARGIN) * 2, scenery, pack)

    return page


def sheet_pdf(scenery: Scenery, pack: Pack, paper: str) -> bytes:
    return pdf(scenery.layout.name or "Setup sheet", paper, [sheet_page(scenery, pack, paper)])
