"""Between plain data, as people write it, and typed structs.

msgspec checks and builds each value. This adds the two things that it lacks: forgiveness for any
letter case, stray spaces and the like, and the path to a fault as data.
"""

import re
from enum import EnumType
from functools import cache
from math import isfinite
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin
from unicodedata import normalize

import msgspec
from msgspec import Struct
from msgspec.structs import FieldInfo

from geometry.squares import Square
from operations.core.text import slug, suggestion
from operations.storage.files import FieldError, Route

T = TypeVar("T")

_MAX_WARNINGS = 100
# Only to show msgspec's complaints in a player's words.
_WORDS = {
    " | null": "",
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a group of keys",
    "`null`": "nothing",
    " of length >=": " whose length is at least",
    " of length <=": " whose length is at most",
    " >=": " of at least",
    " <=": " of at most",
    "Expected": "expected",
    "Object missing required field": "missing the key",
    "`": '"',
}


def convert(data: object, kind: type[T], warnings: list[str], path: Route = ()) -> T:
    """Turn plain data into a type. Raises FieldError. Unknown keys go into `warnings`.

    Values are built from the inside out, so whatever msgspec refuses is at `path`.
    """
    if isinstance(data, str) and not data.isascii() and re.search("[\ud800-\udfff]", data):
        raise FieldError(path, "the text holds half of a Unicode character")
    if isinstance(data, float) and not isfinite(data):
        raise FieldError(path, "this is not a finite number")
    if type(data) is kind:  # most of a long save
        return data
    try:
        meant = _meant(data, kind, warnings, path)
        return meant if type(meant) is kind else msgspec.convert(meant, kind, strict=False)
    except msgspec.ValidationError as error:
        if isinstance(own := error.__cause__, FieldError):
            raise FieldError(path + own.path, own.cause) from error
        cause = str(error)
        for theirs, ours in () if own else _WORDS.items():
            cause = cause.replace(theirs, ours)
        raise FieldError(path, cause) from error


def plain(value: object) -> Any:
    """The reverse of `convert`: data that JSON or TOML can hold."""
    if type(value) in (str, int, bool):  # most of a long save
        return value
    if isinstance(value, Square):
        return str(value)
    if isinstance(value, Struct):
        config, later = value.__struct_config__, getattr(value, "omitted_if_default", ())
        data: dict[str, Any] = {config.tag_field: config.tag} if config.tag_field else {}
        for field in _fields(type(value)).values():
            item = getattr(value, field.name)
            omitted = config.omit_defaults or item is None or field.name in later
            if not (omitted and item == field.default):
                data[field.encode_name] = plain(item)
        return data
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return msgspec.to_builtins(value)


@cache
def _fields(kind: Any) -> dict[str, FieldInfo]:
    """The fields of a struct or a named tuple, by their keys in a file."""
    if issubclass(kind, Struct):
        return {field.encode_name: field for field in msgspec.structs.fields(kind)}
    return {name: FieldInfo(name, name, hint) for name, hint in kind.__annotations__.items()}


