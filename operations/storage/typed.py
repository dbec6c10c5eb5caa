"""Between plain data, as people write it, and typed structs.

msgspec validates. Before it does, `_tidy` forgives what people do: any letter case, stray spaces,
numbers in quotes.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from math import isfinite
from typing import Any, TypeVar
from unicodedata import normalize

import msgspec
from msgspec import Struct, inspect

from geometry.squares import Square
from operations.core.text import slug, suggestion

T = TypeVar("T")


class FieldError(ValueError):
    def __init__(self, place: str, cause: str) -> None:
        # It may quote the file, and be printed where control codes would be obeyed.
        said = f"{place}: {cause}" if place else cause
        super().__init__(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "?", said))
        self.place = place
        self.cause = cause


def convert(data: object, kind: type[T], warnings: list[str]) -> T:
    """Raises FieldError. Unknown keys are left out and added to `warnings`."""
    try:
        return msgspec.convert(_tidy(data, _info(kind), "", warnings), kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        place = re.sub(r"\[(\d+)\]", lambda index: f" #{int(index[1]) + 1}", path.rstrip("`"))
        raise FieldError(place.replace(".", ", ").lstrip(", "), _reworded(cause)) from error


def plain(value: object) -> Any:
    """The reverse of `convert`: data that JSON or TOML can hold."""
    if isinstance(value, Square):
        return str(value)
    if isinstance(value, Struct):
        config = value.__struct_config__
        data: dict[str, Any] = {config.tag_field: config.tag} if config.tag_field else {}
        for field in _fields(type(value)):
            item = getattr(value, field.name)
            if not (item == field.default and (config.omit_defaults or item is None)):
                data[field.encode_name] = plain(item)
        return data
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return msgspec.to_builtins(value)


_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)
_fields = cache(msgspec.structs.fields)

_AS_IT_IS = {inspect.IntType: int, inspect.StrType: str, inspect.BoolType: bool}

_WORDS = {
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


def _reworded(cause: str) -> str:
    cause = cause.replace(" | null", "")
    for theirs, ours in _WORDS.items():
        cause = cause.replace(theirs, ours)
    return cause


def _within(place: str, key: str) -> str:
    return f"{place}, {key}" if place else key


def _tidy(data: Any, info: inspect.Type, place: str, warnings: list[str]) -> Any:
    if isinstance(data, str) and not data.isascii() and re.search("[\ud800-\udfff]", data):
        raise FieldError(place, "the text holds half of a Unicode character")
    if isinstance(data, float) and not isfinite(data):
        raise FieldError(place, "this is not a finite number")
    if type(data) is _AS_IT_IS.get(type(info)):  # most of a long save
        return data
    match info, data:
        case inspect.Metadata(extra={"id": True}), str():
            return slug(data)
        case inspect.Metadata(), _:
            return _tidy(data, info.type, place, warnings)
        case inspect.UnionType(), _ if data is not None:
            return _tidy(data, _member(data, info, place), place, warnings)
        case inspect.NamedTupleType(), _ if info.cls is Square:
            try:
                return Square.named(str(data))
            except ValueError as error:
                raise FieldError(place, str(error)) from error
        case inspect.NamedTupleType(), _:
            if not isinstance(data, dict):
                keys = " and ".join(f'"{field.name}"' for field in info.fields)
                raise FieldError(place, f"expected a group with the keys {keys}")
            given = _keys(data, info.fields, place, warnings)
            for field in info.fields:
                if field.name not in given:
                    raise FieldError(place, f'missing the key "{field.name}"')
            return [given[field.name] for field in info.fields]
        case inspect.StructType(), dict():
            tag = {info.tag_field: info.tag} if info.tag_field else {}
            data = {key: item for key, item in data.items() if slug(key) not in tag}
            return tag | _keys(data, info.fields, place, warnings)
        case inspect.CollectionType(), list():
            if info.max_length is not None and len(data) > info.max_length:
                raise FieldError(place, f"{len(data)} entries, but the limit is {info.max_length}")
            return _entries(data, [info.item_type] * len(data), place, warnings)
        case inspect.TupleType(), list() if len(data) == len(info.item_types):
            return _entries(data, info.item_types, place, warnings)
        case inspect.DictType(), dict():
            table = {}
            for key, item in data.items():
                if (name := _tidy(key, info.key_type, place, warnings)) in table:
                    raise FieldError(place, f'the key "{key[:40]}" is given twice')
                table[name] = _tidy(item, info.value_type, _within(place, key), warnings)
            return table
        case inspect.EnumType(), _:
            return _choice(data, [member.value for member in info.cls], place)
        case inspect.LiteralType(), _:
            return _choice(data, list(info.values), place)
        case inspect.IntType() | inspect.FloatType(), str():
            return _number(data, place)
        case inspect.BoolType(), str():
            return {"yes": True, "no": False}.get(slug(data), slug(data))
        case inspect.StrType(), int() if not isinstance(data, bool):
            return str(data)
    return data


def _number(text: str, place: str) -> float:
    digits = normalize("NFKC", text).strip().replace("−", "-").replace("–", "-")
    if not re.fullmatch(r"[-+]?([0-9]{1,40}(\.[0-9]*)?|\.[0-9]+)", digits):
        raise FieldError(place, f'expected a number, not "{text[:40]}"')
    return float(digits) if "." in digits else int(digits)


def _entries(
    data: list[Any], infos: Iterable[inspect.Type], place: str, warnings: list[str]
) -> list[Any]:
    return [
        _tidy(item, info, f"{place} #{number}", warnings)
        for number, (item, info) in enumerate(zip(data, infos, strict=True), 1)
    ]


def _may_be_null(info: inspect.Type) -> bool:
    return isinstance(info, inspect.UnionType) and info.includes_none


def _keys(
    data: dict[str, Any], fields: tuple[inspect.Field, ...], place: str, warnings: list[str]
) -> dict[str, Any]:
    known = {field.encode_name: field for field in fields}
    tidy: dict[str, Any] = {}
    hints = []
    for key, item in data.items():
        name = key if key in known else next((k for k in known if slug(k) == slug(key)), None)
        if name is None:
            if len(warnings) < 100:
                hints.append(f'unknown key "{key[:40]}" is ignored{suggestion(slug(key), known)}')
                warnings.append(str(FieldError(place, hints[-1])))
        elif name in tidy:
            raise FieldError(place, f'the key "{name}" is given twice')
        elif item is not None or known[name].required or _may_be_null(known[name].type):
            tidy[name] = _tidy(item, known[name].type, _within(place, name), warnings)
    for name, field in known.items():
        if hints and field.required and name not in tidy:
            raise FieldError(place, f'missing the key "{name}" ({hints[0]})')
    return tidy


def _choice(data: object, values: list[Any], place: str) -> Any:
    word = str(int(data)) if isinstance(data, float) and data.is_integer() else str(data)
    for value in values:
        if str(value) == word.strip():
            return value
    names = {slug(str(value)): value for value in values}
    if slug(word) not in names or word.lstrip().startswith("-"):
        hint = suggestion(slug(word), names)
        raise FieldError(place, f'"{word[:40]}" is not one of {", ".join(names)}{hint}')
    return names[slug(word)]


def _member(data: object, union: inspect.UnionType, place: str) -> inspect.Type:
    """Which member of a union the data means."""
    members = [member for member in union.types if not isinstance(member, inspect.NoneType)]
    tagged = {m.tag: m for m in members if isinstance(m, inspect.StructType) and m.tag_field}
    if tagged and isinstance(data, dict):
        field = next(iter(tagged.values())).tag_field
        for key, tag in data.items():
            if slug(key) == field:
                return tagged[_choice(tag, list(tagged), _within(place, key))]
        raise FieldError(place, f'missing the key "{field}"')
    return members[0] if len(members) == 1 else inspect.AnyType()
