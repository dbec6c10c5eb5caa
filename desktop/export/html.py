"""Web pages, made from the templates in `resources/templates/`. All that goes in is escaped."""

from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from desktop.widgets.images import kind_of
from operations.core.text import isolated, percent
from resources import FOLDER

if TYPE_CHECKING:
    from jinja2 import Environment


def _address(picture: bytes) -> str:
    """A PNG or JPEG as its own address, so that a page refers to nothing outside itself."""
    return f"data:image/{kind_of(picture)};base64,{b64encode(picture).decode()}"


@cache
def _templates() -> "Environment":
    import jinja2  # only now, so that start-up does not wait for it

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"address": _address, "isolated": isolated, "percent": percent}
    return templates


def render(template: str, **values: object) -> Iterator[str]:
    """The page in parts, each made only when it is wanted."""
    return _templates().get_template(template).generate(values)
