"""The library's grid. Only the cards in sight are read, judged and drawn."""

from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QBrush, QMouseEvent, QPainter, QPen, QPixmap
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from desktop.board import ink
from desktop.board.picture import paint_thumbnail
from desktop.board.scenery import layout_scenery
from desktop.documents.library import NAME_LIMIT, LibraryFile, note_rename
from desktop.widgets.parts import em, font, literal_tip
from operations.aetherium.model import judge
from operations.aetherium.model.pack import Pack
from operations.aetherium.setup.places import need_of
from operations.aetherium.workshop.fairness import fairness
from operations.core.text import counted
from operations.storage.files import FileError

Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag


class Summary(NamedTuple):
    """What a layout's card says. `actions` are its buttons, of which Enter presses the last."""

    facts: str
    verdict: str
    actions: tuple[str, ...]

    @property
    def playable(self) -> bool:
        return "play" in self.actions


@lru_cache(maxsize=2048)
def summary_of(entry: LibraryFile) -> Summary:
    found = entry.contents
    if isinstance(found, str):
        return Summary(entry.path.name, "Damaged", ())
    layout, pack = found.layout, found.pack
    operation = pack.operation_of(layout)
    title = operation.title if operation else layout.operation or "Any Operation"
    facts = " · ".join(filter(None, (title, str(layout.mat), layout.pack)))
    if found.warning:
        missing = "Operation" if layout.operation and not operation else "Pack"
        return Summary(facts, f"{missing} is missing", ("edit",))
    if faults := judge.faults(layout, pack):
        return Summary(facts, counted(len(faults), "broken rule"), ("mend",))
    weighed = fairness(layout, pack)
    if need_of(layout, pack) or weighed is None:
        verdict = "Unfinished"
    else:
        verdict = "Fair" if weighed.verdict().even else "Lopsided"
    return Summary(facts, verdict if entry.own else "Built-in", ("edit", "play"))


@lru_cache(maxsize=2048)
def suits(entry: LibraryFile, pack: Pack) -> bool:
    """Whether it can be played with this pack, whichever it was made for."""
    if isinstance(found := entry.contents, str):
        return False
    known = found.layout.operation is None or pack.operation_of(found.layout)
    return bool(known) and not judge.faults(found.layout, pack)


