"""Reading what people paste: a list from a book or a chat, or rows from a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable
from itertools import pairwise, product, takewhile
from typing import NamedTuple

Test = Callable[[str], bool]

MAX_CHARACTERS = 500_000
MAX_COLUMNS = 30
_MOST_ABOVE = 8

_UNSEEN = re.compile("[\ufeff\u200b\xad\0]|```[a-z]*")
_BULLET = re.compile(r"\s*(?:[•◦▪‣·●○■\uf0b7]\s*|[-*–—+]\s+)")
_RANGE = r"(\d{1,3})(?:[-–—](\d{1,3}))?"
_INTEGER = re.compile(r"[-+−–]?\d+")
_FIGURE = re.compile(rf"{_INTEGER.pattern}|[-–—]")
_NUMBER = re.compile(rf"[(\[#]?{_RANGE}[.):\]]?")
_NUMBERED = re.compile(rf"\s*[(\[#]?{_RANGE}(?:[.):\]](?!\d)\s*|\s+[-–—=]\s+|(\s+|$))")
_EXPLAINED = re.compile(r":\s+|\s+[-–—]\s+|—")
# A line of figures under a word for their sum. With any other words, it is an entry of that name.
_TOTAL = re.compile(
    r"\W*(?:grand |sub-?)?(?:totals?|sum|summe|gesamt)(?: points| pts| cost)?\W+\d[\W\d]*",
    re.IGNORECASE,
)


class Row(NamedTuple):
    """`faces` are the numbers that it was listed under. A `stray` has none, where others do."""

    cells: list[str]
    faces: range = range(0)
    stray: bool = False


class Pasted(NamedTuple):
    """`totals` counts the lines that only added up the others, and were left out."""

    heading: list[str]
    rows: list[Row]
    totals: int = 0


def is_figure(cell: str) -> bool:
    """A whole number, or the dash that a printed table has for none."""
    return bool(_FIGURE.fullmatch(cell))


def _faces(found: re.Match[str]) -> range:
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def _split(text: str, delimiter: str) -> list[list[str]]:
    """A quote that opens a cell but is not a spreadsheet's is part of the words."""
    try:
        rows = list(
            csv.reader(io.StringIO(text), delimiter=delimiter, strict=True, skipinitialspace=True)
        )
    except csv.Error:
        rows = [line.split(delimiter) for line in text.split("\n")]
    return [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]


def _table(text: str, is_heading: Test) -> list[list[str]] | None:
    """Commas are common in sentences, so they part cells only where something else agrees."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if any("\t" in line for line in lines):
        return _split(text, "\t")
    if all("|" in line for line in lines):
        drawn = (line.strip("|") for line in lines if re.search(r"[^\s|:+-]", line))
        return _split("\n".join(drawn), "|")
    for delimiter in ";,":
        rows = _split(text, delimiter)
        if not rows or len(rows[0]) < 2:
            continue
        even = len({len(row) for row in rows}) == 1
        numbers = any(
            all(_INTEGER.fullmatch(c) for c in cells) for cells in zip(*rows[-3:], strict=False)
        )
        quoted = f'"{delimiter}' in text or bool(re.search(f'{delimiter}"', text))
        if sum(map(is_heading, rows[0])) > 1 or (even and (numbers or quoted)):
            return rows
    return None


def _under_headings(text: str, is_column: Test) -> list[list[str]] | None:
    """From a row that names the columns. Whatever is above it is a title."""
    lines = text.strip("\n").split("\n")
    for index, delimiter in product(range(min(len(lines), _MOST_ABOVE)), "\t;,"):
        if any(sum(map(is_column, row)) > 1 for row in _split(lines[index], delimiter)):
            return _split("\n".join(lines[index:]), delimiter)
    return None


def _numbered_table(cells: list[list[str]], *, titled: bool = False) -> list[Row]:
    """Where all is numbers, the first column counts the rows only if it is `titled` so."""
    numbers = [_NUMBER.fullmatch(row[0].replace(" ", "")) for row in cells]
    worded = any(cell and not _INTEGER.fullmatch(cell) for row in cells for cell in row[1:])
    if all(numbers) and (worded or titled):
        return [Row(row[1:], _faces(n)) for row, n in zip(cells, numbers, strict=True) if n]
    if all(_BULLET.fullmatch(f"{row[0]} ") or not row[0] for row in cells):
        return [Row(row[1:]) for row in cells]
    firsts = _list([row[0] or "-" for row in cells]).rows
    if len(firsts) == len(cells) and all(first.faces for first in firsts):
        return [Row([*f.cells, *row[1:]], f.faces) for f, row in zip(firsts, cells, strict=True)]
    return [Row(row) for row in cells]


def _run_together(line: str) -> list[str]:
    """As a PDF gives "1 psychic link 2 mechanical 3 software"."""
    marks: list[int] = []
    for found in re.finditer(r"(?<!\S)(\d{1,2})[.):]?\s", line):
        if int(found[1]) == len(marks) + 1:
            marks.append(found.start())
    if len(marks) < 3:
        return [line]
    return [
        line[a:b].strip(" ,;") for a, b in zip([0, *marks], [*marks, None], strict=True) if a != b
    ]


def _list(lines: list[str]) -> Pasted:
    """Where lines are numbered or bulleted, one that is not carries on from the line above."""
    if all(map(_INTEGER.fullmatch, lines)):
        return Pasted([], [Row([line]) for line in lines])
    numbers, faces = [_NUMBERED.match(line) for line in lines], list[range]()
    for index, found in enumerate(numbers):
        if found and found[3] is not None and faces and _faces(found).start < faces[-1].stop:
            numbers[index] = None
        elif found:
            faces.append(_faces(found))
    # "3 moons" is a name, unless the lines count.
    in_turn = all(a.stop == b.start for a, b in pairwise(faces))
    counting = len(faces) > 1 and (in_turn or len(faces) == len(lines))
    numbers = [found if found and (counting or found[3] is None) else None for found in numbers]
    marks = numbers if any(numbers) else [_BULLET.match(line) for line in lines]
    if 3 * sum(map(bool, marks)) < len(lines) and not counting:
        return Pasted([], [Row([line]) for line in lines])
    heading, rows = list[str](), list[Row]()
    for line, mark in zip(lines, marks, strict=True):
        if mark:
            rows.append(Row([line[mark.end() :]], _faces(mark) if marks is numbers else range(0)))
        elif rows:
            rows[-1].cells[0] = f"{rows[-1].cells[0]} {line}".strip()
        else:
            heading = [line]
    return Pasted(heading, rows)


def _by_face(cells: list[list[str]]) -> list[Row]:
    """Under a die's heading. A row with no face is kept apart, or it would shift all the rest."""
    numbers = (_NUMBER.fullmatch(row[0].replace(" ", "")) for row in cells)
    return [
        Row(row[1:], _faces(number)) if number else Row(row, stray=True)
        for row, number in zip(cells, numbers, strict=True)
    ]


