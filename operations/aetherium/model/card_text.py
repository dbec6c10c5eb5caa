"""A card's abilities in words. They are made from its parts, so they say what the rules do."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from operations.aetherium.model.abilities import (
    WITH_ANOTHER,
    Aim,
    Condition,
    Cue,
    Effect,
    Passive,
    Result,
    Trait,
    Until,
    Verb,
    Who,
)
from operations.aetherium.model.dice import PLAIN_DICE, NamedDie, Symbol
from operations.aetherium.model.pack import Card, Exe, Pack, Value, Weapon
from operations.core.rules import Mark
from operations.core.text import counted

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


class Glossary(Struct, frozen=True):
    """What a card refers to. An id that is not here stands for itself, as in a pack with faults."""

    symbols: tuple[Symbol, ...] = ()
    dice: tuple[NamedDie, ...] = ()
    statuses: tuple[Condition, ...] = ()
    linked_dice: int = 0
    linked_accuracy: int = 0

    @classmethod
    def of(cls, pack: Pack) -> "Glossary":
        linking = pack.house.linked_dice, pack.house.linked_accuracy
        return cls(pack.symbols, pack.dice, pack.statuses, *linking)

    def symbol(self, id: str | None) -> str:
        return _title(self.symbols, id)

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


def _title(listed: Iterable[Symbol | NamedDie | Condition], id: str | None) -> str:
    return next((each.title for each in listed if each.id == id), id or "")


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _whom(effect: Effect, target: str) -> str:
    if effect.who in _GROUPS:
        # The source is never of the group, nor is a model that is the target.
        apart = effect.who is not Who.ENEMIES or target not in ("itself", "that square")
        noun = f"{'other ' * apart}{_GROUPS[effect.who]}"
        return f"each {noun} within {effect.area}{f' of {target}' * (target != 'itself')}"
    if effect.who is Who.SELF:
        return "itself"
    return "any model there" if target == "that square" else target


def _phrase(effect: Effect, target: str, words: Glossary) -> str:
    whom, amount, squares = _whom(effect, target), effect.amount, counted(effect.amount, "square")
    near = f"within {effect.area}{f' of {target}' * (target != 'itself')}"
    where = near if effect.area else f"{'on' if target == 'that square' else 'under'} {target}"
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


def _adds(result: Result) -> bool:
    """To the damage of a hit."""
    return result.do is Verb.DAMAGE and result.direct and not result.miss


def _result(result: Result, weapon: Weapon, words: Glossary) -> str:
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
    return " ".join(["Needs no clear line."] * weapon.indirect + results)


def dice_text(weapon: Weapon, words: Glossary) -> str:
    accuracy = f", accuracy {weapon.accuracy:+}".replace("-", "−") * bool(weapon.accuracy)
    needs = f" for {_title(words.symbols, weapon.symbol)}" if weapon.symbol else ""
    return f"{words.throw(weapon.dice)}{needs}{accuracy}"


def _linking(words: Glossary) -> str:
    dice = f"+{words.linked_dice} {'dice' if words.linked_dice > 1 else 'die'}"
    gains = {dice: words.linked_dice, f"+{words.linked_accuracy} accuracy": words.linked_accuracy}
    said = " and ".join(gain for gain, amount in gains.items() if amount)
    return f" {said} for each further model." * bool(said)


def attack_text(card: Card, weapon: Weapon, words: Glossary) -> str:
    reach = "Melee" if weapon.range == 1 else f"Range {weapon.range}"
    stats = f"{reach}, {dice_text(weapon, words)}, damage {weapon.damage}."
    stats += _linking(words) * card.linked
    return f"{stats} {results_text(weapon, words)}".strip()


def exe_cost(exe: Exe) -> str:
    return f"{exe.cs} CS{f', {exe.ram_cost} RAM' * bool(exe.ram_cost)}"


def exe_text(exe: Exe, words: Glossary) -> str:
    sentences, target = [], "itself"
    if exe.targeted and (exe.range or exe.target is not Aim.FRIEND):
        noun = _AIMS[exe.target]
        hurt = "damaged " * (exe.mends and exe.target is not Aim.SQUARE)
        article = "an" if f"{hurt}{noun}" == "enemy" else "a"
        unseen = ", even with no clear line" * exe.indirect
        sentences.append(f"choose {article} {hurt}{noun} within {exe.range}{unseen}")
        target = f"that {noun}"
    if exe.effects:
        sentences.append(_phrases(exe.effects, target, words))
    if exe.uses > 1:
        sentences.append(f"up to {exe.uses} times in an activation")
    by_hand = [f"By hand: {exe.by_hand}"] * bool(exe.by_hand)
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
    """One that comes from a passive which is always on is not `lasting`."""
    numbers = {
        "CS": status.cs,
        "attack die" if abs(status.dice) == 1 else "attack dice": status.dice,
        "accuracy": status.accuracy,
        "damage": status.damage,
        "firewall": status.firewall,
        "damage taken" + " (at least 1)" * (status.armour > 0): -status.armour,
    }
    parts = [f"{value:+} {name}".replace("-", "−") for name, value in numbers.items() if value]
    parts += [f"loses {status.harm} stability as its activation ends"] * bool(status.harm)
    parts += [_TRAITS[trait] for trait in status.traits]
    if lasting and status.harm and status.until is Until.NEXT_ENDS:
        return f"{_sentence(', '.join(parts))} Gone after its next activation."
    return _sentence(", ".join([*(parts or ["a token"]), *[_UNTIL[status.until]] * lasting]))


def lines(card: Card, words: Glossary) -> Iterator[CardLine]:
    """All that a card can do, in order, ending with the statuses that it gives."""

    def line(part: Value, title: str, text: str, cost: str = "") -> CardLine:
        return CardLine(part, title, cost, text, card.mark(part))

    if card.ram:
        yield line(Value.RAM, "Generator", f"+{card.ram} RAM at each recalibration.")
    for weapon in card.attacks:
        glyph = next((each.glyph for each in words.symbols if each.id == weapon.symbol), "")
        attack = line(Value.ATTACKS, weapon.title, attack_text(card, weapon, words))
        yield attack._replace(glyph=glyph)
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
