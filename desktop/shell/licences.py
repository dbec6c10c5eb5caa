"""The licences of the app and of all that it is made with, for About and for the bundle."""

import json
import platform
import re
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path
from typing import NamedTuple

import resources

_OURS = resources.FOLDER / "licences"
_RUST = (
    "It contains these Rust libraries. Each is copyright its authors, and its source is at the "
    "address given. The texts of their licences follow; where one offers a choice, we take the "
    "first of those whose text is here."
)


class Crate(NamedTuple):
    name: str
    terms: str  # an SPDX expression
    credit: str


def crates(package: Distribution) -> Iterator[Crate]:
    """The Rust libraries that are compiled into a wheel, from its bill of materials."""
    for file in package.files or ():
        if file.name.endswith(".cyclonedx.json"):
            for crate in json.loads(file.read_text(encoding="utf-8"))["components"]:
                terms = " AND ".join(each["expression"] for each in crate["licenses"])
                places = {each["type"]: each["url"] for each in crate.get("externalReferences", ())}
                source = places.get("vcs") or places.get("website") or crate["purl"]
                by = f"{crate['author']}, " if "author" in crate else ""
                yield Crate(f"{crate['name']} {crate['version']}", terms, f"{by}{source}")


def _texts_in(folder: Path) -> dict[str, str]:
    files = sorted(folder.glob("*.txt"))
    return {file.stem: file.read_text(encoding="utf-8", errors="replace") for file in files}


def _packages(name: str) -> dict[str, Distribution]:
    """A package and all that it needs. One that is for another system is left out."""
    found = {}
    with suppress(PackageNotFoundError):
        package = found[name.lower().replace("_", "-")] = distribution(name)
        for requirement in package.requires or ():
            if "extra ==" not in requirement:
                found |= _packages(re.split(r"[^\w.-]", requirement)[0])
    return found


def _text_of(name: str, package: Distribution) -> str:
    texts = [
        file.read_text(encoding="utf-8")
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info") and re.search("(?i)licen[cs]e", str(file))
    ]
    if name.startswith(("pyside6", "shiboken6")):
        texts.append("It is under the LGPL, version 3. The entry named Qt has its notice.")
    if name == "iroh":
        listed = (f"{each.name} ({each.terms}): {each.credit}" for each in crates(package))
        texts += [_RUST, "\n".join(listed)]
        texts += [f"{id}\n\n{text}" for id, text in _texts_in(_OURS / "rust").items()]
    return "\n\n\n".join(texts)


def gathered(*also: str) -> dict[str, str]:
    """Each text by its title, from the packages that are installed. One with none is empty."""
    texts = _texts_in(_OURS)
    for wanted in ("aetherium", "iroh", *also):
        for name, package in _packages(wanted).items():
            texts[f"{package.name}-{package.version}"] = _text_of(name, package)
    for home in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for file in Path(home).glob("LICENSE*.txt"):
            texts[f"Python-{platform.python_version()}"] = file.read_text(encoding="utf-8")
    return texts


def licences() -> dict[str, str]:
    """The self-contained app has no packages to ask, and carries what its build gathered."""
    if not getattr(sys, "frozen", False):
        return gathered()
    beside = Path(sys.executable).parent
    return _texts_in(beside / ("../Resources/licences" if sys.platform == "darwin" else "licences"))
