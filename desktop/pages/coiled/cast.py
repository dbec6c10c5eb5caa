"""The cast, the threads and the memories that the player has marked, and where each comes up."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QPixmap, QShowEvent
from PySide6.QtWidgets import QCheckBox, QLayout, QMenu, QToolButton, QWidget

from desktop import dialogs
from desktop.pages.coiled import pictures
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.parts import GlyphButton, inked, kicker, words
from desktop.pages.coiled.style import serif
from desktop.pages.coiled.writing.fields import NoteField
from desktop.widgets import images
from desktop.widgets.parts import clear, column, em, fill, font, literal, row
from operations.coiled import keepsakes, names, titles
from operations.coiled.keepsakes import Keep, Keepsake, about_key, portrait_key
from operations.coiled.titles import Tone
from operations.core.record import Note
from operations.core.rules import Refusal

_HOW = "Select a name or a sentence in your writing, and keep it as cast, a thread or a memory."


def choose_picture(parent: QWidget, voyage: VoyageDocument, key: str, title: str) -> None:
    """Ask for a picture, and keep it in the note with this key."""
    if path := dialogs.path_to_open(parent, title, images.FILTER):
        try:
            voyage.add_picture(picture := pictures.prepare(images.from_file(path)))
        except (images.PictureError, Refusal) as error:
            dialogs.complain(parent, "The picture was not added.", str(error))
        else:
            voyage.write(Note(key, "", pictures=(picture.key,)))


class Cast(QWidget):
    wants_scene = Signal(str)  # by its key

    def __init__(self, voyage: VoyageDocument) -> None:
        super().__init__()
        self._voyage = voyage
        self._shown: object = None
        self._rows = column(gap=3)
        self.setLayout(column(self._rows, None, margin=4))

    def blank(self) -> None:
        self._shown = None
        clear(self._rows)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        """Rebuild the list, but only while it is in sight and its rows would change."""
        if not (self.isVisible() and self._voyage.record):
            return
        book = self._voyage.book
        cast, threads = keepsakes.cast(book), keepsakes.kept(book, Keep.THREAD)
        memories, still_open = keepsakes.kept(book, Keep.MEMORY), keepsakes.open_threads(book)
        portraits = [book.note(portrait_key(each.key)) for each in cast]
        if self._shown == (shown := (cast, threads, memories, still_open, portraits)):
            return
        self.blank()
        self._shown = shown
        for caption, rows in (
            ("Cast", [self._member(each) for each in cast]),
            ("Threads", [self._thread(each, each not in still_open) for each in threads]),
            ("Memories", [row(words(each.text), self._menu(each), grow=0) for each in memories]),
        ):
            if rows:
                fill(self._rows, inked(kicker(caption), Tone.CREW), *rows)
        fill(self._rows, words(_HOW, scale=0.92, muted=True))

    def _member(self, member: Keepsake) -> QLayout:
        key, name = portrait_key(member.key), words(member.text)
        name.setFont(serif(font(1.15)))
        choose = partial(choose_picture, self, self._voyage, key, f"A portrait of {member.text}")
        portrait = GlyphButton("picture", "Choose a portrait", choose)
        for shown in self._voyage.draft(key).pictures:
            if (image := pictures.decoded(self._voyage.picture(shown))) is not None:
                portrait.show_instead(QIcon(QPixmap.fromImage(pictures.squared(image))), em(2.4))
        about = NoteField(self._voyage, about_key(member.key), "Who are they?")
        about.setProperty("writing", True)
        return row(portrait, column(name, about, gap=0), self._menu(member), grow=1)

    def _thread(self, thread: Keepsake, tied: bool) -> QLayout:
        tick = QCheckBox()
        tick.setAccessibleName(f"Tied off: {thread.text}")
        tick.setToolTip("Tie it off")
        tick.setChecked(tied)
        tick.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tick.clicked.connect(
            partial(self._write, about_key(thread.key), "" if tied else "Tied off")
        )
        return row(tick, words(thread.text, muted=tied), self._menu(thread), gap=4, grow=1)

    def _write(self, key: str, text: str, *_: object) -> None:
        self._voyage.commit()
        self._voyage.write(Note(key, text))

    def _menu(self, keepsake: Keepsake) -> GlyphButton:
        tool = GlyphButton("more", f"Scenes with {keepsake.text[:40]}", lambda: None)
        tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tool.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        tool.setMenu(menu := QMenu(tool))
        menu.aboutToShow.connect(partial(self._list_scenes, menu, keepsake))
        return tool

    def _list_scenes(self, menu: QMenu, keepsake: Keepsake) -> None:
        self._voyage.commit()
        book = self._voyage.book
        menu.clear()
        for scene in keepsakes.scenes_with(book, keepsake.text):
            caption = literal(titles.of_scene(book, scene).whole)
            menu.addAction(caption, partial(self.wants_scene.emit, scene.key))
        menu.addSeparator()
        if book.note(key := portrait_key(keepsake.key)):
            menu.addAction("Remove the Portrait", partial(self._write, key, ""))
        if not keepsake.key.startswith(names.PREFIX):
            menu.addAction("Forget", partial(self._write, keepsake.key, ""))
