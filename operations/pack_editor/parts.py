"""A pack's plain data as a tree of parts, each of which knows its type."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from msgspec import NODEFAULT, inspect, structs

from geometry.squares import Square
from operations.aetherium.model.cards import Card
from operations.aetherium.model.goals import Feat, Goal
from operations.storage.files import Route
from operations.storage.typed import plain


def _unwrapped(info: inspect.Type) -> tuple[inspect.Type, dict[str, Any]]:
    """A type without its annotations and its `| None`, and what those said."""
    if isinstance(info, inspect.Metadata):
        inner, notes = _unwrapped(info.type)
        return inner, notes | (info.extra or {}) | (info.extra_json_schema or {})
    if isinstance(info, inspect.UnionType):
        inner, notes = _unwrapped(info.types[0])
        return inner, notes | {"optional": True}
    return info, {}


class Field:
    """One key of a struct. If it holds a list it is `many`, and `one` is each item's type."""

    def __init__(self, field: structs.FieldInfo) -> None:
        self.key, self.hint = field.encode_name, field.type
        self.required = field.required
        self.default = None if field.default is NODEFAULT else plain(field.default)
        whole, notes = _unwrapped(inspect.type_info(field.type))
        self.many, self.one, self.least, self.most = False, whole, 0, 0
        self.about = str(notes.get("description", ""))
        self.optional = "optional" in notes
        if isinstance(whole, inspect.CollectionType):
            self.many, self.least, self.most = True, whole.min_length or 0, whole.max_length or 999
            self.one, notes = _unwrapped(whole.item_type)
        self.refers: str | None = notes.get("refers")  # the key of the list that it picks from
        self.struct: Any = self.one.cls if isinstance(self.one, inspect.StructType) else None
        self.squares = isinstance(self.one, inspect.NamedTupleType) and self.one.cls is Square

    @property
    def options(self) -> list[Any]:
        if isinstance(self.one, inspect.EnumType):
            return [member.value for member in self.one.cls]
        return list(self.one.values) if isinstance(self.one, inspect.LiteralType) else []

    @property
    def has_parts(self) -> bool:
        """Whether it is edited key by key. A fixed layout, which is optional, is chosen whole."""
        return bool(self.struct) and not self.optional

    @property
    def blank(self) -> Any:
        """The value that a new entry has: the default, or else the least that is allowed."""
        if not self.required:
            return self.default
        if self.many:
            return []
        if self.struct:
            return blank(self.struct)
        if isinstance(self.one, inspect.IntType):
            return max(self.one.ge or 0, 0)
        # Nothing that a player adds is published until they say so.
        return "house" if "house" in self.options else next(iter(self.options), "")


@cache
def fields_of(kind: Any) -> dict[str, Field]:
    return {field.encode_name: Field(field) for field in structs.fields(kind)}


def blank(kind: Any) -> dict[str, Any]:
    return {key: field.blank for key, field in fields_of(kind).items() if field.required}


@dataclass(frozen=True)
class Part:
    """A place in a pack: a group of keys, a list of groups, or one value.

    It reads `root` afresh each time. `field` is the key that it is under, so a list and its entries
    have the same.
    """

    root: dict[str, Any]
    kind: Any  # the struct that it is, or is a list of
    parent: "Part | None" = None
    step: str | int = ""
    field: Field | None = None

    def __getitem__(self, step: str | int) -> "Part":
        field = self.field if isinstance(step, int) else self.fields[step]
        assert field
        return Part(self.root, field.struct, self, step, field)

    def at(self, route: Route) -> "Part":
        return self[route[0]].at(route[1:]) if route else self

    @property
    def route(self) -> Route:
        return (*self.parent.route, self.step) if self.parent else ()

    @property
    def pack(self) -> "Part":
        return self.parent.pack if self.parent else self

    @property
    def value(self) -> Any:
        if not (self.parent and self.field):
            return self.root
        if isinstance(self.step, int):
            return self.parent.value[self.step]
        value = self.parent.value.get(self.step)
        return self.field.blank if value is None else value

    @property
    def is_entry(self) -> bool:
        return isinstance(self.step, int)

    @property
    def is_list(self) -> bool:
        return bool(self.field and self.field.has_parts and self.field.many and not self.is_entry)

    @property
    def fields(self) -> dict[str, Field]:
        """The keys of this group, or of each entry of this list."""
        return fields_of(self.kind) if not self.field or self.field.has_parts else {}

    @property
    def name_key(self) -> str | None:
        if self.kind in (Goal, Feat):  # its text and kind are no name
            return None
        return next((key for key in ("title", "name", "text", "kind") if key in self.fields), None)

    @property
    def name(self) -> str:
        return str(self.value.get(self.name_key, ""))

    def inside(self) -> list["Part"]:
        if self.is_list:
            return [self[index] for index in range(len(self.value))]
        return [self[key] for key in self.fields]

    def walk(self) -> Iterator["Part"]:
        yield self
        for part in self.inside():
            yield from part.walk()

    def upward(self) -> Iterator["Part"]:
        """This part, and then each part that holds it."""
        yield self
        if self.parent:
            yield from self.parent.upward()

    def within(self, kind: Any) -> "Part | None":
        """The nearest entry of that kind: this part, or one that holds it."""
        return next((part for part in self.upward() if part.kind is kind and part.is_entry), None)

    def put(self, value: Any) -> None:
        """Change the data in place. None removes a key, which TOML has no other way to say."""
        assert self.parent
        if value is None:
            self.parent.value.pop(self.step, None)
        else:
            self.parent.value[self.step] = value


def is_branch(part: Part) -> bool:
    """Whether a part has its own place in the outline. Any other is in its branch's form."""
    if not (part.parent and part.field):
        return True
    if part.is_entry:
        return is_branch(part.parent)
    return part.field.has_parts and (not part.parent.parent or part.kind is Card)


def branches(part: Part) -> Iterator[Part]:
    yield part
    for inner in filter(is_branch, part.inside()):
        yield from branches(inner)
