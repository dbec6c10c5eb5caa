"""A data card in words. They are made from its parts, so they say what the rules do."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from msgspec import Struct

from operations.aetherium.model.abilities import (
    WITH_ANOTHER,
    Aim,
    AttackEffect,
    Condition,
    Cue,
    Effect,
    Passive,
    Trait,
    Until,
    Verb,
    Who,
)
from operations.aetherium.model.cards import Card, Colour, Exe, Faction, Value, Weapon
from operations.aetherium.model.dice import PLAIN_DICE, NamedDie, Symbol
from operations.aetherium.model.pack import Pack, built_in
from operations.core.rules import Mark
from operations.core.text import counted, listed, signed

_CUES = {
    Cue.ACTIVATES: "When it activates",
    Cue.FINISHES: "When its activation ends",
    Cue.HITS: "When its attack hits",
    Cue.MISSES: "When its attack misses",
    Cue.DAMAGED: "When another model damages it",
    Cue.DELETES: "When it deletes a model",
    Cue.DELETED: "When it is deleted",
    Cue.CAPTURES: "When it captures",
}
_GROUPS = {Who.ENEMIES: "enemy", Who.FRIENDS: "friend", Who.EVERYONE: "model"}
_AIMS = {Aim.FRIEND: "friend", Aim.ENEMY: "enemy", Aim.MODEL: "model", Aim.SQUARE: "square"}
_TRAITS = {
    Trait.PINNED: "cannot move or jump",
    Trait.DISARMED: "cannot attack",
    Trait.SILENCED: "cannot run .EXEs",
    Trait.ANCHORED: "cannot be pushed, pulled or swapped",
    Trait.INSULATED: "loses no stability in noise",
}
_UNTIL = {
    Until.THIS_ENDS: "until this activation ends",
    Until.NEXT_BEGINS: "until it next activates",
    Until.NEXT_ENDS: "until its next activation ends",
    Until.REMOVED: "until it is removed",
}
_STATS = {
    Value.CS: (
        "CS",
        "Action points, for moving, capturing and .EXEs. They are refilled for each activation.",
    ),
    Value.OC: ("OC", "Overclock: how many more CS it can buy in an activation, at 1 RAM each."),
    Value.STABILITY: ("Stability", "Health. At 0 the model is deleted."),
    Value.FIREWALL: (
        "Firewall",
        "Defence: what an attacker's dice, with its accuracy, must score to hit.",
    ),
}
_VALUE_NAMES = {
    Value.TITLE: "name",
    Value.CS: "CS",
    Value.OC: "OC",
    Value.RAM: "RAM",
    Value.ATTACKS: "attacks",
    Value.EXES: ".EXEs",
    Value.PASSIVES: "passives",
}


class Glossary(Struct, frozen=True):
    """The symbols, dice and statuses that cards name. An unknown id is shown as it is."""

    symbols: tuple[Symbol, ...] = ()
    dice: tuple[NamedDie, ...] = ()
    statuses: tuple[Condition, ...] = ()
    linked_dice: int = 0
    linked_accuracy: int = 0
    pack_name: str | None = None

    @classmethod
    def of(cls, pack: Pack) -> "Glossary":
        linking = pack.house.linked_dice, pack.house.linked_accuracy
        return cls(pack.symbols, pack.dice, pack.statuses, *linking, pack.name)

    def symbol(self, id: str | None) -> str:
        return _title(self.symbols, id)

    def glyph(self, symbol: str | None) -> str:
        return next((each.glyph for each in self.symbols if each.id == symbol), "")

    def score(self, symbol: str | None, least: int) -> str:
        return f"{least}+ {self.symbol(symbol)}".strip()

    def throw(self, dice: Iterable[str]) -> str:
        kinds = ((id, _title(self.dice, id), count) for id, count in Counter(dice).items())
        return " + ".join(
            f"{count if count > 1 else ''}{title}" if id in PLAIN_DICE else f"{count} × {title}"
            for id, title, count in kinds
        )


class CardLine(NamedTuple):
    """One entry on a card. `cost` is for an .EXE, and `mark` says whose it is.

    `glyph` is the shape of the symbol that an attack counts.
    """

    part: Value
    title: str
    cost: str
    text: str
    mark: Mark
    glyph: str = ""


def _title(entries: Iterable[Symbol | NamedDie | Condition], id: str | None) -> str:
    return next((each.title for each in entries if each.id == id), id or "")


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _near(effect: Effect, target: str) -> str:
    return f"within {effect.area}" if target == "itself" else f"within {effect.area} of {target}"


def _whom(effect: Effect, target: str) -> str:
    if effect.who in _GROUPS:
        # The source is never of the group, nor is a model that is the target.
        apart = effect.who is not Who.ENEMIES or target not in ("itself", "that square")
        noun = f"other {_GROUPS[effect.who]}" if apart else _GROUPS[effect.who]
        return f"each {noun} {_near(effect, target)}"
    if effect.who is Who.SELF:
        return "itself"
    return "any model there" if target == "that square" else target


def _phrase(effect: Effect, target: str, words: Glossary) -> str:
    whom, amount, squares = _whom(effect, target), effect.amount, counted(effect.amount, "square")
    under = f"{'on' if target == 'that square' else 'under'} {target}"
    where = _near(effect, target) if effect.area else under
    return {
        Verb.DAMAGE: f"deal {amount} damage to {whom}",
        Verb.REPAIR: f"repair {amount} on {whom}",
        Verb.PUSH: f"push {whom} back {squares}",
        Verb.PULL: f"pull {whom} up to {squares} closer",
        Verb.SWAP: f"swap places with {whom}",
        Verb.STATUS: f"make {whom} {_title(words.statuses, effect.status)}",
        Verb.CLEANSE: f"remove all statuses from {whom}",
        Verb.JUMP: f"jump {'to' if target == 'that square' else 'next to'} {target}",
        Verb.ATTACKS: "attack again" if amount == 1 else f"attack {amount} more times",
        Verb.CS: f"gain {amount} CS",
        Verb.RAM: f"gain {amount} RAM",
        Verb.DRAIN: f"the opponent loses {amount} RAM",
        Verb.OBSTACLE: f"raise {'obstacles' if effect.area else 'an obstacle'} {where}",
        Verb.RESISTOR: f"lay {'resistors' if effect.area else 'a resistor'} {where}",
        Verb.CLEAR: f"remove the terrain {where}",
    }[effect.do]


def _phrases(effects: Iterable[Effect], target: str, words: Glossary) -> str:
    return ", then ".join(_phrase(effect, target, words) for effect in effects)


def _adds(result: AttackEffect) -> bool:
    """Whether a result adds to the damage of a hit."""
    return result.do is Verb.DAMAGE and result.direct and not result.miss


def _result(result: AttackEffect, weapon: Weapon, words: Glossary) -> str:
    least = max(result.least, 1) if result.symbol else result.least
    score = f" with {words.score(result.symbol or weapon.symbol, least)}" if least else ""
    done = _phrase(result, "the target", words)
    if _adds(result):
        first = next(each for each in weapon.results if _adds(each))
        done = f"{'+' if result is first else 'another '}{result.amount} damage"
    return f"On a {'miss' if result.miss else 'hit'}{score}: {done}."


def results_text(weapon: Weapon, words: Glossary) -> str:
    """What an attack does besides its damage."""
    results = [_result(result, weapon, words) for result in weapon.results]
    return " ".join(["Needs no clear line.", *results] if weapon.indirect else results)


def reach_text(weapon: Weapon) -> str:
    return "Melee" if weapon.range == 1 else f"Range {weapon.range}"


def _dice_text(weapon: Weapon, words: Glossary) -> str:
    accuracy = f", accuracy {signed(weapon.accuracy)}" if weapon.accuracy else ""
    needs = f" for {_title(words.symbols, weapon.symbol)}" if weapon.symbol else ""
    return f"{words.throw(weapon.dice)}{needs}{accuracy}"


def _linking(words: Glossary) -> str:
    dice = f"+{words.linked_dice} {'dice' if words.linked_dice > 1 else 'die'}"
    gains = {dice: words.linked_dice, f"+{words.linked_accuracy} accuracy": words.linked_accuracy}
    said = " and ".join(gain for gain, amount in gains.items() if amount)
    return f" {said} for each further model." if said else ""


def attack_text(card: Card, weapon: Weapon, words: Glossary) -> str:
    stats = f"{reach_text(weapon)}, {_dice_text(weapon, words)}, damage {weapon.damage}."
    stats += _linking(words) if card.linked else ""
    return f"{stats} {results_text(weapon, words)}".strip()


def exe_cost(exe: Exe) -> str:
    return f"{exe.cs} CS, {exe.ram_cost} RAM" if exe.ram_cost else f"{exe.cs} CS"


def exe_text(exe: Exe, words: Glossary) -> str:
    sentences, target = [], "itself"
    if exe.targeted and (exe.range or exe.target is not Aim.FRIEND):
        noun = _AIMS[exe.target]
        hurt = "damaged " if exe.mends and exe.target is not Aim.SQUARE else ""
        article = "an" if f"{hurt}{noun}" == "enemy" else "a"
        unseen = ", even with no clear line" if exe.indirect else ""
        sentences.append(f"choose {article} {hurt}{noun} within {exe.range}{unseen}")
        target = f"that {noun}"
    if exe.effects:
        sentences.append(_phrases(exe.effects, target, words))
    if exe.uses > 1:
        sentences.append(f"up to {exe.uses} times in an activation")
    by_hand = [f"By hand: {exe.by_hand}"] if exe.by_hand else []
    return " ".join([*map(_sentence, sentences), *by_hand])


def passive_text(passive: Passive, words: Glossary) -> str:
    if passive.when is Cue.ALWAYS:
        held = (
            f"{_whom(e, 'itself').replace('itself', 'it')} is {_title(words.statuses, e.status)}"
            for e in passive.effects
        )
        return _sentence(", and ".join(held))
    target = "itself"
    if passive.when in WITH_ANOTHER:
        target = "the target" if passive.when in (Cue.HITS, Cue.MISSES) else "that model"
    return f"{_CUES[passive.when]}: {_phrases(passive.effects, target, words)}."


def status_text(status: Condition, lasting: bool = True) -> str:
    """What a status does and, if it is `lasting` rather than always on, when it ends."""
    numbers = {
        "CS": status.cs,
        "attack die" if abs(status.dice) == 1 else "attack dice": status.dice,
        "accuracy": status.accuracy,
        "damage": status.damage,
        "firewall": status.firewall,
        "damage taken (at least 1)" if status.armour > 0 else "damage taken": -status.armour,
    }
    parts = [f"{signed(value)} {name}" for name, value in numbers.items() if value]
    parts += [f"loses {status.harm} stability as its activation ends"] if status.harm else []
    parts += [_TRAITS[trait] for trait in status.traits]
    if lasting and status.harm and status.until is Until.NEXT_ENDS:
        return f"{_sentence(', '.join(parts))} Gone after its next activation."
    said = ", ".join(parts) or "a token"
    return _sentence(f"{said}, {_UNTIL[status.until]}" if lasting else said)


def lines(card: Card, words: Glossary) -> Iterator[CardLine]:
    """All that a card can do, in order, ending with the statuses that it gives."""

    def line(part: Value, title: str, text: str, cost: str = "") -> CardLine:
        return CardLine(part, title, cost, text, card.mark(part))

    if card.ram:
        yield line(Value.RAM, "Generator", f"+{card.ram} RAM at each recalibration.")
    for weapon in card.attacks:
        attack = line(Value.ATTACKS, weapon.title, attack_text(card, weapon, words))
        yield attack._replace(glyph=words.glyph(weapon.symbol))
    for exe in card.exes:
        yield line(Value.EXES, exe.title, exe_text(exe, words), exe_cost(exe))
    for passive in card.passives:
        yield line(Value.PASSIVES, passive.title, passive_text(passive, words))
    if card.text:
        yield line(Value.TEXT, "Rules", card.text)
    given = Counter(effect.status for effect in card.effects if effect.do is Verb.STATUS)
    always = Counter(e.status for p in card.passives if p.when is Cue.ALWAYS for e in p.effects)
    for status in words.statuses:
        if status.id in given:
            text = status_text(status, given[status.id] > always[status.id])
            yield CardLine(Value.TEXT, status.title, "", text, status.mark)


class Stat(NamedTuple):
    name: str
    value: int
    meaning: str

    def __str__(self) -> str:
        return f"{self.name} {self.value}"


class CardText(NamedTuple):
    """All that a card says. Print, the strip, the tooltip and the picker all draw from this.

    `mark` is House if anything on the card is, and `mark_details` says which values. Both are
    empty on a card that the player made or changed, unless they marked all of it Book.
    """

    title: str
    kind: str
    points: int
    stats: dict[Value, Stat]
    lines: tuple[CardLine, ...]
    mark: str
    mark_details: str


def kind_text(card: Card) -> str:
    several = f", {card.models} {card.formation} models" if card.models > 1 else ""
    return card.kind.capitalize() + several + (", 2×2" if card.base > 1 else "")


def _marks(card: Card, entries: Iterable[CardLine]) -> dict[str, Mark]:
    """The mark of each thing that a card shows, by its name."""
    shown = [Value.TITLE, Value.KIND, Value.POINTS, *_STATS]
    shown += [Value.MODELS, Value.FORMATION] if card.models > 1 else []
    shown += [Value.BASE] if card.base > 1 else []
    marks = {_VALUE_NAMES.get(value, str(value)): card.mark(value) for value in shown}
    if Value.SYMBOL in card.book:
        marks["attack symbol"] = Mark.BOOK
    return marks | {_VALUE_NAMES.get(each.part, each.title): each.mark for each in entries}


def _mark_details(marks: dict[str, Mark]) -> str:
    """A sentence on which of a card's values are Book and which House. It lists the fewer."""
    book = [name for name, mark in marks.items() if mark is Mark.BOOK]
    house = [name for name in marks if name not in book]
    if not (book and house):
        return "All Book values." if book else "All House values."
    if len(book) < len(house):
        return f"House values, except the Book’s {listed(book)}."
    return f"Book values, except House {listed(house)}."


def _is_own(card: Card, words: Glossary) -> bool:
    """Whether a player made the card. The name tells an old save's built-in pack from theirs."""
    ours = built_in()
    return words.pack_name != ours.name and all(card not in each.cards for each in ours.factions)


def describe(card: Card, words: Glossary) -> CardText:
    entries = tuple(lines(card, words))
    stats = {
        value: Stat(name, getattr(card, value), meaning)
        for value, (name, meaning) in _STATS.items()
    }
    marks = _marks(card, entries)
    mark = Mark.BOOK if set(marks.values()) == {Mark.BOOK} else Mark.HOUSE
    unmarked = mark is Mark.HOUSE and _is_own(card, words)
    marking = ("", "") if unmarked else (mark.label, _mark_details(marks))
    return CardText(card.title, kind_text(card), card.points, stats, entries, *marking)


def colours(chosen: Sequence[Colour | None]) -> list[Colour]:
    """The colours of a pack's factions, given those that they have chosen."""
    spare = cycle([each for each in Colour if each not in chosen] or Colour)
    return [each or next(spare) for each in chosen]


def colour_of(faction: Faction, pack: Pack) -> Colour:
    return colours([each.colour for each in pack.factions])[pack.factions.index(faction)]
