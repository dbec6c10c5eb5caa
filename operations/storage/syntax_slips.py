"""Slips of JSON and TOML syntax that can mean only one thing, as left by typing and pasting.

Each is replaced by as many characters, so that a later error still has its line and column.
"""

import re
from typing import Literal

Syntax = Literal["JSON", "TOML"]

# Matched only to be passed over. None needs its closing quote, so no text is scanned twice.
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_TOML_TEXT = rf"""(?s:"{{3}}(?:[^\\]|\\.)*?(?:"{{3,5}}|\\?\Z)|'{{3}}.*?(?:'{{3,5}}|\Z))|{_STRING}"""
_UNTOUCHED = {"JSON": _STRING, "TOML": rf"{_TOML_TEXT}|'[^'\n]*+'?|#.*"}

_CURLY = r"""[“”„](?P<curly>[^“”„"\n]*+)[“”"]"""
# An editor curls only the quotes that are typed in it, so a pair may be half straight. A quote
# closes text only where text can end, and text that is closed properly is left alone.
_END = r"(?=[ \t\u00a0\u202f\u200b\ufeff]*+(?:[:=,.\]}#/\n]|\Z))"
_QUOTED = r"""(?:[^"“”„«»\\\n]|\\.|(?<!\w)(?:“[^"“”„\n]*+”|„[^"“”„\n]*+[“”]|«[^"«»\n]*+»))*+"""
_CLOSED = rf"""(?:{_STRING}(?<=")|[“”„][^“”„"\n]*+[“”"]){_END}"""
_DOUBLE = rf"""(?!{_CLOSED})["“”„«»](?P<double>{_QUOTED})["“”«»]{_END}"""
_SINGLE = rf"""(?!'[^'\n]*+'{_END})['‘‚](?P<single>[^"'‘‚\\\n]*?)['’‘]{_END}"""
_PASTED = r"(?m:^```.*)|[\u00a0\u202f\u200b\ufeff]"  # a chat's code fence, and unusual spaces
_COMMENT = r"//.*|#.*|(?s:/\*.*?(?:\*/|\Z))"
_LAST_COMMA = r",(?=\s*+[\]}])"


def _replacement(found: re.Match[str]) -> str:
    if found.lastgroup in ("curly", "double", "single"):
        return f'"{found[found.lastgroup]}"'
    return re.sub(".", " ", found[0]) if found.lastgroup == "blank" else found[0]


def mended(text: str, syntax: Syntax) -> str:
    passes = [f"{_PASTED}|{_COMMENT}", _LAST_COMMA] if syntax == "JSON" else [_PASTED]
    for blank in passes:
        slips = f"{_DOUBLE}|{_SINGLE}|{_UNTOUCHED[syntax]}|{_CURLY}|(?P<blank>{blank})"
        text = re.sub(slips, _replacement, text)
    return text


def has_comments(text: str, syntax: Syntax) -> bool:
    if syntax == "TOML":
        found = re.finditer(_UNTOUCHED[syntax], mended(text, syntax))
    else:
        found = re.finditer(f"{_DOUBLE}|{_SINGLE}|{_STRING}|{_CURLY}|{_COMMENT}", text)
    return any(each[0][0] in "#/" for each in found)


def without_texts(toml: str) -> str:
    """TOML with each string and comment emptied, so that only its structure is left."""
    return re.sub(_UNTOUCHED["TOML"], '""', toml)