def _headed_table(cells: list[list[str]], is_heading: Test, is_column: Test) -> Pasted:
    top, rest = cells[0], cells[1:]
    if not rest:
        return (
            Pasted(top, []) if sum(map(is_column, top)) > 1 else Pasted([], _numbered_table(cells))
        )
    below = _numbered_table(rest, titled=is_heading(top[0]))
    if is_column(top[0]) and len(below[0].cells) < len(rest[0]):
        below = [Row(row) for row in rest]
    elif is_heading(top[0]) and not is_column(top[0]):
        faced = _by_face(rest)
        if 2 * sum(row.stray for row in faced) < len(faced):
            return Pasted(top[1:], faced)
    unnumbered = below[0].faces and not _numbered_table(cells)[0].faces
    named = [cell for cell in top if cell]
    if unnumbered or 2 * sum(map(is_heading, named)) >= len(named) + (not is_column(top[0])):
        return Pasted(top[len(rest[0]) - len(below[0].cells) :], below)
    return Pasted([], _numbered_table(cells))


def _entries(text: str, is_heading: Test, is_column: Test, *, names: bool) -> Pasted:
    if cells := _under_headings(text, is_column) or _table(text, is_heading):
        return _headed_table([row[:MAX_COLUMNS] for row in cells], is_heading, is_column)
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if len(lines) == 1:
        lines = _run_together(lines[0])
    if names and len(lines) == 1 and lines[0].count(",") > 1:
        lines = [name for name in _split(lines[0], ",")[0] if name]
    lines = [" ".join(row) for row in _split("\n".join(lines), "\t")]
    above = lines[:1] if lines[1:] and is_column(lines[0]) else []
    heading, rows, _ = _list(lines[len(above) :])
    heading = above or heading
    first = rows[0].cells[0] if len(rows) > 1 and not rows[0].faces else ""
    if not heading and (is_heading(first) or first.endswith(":")):
        heading, rows = rows[0].cells, rows[1:]
    if names and 2 * sum(bool(_EXPLAINED.search(row.cells[0])) for row in rows) > len(rows):
        rows = [Row(_EXPLAINED.split(row.cells[0], maxsplit=1), row.faces) for row in rows]
    return Pasted(heading, rows)


def with_figures(found: Pasted, is_column: Test) -> Pasted:
    """A table copied from a PDF has only spaces between its columns: "Red dwarf +2 -1".

    One bare number after each name is part of it, as in "Sector 7".
    """
    if any(len(row.cells) != 1 for row in found.rows):
        return found
    heading, rows = found.heading, found.rows
    if rows[1:] and all(map(is_column, rows[0].cells[0].split()[-2:])):
        heading, rows = rows[0].cells, rows[1:]
    tails = [list(takewhile(_FIGURE.fullmatch, row.cells[0].split()[:0:-1])) for row in rows]
    count = min(map(len, tails), default=0)
    if count == 0 or (count == 1 and all(tail[0].isdigit() for tail in tails)):
        return found
    names = " ".join(heading).rsplit(maxsplit=count)
    return found._replace(
        heading=names if len(names) > count and is_column(names[-1]) else heading,
        rows=[
            row._replace(cells=row.cells[0].rsplit(maxsplit=count)[:MAX_COLUMNS]) for row in rows
        ],
    )


def read(text: str, is_heading: Test, is_column: Test, *, names: bool) -> Pasted:
    """With `names`, an entry starts with a short name, which words about it may follow.

    Some headings are those of a column; the rest name the table or its die.
    """
    text = re.sub("\r\n?|[\u2028\u2029\v\f]", "\n", _UNSEEN.sub("", text)).replace("\xa0", " ")
    first, *rest = text.split("\n")
    kept = [line for line in rest if not _TOTAL.fullmatch(line)]
    found = _entries("\n".join([first, *kept]), is_heading, is_column, names=names)
    return found._replace(totals=len(rest) - len(kept))
