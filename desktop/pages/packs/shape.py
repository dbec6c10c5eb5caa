"""A pack as a tree of parts, read from its types. The data is plain, as in the file."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from msgspec import NODEFAULT, inspect

from operations.storage.files import Route
from operations.storage.typed import plain

_SPELLINGS = {"cs": "CS", "oc": "OC", "ram": "RAM", "eeb": "EEB", "eebs": "EEBs", "exes": ".EXEs"}
_NAMING_KEYS = ("title", "name", "text", "when", "per", "program", "kind")


def caption(key: str) -> str:
    text = " ".join(_SPELLINGS.get(word, word) for word in key.replace("-", "_").split("_"))
    return text[0].upper() + text[1:]


def bare(info: inspect.Type) -> inspect.Type:
    return info.type if isinstance(info, inspect.Metadata) else info


def description(info: inspect.Type) -> str:
    notes = info.extra_json_schema if isinstance(info, inspect.Metadata) else None
    return str((notes or {}).get("description", ""))


def has_parts(info: inspect.Type) -> bool:
    """Whether it is a branch of the tree, and not a field of a form."""
    info = bare(info)
    if isinstance(info, inspect.CollectionType):
        return has_parts(info.item_type)
    return isinstance(info, inspect.StructType)


def blank(info: inspect.Type) -> Any:
    """Something to start from. It need not be valid."""
    match bare(info):
        case inspect.StructType(fields=fields):
            return {field.encode_name: blank(field.type) for field in fields if field.required}
        case inspect.IntType(ge=least):
            return max(least or 0, 0)
        case inspect.EnumType(cls=kind):
            # Nothing that a player adds is published until they say so.
            values = [member.value for member in kind]
            return "house" if "house" in values else values[0]
        case inspect.LiteralType(values=literals):
            return literals[0]
        case inspect.CollectionType():
            return []
        case inspect.BoolType():
            return False
    return "new"


def default(field: inspect.Field) -> Any:
    return blank(field.type) if field.default is NODEFAULT else plain(field.default)


@dataclass(frozen=True)
class Part:
    """A group of keys, or a list of such groups."""

    path: Route
    info: inspect.Type
    data: Any

    @property
    def title(self) -> str:
        if self.path and isinstance(key := self.path[-1], str):
            return caption(key)
        name = next((self.data[key] for key in _NAMING_KEYS if self.data.get(key)), "(unnamed)")
        return f"{self.data['face']}. {name}" if "face" in self.data else str(name)

    @property
    def fields(self) -> list[inspect.Field]:
        info = bare(self.info)
        fields = info.fields if isinstance(info, inspect.StructType) else ()
        return [field for field in fields if not has_parts(field.type)]

    def children(self) -> Iterator["Part"]:
        info = bare(self.info)
        if isinstance(info, inspect.CollectionType):
            for index, entry in enumerate(self.data):
                yield Part((*self.path, index), info.item_type, entry)
        elif isinstance(info, inspect.StructType):
            for field in info.fields:
                if has_parts(field.type):
                    data = self.data.get(field.encode_name, [])
                    yield Part((*self.path, field.encode_name), field.type, data)