@lru_cache(maxsize=128)
def _thumbnail(entry: LibraryFile, width: int, height: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(QSize(width, height) * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(ink.NOISE)
    found = entry.contents
    with QPainter(pixmap) as painter:
        area = QRectF(0, 0, width, height)
        if isinstance(found, str):
            painter.setPen(ink.PALE)
            text = f"This file cannot be opened.\n\n{found[:1].upper()}{found[1:160]}"
            flags = _Align.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(area.adjusted(8, 4, -8, -4), flags, text)
        else:
            paint_thumbnail(painter, area, layout_scenery(found.layout, found.pack))
    return pixmap


class LayoutList(QAbstractListModel):
    renamed = Signal(object, str)  # a LibraryFile, and the name typed for it

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[LibraryFile] = []

    def hold(self, entries: list[LibraryFile]) -> None:
        self.beginResetModel()
        self.entries = entries
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def flags(self, index: Index) -> Qt.ItemFlag:
        own = index.isValid() and self.entries[index.row()].own
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if own else Qt.ItemFlag(0))

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        if role in (_Role.DisplayRole, _Role.EditRole):
            return entry.name
        if role not in (_Role.ToolTipRole, _Role.AccessibleTextRole):
            return None
        cause = entry.contents if isinstance(entry.contents, str) else entry.contents.warning
        text = "\n".join([entry.name, *summary_of(entry)[:2], cause]).strip()
        return literal_tip(text) if role == _Role.ToolTipRole else text

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        entry, name = self.entries[index.row()], " ".join(str(value).split())
        if name and name != entry.name:
            self.renamed.emit(entry, name)
        return True


class _Parts(NamedTuple):
    card: QRect
    picture: QRect
    name: QRect
    facts: QRect
    foot: QRect


def _parts(cell: QRect) -> _Parts:
    card, line = cell.adjusted(5, 5, -5, -5), em(1.25)
    inner = card.adjusted(8, 8, -8, -8)
    foot = QRect(inner.left(), inner.bottom() - em(1.7), inner.width(), em(1.7))
    facts = QRect(inner.left(), foot.top() - line - 4, inner.width(), line)
    name = facts.translated(0, -line)
    return _Parts(card, inner.adjusted(0, 0, 0, name.top() - inner.bottom() - 6), name, facts, foot)


def buttons(cell: QRect, entry: LibraryFile, verb: str = "") -> dict[str, QRect]:
    """A card's buttons. While a layout is being picked, the `verb` is the only one."""
    foot, width = _parts(cell).foot, em(3.3)
    actions = (verb,) if verb else summary_of(entry).actions
    return {
        action: QRect(foot.right() - width - place * (width + 5), foot.top(), width, foot.height())
        for place, action in enumerate(reversed(actions))
    }


class CardPainter(QStyledItemDelegate):
    pressed = Signal(object, str)  # a LibraryFile, and the button on its card
    warned = Signal(str)
    editor_closed = Signal()

    def __init__(self, cards: LayoutList) -> None:
        super().__init__(cards)
        self._cards = cards
        self.cell, self.verb = QSize(em(14), em(17)), ""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.cell

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, palette = self._cards.entries[index.row()], QApplication.palette()
        parts, stands = _parts(option.rect), summary_of(entry)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        lit = chosen or option.state & QStyle.StateFlag.State_MouseOver
        painter.setPen(QPen((palette.link() if lit else palette.mid()).color(), 1 + 1.5 * chosen))
        painter.setBrush(palette.base())
        painter.drawRoundedRect(QRectF(parts.card).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
        size, ratio = parts.picture.size(), painter.device().devicePixelRatioF()
        painter.drawPixmap(parts.picture, _thumbnail(entry, size.width(), size.height(), ratio))

        def write(
            area: QRect, text: str, colour: QBrush, bold: bool, side: Qt.AlignmentFlag
        ) -> None:
            painter.setFont(font(bold=bold))
            painter.setPen(colour.color())
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, side | _Align.AlignVCenter, text)

        sound, muted, foot = stands.playable, palette.placeholderText(), QRect(parts.foot)
        for action, area in buttons(option.rect, entry, self.verb).items():
            main = action in ("play", self.verb) and bool(lit)
            painter.setPen((palette.highlight() if main else palette.mid()).color())
            painter.setBrush(palette.highlight() if main else palette.button())
            painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            colour = palette.highlightedText() if main else palette.text()
            write(area, action.capitalize(), colour, main, _Align.AlignHCenter)
            foot.setRight(area.left() - 4)
        write(parts.name, entry.name, palette.text(), True, _Align.AlignLeft)
        write(parts.facts, stands.facts, muted, False, _Align.AlignLeft)
        tone = muted if sound else palette.brightText()
        write(foot, stands.verdict, tone, not sound, _Align.AlignLeft)
        painter.restore()

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        released = event.type() == QEvent.Type.MouseButtonRelease
        if (
            released
            and isinstance(event, QMouseEvent)
            and event.button() == Qt.MouseButton.LeftButton
        ):
            entry = self._cards.entries[index.row()]
            for action, area in buttons(option.rect, entry, self.verb).items():
                if area.contains(event.position().toPoint()):
                    self.pressed.emit(entry, action)
                    return True
        return False

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, maxLength=NAME_LIMIT)
        editor.setAccessibleName("New name")
        entry = self._cards.entries[index.row()]
        soon = QTimer(editor, singleShot=True, interval=300)
        soon.timeout.connect(lambda: self._note(entry, editor.text()))
        editor.textEdited.connect(lambda: None if soon.isActive() else soon.start())
        return editor

    def _note(self, entry: LibraryFile, name: str) -> None:
        try:
            note_rename(entry, name)
        except FileError as error:
            self.warned.emit(f"The new name is not being kept. {error}")

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        for timer in editor.findChildren(QTimer):
            timer.stop()
        self.editor_closed.emit()
        super().destroyEditor(editor, index)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(_parts(option.rect).name.adjusted(-3, -3, 3, 2))
