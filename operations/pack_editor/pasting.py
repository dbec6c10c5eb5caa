"""Putting pasted rows into a table of a pack: which column is which, and where each row goes."""

import re
from copy import deepcopy
from typing import Any, NamedTuple
from unicodedata import normalize

from msgspec import inspect

from operations.aetherium.model.cards import Card
from operations.pack_editor import captions, paste_attacks, paste_text
from operations.pack_editor.cells import (
    columns,
    has_faces,
    headings_of,
    loosely,
    number_of,
    value_of,
)
from operations.pack_editor.change import Change
from operations.pack_editor.parts import Field, Part
from operations.pack_editor.paste_text import Doubt, Pasted, PastedRow
from operations.storage.files import Route

_LONGEST_HEADING = 80
_DIE = re.compile(r"\b1?d\d+\b|^(#|d%|no\.?|nr\.?|number|roll|faces?|die|dice)$", re.IGNORECASE)


def _headed(listed: Part, heading: str) -> Field | None:
    return next(
        (field for field in columns(listed) if loosely(heading) in headings_of(field)), None
    )


def offered(listed: Part) -> dict[str, str]:
    """The caption of each key that a pasted column can fill."""
    own = {field.key: captions.caption(field.key) for field in columns(listed)}
    return own | paste_attacks.COLUMNS if listed.kind is Card else own


def read(listed: Part, text: str, answers: dict[Doubt, bool] | None = None) -> Pasted:
    """Read pasted text as rows for a list of the pack."""

    def is_column(cell: str) -> bool:
        if len(cell) >= _LONGEST_HEADING:
            return False
        return bool(_headed(listed, cell) or (listed.kind is Card and paste_attacks.headed(cell)))

    def is_heading(cell: str) -> bool:
        if len(cell) >= _LONGEST_HEADING:
            return False
        own = loosely(cell) in (loosely(captions.title(listed)), loosely(captions.noun(listed)))
        return own or is_column(cell) or bool(len(cell.split()) < 4 and _DIE.search(cell))

    faces = len(listed.value) if has_faces(listed) else 0
    figures = any(isinstance(field.one, inspect.IntType) for field in columns(listed))
    target = paste_text.Target(is_heading, is_column, faces, listed.name_key != "text", figures)
    return paste_text.read(text, target, answers or {})


def _name_key(name: str) -> str:
    """Names are the same whatever their case, spacing or apostrophes. Accents tell them apart."""
    return " ".join(normalize("NFKC", name).casefold().replace("’", "'").split())


def _suits(listed: Part, field: Field, cells: list[str]) -> bool:
    """Whether a column's cells fit a field: numbers are not words, nor sentences names."""
    if field.options and cells and all(map(paste_text.is_figure, cells)):
        return set(cells) <= set(map(str, field.options))
    if not isinstance(field.one, inspect.StrType) or not cells:
        return True
    too_long = sum(len(cell) > (field.one.max_length or len(cell)) for cell in cells)
    if has_faces(listed) and field.key == listed.name_key and 4 * too_long > len(cells):
        return False
    dashes = field.key != listed.name_key and not any(cell[-1].isdigit() for cell in cells)
    return dashes or not all(map(paste_text.is_figure, cells))


def guess_columns(listed: Part, found: Pasted, first: int = 0) -> list[str | None]:
    """The key for each pasted column: by its heading, or the next that its cells would fit."""
    rows = [row for row in found.rows if not row.stray]
    width = max((len(row.cells) for row in rows), default=0)
    headings = [*found.heading, *[""] * width][:width]
    keys = [field.key if (field := _headed(listed, each)) else None for each in headings]
    if listed.kind is Card:
        keys = [own or key for own, key in zip(keys, paste_attacks.keys_for(headings), strict=True)]
    keys = [key if key not in keys[:n] else None for n, key in enumerate(keys)]
    labelled = any(keys)
    free = [field for field in columns(listed)[first:] if field.key not in keys]
    for index in (index for index, key in enumerate(keys) if not key):
        if labelled and (index or listed.name_key in keys):
            continue
        cells = [row.cells[index] for row in rows if row.cells[index:] and row.cells[index]]
        if field := next((each for each in free if _suits(listed, each, cells)), None):
            keys[index] = field.key
            free.remove(field)
    return keys


class Landed(NamedTuple):
    """Where a pasted row went, if anywhere, the keys that it filled, and why any it did not."""

    route: Route | None
    filled: list[str]
    objections: list[str]


