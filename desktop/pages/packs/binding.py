"""How controls follow the pack: each shows its value again after any change, or an undo."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QLabel, QWidget

from desktop.documents.editor import Editor
from desktop.pages.packs.document import PackDocument
from operations.pack_editor.change import Change
from operations.pack_editor.parts import Part
from operations.storage.files import Route


class Binding:
    """Ties controls to one place in the pack. An inner binding is closed when its entry goes."""

    def __init__(
        self, document: PackDocument, route: Route, outer: "Binding | None" = None
    ) -> None:
        """The `route` is from the `outer` binding's place, or else from the top of the pack."""
        self.document, self._steps, self._outer = document, route, outer
        self._watchers: list[Callable[[], object]] = []
        self._open, self._showing = True, False
        # By route, for the whole form. Those of a closed binding are taken out.
        self.controls: dict[Route, QWidget] = outer.controls if outer else {}
        self.errors: dict[Route, QLabel] = outer.errors if outer else {}

    @property
    def route(self) -> Route:
        return (*self._outer.route, *self._steps) if self._outer else self._steps

    def turn_to(self, route: Route) -> None:
        """Tie a whole form to another place of the same kind. It shows at the next refresh."""
        depth, self._steps = len(self._steps), route
        tables: tuple[dict[Route, Any], ...] = self.controls, self.errors
        for table in tables:
            moved = {(*route, *old[depth:]): widget for old, widget in table.items()}
            table.clear()
            table.update(moved)

    @property
    def part(self) -> Part:
        return self.document.root.at(self.route)

    @property
    def closed(self) -> bool:
        """Whether its form has gone, so that its place may now be another's, or nowhere."""
        return not self._open or bool(self._outer and self._outer.closed)

    @property
    def listening(self) -> bool:
        """Whether a control's change is the player's: not while it is being set, or is closed."""
        mine = self._open and not self._showing and self.document.editable
        return mine and (not self._outer or self._outer.listening)

    def inner(self, *steps: str | int) -> "Binding":
        """A binding for a place within this one, which is refreshed along with it."""
        made = Binding(self.document, steps, self)
        self._watchers.append(made.refresh)
        return made

    def watch(self, show: Callable[[Any], object]) -> None:
        """Call `show` with the value at each refresh."""
        self._watchers.append(lambda: show(self.part.value))

    def edit_text(
        self, field: QWidget, typed: Callable[[], Any], show: Callable[[Any], object]
    ) -> Editor:
        """Tie a text field to this place. `typed` reads its value, and `show` sets it."""
        editor = Editor(field, self.document, lambda: self.store(typed()))
        self.watch(lambda value: None if editor.pending or typed() == value else show(value))
        return editor

    def refresh(self) -> None:
        self._showing = True
        try:
            for watcher in self._watchers:
                watcher()
        finally:
            self._showing = False

    def close(self) -> None:
        self._open = False
        for table in (self.controls, self.errors):
            for route in [route for route in table if route[: len(self.route)] == self.route]:
                del table[route]

    def store(self, value: Any) -> None:
        if self.listening:
            self.document.set(self.route, value)

    def change(self, make: Callable[[Change], object]) -> None:
        if self.listening:
            with self.document.changing() as change:
                make(change)
