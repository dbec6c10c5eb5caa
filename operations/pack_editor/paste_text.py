"""Reading what people paste: a list from a book or a chat, or rows from a spreadsheet.

Where a paste could be read two ways, the likelier is taken and the other is offered as a `Doubt`.
"""

import re
from collections.abc import Callable, Collection, Sequence
from enum import Enum
from itertools import pairwise, product, takewhile
from typing import NamedTuple
from unicodedata import normalize

from operations.pack_editor import paste_cells, paste_faces
from operations.pack_editor.paste_cells import Cells

MAX_CHARACTERS = 500_000
MAX_ROWS = 500
MAX_COLUMNS = 30
_MOST_ABOVE = 8  # lines of title, above a row of headings

_UNSEEN = re.compile("(?m)[\ufeff\u200b\0]|\xad\n?|^ *```[a-z]* *$\n?|\\Asep=.\n")
_LIGATURES = {code: normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_BULLET = re.compile(r"\s*(?:[•◦▪‣·●○■\uf0b7]\s*|[-*–—+]\s+|[a-z]\)\s+)")
_DASH = "[-‐‑–—−]"
_RANGE = rf"(\d{{1,3}})(?:{_DASH}(\d{{1,3}}))?"
_SPACED_RANGE = re.compile(rf"^([(\[#]?\d{{1,3}}) *(?:{_DASH}|to) *(?=\d{{1,3}}[.):\]]?(?:\s|$))")
_INTEGER = re.compile(r"[-+−–]?\d+")
_FIGURE = re.compile(rf"{_INTEGER.pattern}|[-–—]")
_NUMBER = re.compile(rf"[(\[#]?{_RANGE}(?:[.,]0+|[.):\]])?")
# Its last group is set if only a space follows the number, which might then be part of a name.
_NUMBERED = re.compile(rf"\s*[(\[#]?{_RANGE}(?:[.):\]](?!\d)\s*|[．、]\s*|\s+[-–—=]\s+|(\s+|$))")
_EXPLAINED = re.compile(r":\s+|(?<!\s)\s++[-–—]\s+|—")
_GAP = re.compile(r"(?<![.!?]) {2,}| {3,}")
# A line of figures under a word for their sum. With any other words, it is an entry of that name.
_TOTAL = re.compile(
    r"\W*+(?:grand |sub-?)?(?:totals?|sum|summe|gesamt)(?: points| pts| cost)?\W+\d[\W\d]*",
    re.IGNORECASE,
)


class Doubt(Enum):
    """A way in which a paste may be read either way. Each value says what is assumed if so."""

    HEADING = "The first line is a heading"
    BLANKS = "A blank line leaves a row as it is"
    RANGES = "“1 - 2” is a range of faces"
    EITHER = "“1 or 2” and “1/2” are two faces"
    DATES = "Dates such as “2-Jan” were ranges such as 1-2, until a spreadsheet changed them"
    FROM_ZERO = "The numbers count from 0, so 0 is the first row and not face 10"
    NUMBERED = "The first column numbers the rows"
    WRAPPED = "A line with no number or bullet carries on the one above"
    SIDE_BY_SIDE = "The list is printed in two columns"
    COLUMNS = "Commas, semicolons or wide gaps are between columns"
    ACROSS = "The one line is a list, with an entry in each part"
    QUOTES = "Quotes round a whole cell are part of its words"
    EXPLAINED = "Words after a colon or a dash are the text, and not the name"
    FIGURES = "Numbers at the end of each line are columns"


class Target(NamedTuple):
    """What the reader needs to know of the table that is pasted into."""

    is_heading: Callable[[str], bool]  # of a column, the table or its die
    is_column: Callable[[str], bool]
    faces: int  # how many it has, if it is a die's table
    names: bool  # its entries start with a short name, and are not sentences
    figures: bool  # it has columns of numbers


class PastedRow(NamedTuple):
    """One row of a paste.

    `faces` are the numbers that it was listed under. A `stray` has none, where others do.
    """

    cells: list[str]
    faces: range = range(0)
    stray: bool = False


class Pasted(NamedTuple):
    """A paste, read as rows.

    `doubts` gives what was assumed for each, and `notes` say what was left out.
    """

    heading: list[str]
    rows: list[PastedRow]
    doubts: dict[Doubt, bool]
    notes: list[str]


_Read = tuple[list[str], list[PastedRow]]  # the heading, and the rows


def is_figure(cell: str) -> bool:
    """A whole number, or the dash that a printed table has for none."""
    return bool(_FIGURE.fullmatch(cell))


def _number(cell: str) -> re.Match[str] | None:
    return _NUMBER.fullmatch(cell.replace(" to ", "-").replace(" ", ""))


def _faces(found: re.Match[str]) -> range:
    """The faces that a number or a range names. A d10 shows 10 as 0."""
    return range(int(found[1]) or 10, (int(found[2] or found[1]) or 10) + 1)


def _apart(ranges: Sequence[range]) -> bool:
    """Whether each has some faces, and no face is in two."""
    return all(ranges) and len({face for each in ranges for face in each}) == sum(map(len, ranges))


def _run_together(line: str) -> list[str]:
    """Split a line such as "1 psychic link 2 mechanical 3 software", which a PDF gives."""
    marks: list[int] = []
    last = 0
    for found in re.finditer(rf"(?<!\S){_RANGE}[.):]?\s", line):
        if int(found[1]) == last + 1 or (last, found[1]) == (9, "0"):
            marks.append(found.start())
            last = int(found[2] or found[1]) or 10
    if last < 3 or len(marks) < 2:
        return [line]
    return [line[a:b].strip(" ,;") for a, b in pairwise([0, *marks, len(line)]) if a != b]


class _Reader:
    """One reading of a paste, given the player's `answers` to any doubts."""

    def __init__(self, target: Target, answers: dict[Doubt, bool]) -> None:
        self._target, self._answers = target, answers
        self._doubts: dict[Doubt, bool] = {}
        self._notes: list[str] = []

    def read(self, text: str) -> Pasted:
        first, *rest = text.strip("\n").split("\n")
        kept = [line for line in rest if not _TOTAL.fullmatch(line)]
        if len(kept) < len(rest):
            self._notes.append("Totals are left out.")
        text = "\n".join([first, *kept])
        if self._target.faces:
            text = self._with_plain_ranges(text)
        cells = self._cells(text)
        heading, rows = self._table(cells) if cells else self._list(text)
        rows = self._from_zero(self._unfolded(self._blanks(heading, rows)))
        if self._target.figures:
            heading, rows = self._with_figures(heading, rows)
        if any(any(row.cells[MAX_COLUMNS:]) for row in rows):
            self._notes.append(f"Columns after the first {MAX_COLUMNS} are left out.")
        rows = [row._replace(cells=row.cells[:MAX_COLUMNS]) for row in rows]
        return Pasted(heading, rows, self._doubts, self._notes)

    def _assume(self, doubt: Doubt, *, likely: bool = True) -> bool:
        return self._doubts.setdefault(doubt, self._answers.get(doubt, likely))

    def _left_out(self, lines: Collection[str]) -> None:
        if words := " ".join(" ".join(lines).split()).strip(",; "):
            self._notes.append(f"“{words[:40]}” is taken as a title, and left out.")

    def _with_plain_ranges(self, text: str) -> str:
        """Write each line's faces as "1-2", however they came."""
        for doubt, mend in ((Doubt.DATES, paste_faces.undated), (Doubt.EITHER, paste_faces.joined)):
            if (mended := mend(text, self._target.faces)) != text:
                # One "1/2 ration" among plain names is a name.
                lines = [line.lstrip(" |") for line in mended.split("\n") if line.strip()]
                numbered = sum(line[:1].isdigit() for line in lines)
                if self._assume(doubt, likely=numbered > 1 or len(lines) == 1):
                    text = mended
        if apart := paste_faces.scattered(text):
            self._notes.append(f"“{apart}” is not a run of faces. Give each a line of its own.")
        return text

    # Tables

    def _split(self, text: str, delimiter: str) -> Cells:
        keep = delimiter == "\t" and '"' in text
        keep = keep and self._assume(
            Doubt.QUOTES, likely=not paste_cells.all_quoted(text, delimiter)
        )
        return paste_cells.split(text, delimiter, keep_quotes=keep)

    def _cells(self, text: str) -> Cells | None:
        """The paste as a table, or None if it is a list."""
        if "\t" not in text and (tables := paste_cells.markdown_tables(text)):
            if tables[1:]:
                self._notes.append("Only the first table is read.")
            elif paste_cells.overflows(text, tables[0]):
                self._notes.append("Cells beyond the table’s headings are left out.")
            return tables[0]
        lines = text.split("\n")
        is_heading, is_column = self._target.is_heading, self._target.is_column
        for index, delimiter in product(range(min(len(lines), _MOST_ABOVE)), "\t;,"):
            top = next(iter(paste_cells.split(lines[index], delimiter)), [])[:MAX_COLUMNS]
            if sum(map(is_heading, top)) > 1 and any(map(is_column, top)):
                self._left_out(lines[:index])
                return self._rejoined(self._split("\n".join(lines[index:]), delimiter), delimiter)
        filled = [line.strip() for line in lines if line.strip()]
        if any("\t" in line for line in filled):
            return self._split(text, "\t")
        return self._guessed_columns(text, filled)

    def _rejoined(self, cells: Cells, delimiter: str) -> Cells:
        """Rejoin a last column that `csv` split at the bare commas of a typed row."""
        last = len(cells[0]) - 1
        if delimiter == "\t" or not any(any(row[last + 1 :]) for row in cells):
            return cells
        self._notes.append("Cells beyond the headings are joined to the last column.")
        return [
            row and [*row[:last], f"{delimiter} ".join(filter(None, row[last:]))] for row in cells
        ]

    def _guessed_columns(self, text: str, lines: list[str]) -> Cells | None:
        """Commas and spaces are common in sentences, so something else must agree with them."""
        for delimiter in ";,":
            cells = paste_cells.split(text, delimiter)
            rows = [row for row in cells if row]
            if not rows or len(rows[0]) < 2:
                continue
            even = len({len(row) for row in rows}) == 1
            numbers = any(all(map(_INTEGER.fullmatch, c)) for c in zip(*rows[-3:], strict=False))
            quoted = f'"{delimiter}' in text or f'{delimiter}"' in text
            likely = sum(map(self._target.is_heading, rows[0][:MAX_COLUMNS])) > 1 or (
                even and (numbers or quoted)
            )
            if (likely or (even and rows[1:])) and self._assume(Doubt.COLUMNS, likely=likely):
                return cells
        cells = [_GAP.split(line) for line in lines]
        aligned = len({len(row) for row in cells}) == 1 and cells[1:] and cells[0][1:]
        return cells if aligned and self._assume(Doubt.COLUMNS) else None

    def _table(self, cells: Cells) -> _Read:
        is_heading, is_column = self._target.is_heading, self._target.is_column
        while cells and not cells[0]:
            cells = cells[1:]
        while cells and all(not row or not row[0] for row in cells) and any(cells):
            cells = [row[1:] for row in cells]  # an empty column, at the left of a selection
        filled = [row for row in cells if any(row)]
        if not filled:
            return [], []
        top, rest = cells[0][: MAX_COLUMNS + 1], cells[1:]
        if not filled[1:]:
            return (top, []) if sum(map(is_column, top)) > 1 else ([], self._one_row(filled[0]))
        named = [cell for cell in top if cell]
        headed = 2 * sum(map(is_heading, named)) >= len(named) + (not is_column(top[0]))
        if is_column(top[0]) and headed:
            return top, [PastedRow(row) for row in rest]
        numbers = [bool(_number(row[0])) for row in filled]
        unnumbered = not numbers[0] and all(numbers[1:])
        title = len(named) == 1 and all(sum(map(bool, row)) > 1 for row in filled[1:])
        likely = headed or unnumbered or is_heading(top[0]) or (title and len(top) == 1)
        sure = headed and any(map(is_column, named))
        doubtful = (likely or title) and not numbers[0]
        if sure or (doubtful and self._assume(Doubt.HEADING, likely=likely)):
            rows = self._numbered(rest, titled=is_heading(top[0]))
            dropped = len(filled[1]) - len(next(row for row in rows if row.cells).cells)
            return top[1:] if any(row.stray for row in rows) else top[dropped:], rows
        return [], self._numbered(cells)

    def _one_row(self, cells: list[str]) -> list[PastedRow]:
        words = len(cells) > 2 and all(cells) and not any(map(is_figure, cells))
        if words and self._assume(Doubt.ACROSS, likely=len(cells) == self._target.faces):
            return [PastedRow([cell]) for cell in cells]
        return self._numbered([cells])

    def _numbered(self, cells: Cells, *, titled: bool = False) -> list[PastedRow]:
        """Take any faces or bullets off a table's rows. A `titled` first column is a die's."""
        filled = [row for row in cells if row]
        faces = [_faces(found) for row in filled if (found := _number(row[0]))]
        worded = any(cell and not is_figure(cell) for row in filled for cell in row[1:])
        if 2 * len(faces) > len(filled) and any(row[1:] for row in filled):
            counting = all(a.stop == b.start for a, b in pairwise(faces)) and faces[0].start == 1
            sure = titled or (worded and (counting or bool(self._target.faces)))
            likely = counting and len(faces) == self._target.faces
            if sure or self._assume(Doubt.NUMBERED, likely=likely):
                # A row with no face is kept apart, or it would shift all the rest.
                return [
                    PastedRow(row[1:], _faces(found))
                    if (found := _number(row[0]))
                    else PastedRow(row, stray=True)
                    for row in filled
                ]
        if worded and all(_BULLET.fullmatch(f"{row[0]} ") for row in filled):
            return [PastedRow(row[1:]) for row in cells]
        marks = self._numbers([row[0] for row in filled])
        if all(marks) and not all(is_figure(row[0]) for row in filled):
            pairs = zip(filter(None, marks), filled, strict=True)
            return [PastedRow([m.string[m.end() :], *row[1:]], _faces(m)) for m, row in pairs]
        return [PastedRow(row) for row in cells]

    # Lists

    def _list(self, text: str) -> _Read:
        target = self._target
        lines = [" ".join(row).strip() for row in self._split(text, "\t")]
        titles = list(takewhile(re.compile(r"#{1,6} |$").match, lines[:-1]))
        self._left_out([title.lstrip("#") for title in titles])
        lines = [self._unmarked(line) for line in lines[len(titles) :]]
        if len(lines) == 1:
            lines = self._one_line(lines[0])
        heading = []
        titled = lines[1:] and (target.is_heading(lines[0]) or lines[0].endswith(":"))
        one_column = titled and target.is_column(lines[0])
        if one_column or (titled and not _NUMBERED.match(lines[0]) and self._assume(Doubt.HEADING)):
            heading, lines = lines[:1], lines[1:]
        above, rows = self._entries(lines)
        self._left_out(above if heading else above[:-1])
        return heading or above[-1:], self._explained(
            rows
        ) if target.names and not one_column else rows

    def _explained(self, rows: list[PastedRow]) -> list[PastedRow]:
        """Split "name: words" in two."""
        parts = [row.cells and _EXPLAINED.split(row.cells[0], maxsplit=1) for row in rows]
        count = sum(len(each) > 1 for each in parts)
        if count and self._assume(Doubt.EXPLAINED, likely=2 * count > sum(map(bool, parts))):
            return [row._replace(cells=each) for row, each in zip(rows, parts, strict=True)]
        return rows

    @staticmethod
    def _unmarked(line: str) -> str:
        """A line without Markdown's bold, which a list from a chat often has round its names."""
        return re.sub(r"\*\*\S.*?\*\*", lambda bold: paste_cells.without_emphasis(bold[0]), line)

    def _one_line(self, line: str) -> list[str]:
        if (lines := _run_together(line))[1:]:
            return lines
        for delimiter in ";,":
            if self._target.names and line.count(delimiter) > 1 and self._assume(Doubt.ACROSS):
                return [name for name in paste_cells.split(line, delimiter)[0] if name]
        return lines

    def _numbers(self, lines: list[str]) -> list[re.Match[str] | None]:
        """The number that each line is listed under, if it is."""
        closed = [_SPACED_RANGE.sub(r"\1-", line) for line in lines]
        if closed != lines:
            ranges = [_faces(found) for found in map(_NUMBERED.match, closed) if found]
            changed = (_NUMBERED.match(new) for new in set(closed) - set(lines))
            wide = all(found and len(_faces(found)) > 1 for found in changed)
            if wide and _apart(ranges) and self._assume(Doubt.RANGES):
                lines = closed
        numbers, faces = [_NUMBERED.match(line) for line in lines], list[range]()
        shuffled = all(numbers) and _apart([_faces(found) for found in numbers if found])
        for index, found in enumerate(numbers):
            # A wrapped line may begin with a number, but it would seldom be the next one.
            backward = found and faces and _faces(found).start < faces[-1].stop
            if found and found[3] is not None and backward and not shuffled:
                numbers[index] = None
            elif found:
                faces.append(range(1) if found[1] == "0" and not faces else _faces(found))
        # "3 moons" is a name, unless the lines count.
        steps = [a.stop == b.start for a, b in pairwise(faces)]
        counting = bool(steps) and (2 * sum(steps) > len(steps) or len(faces) == len(lines))
        counting |= len(lines) == len(faces) == 1 and len(faces[0]) > 1
        return [found if found and (counting or found[3] is None) else None for found in numbers]

    def _entries(self, lines: list[str]) -> _Read:
        """The lines above a list's first number or bullet, and its rows."""
        plain = [PastedRow([line] if line else []) for line in lines]
        lines = [line for line in lines if line]
        if all(map(is_figure, lines)):
            return [], plain
        numbers = self._numbers(lines)
        marks = numbers if any(numbers) else [_BULLET.match(line) for line in lines]
        if 3 * sum(map(bool, marks)) < len(lines) and sum(map(bool, numbers)) < 2:
            return [], plain
        # Markdown lets every item of a list be numbered 1.
        faced = marks is numbers and [_faces(n) for n in numbers if n][1:3] != [range(1, 2)] * 2
        above, rows = list[str](), list[PastedRow]()
        for line, mark in zip(lines, marks, strict=True):
            if mark:
                faces = _faces(mark) if faced else range(0)
                rows.append(PastedRow([mark.string[mark.end() :]], faces))
            elif not rows:
                above.append(line)
            elif not (begun := rows[-1].cells[0]) or self._assume(Doubt.WRAPPED):
                rows[-1].cells[0] += line if not begun or re.search(r"\w-$", begun) else f" {line}"
            else:
                rows.append(PastedRow([line], stray=faced))
        return above, rows

    # Either

    def _blanks(self, heading: list[str], rows: list[PastedRow]) -> list[PastedRow]:
        """Settle which blank rows to keep.

        A blank row may be an empty cell of a spreadsheet, which holds a place, or mere space.
        """
        while rows and not rows[-1].cells:
            rows = rows[:-1]
        filled = [row for row in rows if row.cells]
        figures = all(is_figure(cell) for row in filled for cell in row.cells if cell)
        if len(filled) == len(rows) or not (self._target.faces or figures):
            return filled
        columns = any(map(self._target.is_column, heading))
        pairs = pairwise([PastedRow(heading if columns else []), *rows])
        spaced = not any(above.cells and below.cells for above, below in pairs)
        under_title = bool(heading) and not columns
        only_first = under_title and len(rows) - len(filled) == 1 and not rows[0].cells
        fits = not self._target.faces or len(rows) <= self._target.faces
        likely = fits and not only_first and (figures or not spaced)
        return rows if self._assume(Doubt.BLANKS, likely=likely) else filled

    def _unfolded(self, rows: list[PastedRow]) -> list[PastedRow]:
        """A book saves room by printing faces 6 to 10 beside faces 1 to 5."""
        if not (rows[1:] and all(row.faces for row in rows)):
            return rows
        left, right, face = list[PastedRow](), list[PastedRow](), rows[-1].faces.stop
        for row in rows:
            number = "1?0" if face == 10 else face
            beside = rf"\s({number})(?:{_DASH}(\d{{1,3}}))?[.):]?\s(?=.*[^\W\d])"
            if not (found := re.search(beside, line := "\t".join(row.cells))):
                left.append(row)
                continue
            left.append(PastedRow(line[: found.start()].split("\t"), row.faces))
            right.append(PastedRow(line[found.end() :].split("\t"), _faces(found)))
            face = right[-1].faces.stop
        whole = face - 1 == self._target.faces
        folded = len(right) >= max(len(rows) - 1, 2) and self._assume(
            Doubt.SIDE_BY_SIDE, likely=whole
        )
        return left + right if folded else rows

    def _from_zero(self, rows: list[PastedRow]) -> list[PastedRow]:
        """A list that goes 0, 1, 2 has been read as 10, 1, 2, which suits only a d10."""
        faces = self._target.faces
        from_zero = faces and [row.faces.start for row in rows[:2]] == [10, 1]
        if not (from_zero and self._assume(Doubt.FROM_ZERO, likely=faces != 10)):
            return rows
        ranges = [range(1, 2), *(range(r.faces.start + 1, r.faces.stop + 1) for r in rows[1:])]
        return [row._replace(faces=each) for row, each in zip(rows, ranges, strict=True)]

    def _with_figures(self, heading: list[str], rows: list[PastedRow]) -> _Read:
        """Split rows copied from a PDF, where only spaces part the columns: "Red dwarf +2 -1"."""
        is_column, before = self._target.is_column, (heading, rows)
        if any(len(row.cells) != 1 for row in rows):
            return before
        if rows[1:] and all(map(is_column, rows[0].cells[0].split()[-2:])):
            heading, rows = rows[0].cells, rows[1:]
        tails = [list(takewhile(is_figure, row.cells[0].split()[:0:-1])) for row in rows]
        count = min(map(len, tails), default=0)
        names = " ".join(heading).rsplit(maxsplit=count)
        headed = bool(count) and len(names) > count and is_column(names[-1])
        # One bare number after each name is likely part of it, as in "Sector 7".
        likely = headed or count > 1 or not all(tail[0].isdigit() for tail in tails if tail)
        if not (count and self._assume(Doubt.FIGURES, likely=likely)):
            return before
        rows = [row._replace(cells=row.cells[0].rsplit(maxsplit=count)) for row in rows]
        return names if headed else heading, rows


def read(text: str, target: Target, answers: dict[Doubt, bool]) -> Pasted:
    """Read a paste, taking the player's `answers` to its doubts. Past a limit, it has no rows."""
    limit = f"A paste holds at most {MAX_ROWS} rows and {MAX_CHARACTERS:,} characters."
    # Wrapped and blank lines are allowed for. More would only be slow to refuse.
    if len(text) > MAX_CHARACTERS or len(text.strip().splitlines()) > 10 * MAX_ROWS:
        return Pasted([], [], {}, [limit])
    text = re.sub(
        "\r\n?|[\u2028\u2029\v\f\x85]", "\n", normalize("NFC", text).translate(_LIGATURES)
    )
    text = re.sub("[\xa0\u2007\u2009\u202f]", " ", _UNSEEN.sub("", text))
    found = _Reader(target, answers).read(text)
    if len(found.rows) > MAX_ROWS:
        return Pasted([], [], {}, [limit])

    def matters(doubt: Doubt) -> bool:
        other = answers | {doubt: not found.doubts[doubt]}
        return _Reader(target, other).read(text).rows != found.rows

    return found._replace(doubts={each: so for each, so in found.doubts.items() if matters(each)})
