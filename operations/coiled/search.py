"""Searching the log book, whatever the case, accents and kinds of quote."""

import re
from collections.abc import Iterator
from functools import lru_cache

from operations.coiled import prose, titles
from operations.coiled.book import Book, Scene
from operations.core.text import searchable

_folded = lru_cache(maxsize=4096)(searchable)


def scenes(book: Book, words: str) -> Iterator[Scene]:
    """The scenes that hold all the words: in their title, their setting or their writing."""
    wanted = searchable(words).split()
    for scene in (*book.pages, *book.loose_leaves()):
        told = (t for f in scene.setting if f.written for t in (f.story(book.names), *f.remarks))
        texts = (titles.of_scene(book, scene).name, *told, prose.plain(book.text(scene)))
        if wanted and all(any(word in _folded(text) for text in texts) for word in wanted):
            yield scene


def matches(text: str, words: str) -> list[tuple[int, int]]:
    """Where each match of any of the words starts and ends."""
    if not (wanted := _folded(words).split()):
        return []
    letters = [_folded(letter) for letter in text]
    origins = [at for at, folded in enumerate(letters) for _ in folded]
    found = re.finditer("|".join(map(re.escape, wanted)), "".join(letters))
    return [(origins[each.start()], origins[each.end() - 1] + 1) for each in found]
