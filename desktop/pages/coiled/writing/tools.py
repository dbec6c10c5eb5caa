"""The buttons that shape the writing."""

from functools import partial

from PySide6.QtWidgets import QWidget

from desktop.pages.coiled.parts import GlyphButton
from desktop.pages.coiled.writing import rich_text
from desktop.pages.coiled.writing.editor import SceneEditor
from desktop.pages.coiled.writing.rich_edit import STYLE_KEYS
from desktop.widgets.parts import key_name, row
from operations.coiled.prose import Style

_STYLES = {
    Style.HEADING: "Heading",
    Style.BULLET: "List",
    Style.NUMBER: "Numbered list",
    Style.QUOTE: "Quote",
}


class Tools(QWidget):
    def __init__(self, editor: SceneEditor) -> None:
        super().__init__()
        self._editor = editor
        self.bold = GlyphButton("bold", "Bold", editor.toggle_bold, key_name("Ctrl+B"))
        self.italic = GlyphButton("italic", "Italic", editor.toggle_italic, key_name("Ctrl+I"))
        self.styles = {
            style: GlyphButton(
                style.name.lower(),
                name,
                partial(editor.toggle_style, style),
                key_name(STYLE_KEYS[style]),
            )
            for style, name in _STYLES.items()
        }
        switches = (self.bold, self.italic, *self.styles.values())
        for switch in switches:
            switch.setCheckable(True)
            switch.clicked.connect(lambda: editor.setFocus())
        picture = GlyphButton("picture", "Add a picture", editor.illustrator.browse)
        sketch = GlyphButton("sketch", "Draw a sketch", editor.illustrator.sketch)
        self.setLayout(row(*switches, picture, sketch, gap=0))
        editor.cursorPositionChanged.connect(self._reflect)
        editor.currentCharFormatChanged.connect(self._reflect)

    def _reflect(self) -> None:
        editor = self._editor
        self.bold.setChecked(rich_text.is_bold(editor.currentCharFormat()))
        self.italic.setChecked(editor.fontItalic())
        now = rich_text.style_of(editor.textCursor().block())
        for style, switch in self.styles.items():
            switch.setChecked(style is now)
