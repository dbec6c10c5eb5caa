"""The commands as menus, a toolbar and shortcuts."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar

from desktop.settings import settings
from desktop.shell.commands import COMMANDS, MENUS, TOOLBAR, Command, Rows
from desktop.widgets.parts import literal


def _shortcuts(command: Command) -> list[QKeySequence]:
    """A command's keys, each once: Qt ignores one that is given twice."""
    keys = [
        each
        for key in command.keys
        for each in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
    ]
    return list({key.toString(): key for key in keys}.values())


def _shape(whole: tuple[Rows, ...], page: str, enabled: Collection[str]) -> str:
    """The ids that are listed on a page."""
    here = (rows for rows in whole if not rows.pages or page in rows.pages.split())
    used = (rows for rows in here if not rows.seldom or {*rows.ids.split()} & {*enabled})
    return " ".join(rows.ids for rows in used)


class Menus(QObject):
    triggered = Signal(str)  # a command's id
    opening = Signal()  # a menu is about to show, so what is enabled should be up to date
    reopened = Signal(object)  # the Path of a recent file

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.actions = {id: self._action(id, command) for id, command in COMMANDS.items()}
        self.recent = QMenu("Open &Recent", window)
        self.recent.aboutToShow.connect(self._list_recent)
        window.addActions(list(self.actions.values()))  # a key works even with no row in a menu
        self.bar = {title: window.menuBar().addMenu(title) for title in MENUS}
        self._shapes: dict[QMenu | QToolBar, str] = {}
        for menu in self.bar.values():
            menu.aboutToShow.connect(self.opening)
        self.toolbar = window.addToolBar("Main")
        self.toolbar.setObjectName("main")
        self.toolbar.setMovable(False)
        self.toolbar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)

    def _action(self, id: str, command: Command) -> QAction:
        action = QAction(command.text, self)
        action.setMenuRole(command.role)
        action.setAutoRepeat(command.repeats)
        action.setCheckable(command.ticks)
        action.setShortcuts(_shortcuts(command))
        action.triggered.connect(lambda: self.triggered.emit(id))
        return action

    def _fill(self, holder: QMenu | QToolBar, shape: str) -> None:
        if self._shapes.get(holder) == shape:
            return
        self._shapes[holder] = shape
        holder.clear()
        for id in shape.split():
            if id == "|":
                holder.addSeparator()
            else:
                holder.addAction(self.recent.menuAction() if id == "recent" else self.actions[id])

    def refresh(self, page: str, enabled: Collection[str], ticked: Collection[str]) -> None:
        """List what a page can do. Each menu that has nothing for it is hidden."""
        for title, menu in self.bar.items():
            self._fill(menu, shape := _shape(MENUS[title], page, enabled))
            menu.menuAction().setVisible(bool(shape))
        self._fill(self.toolbar, _shape(TOOLBAR, page, enabled))
        for id, action in self.actions.items():
            action.setEnabled(id in enabled)
            action.setChecked(id in ticked)
        self.recent.setEnabled(bool(settings().recent))

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in map(Path, settings().recent):
            text = literal(f"{path.name}  ({path.parent})")
            self.recent.addAction(text, partial(self.reopened.emit, path))
