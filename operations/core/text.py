"""Ids, and other small things done with words."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from typing import Annotated
from unicodedata import normalize

from msgspec import Meta

# A string that other entries refer to, read without regard to case or spacing.
Id = Annotated[str, Meta(min_length=1, max_length=80, extra={"id": True})]

_QUOTES = str.maketrans(dict.fromkeys('"‘’‚‛“”„‟‹›«»′″`´ʼ＂׳״', "'"))
# Unicode does not take these apart.
_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i"}
)
# Accents, the vowel points of Hebrew and Arabic, soft hyphens and marks of direction. The marks
# of other scripts, such as kana and Devanagari, make different letters.
_UNSEEN = re.compile(
    r"[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\xad\u200b\u200e\u200f]"
)

# The blocks of the scripts that run from right to left, and a name that is written in them.
_LEFTWARD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RIGHT_TO_LEFT = re.compile(f"{_LEFTWARD}+(?:[ '’\u200c\u200d-]+{_LEFTWARD}+)*")
_STEERING = re.compile("[\u200f\u202a-\u202e\u2066-\u2069]")


@lru_cache(maxsize=1024)
def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\s_-]+", normalize("NFKC", normalize("NFKC", text).casefold())))


def searchable(text: str) -> str:
    """The form in which a search compares: no case, accents, ligatures or kinds of quote."""
    letters = normalize("NFKD", normalize("NFKD", text.translate(_QUOTES)).casefold())
    return _UNSEEN.sub("", letters).translate(_LETTERS)


def suggestion(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word[:80], list(known), n=1)
    return f'; did you mean "{close[0]}"?' if close else ""


def whole_characters(text: str) -> str:
    """Text without half an emoji, which an editor can leave and no file can hold."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def repeated(phrase: str, times: int) -> str:
    """A phrase with its count, as in "moved", "moved twice" and "moved 3 times"."""
    return phrase + {1: "", 2: " twice"}.get(
        times, f", {times} times" if phrase[-1].isdigit() else f" {times} times"
    )


def signed(number: int) -> str:
    """A change, with a plus or a true minus sign."""
    return f"{number:+}".replace("-", "−") if number else "0"


def percent(chance: Fraction | float) -> str:
    """A chance in words. Only what is certain reads 0% or 100%."""
    whole = round(chance * 100)
    return f"{whole}%" if chance in (0, 1) or 0 < whole < 100 else ">99%" if whole else "<1%"


def isolated(sentence: str) -> str:
    """One of the app's own sentences, in which no right-to-left name can turn other words round."""
    if sentence.isascii():
        return sentence
    return _RIGHT_TO_LEFT.sub("\u2067\\g<0>\u2069", _STEERING.sub("", sentence))


def listed(items: Sequence[str]) -> str:
    """Items in a sentence, as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
