"""Every fault of a pack, each at its own field and in plain words."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import inspect

from operations.aetherium.model.card_text import Glossary
from operations.aetherium.model.cards import Card
from operations.pack_editor import captions, references
from operations.pack_editor.parts import Field, Part
from operations.storage.files import FieldError, Route
from operations.storage.typed import convert


class PackFault(NamedTuple):
    route: Route
    text: str


def limits(field: Field, value: Any) -> str:
    """A sentence that says what a field may hold, for a value that it refused."""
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
        return (
            f"This must be one of: {', '.join(captions.option(field, o) for o in field.options)}."
        )
    return ""


@lru_cache(maxsize=512)
def _entry(kind: Any, text: str) -> Any:
    try:
        return convert(json.loads(text), kind, [])
    except FieldError:
        return None


def sound(listed: Part) -> list[Any]:
    """A list's entries that have no fault, built. They are cached, since a key changes only one."""
    return [made for entry in listed.value if (made := _entry(listed.kind, json.dumps(entry)))]


def _ready(part: Part) -> Any:
    """A part's value, in which each list that has no fault is already built."""
    if part.is_list:
        return made if len(made := sound(part)) == len(part.value) else part.value
    return (
        part.value | {each.step: _ready(each) for each in part.inside() if each.is_list}
        if part.fields
        else part.value
    )


def built(part: Part) -> Any:
    """A group or an entry as its struct, or None if it has a fault."""
    try:
        return convert(_ready(part), part.kind, [])
    except FieldError:
        return None


def _of_shape(part: Part) -> list[PackFault]:
    """The innermost faults of a part. A group's own rules apply once all in it is sound."""
    field = part.field
    try:
        convert(_ready(part), field.hint if field and not part.is_entry else part.kind, [])
    except FieldError as error:
        if inner := [fault for each in part.inside() for fault in _of_shape(each)]:
            return inner
        said = f"{captions.capital(error.cause).removesuffix('.')}."
        if not field or (part.fields and not part.is_list):
            return [PackFault((*part.route, *error.path), said)]
        return [PackFault(part.route, limits(field, part.value) or said)]
    return []


def _dangling(pack: Part) -> Iterator[PackFault]:
    for part in pack.walk():
        named = references.named_by(part) if part.field and part.field.refers else ()
        if any(id not in references.choices(part) for id in named):
            yield PackFault(part.route, "What this named has been removed. Choose another.")


def faults_of(pack: Part) -> list[PackFault]:
    found = _of_shape(pack)
    if found and (gone := list(_dangling(pack))):
        # The pack's own words for these are for a file, and would show an id.
        holders = {each.route[:n] for each in gone for n in range(len(each.route) + 1)}
        return [fault for fault in found if fault.route not in holders] + gone
    return found


def draft_card(card: Part) -> tuple[Card, Glossary] | None:
    """A card without its faulty abilities, to preview. None if the card itself has a fault."""
    listed: list[Any] = [tuple(sound(card.pack[key])) for key in ("symbols", "dice", "statuses")]
    listed += [card.pack["house"][key].value for key in ("linked_dice", "linked_accuracy")]
    listed.append(card.pack["name"].value)
    abilities = {part.step: sound(part) for part in card.inside() if part.is_list}
    data = card.value | abilities | {"title": card.name[:80] or "…"}
    try:
        return convert(data, Card, []), Glossary(*listed)
    except FieldError:
        return None
