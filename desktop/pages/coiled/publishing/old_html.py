"""The parts of a web page that refers to nothing outside itself."""

from base64 import b64encode
from html import escape

from desktop.widgets.images import kind_of


def head(title: str, style: str) -> str:
    """All that comes before the body's content."""
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{style}\n</style>\n</head>\n<body>\n"
    )


def element(tag: str, text: str, kind: str = "") -> str:
    """Nothing, if there is no text."""
    named = f' class="{kind}"' if kind else ""
    return f'<{tag}{named} dir="auto">{escape(text)}</{tag}>\n' if text else ""


def address(data: bytes) -> str:
    """Of a PNG or JPEG."""
    return f"data:image/{kind_of(data)};base64,{b64encode(data).decode()}"


def picture(data: bytes, about: str, kind: str) -> str:
    return f'<img class="{kind}" alt="{escape(about)}" src="{address(data)}">\n'
