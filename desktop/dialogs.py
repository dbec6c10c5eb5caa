"""The few questions that must be answered before going on. Their text is never markup."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from desktop.settings import folder as app_folder
from desktop.settings import settings
from operations.storage.files import file_name


def over(widget: QWidget | None) -> QWidget | None:
    """The parent for a dialog that serves several pages, which must not take on one's look."""
    return widget and widget.window()


def _box(parent: QWidget | None, icon: QMessageBox.Icon, headline: str, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Aetherium", f"{headline}\n\n{text}".strip(), parent=over(parent))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def complain(parent: QWidget | None, headline: str, cause: object) -> None:
    _box(parent, QMessageBox.Icon.Warning, headline, str(cause)).exec()


def choose(parent: QWidget, question: str, text: str, **answers: str) -> str | None:
    """Ask a question, with a caption for each id in `answers`. Gives the id, or None for Cancel."""
    return _ask(parent, question, text, answers, risky=False)


def _ask(
    parent: QWidget, question: str, text: str, answers: dict[str, str], risky: bool
) -> str | None:
    box = _box(parent, QMessageBox.Icon.Question, question, text)
    chosen: list[str] = []
    for answer, caption in answers.items():
        button = box.addButton(caption, QMessageBox.ButtonRole.AcceptRole)
        button.setObjectName(answer)
        button.clicked.connect(lambda _=False, answer=answer: chosen.append(answer))
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    if risky:
        box.setDefaultButton(cancel)
    box.exec()
    return chosen[0] if chosen else None


def confirm(
    parent: QWidget, question: str, text: str, caption: str, *, risky: bool = False
) -> bool:
    """Ask whether to go ahead. If it is `risky`, Enter cancels."""
    return _ask(parent, question, text, {"yes": caption}, risky) is not None


def _last_folder() -> Path:
    """The last of the player's own folders, so that an export does not land in the library."""
    for path in map(Path, settings().recent):
        if not path.is_relative_to(app_folder().absolute()):
            return path.parent
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(documents) if Path(documents).is_dir() else Path.home()


def path_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(over(parent), title, str(_last_folder()), kinds)
    return Path(name) if name else None


def path_to_save(
    parent: QWidget, title: str, name: str, kinds: dict[str, str], folder: Path | None = None
) -> Path | None:
    """Ask where to save. `kinds` names each extension, such as ".json"; the first is usual."""
    filters = {f"{text} (*{suffix})": suffix for suffix, text in kinds.items()}
    default = next(iter(kinds))
    start = (folder or _last_folder()) / f"{file_name(name)}{default}"
    chosen, used = QFileDialog.getSaveFileName(over(parent), title, str(start), ";;".join(filters))
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() in kinds:
        return path
    # The dialog only asked about replacing the name as it was typed.
    path = path.with_name(path.name + filters.get(used, default))
    if path.exists() and not confirm(parent, f"Replace {path.name}?", "It exists.", "Replace"):
        return None
    return path
