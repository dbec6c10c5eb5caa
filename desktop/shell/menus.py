"""The commands as menus, a toolbar and shortcuts."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar

from desktop.settings import settings
from desktop.shell.commands import COMMANDS, MENUS, TOOLBAR, Command
from desktop.widgets.parts import literal


def _shortcuts(command: Command) -> list[QKeySequence]:
    """A command's keys, each once: Qt ignores one that is given twice."""
    keys = [
        each
        for key in command.keys
        for each in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
    ]
    return list({key.toString(): key for key in keys}.values())


class Menus(QObject):
    triggered = Signal(str)  # a command's id
    reopened = Signal(object)  # the Path of a recent file

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.actions = {id: self._action(id, command) for id, command in COMMANDS.items()}
        self.recent = QMenu("Open &Recent", window)
        self.recent.aboutToShow.connect(self._list_recent)
        for title, shape in MENUS.items():
            self._fill(window.menuBar().addMenu(title), shape)
        self.toolbar = window.addToolBar("Main")
        self.toolbar.setObjectName("main")
        self.toolbar.setMovable(False)
        self.toolbar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._fill(self.toolbar, TOOLBAR)

    def _action(self, id: str, command: Command) -> QAction:
        action = QAction(command.text, self)
        action.setMenuRole(command.role)
        action.setAutoRepeat(command.repeats)
        action.setCheckable(command.ticks)
        action.setShortcuts(_shortcuts(command))
        action.triggered.connect(lambda: self.triggered.emit(id))
        return action

    def _fill(self, holder: QMenu | QToolBar, shape: str) -> None:
        for id in shape.split():
            if id == "|":
                holder.addSeparator()
            else:
                holder.addAction(self.recent.menuAction() if id == "recent" else self.actions[id])

    def refresh(self, enabled: Collection[str], ticked: Collection[str]) -> None:
        for id, action in self.actions.items():
            action.setEnabled(id in enabled)
            action.setChecked(id in ticked)
        self.recent.setEnabled(bool(settings().recent))

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in map(Path, settings().recent):
            text = literal(f"{path.name}  ({path.parent})")
            self.recent.addAction(text, partial(self.reopened.emit, path))
