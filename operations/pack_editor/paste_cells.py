"""Splitting pasted text into cells: rows from a spreadsheet, and Markdown tables."""

import csv
import io
import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

Cells = list[list[str]]

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_RULE = re.compile(r"(?m)^[ >|:]*-[ :-]*\|[ |:-]*$|^[ >]*\|[ :]*-[ :-]*$")


def _fields(text: str, delimiter: str) -> re.Pattern[str]:
    """Matches each field. Its group is the inside, if it is quoted as a spreadsheet would."""

    def pattern(inside: str) -> re.Pattern[str]:
        return re.compile(rf' *+"((?:{inside}|"")*+)" *+(?=[{delimiter}\n]|\Z)|[^{delimiter}\n]+')

    # A quote that opens one cell and another that ends a later one are not a pair. But if the
    # rows are then of unequal length, they were: a cell may hold a tab.
    cautious = pattern('[^"\t]')
    widths = {line.count("\t") for line in cautious.sub("x", text).split("\n") if line}
    return cautious if delimiter == "\t" and len(widths) == 1 else pattern('[^"]')


def all_quoted(text: str, delimiter: str) -> bool:
    """Whether each field that has words is in quotes, as some programs write them."""
    fields = _fields(text, delimiter).finditer(text)
    return all(each[1] is not None or not re.search(r"[^\W\d]", each[0]) for each in fields)


def split(text: str, delimiter: str, *, keep_quotes: bool = False) -> Cells:
    """The rows of delimited text. A blank one has no cells.

    On the clipboard a spreadsheet quotes only the cells that need it, and leaves a cell's own
    quotes bare, which `csv` would drop. So those are quoted first. With `keep_quotes`, so is a
    pair round a whole cell that does not need one.
    """

    def quoted(field: re.Match[str]) -> str:
        bare = field[1] is None or (keep_quotes and not re.search('["\n\t]', field[1]))
        return '"{}"'.format(field[0].replace('"', '""') if bare else field[1])

    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    rows = csv.reader(io.StringIO(_fields(text, delimiter).sub(quoted, text)), delimiter=delimiter)
    return [[cell.strip() for cell in row] if "".join(row).strip() else [] for row in rows]


def _words(inline: Token) -> str:
    """The text of a line of Markdown, without its emphasis and links."""
    parts = inline.children or []
    texts = ("\n" if re.fullmatch(r"<br */?>", each.content) else each.content for each in parts)
    return "".join(texts).strip()


def without_emphasis(line: str) -> str:
    return _words(_MARKDOWN.parseInline(line)[0])


def _width(line: str) -> int:
    return len(re.findall(r"(?<!\\)\|", line.strip(" >").removeprefix("|").removesuffix("|"))) + 1


def markdown_tables(text: str) -> list[Cells]:
    """Each table in some Markdown, beginning with its row of headings."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]  # an indent would be code
    drawn = [line for line in lines if re.search(r"[^\s|:=+-]", line)]
    if drawn and all("|" in line for line in drawn) and len(_RULE.findall(text)) != 1:
        lines = [drawn[0], "|-" * _width(drawn[0]) + "|", *drawn[1:]]  # a table drawn by hand
    elif not _RULE.search(text):
        return []
    # Each row begins with a bar, or "2. oars" would begin a list. Words after a table are no row.
    lines = [re.sub(r"^[> ]*\|?", "|", line) if "|" in line else f"\n{line}" for line in lines]
    tables: list[Cells] = []
    tokens = _MARKDOWN.parse("\n".join(lines))
    for token, following in pairwise(tokens):
        if token.type == "table_open":
            tables.append([])
        elif token.type == "tr_open":
            tables[-1].append([])
        elif token.type in ("th_open", "td_open"):
            tables[-1][-1].append(_words(following))
    if not tables and drawn and len(drawn) < len(text.strip().split("\n")):  # its rule is amiss
        return markdown_tables("\n".join(drawn))
    return [[row if any(row) else [] for row in table] for table in tables]


def overflows(text: str, table: Cells) -> bool:
    """Whether a line has more cells than a Markdown table's headings, so that they were dropped."""
    return max(map(_width, text.split("\n"))) > max(map(len, table))
