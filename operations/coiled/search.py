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
    """Where the words match together, or failing that, where any of them does."""
    if not (wanted := _folded(words).split()):
        return []
    letters = [_folded(letter) for letter in text]
    origins = [at for at, folded in enumerate(letters) for _ in folded]
    parts, whole = [*map(re.escape, wanted)], "".join(letters)
    found = [*re.finditer(r"\s+".join(parts), whole)]
    # Apart from the others, a word such as "I" would light up half of the page.
    telling = [re.escape(word) for word in wanted if len(word) > 2 or not word.isascii()] or parts
    found = found or [*re.finditer("|".join(telling), whole)]
    return [(origins[each.start()], origins[each.end() - 1] + 1) for each in found]
