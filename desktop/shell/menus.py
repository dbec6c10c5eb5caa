"""One table of commands, which feeds the menus, the toolbar and the shortcuts."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, get_args

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from desktop.settings import Theme, settings
from desktop.shell import opening
from desktop.widgets.parts import literal, set_enums

if TYPE_CHECKING:
    from desktop.shell.window import Window

_Key, _Role = QKeySequence.StandardKey, QAction.MenuRole


class Command(NamedTuple):
    text: str
    run: Callable[[], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    when: Callable[[], object] = lambda: True
    ticked: Callable[[], bool] | None = None
    role: QAction.MenuRole = _Role.NoRole
    repeats: bool = True  # while its key is held


def _table(w: "Window") -> dict[str, Iterator[Command | None]]:
    """None is a separator."""
    share = w.sharing

    def save(*, ask: bool = False) -> object:
        return w.document and w.document.save(w, ask=ask)

    def zoom(steps: int) -> Callable[[], object]:
        return lambda: w.view.zoom_in(steps) if w.view else None

    def statistics() -> None:
        from desktop.widgets.statistics import show_statistics

        if w.playthrough:
            show_statistics(w, w.playthrough)

    def about() -> None:
        from desktop.shell.about import show_about

        show_about(w)

    def toggle_animation() -> None:
        settings().animation = not settings().animation
        settings().store()

    def file() -> Iterator[Command | None]:
        yield Command("&New Game", w.new_game, (_Key.New,))
        yield Command("New &Voyage", w.new_voyage, ("Ctrl+Shift+N",))
        yield Command("&Open…", partial(opening.browse, w), (_Key.Open,))
        yield None
        yield Command("&Save", save, (_Key.Save,), lambda: w.document)
        yield Command("Save &As…", partial(save, ask=True), ("Ctrl+Shift+S",), lambda: w.document)
        yield Command("Save &Layout", share.save_layout, ("Ctrl+L",), share.layout)
        yield Command(
            "Save La&yout As…",
            partial(share.save_layout, ask=True),
            ("Ctrl+Shift+L",),
            share.layout,
        )
        yield None
        yield Command("&Export…", share.export, ("Ctrl+Shift+E",), share.exportable)
        yield Command("&Print Setup Sheet…", share.print_sheet, (_Key.Print,), share.layout)
        yield None
        yield Command("&Quit", w.close, ("Ctrl+Q",), role=_Role.QuitRole)

    def edit() -> Iterator[Command | None]:
        yield Command(
            "&Undo",
            lambda: w.document.undo() if w.document else None,
            (_Key.Undo,),
            lambda: w.document and w.document.can_undo,
        )
        yield Command(
            "&Redo",
            lambda: w.document.redo() if w.document else None,
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            lambda: w.document and w.document.can_redo,
        )
        yield None
        yield Command("Copy as &Picture", share.copy_picture, ("Ctrl+Shift+C",), share.layout)
        yield Command("&Copy Share Code", share.copy_code, (_Key.Copy,), share.layout)
        yield Command("Paste &Share Code", share.paste_code, (_Key.Paste,))

    def game() -> Iterator[Command | None]:
        def playing(name: str) -> Callable[[], object]:
            return lambda: w.page is w.built("game") and not w.in_voyage and getattr(w.game, name)

        yield Command(
            "Confirm or &End Activation",
            lambda: w.game.banner.press(),
            ("Ctrl+Return", "Ctrl+Enter"),
            playing("document"),
            repeats=False,
        )
        yield Command("&Hint", lambda: w.game.hint(), ("Ctrl+I",), playing("can_hint"))
        yield Command(
            "&Override…", lambda: w.game.override(), ("Ctrl+Shift+O",), playing("can_override")
        )
        yield Command("&Resign…", lambda: w.game.document.resign(), (), playing("can_override"))
        yield None
        yield Command("Step &Back", lambda: w.game.step(-1), ("Ctrl+[",), playing("document"))
        yield Command("Step &Forward", lambda: w.game.step(1), ("Ctrl+]",), playing("document"))
        yield None
        yield Command("Edit the Server in the &Workshop", share.edit, (), share.layout)
        yield Command("Dice &Statistics", statistics, (), lambda: w.playthrough)

    def view() -> Iterator[Command | None]:
        def on(page: str) -> Callable[[], bool]:
            return lambda: w.page is w.built(page) and not w.in_voyage

        yield Command("&Home", w.show_welcome, ("Ctrl+1",), ticked=on("welcome"))
        yield Command("&Game", w.show_game, ("Ctrl+2",), ticked=on("game"))
        yield Command("&Layouts", w.show_library, ("Ctrl+3",), ticked=on("library"))
        yield Command(
            "&Workshop", lambda: w.turn_to(w.workshop), ("Ctrl+4",), ticked=on("workshop")
        )
        yield Command("&Coiled.Spæce", w.show_voyage, ("Ctrl+5",), ticked=lambda: w.in_voyage)
        yield Command("&Packs", w.show_packs, ("Ctrl+6",), ticked=on("packs"))
        yield None
        yield Command("Zoom &In", zoom(1), (_Key.ZoomIn, "Ctrl+="), lambda: w.view)
        yield Command("Zoom &Out", zoom(-1), (_Key.ZoomOut,), lambda: w.view)
        yield Command("&Fit", lambda: w.view.fit() if w.view else None, ("Ctrl+0",), lambda: w.view)
        yield None
        for name in get_args(Theme):
            chosen = partial(lambda theme: settings().theme == theme, name)
            yield Command(f"{name.capitalize()} Theme", partial(w.set_theme, name), ticked=chosen)
        yield Command("&Animation", toggle_animation, ticked=lambda: settings().animation)
        yield Command("&Reset Panels", w.reset_docks)

    def help_() -> Iterator[Command | None]:
        yield Command("&Rules", w.show_rules, ("F1",))
        yield Command("&Keys and Mouse", lambda: w.show_rules("", "keys"))
        yield Command("&About Aetherium", about, role=_Role.AboutRole)

    return {"&File": file(), "&Edit": edit(), "&Game": game(), "&View": view(), "&Help": help_()}


_TOOLBAR = (
    "Home",
    "Game",
    "Layouts",
    "Workshop",
    "Coiled.Spæce",
    "Packs",
    None,
    "Undo",
    "Redo",
    "Save",
    "Hint",
    None,
    "Rules",
)


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._commands: dict[QAction, Command] = {}
        menus = {}
        for title, commands in _table(window).items():
            menu = menus[title] = window.menuBar().addMenu(title)
            for command in commands:
                if command:
                    self._add(menu, command)
                else:
                    menu.addSeparator()
        self.recent = QMenu("Open &Recent", window)
        self.recent.aboutToShow.connect(self._list_recent)
        menus["&File"].insertMenu(menus["&File"].actions()[3], self.recent)

        bar = window.addToolBar("Main")
        bar.setObjectName("main")
        bar.setMovable(False)
        set_enums(bar, contextMenuPolicy="PreventContextMenu")
        for name in _TOOLBAR:
            if name:
                bar.addAction(self.actions[name])
            else:
                bar.addSeparator()

    def _add(self, menu: QMenu, command: Command) -> None:
        action = QAction(command.text, self._window)
        action.setMenuRole(command.role)
        action.setAutoRepeat(command.repeats)
        action.setCheckable(command.ticked is not None)
        keys = [
            sequence
            for key in command.keys
            for sequence in (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        ]
        action.setShortcuts(list({key.toString(): key for key in keys}.values()))
        action.triggered.connect(lambda: command.run())
        action.triggered.connect(self._window.refresh)
        menu.addAction(action)
        self.actions[command.text.replace("&", "").rstrip("…")] = action
        self._commands[action] = command

    def refresh(self) -> None:
        for action, command in self._commands.items():
            action.setEnabled(bool(command.when()))
            if command.ticked:
                action.setChecked(command.ticked())
        self.recent.setEnabled(bool(settings().recent))

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in map(Path, settings().recent):
            action = self.recent.addAction(literal(f"{path.name}  ({path.parent})"))
            action.triggered.connect(partial(lambda at, *_: self._window.open_path(at), path))
