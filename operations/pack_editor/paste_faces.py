"""Faces at the start of a pasted line that are not written as a plain range, such as "1-2"."""

import re
from datetime import date, timedelta

_START = r"(?mi)^([ |\"]*)"
_END = r"(?=[.):\"]?(?:[\s,;|]|$))"
_JOINT = r" *(?:/|&|\+|\bor\b|\band\b|, or\b|,(?= \d+\t)) *"
_LISTED = re.compile(rf"{_START}(\d{{1,3}}(?:(?:{_JOINT})\d{{1,3}})+){_END}")
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_YEAR = r"(?:\d{4}|\d\d)"
_DATED = re.compile(
    rf"{_START}(?:(\d\d?(?:[-/ ]|\. ?){_MONTH}|{_MONTH}[-/ ]\d\d?)(?:[-/]{_YEAR}|,? \d{{4}})?"
    rf"|(\d\d?[/.-]\d\d?)[/.-](?:20\d\d|[2-9]\d)|20\d\d[/-](\d\d?[/-]\d\d?)|(4\d{{4}}))"
    r"(?: 0?0:00(?::00)?)?(?=\"? *[\t,;|]| {2})"
)
_DAY_ZERO = date(1899, 12, 30)  # from which spreadsheets count


def _numbers(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d+", text)]


def _is_run(faces: list[int]) -> bool:
    """A d10 shows 10 as 0."""
    return [face or 10 for face in faces] == list(range(faces[0], faces[0] + len(faces)))


def undated(text: str, faces: int) -> str:
    """Turn dates back into ranges. The lower number came first, be it the day or the month."""

    def mended(found: re.Match[str]) -> str:
        before, worded, *figures, serial = found.groups()
        ends = _numbers(worded or figures[0] or figures[1] or "")
        if serial:
            day = _DAY_ZERO + timedelta(int(serial))
            ends = [day.day, day.month]
        elif worded:
            ends.append(1 + _MONTHS.index(re.sub("[^a-z]", "", worded.lower())[:3]))
        return (
            f"{before}{min(ends)}-{max(ends)}" if 0 < min(ends) < max(ends) <= faces else found[0]
        )

    return _DATED.sub(mended, text)


def joined(text: str, faces: int) -> str:
    """Turn "1 or 2", "1/2" and "1 & 2 & 3" into ranges."""

    def mended(found: re.Match[str]) -> str:
        run = _numbers(found[2])
        return f"{found[1]}{run[0]}-{run[-1]}" if _is_run(run) and max(run) <= faces else found[0]

    return _LISTED.sub(mended, text)


def scattered(text: str) -> str:
    """The first list of faces that no range can stand for, such as "1 or 3"."""
    lists = (found[2] for found in _LISTED.finditer(text) if "," not in found[2])
    return next((each for each in lists if not _is_run(_numbers(each))), "")
