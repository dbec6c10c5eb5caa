"""Kinds of argument."""

import re
from argparse import ArgumentTypeError


def positive(text: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text) or int(text) < 1:
        raise ArgumentTypeError(f'expected a whole number of 1 or more, not "{text}"')
    return int(text)


def sides(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,4})\s*[xX×]\s*([0-9]{1,4})\s*", text)
    if not found:
        raise ArgumentTypeError(f'expected a width and a height, such as 30x30, not "{text}"')
    return int(found[1]), int(found[2])
