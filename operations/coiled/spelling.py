"""Which words are misspelt. Besides its dictionary it knows the voyage's own words."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING
from unicodedata import name

from operations.coiled.pack import CoiledPack

if TYPE_CHECKING:
    from spellchecker import SpellChecker

# The script of each language that has a dictionary. Words in any other are left alone.
_SCRIPTS = dict.fromkeys(("en", "de", "es", "eu", "fr", "it", "lv", "nl", "pt"), "LATIN")
_SCRIPTS |= {"ru": "CYRILLIC", "ar": "ARABIC", "fa": "ARABIC"}
_WORD = re.compile(r"(?<![\w'’])[^\W\d_]{2,40}(?:['’][^\W\d_]+)*(?!\w)")
# The English dictionary is American. Each of these turns a British spelling into its own.
_BRITISH = (
    *(("our", "or"), ("is(?=e|ing|ation)", "iz"), ("yse", "yze"), (r"re(?=s?$)", "er")),
    *(("red$", "ered"), ("ll", "l"), ("ence", "ense"), ("ogue", "og"), ("ae|oe", "e")),
    *(("grey", "gray"), ("mme", "m"), ("mould", "mold"), ("(?<=rn|el|il)t$", "ed")),
)


@cache
def _dictionary(language: str) -> "SpellChecker":
    from spellchecker import SpellChecker  # only now, so that start-up does not wait for it

    return SpellChecker(language=language, distance=1)


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")


def own_words(pack: CoiledPack) -> Iterator[str]:
    """The words that the game itself puts before the player."""
    yield "Æther EEB EEBs spaghettify"
    tables = (pack.controls, pack.sources, pack.species, pack.vessel_types, pack.descriptors)
    for table in (*tables, pack.harvester_anomalies, pack.activities, pack.stars):
        yield from (row.name for row in table)


class Speller:
    """A spelling checker. The first for a language is slow to make; English is the fallback."""

    def __init__(self, language: str) -> None:
        self._language = language if language in _SCRIPTS else "en"
        self._dictionary = _dictionary(self._language)
        self._own: set[str] = set()

    def know(self, texts: Iterable[str]) -> None:
        """Take every word in these, and no other, as the voyage's own."""
        self._own = {_plain(word) for text in texts for word in _WORD.findall(text)}

    def _is_right(self, word: str) -> bool:
        words = self._dictionary.word_frequency.dictionary
        forms = {
            word,
            word.removesuffix("'s"),
            word.rpartition("'")[2] if "'" in word[:3] else word,
        }
        if any(form in words or form in self._own for form in forms):
            return True
        british = _BRITISH if self._language == "en" else ()
        return any(re.sub(*rule, form) in words for form in forms for rule in british)

    def mistakes(self, text: str) -> Iterator[tuple[int, int]]:
        """Where each misspelt word starts and ends."""
        for found in _WORD.finditer(text):
            word = found[0]
            checked = name(word[0], "").startswith(_SCRIPTS[self._language]) and not word.isupper()
            if checked and not self._is_right(_plain(word)):
                yield found.span()

    def suggestions(self, word: str) -> list[str]:
        """The likeliest first, in the word's own case."""
        near = self._dictionary.candidates(_plain(word)) or set()
        likeliest = sorted(near - {_plain(word)}, key=lambda each: -self._dictionary[each])[:6]
        return [each.capitalize() if word[0].isupper() else each for each in likeliest]
