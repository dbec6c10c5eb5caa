"""The layout file: JSON that a person can read and type."""

import json
from pathlib import Path

from operations.aetherium.model.layout import Layout
from operations.storage import formats
from operations.storage.files import write
from operations.storage.reader import Format
from operations.storage.typed import plain

LAYOUT = Format(formats.LAYOUT, 1, "layout", "JSON", Layout)


def layout_text(layout: Layout) -> str:
    """The text of a layout's file, with one piece on each line."""

    def text(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {text(piece)}" for piece in value) + "\n  ]"
        return json.dumps(value, ensure_ascii=False)

    data = {"format": LAYOUT.name, "version": LAYOUT.version} | plain(layout)
    return "{\n" + ",\n".join(f'  "{key}": {text(value)}' for key, value in data.items()) + "\n}\n"


def write_layout(path: Path, layout: Layout) -> None:
    write(path, layout_text(layout))
