"""The buttons that shape the writing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from desktop.pages.coiled.parts import Tool
from desktop.pages.coiled.writing import rich_text
from desktop.pages.coiled.writing.editor import NoteEditor
from desktop.pages.coiled.writing.rich_edit import STYLE_KEYS
from desktop.widgets.parts import row
from operations.coiled.prose import Style

_STYLES = {Style.BULLET: "List", Style.NUMBER: "Numbered list", Style.QUOTE: "Quote"}


def spelt(keys: str) -> str:
    """As this system writes them."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


class Tools(QWidget):
    """`box` gives the editor to act on."""

    def __init__(self, box: Callable[[], NoteEditor | None]) -> None:
        super().__init__()
        self._box = box
        self.bold = self._tool("bold", "Bold", NoteEditor.toggle_bold, "Ctrl+B")
        self.italic = self._tool("italic", "Italic", NoteEditor.toggle_italic, "Ctrl+I")
        self.styles = {
            style: self._tool(
                style.name.lower(),
                name,
                partial(NoteEditor.toggle_style, style=style),
                STYLE_KEYS[style],
            )
            for style, name in _STYLES.items()
        }
        switches = (self.bold, self.italic, *self.styles.values())
        for switch in switches:
            switch.setCheckable(True)
        picture = self._tool("picture", "Add a picture", NoteEditor.browse)
        sketch = self._tool("sketch", "Draw a sketch", NoteEditor.sketch)
        self.setLayout(row(*switches, picture, sketch, gap=0))

    def _tool(
        self, picture: str, name: str, use: Callable[[NoteEditor], None], keys: str = ""
    ) -> Tool:
        def pressed() -> None:
            if editor := self._box():
                use(editor)
            self.reflect(editor)

        return Tool(picture, name, pressed, spelt(keys))

    def reflect(self, editor: NoteEditor | None) -> None:
        self.bold.setChecked(bool(editor and rich_text.is_bold(editor.currentCharFormat())))
        self.italic.setChecked(bool(editor and editor.fontItalic()))
        for style, switch in self.styles.items():
            switch.setChecked(
                bool(editor and rich_text.style_of(editor.textCursor().block()) is style)
            )
