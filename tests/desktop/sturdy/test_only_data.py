"""Qt would load the picture that markup names, so no text from a file may be taken for markup."""

import json

import pytest
from PySide6.QtGui import Qt
from PySide6.QtWidgets import QApplication, QLabel, QTextEdit, QWidget

from operations.core.record import Note
from operations.storage import saves
from tests import samples

MARKUP = '<img src="../x.png">'
_PROSE = {"name", "names", "title", "summary", "text", "heading"}


def marked(data, prose=False):
    if isinstance(data, dict):
        return {key: marked(item, key in _PROSE) for key, item in data.items()}
    if isinstance(data, list):
        return [marked(item, prose) for item in data]
    return f"{MARKUP}{data[-12:]}" if prose and isinstance(data, str) else data


@pytest.mark.parametrize(
    ("make", "actions"),
    [(samples.game, 4), (samples.game, 20), (samples.game, 90), (samples.voyage, 40)],
)
def test_markup_in_a_file_stays_text_everywhere_in_the_window(window, tmp_path, make, actions):
    record = make(actions)
    record.keep(Note("0/vessel/1", "text", "heading"))
    lines = (json.dumps(marked(json.loads(line))) for line in saves.dumps(record).splitlines())
    (tmp_path / "file").write_text("\n".join(lines))
    window.open_path(tmp_path / "file")
    assert len(window.document.record.steps) == actions
    window.menus.actions["statistics"].trigger()
    QApplication.processEvents()
    shown = 0
    for widget in window.findChildren(QWidget):
        assert not (MARKUP in widget.toolTip() and Qt.mightBeRichText(widget.toolTip())), widget
        if isinstance(widget, QLabel) and MARKUP in widget.text():
            assert widget.textFormat() == Qt.TextFormat.PlainText, widget.text()
            shown += 1
        if isinstance(widget, QTextEdit):
            assert "x.png" not in "".join(
                each.toImageFormat().name() for each in widget.document().allFormats()
            )
    assert shown