class Paste(NamedTuple):
    """Pasted rows, with the `keys` of their columns. Those with no face or name go from `start`."""

    found: Pasted
    keys: list[str | None]
    start: int = 0
    book: bool = False
    replace: bool = False

    def into(self, change: Change, route: Route) -> list[Landed]:
        listed = change.pack.at(route)
        before = deepcopy(listed.value)
        if self.replace:
            listed.put([])
        landed, place, done = list[Landed](), self.start, set[Route]()
        attacks: dict[Route, list[paste_attacks.Attack]] = {}
        for row in self.found.rows:
            if not row.cells:  # a blank row holds a place
                place += 1
                continue
            cells = {key: text for key, text in zip(self.keys, row.cells, strict=False) if key}
            own = paste_attacks.attacks_in(cells)
            cells = {key: text for key, text in cells.items() if key not in paste_attacks.COLUMNS}
            above = landed[-1].route if landed else None
            if own and above and _goes_on(change.pack.at(above), cells):
                attacks.setdefault(above, []).extend(own)
                continue
            try:
                entries = self._entries(change, listed, row, cells, place)
            except ValueError as error:
                landed.append(Landed(None, [], [str(error)]))
                continue
            place = int(entries[-1].step) + 1
            if has_faces(listed) and len(entries) < len(row.faces):
                beyond = f"This table has only some of the faces for {_quoted(row)}."
                landed.append(Landed(None, [], [beyond]))
            for entry in entries:
                if entry.route in done:
                    twice = f"Row {number_of(entry)} is given twice, so {_quoted(row)} is left out."
                    landed.append(Landed(None, [], [twice]))
                    continue
                done.add(entry.route)
                if has_faces(listed):
                    _bring_along(entry, cells.get("name", ""), before)
                landed.append(self._fill(change, entry, cells))
                if own:
                    attacks[entry.route] = own
        return landed + [self._arm(change, change.pack.at(at), own) for at, own in attacks.items()]

    def _arm(self, change: Change, card: Part, attacks: list[paste_attacks.Attack]) -> Landed:
        objections = paste_attacks.fill(change, card, attacks)
        if self.book:
            _mark_book(card, ["attacks"])
        said = [f"Row {number_of(card)}, {each}" for each in objections]
        return Landed(card.route, ["attacks"], said)

    def _entries(
        self, change: Change, listed: Part, row: PastedRow, cells: dict[str, str], place: int
    ) -> list[Part]:
        assert listed.field
        entries, said = listed.inside(), _quoted(row)
        if row.stray:
            raise ValueError(f"{said} has no number, so it is left out.")
        if has_faces(listed) and row.faces:
            if found := [entry for entry in entries if entry["face"].value in row.faces]:
                return found
            raise ValueError(f"This table has no face {row.faces.start} for {said}.")
        if has_faces(listed) or not listed.name_key or listed.name_key not in cells:
            if place < len(entries):
                return [entries[place]]
            raise ValueError(f"There is no row left for {said}.")
        name = _name_key(cells[listed.name_key])
        if not name:
            raise ValueError(f"{said} has no name.")
        if same := [entry for entry in entries if _name_key(entry.name) == name]:
            return same[:1]
        if len(entries) >= listed.field.most:
            raise ValueError(f"This table holds {listed.field.most}, so {said} has no room.")
        return [change.pack.at(change.add(listed.route))]

    def _fill(self, change: Change, entry: Part, cells: dict[str, str]) -> Landed:
        objections, filled = [], []
        # The name goes first, since it clears the old name's sentences.
        for key in sorted(cells, key=lambda key: key != entry.name_key):
            if cells[key]:
                try:
                    change.set(entry[key].route, value_of(entry[key], cells[key]))
                    filled.append(key)
                except ValueError as error:
                    where = f"Row {number_of(entry)}, {captions.caption(key)}"
                    objections.append(f"{where} “{cells[key][:20]}”: {error}")
        if self.book and "book" in entry.fields:
            _mark_book(entry, filled)
        elif self.book and filled and "mark" in entry.fields and "mark" not in filled:
            entry["mark"].put("book")
        return Landed(entry.route, filled, objections)


def _mark_book(card: Part, keys: list[str]) -> None:
    published = {*keys, *card["book"].value}
    card["book"].put([key for key in card.fields["book"].options if key in published])


def _goes_on(card: Part, cells: dict[str, str]) -> bool:
    """Whether a row has another attack of the card above: it repeats the name, or is blank."""
    if name := cells.get("title"):
        return _name_key(name) == _name_key(card.name)
    return "title" in cells and not any(cells.values())


def _quoted(row: PastedRow) -> str:
    return f"“{' '.join(row.cells).strip()[:40]}”"


def _bring_along(entry: Part, name: str, before: list[dict[str, Any]]) -> None:
    """Give an entry the sentences and numbers that its new name had under another face."""
    for old in before:
        if name and _name_key(old["name"]) == _name_key(name):
            entry.put(deepcopy(old) | {"face": entry["face"].value, "name": name})
