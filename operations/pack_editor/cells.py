"""A list of a pack as rows and columns of text."""

import re
from functools import lru_cache
from typing import Any

from msgspec import inspect

from operations.core.text import searchable, slug
from operations.pack_editor import captions
from operations.pack_editor.faults import limits
from operations.pack_editor.parts import Field, Part
from operations.storage.files import FieldError
from operations.storage.typed import convert, plain

_APART = "id", "face", "book", "emblem", "picture"
_ALIASES = {
    "name": ("title", "entry", "result", "program"),
    "text": ("description", "notes", "joke", "summary"),
    "points": ("pts", "cost"),
    "kind": ("type",),
    "cs": ("cycle-speed",),
    "oc": ("overclock",),
    "stability": ("health",),
}


def columns(listed: Part) -> list[Field]:
    """The fields that a grid shows, with the name first and the mark last."""
    fields = [
        field
        for field in listed.fields.values()
        if not (field.struct or field.refers or field.squares or field.key in _APART)
    ]
    return sorted(fields, key=lambda f: (f.key != listed.name_key, f.key == "mark"))


def has_faces(listed: Part) -> bool:
    """Whether a list is a die's table, which has exactly one row for each face."""
    return "face" in listed.fields


def number_of(entry: Part) -> str:
    return str(entry["face"].value if has_faces(entry) else int(entry.step) + 1)


def text_of(cell: Part) -> str:
    field, value = cell.field, cell.value
    assert field
    if isinstance(value, bool):
        return "Yes" if value else "No"
    values = value if field.many else [value]
    return ", ".join(
        captions.option(field, each) if field.options else str(each) for each in values
    )


@lru_cache(maxsize=2048)
def loosely(text: str) -> str:
    """The form in which headings and choices are compared: no case, accents or punctuation."""
    return slug(searchable(text).replace("×", "x")).strip(".:")


def headings_of(field: Field) -> set[str]:
    """The headings by which a pasted column may name a field."""
    own = {loosely(field.key), loosely(captions.caption(field.key))}
    return own | {alias for name in own for alias in _ALIASES.get(name, ())}


def _bare(field: Field, text: str) -> str:
    """A number as a book prints it: a dash for none, or with its column's name, as in "5 pts"."""
    if text in ("-", "–", "—"):
        return "0"
    found = re.fullmatch(r"(\d+)\s*(\D+)", text)
    return found[1] if found and loosely(found[2]) in headings_of(field) else text


def value_of(cell: Part, text: str) -> Any:
    """The value that text gives a cell. Raises ValueError, which says what the cell may hold."""
    field = cell.field
    assert field
    if isinstance(field.one, inspect.IntType):
        text = _bare(field, text)
    shown = {loosely(captions.option(field, option)): option for option in field.options}
    given = [
        shown.get(loosely(each), each) for each in (listed_words(text) if field.many else [text])
    ]
    try:
        return plain(convert(given if field.many else given[0], field.hint, []))
    except FieldError as error:
        raise ValueError(limits(field, given if field.many else text)) from error


def listed_words(text: str) -> list[str]:
    return [word.strip() for word in text.replace("\n", ",").split(",") if word.strip()]


def typed_value(cell: Part, text: str) -> Any:
    """The value of a typed cell.

    Unlike `value_of`, it keeps text that is too long, as a fault to mend.
    """
    assert cell.field
    if isinstance(cell.field.one, inspect.StrType):
        return listed_words(text) if cell.field.many else text
    return value_of(cell, text)
