"""Every fault of a pack, each at its own field and in plain words."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import inspect

from desktop.pages.packs import references, words
from desktop.pages.packs.shape import Field, Part
from operations.storage.files import FieldError, Route
from operations.storage.typed import convert


class Fault(NamedTuple):
    route: Route
    text: str


def limits(field: Field, value: Any) -> str:
    """What a field may hold, for someone who has given it something else."""
    if field.many and not field.least <= len(value) <= field.most:
        if len(value) > field.most:
            return f"There are {len(value)}, and the most is {field.most}."
        return "This needs at least one."
    match field.one:
        case inspect.IntType(ge=least, le=most):
            return f"This must be a whole number from {least} to {most}."
        case inspect.StrType(max_length=most):
            return f"This can have at most {most} characters." if value else "This cannot be empty."
        case inspect.BoolType():
            return "This must be yes or no."
    if field.squares:
        return "Name each square by its column and row, such as H7, with commas between."
    if field.options:
        return f"This must be one of: {', '.join(words.option(field, o) for o in field.options)}."
    return ""


@lru_cache(maxsize=512)
def _entry(kind: Any, text: str) -> Any:
    try:
        return convert(json.loads(text), kind, [])
    except FieldError:
        return None


def sound(listed: Part) -> list[Any]:
    """Those of its entries that have no fault. A key stroke changes one, so they are remembered."""
    return [made for entry in listed.value if (made := _entry(listed.kind, json.dumps(entry)))]


def _ready(part: Part) -> Any:
    """Its value, with any list that is wholly sound already built."""
    if part.is_list:
        return made if len(made := sound(part)) == len(part.value) else part.value
    return (
        part.value | {each.step: _ready(each) for each in part.inside() if each.is_list}
        if part.fields
        else part.value
    )


def _of_shape(part: Part) -> list[Fault]:
    """A group's own rules can be tried only once all that is in it is sound."""
    field = part.field
    try:
        convert(_ready(part), field.hint if field and not part.is_entry else part.kind, [])
    except FieldError as error:
        if inner := [fault for each in part.inside() for fault in _of_shape(each)]:
            return inner
        said = f"{words.capital(error.cause).removesuffix('.')}."
        if not field or (part.fields and not part.is_list):
            return [Fault((*part.route, *error.path), said)]
        return [Fault(part.route, limits(field, part.value) or said)]
    return []


def _dangling(pack: Part) -> Iterator[Fault]:
    for part in pack.walk():
        named = references.named_by(part) if part.field and part.field.refers else ()
        if any(id not in references.choices(part) for id in named):
            yield Fault(part.route, "What this named has been removed. Choose another.")


def faults_of(pack: Part) -> list[Fault]:
    found = _of_shape(pack)
    if found and (gone := list(_dangling(pack))):
        # The pack's own words for these are for a file, and would show an id.
        holders = {each.route[:n] for each in gone for n in range(len(each.route) + 1)}
        return [fault for fault in found if fault.route not in holders] + gone
    return found
