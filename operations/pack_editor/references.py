"""References between a pack's entries: what each may name, and following a rename."""

from collections.abc import Iterator

from operations.aetherium.model.cards import Faction
from operations.aetherium.model.dice import PLAIN_DICE
from operations.aetherium.model.goals import Feat, Goal
from operations.aetherium.model.missions import Recruit
from operations.aetherium.model.operation import Operation, Placed
from operations.core.text import slug
from operations.pack_editor import captions
from operations.pack_editor.parts import Part
from operations.storage.files import numbered

_LONGEST = 70  # which leaves room for a number


def _given(reference: Part) -> list[Part]:
    """The programs that a goal's reference may name: those that its Operation gives."""
    operation, holder = reference.within(Operation), reference.parent
    of_goal = reference.step == "program" and holder and holder.kind in (Goal, Feat)
    return operation["programs"].inside() if operation and of_goal else []


def picked_from(reference: Part) -> Part | None:
    """The list that a reference picks from. For a card, that is one faction's cards."""
    assert reference.field and reference.field.refers
    if reference.field.refers == "zones":
        operation = reference.within(Operation)
        return operation["zones"] if operation else None
    if reference.field.refers != "cards":
        return reference.pack[reference.field.refers]
    faction = reference.within(Faction)
    given = (each for each in _given(reference) if each["program"].value == reference.value)
    if placed := reference.within(Placed) or reference.within(Recruit) or next(given, None):
        named = placed["faction"].value
        faction = next((f for f in placed.pack["factions"].inside() if id_of(f) == named), None)
    return faction["cards"] if faction else None


def id_of(entry: Part) -> str:
    return str(entry["id"].value)


def choices(reference: Part) -> dict[str, str]:
    """The titles of all that a reference may name, by id."""
    if given := [each["program"] for each in _given(reference)]:
        return {each.value: choices(each).get(each.value, each.value) for each in given}
    listed = picked_from(reference)
    found = {id_of(entry): captions.title(entry) for entry in listed.inside()} if listed else {}
    return found | {id: id for id in PLAIN_DICE if listed and listed.step == "dice"}


def card_number(given: Part, key: str) -> int:
    """One of the numbers on a given program's card, or 0 if that card has been removed."""
    cards = picked_from(given["program"])
    own = (
        (each for each in cards.inside() if id_of(each) == given["program"].value) if cards else ()
    )
    return next((card[key].value for card in own), 0)


def named_by(reference: Part) -> list[str]:
    value = reference.value
    return value if isinstance(value, list) else [value] if value else []


def _references(part: Part, key: str) -> Iterator[Part]:
    if part.is_list:
        for entry in part.inside():
            yield from _references(entry, key)
        return
    for field in part.fields.values():
        if field.refers == key:
            yield part[field.key]
        elif field.has_parts:
            yield from _references(part[field.key], key)


def uses(entry: Part) -> list[Part]:
    """The references that name an entry."""
    assert entry.parent
    if "id" not in entry.fields:
        return []
    return [
        reference
        for reference in _references(entry.pack, str(entry.parent.step))
        if id_of(entry) in named_by(reference)
        if (listed := picked_from(reference)) and listed.route == entry.parent.route
    ]


def free_id(listed: Part, title: str, own: str = "") -> str:
    taken = ({id_of(entry) for entry in listed.inside()} - {own}) | set(PLAIN_DICE)
    stem = slug(slug(title)[:_LONGEST]) or own or "unnamed"
    return next(id for id in numbered(stem, "-") if id not in taken)


def follow_title(entry: Part) -> None:
    """Give an entry the id that suits its title, and change the references to match."""
    assert entry.parent
    old = id_of(entry)
    new = free_id(entry.parent, entry.name, old)
    for use in uses(entry):
        many = isinstance(use.value, list)
        use.put([new if id == old else id for id in use.value] if many else new)
    entry["id"].put(new)
