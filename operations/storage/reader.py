"""The one reader for layouts, packs and the lines of a save: text in, typed value out."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from operations.core.limits import MAX_DOCUMENT, MAX_NESTING
from operations.core.text import slug
from operations.core.tree import Upgrade
from operations.storage.files import FieldError, FileError, read_text
from operations.storage.syntax_slips import Syntax, mended, without_texts
from operations.storage.typed import convert

T = TypeVar("T")

# tomllib's time and memory grow with the square of the parts in a dotted key.
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(f"(?:{_KEY_PART}){{{MAX_NESTING}}}")
_TOO_DEEP = f"groups and lists are nested more than {MAX_NESTING} deep"


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise FieldError((), f'the key "{key[:40]}" is given twice')
        data[key] = value
    return data


def _check_nesting(data: object) -> None:
    level: list[Any] = [data]
    for _ in range(MAX_NESTING):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inner for item in items if isinstance(item, dict | list)]
        if not level:
            return
    raise FieldError((), _TOO_DEEP)


def parse(text: str, syntax: Syntax) -> dict[str, Any]:
    """Parse JSON or TOML text into data. Raises FieldError."""
    if not text.strip():
        raise FieldError((), "the file is empty")
    if syntax == "TOML" and _LONG_KEY.search(text) and _LONG_KEY.search(without_texts(text)):
        raise FieldError((), _TOO_DEEP)
    try:
        data = (
            tomllib.loads(text) if syntax == "TOML" else json.loads(text, object_pairs_hook=_once)
        )
    except FieldError:
        raise
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON ({error.msg})"
        raise FieldError((), cause, error.lineno, error.colno) from error
    except ValueError as error:
        raise FieldError((), f"this is not valid {syntax}: {str(error)[:200]}") from error
    except RecursionError as error:
        raise FieldError((), _TOO_DEEP) from error
    if not isinstance(data, dict):
        raise FieldError((), "expected a group of keys in { }")
    if syntax == "TOML" or text.count("[") + text.count("{") > MAX_NESTING:
        _check_nesting(data)
    return data


def versioned(
    data: dict[str, Any], name: str, newest: int, noun: str
) -> tuple[dict[str, Any], int]:
    """Check the format and version. Gives the other keys, and the version."""
    heading = {slug(key): value for key, value in data.items()}
    found = slug(str(heading.get("format", "")))
    if found != name:
        says = f'its format is "{found[:40]}"' if found else 'it has no "format" key'
        raise FieldError((), f'this is not a {noun}: {says}, where "{name}" is expected')
    version = re.fullmatch(r"\s*0*([1-9][0-9]{0,8})(\.0)?\s*", str(heading.get("version")))
    if not version:
        raise FieldError(("version",), f"expected a whole number, such as {newest}")
    if int(version[1]) > newest:
        raise FieldError(
            (),
            f"this {noun} is version {version[1]}, from a newer release; "
            f"this one reads up to version {newest}. Update the app to open it",
        )
    keys = {key: value for key, value in data.items() if slug(key) not in ("format", "version")}
    return keys, int(version[1])


def upgraded(data: dict[str, Any], version: int, upgrades: Mapping[int, Upgrade]) -> dict[str, Any]:
    """Data of that version, as the newest would hold it."""
    for old in sorted(upgrades):
        if old >= version:
            data = upgrades[old](data)
    return data


@dataclass(frozen=True)
class Format(Generic[T]):
    """A kind of file that people may type."""

    name: str
    version: int
    noun: str
    syntax: Syntax
    kind: type[T]
    upgrades: Mapping[int, Upgrade] = field(default_factory=dict, compare=False)

    def keys(self, text: str) -> dict[str, Any]:
        """All that the text holds, unchecked. Raises FieldError."""
        try:
            return parse(text, self.syntax)
        except FieldError:
            return parse(mended(text, self.syntax), self.syntax)

    def current(self, text: str) -> dict[str, Any]:
        """The keys under its heading, as the newest version has them. Raises FieldError."""
        data, version = versioned(self.keys(text), self.name, self.version, self.noun)
        return upgraded(data, version, self.upgrades)

    def loads(self, text: str, source: Path | str, warnings: list[str] | None = None) -> T:
        """Read a file's text. Raises FileError. Unknown keys are added to `warnings`."""
        try:
            return convert(self.current(text), self.kind, [] if warnings is None else warnings)
        except FieldError as error:
            raise FileError(source, error) from error

    def read(self, path: Path, warnings: list[str] | None = None) -> T:
        return self.loads(read_text(path, MAX_DOCUMENT), path, warnings)
