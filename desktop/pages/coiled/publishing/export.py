"""An edition written to disk: whole, or not at all."""

from contextlib import suppress
from hashlib import blake2b
from itertools import count
from pathlib import Path
from urllib.parse import quote

from desktop.pages.coiled.publishing.edition import Edition
from desktop.pages.coiled.publishing.markdown import markdown
from desktop.pages.coiled.publishing.pages import proof
from desktop.pages.coiled.publishing.web import html
from desktop.widgets.images import kind_of
from operations.core.workers import Progress, unwatched
from operations.storage import files

FORMS = {".pdf": "PDF", ".html": "Web page", ".md": "Markdown"}


class _PictureFolder:
    """The pictures beside a Markdown file. Each is named by its contents, and none is replaced."""

    def __init__(self, out: Path) -> None:
        self._folder = out.with_name(f"{out.stem}-pictures")
        self._made: list[Path] = []

    def store(self, data: bytes) -> str:
        digest, kind = blake2b(data, digest_size=6).hexdigest(), kind_of(data)
        try:
            if not self._folder.is_dir():
                self._folder.mkdir()
                self._made.append(self._folder)
            paths = (self._folder / f"{digest}{f'-{n}' if n > 1 else ''}.{kind}" for n in count(1))
            path = next(each for each in paths if self._serves(each, data))
        except OSError as error:
            raise files.FileError(self._folder, f"cannot be made: {files.reason(error)}") from error
        if not path.exists():
            files.write(path, data)
            self._made.append(path)
        return f"{quote(self._folder.name)}/{path.name}"

    @staticmethod
    def _serves(path: Path, data: bytes) -> bool:
        if path.is_file():
            return files.read_bytes(path, len(data) + 1) == data
        return not (path.exists() or path.is_symlink())

    def take_back(self) -> None:
        for path in reversed(self._made):
            with suppress(OSError):
                (path.rmdir if path == self._folder else path.unlink)()


def export_book(out: Path, edition: Edition, paper: str, progress: Progress = unwatched) -> None:
    """Write the form that the extension names. Raises FileError, or whatever `progress` raises."""
    match out.suffix.lower():
        case ".pdf":
            files.write(out, proof(edition, paper, progress).pdf(progress))
        case ".html":
            files.write(out, html(edition, progress))
        case ".md":
            folder = _PictureFolder(out)
            try:
                files.write(out, markdown(edition, folder.store, progress))
            except BaseException:
                folder.take_back()
                raise
        case _:
            raise files.FileError(out, "a log book is exported as .md, .html or .pdf")
