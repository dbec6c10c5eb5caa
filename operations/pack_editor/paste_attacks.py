"""The attacks in a pasted spreadsheet of cards: their columns, and what their cells mean."""

import re
from typing import Any

from operations.aetherium.model.dice import MAX_DICE
from operations.pack_editor import captions, references
from operations.pack_editor.cells import loosely, value_of
from operations.pack_editor.change import Change
from operations.pack_editor.parts import Part

# The keys of an attack, in the order in which they are filled, with their headings.
_HEADINGS = {
    "title": ("", "name"),
    "range": ("range", "rng", "reach"),
    "dice": ("dice", "die", "roll"),
    "symbol": ("symbol", "needs"),
    "accuracy": ("accuracy", "acc", "to-hit"),
    "damage": ("damage", "dmg", "dam"),
}
_NOUNS = "attack", "attacks", "atk", "weapon", "weapons"
_KINDS = "melee", "ranged"
_MOST = 4
# A column's key is the attack's own, then the number of the attack.
COLUMNS = {
    f"{key} {n}": " ".join(filter(None, ("Attack", str(n) if n > 1 else "", _HEADINGS[key][0])))
    for n in range(1, _MOST + 1)
    for key in _HEADINGS
}

Attack = dict[str, str]  # its cells, by key


def headed(heading: str) -> tuple[str, str] | None:
    """An attack's key, and whatever tells it from the card's others, as in "Range 2"."""
    words = re.findall(r"[a-z]+|\d+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", loosely(heading)))
    which = [word for word in words if word.isdigit() or word in _KINDS]
    rest = "-".join(word for word in words if word not in (*which, *_NOUNS))
    key = next((key for key, names in _HEADINGS.items() if rest in names), None)
    if key == "title" and not set(words) & {*_NOUNS, *_KINDS}:
        return None
    return (key, "".join(which).removeprefix("1")) if key else None


def keys_for(headings: list[str]) -> list[str | None]:
    """The column that each heading means. One that comes again is the next attack's."""
    found, attacks = list[tuple[str, str]](), list[tuple[str, int]]()
    keys: list[str | None] = []
    for column in map(headed, headings):
        if column:
            attack = column[1], found.count(column)
            found.append(column)
            attacks = list(dict.fromkeys([*attacks, attack]))
        key = column and f"{column[0]} {attacks.index(attack) + 1}"
        keys.append(key if key in COLUMNS else None)
    return keys


def attacks_in(cells: dict[str, str]) -> list[Attack]:
    """A row's attacks. One that is all blanks and dashes is none."""
    rows = (
        {key: text for key in _HEADINGS if (text := cells.get(f"{key} {n}"))}
        for n in range(1, _MOST + 1)
    )
    return [each for each in rows if "".join(each.values()).strip("-–—")]


def _named(reference: Part, text: str) -> str:
    choices = references.choices(reference)
    for id, title in choices.items():
        names = loosely(id), loosely(title), loosely(title).removesuffix("-die")
        if loosely(text) in names or loosely(text).removesuffix("s") in names:
            return id
    raise ValueError(f"This must be one of: {', '.join(choices.values())}.")


def _dice(cell: Part, text: str) -> list[str]:
    """Read dice such as "3", "2d6 + d8" or "3 × Combat". A bare number keeps the same die."""
    dice: list[str] = []
    for term in re.split(r"[+,]", text):
        found = re.fullmatch(
            r"(?is)(\d{0,3})(?:\.0+)?\s*(?:[x×*]\s*)?(.*?)\s*(?:dice|die)?", term.strip()
        )
        assert found
        die = cell.value[0] if found[2].lower() in ("", "d") else _named(cell, found[2])
        dice += [die] * int(found[1] or 1)
    if not 0 < len(dice) <= MAX_DICE:
        raise ValueError(f"An attack throws from 1 to {MAX_DICE} dice.")
    return dice


def _value(cell: Part, text: str) -> Any:
    if cell.step == "dice":
        return _dice(cell, text)
    if cell.step == "symbol":
        return _named(cell, text) if text.strip("-–—") else None
    if cell.step == "range":
        melee = loosely(text) in ("melee", "m") or not text.strip("-–—")
        text = "1" if melee else re.sub(r'(?i)\s*(["”″]|sq\w*\.?)$', "", text)
    return value_of(cell, text)


def fill(change: Change, card: Part, attacks: list[Attack]) -> list[str]:
    """Give a card these attacks, and say what did not fit.

    Named ones replace its list, and keep what an attack of that name had. Any other changes the
    attack in its place.
    """
    listed, objections = card["attacks"], []
    order: list[int] = []
    for place, cells in enumerate(attacks[:_MOST]):
        if "title" in cells:
            same = (e for e in listed.inside() if loosely(e.name) == loosely(cells["title"]))
            place = next((int(each.step) for each in same), len(listed.value))
        if place >= len(listed.value) or place in order:
            place = int(change.add(listed.route)[-1])
        order.append(place)
        for key, text in cells.items():
            try:
                change.set(listed[place][key].route, _value(listed[place][key], text))
            except ValueError as error:
                objections.append(f"{captions.caption(key)} “{text[:20]}”: {error}")
    if any("title" in cells for cells in attacks):
        change.set(listed.route, [listed.value[place] for place in order])
    if attacks[_MOST:]:
        objections.append(f"Attacks: A card has at most {_MOST}.")
    return objections


def summary(card: Part) -> str:
    """A card's attacks, as the preview of a paste shows them."""

    def said(attack: Part) -> str:
        dice, titles = attack["dice"].value, references.choices(attack["dice"])
        throw = " + ".join(f"{dice.count(id)} × {titles.get(id, id)}" for id in dict.fromkeys(dice))
        reach, damage = attack["range"].value, attack["damage"].value
        return f"{attack.name}: range {reach}, {throw}, damage {damage}"

    return "; ".join(map(said, card["attacks"].inside()))