def _meant(data: Any, kind: Any, warnings: list[str], path: Route) -> Any:
    """What the writer meant, with all that is inside it already converted."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        for meta in parts[1:]:
            if isinstance(data, str) and (meta.extra or {}).get("id"):
                return slug(data)
            if isinstance(data, list) and len(data) > (meta.max_length or len(data)):
                # msgspec would say so too, but only once every entry had been read.
                raise FieldError(path, f"{len(data)} entries, but the limit is {meta.max_length}")
        return _meant(data, parts[0], warnings, path)
    if origin in (Union, UnionType) and data is not None:
        return convert(data, _member(data, parts, path), warnings, path)
    if origin is Literal:
        return _choice(data, parts, path)
    if isinstance(kind, EnumType):
        return kind(_choice(data, tuple(each.value for each in list[Any](kind)), path))
    if kind is Square:
        try:
            return Square.named(str(data))
        except ValueError as error:
            raise FieldError(path, str(error)) from error
    if hasattr(kind, "_fields"):  # a named tuple, which msgspec takes only as a list
        given = _keys(data, kind, warnings, path) if isinstance(data, dict) else {}
        if len(given) < len(kind._fields):
            keys = " and ".join(f'"{key}"' for key in kind._fields)
            raise FieldError(path, f"expected a group with the keys {keys}")
        return kind(**given)
    match data:
        case dict() if origin is dict:
            table = {}
            for key, item in data.items():
                if (name := convert(key, parts[0], warnings, path)) in table:
                    raise FieldError(path, f'the key "{key[:40]}" is given twice')
                table[name] = convert(item, parts[1], warnings, (*path, key))
            return table
        case dict() if isinstance(kind, type(Struct)):
            return _keys(data, kind, warnings, path)
        case list() if origin in (tuple, list, frozenset):
            kinds = parts if origin is tuple and ... not in parts else parts[:1] * len(data)
            if len(kinds) == len(data):
                return [
                    convert(data[i], each, warnings, (*path, i)) for i, each in enumerate(kinds)
                ]
        case str() if kind in (int, float):
            digits = normalize("NFKC", data).strip().replace("−", "-").replace("–", "-")
            if not re.fullmatch(r"[-+]?([0-9]{1,40}(\.[0-9]*)?|\.[0-9]+)", digits):
                raise FieldError(path, f'expected a number, not "{data[:40]}"')
            return float(digits) if "." in digits else int(digits)
        case str() if kind is bool:
            return {"yes": True, "no": False}.get(slug(data), slug(data))
        case int() if kind is str and not isinstance(data, bool):
            return str(data)
    return data


def _keys(data: dict[str, Any], kind: Any, warnings: list[str], path: Route) -> dict[str, Any]:
    known = _fields(kind)
    tag = kind.__struct_config__.tag_field if issubclass(kind, Struct) else None
    given: dict[str, Any] = {}
    hints = []
    for key, item in data.items():
        name = key if key in known else next((k for k in known if slug(k) == slug(key)), None)
        if name is None:
            if slug(key) != tag and len(warnings) < _MAX_WARNINGS:
                hints.append(f'unknown key "{key[:40]}" is ignored{suggestion(slug(key), known)}')
                warnings.append(str(FieldError(path, hints[-1])))
        elif name in given:
            raise FieldError(path, f'the key "{name}" is given twice')
        elif item is not None or known[name].required or NoneType in get_args(known[name].type):
            given[name] = convert(item, known[name].type, warnings, (*path, name))
    for name in known if hints else ():
        if known[name].required and name not in given:
            raise FieldError(path, f'missing the key "{name}" ({hints[0]})')
    return given


def _choice(data: object, values: tuple[Any, ...], path: Route) -> Any:
    if isinstance(data, dict | list):  # which may be megabytes long, if spelt out
        raise FieldError(path, f"expected one of {', '.join(map(str, values))}")
    word = str(int(data)) if isinstance(data, float) and data.is_integer() else str(data)
    for value in values:
        if str(value) == word.strip():
            return value
    names = {slug(str(value)): value for value in values}
    if slug(word) not in names or word.lstrip().startswith("-"):
        hint = suggestion(slug(word), names)
        raise FieldError(path, f'"{word[:40]}" is not one of {", ".join(names)}{hint}')
    return names[slug(word)]


def _member(data: object, kinds: tuple[Any, ...], path: Route) -> Any:
    """Which member of a union the data means."""
    members = [kind for kind in kinds if kind is not NoneType]
    configs = {kind: kind.__struct_config__ for kind in members if isinstance(kind, type(Struct))}
    tagged = {config.tag: kind for kind, config in configs.items() if config.tag_field}
    if tagged and isinstance(data, dict):
        field = configs[next(iter(tagged.values()))].tag_field
        for key, tag in data.items():
            if slug(key) == field:
                return tagged[_choice(tag, tuple(tagged), (*path, key))]
        raise FieldError(path, f'missing the key "{field}"')
    return members[0] if len(members) == 1 else Any
