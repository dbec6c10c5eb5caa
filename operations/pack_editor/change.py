"""Changing a pack's data, together with all that follows from each change."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import cache
from typing import Any

from geometry.squares import Square
from operations.aetherium.model import abilities, goals, zones
from operations.aetherium.model.abilities import AttackEffect, Effect, Passive
from operations.aetherium.model.cards import Card, Exe, Weapon
from operations.aetherium.model.dice import PLAIN_DICE
from operations.aetherium.model.operation import Operation, Placed
from operations.aetherium.model.tiles import Tile
from operations.coiled import pack as coiled
from operations.pack_editor import references
from operations.pack_editor.new_entries import Data, named, new_entry
from operations.pack_editor.parts import Part
from operations.storage.files import FieldError, Route
from operations.storage.typed import convert, plain

TO_BE_SAID = "Say what happens."
# A Coiled.Spæce entry's sentences, which are about its name.
_ASIDES = "text", "follow_up", "prompt", "inner_text"
# Changing these leaves a published entry what it was.
_UNMARKED = {"mark", "book", "face", "glyph", "summary", *_ASIDES}


@cache
def _built_in_asides() -> set[str]:
    tables = (table for table in plain(coiled.built_in()).values() if isinstance(table, list))
    return {row[key] for table in tables for row in table for key in _ASIDES if key in row}


class Change:
    """One undoable step, made on a copy of the pack's data.

    `saved` is the pack as its file has it. `known` says whether other files may name an entry, in
    which case its id must stay.
    """

    def __init__(
        self,
        pack: Part,
        saved: Part,
        known: Callable[[Part], bool],
    ) -> None:
        self.pack = Part(deepcopy(pack.root), pack.kind)
        self._saved, self._known = saved, known

    def set(self, route: Route, value: Any) -> None:
        part = self.pack.at(route)
        holder = part.parent
        assert holder
        if value == part.value:
            return
        self._unmark(part)
        part.put(value)
        if part.step == "title" and "id" in holder.fields and not self._known(holder):
            self._retitle(holder)
        if part.step == "name" and "face" in holder.fields:
            for key in _ASIDES:
                if holder.value.get(key) in _built_in_asides():
                    holder[key].put(None)
        self._settle(holder, str(part.step))

    def add(self, route: Route) -> Route:
        listed = self.pack.at(route)
        return self._insert(listed, len(listed.value), new_entry(listed))

    def add_by_hand(self, route: Route) -> None:
        """Add an .EXE that has only words, which the players apply."""
        exe = self.pack.at(self.add(route))
        exe.value.update(target="self", range=0, effects=[], by_hand=TO_BE_SAID)

    def duplicate(self, route: Route) -> Route:
        entry = self.pack.at(route)
        assert entry.parent
        data = {key: value for key, value in deepcopy(entry.value).items() if key != "book"}
        copy = named(entry.parent, data, f"{entry.name[:70]} copy")
        made = self.pack.at(self._insert(entry.parent, int(entry.step) + 1, copy))
        for part in made.walk():
            if part.step in ("mark", "book"):
                part.put("house" if part.step == "mark" else None)
        return made.route

    def remove(self, route: Route) -> None:
        """Remove an entry, and take it off each list that names it. Other uses become faults."""
        entry = self.pack.at(route)
        assert entry.parent
        self._unmark(entry.parent)
        for use in reversed(references.uses(entry)):
            if use.field and use.field.refers == "zones" and not use.within(goals.Goal):
                use.put(None)
            elif placed := use.within(Placed):
                self._unplace(placed, whole=use.step == "faction")
            elif isinstance(use.value, list) and use.step != "dice":
                use.put([id for id in use.value if id != references.id_of(entry)])
        del entry.parent.value[entry.step]

    def move(self, route: Route, by: int) -> None:
        listed, index = self.pack.at(route[:-1]), int(route[-1])
        self._unmark(listed)
        listed.value.insert(index + by, listed.value.pop(index))

    def _insert(self, listed: Part, index: int, entry: Data) -> Route:
        self._unmark(listed)
        listed.put([*listed.value[:index], entry, *listed.value[index:]])
        self._settle(listed[index], "")
        return listed[index].route

    def _unplace(self, placed: Part, *, whole: bool) -> None:
        """Take a program, or the `whole` of them, out of the Operation that places it."""
        assert placed.parent
        kept = [each for each in placed.parent.inside() if each.step != placed.step and not whole]
        placed.parent.put([each.value for each in kept])
        assert placed.parent.parent
        for side in placed.parent.parent["sides"].inside():
            if all(each["player"].value != side["player"].value for each in kept):
                side["picks"].put(None)

    def _retitle(self, entry: Part) -> None:
        if entry.kind is Card:
            with suppress(FieldError):  # a built-in program's emblem goes by its id
                card = convert(entry.value | {"title": "?"}, Card, [])
                entry["emblem"].put(plain(card.own_emblem))
        references.follow_title(entry)

    def _unmark(self, part: Part) -> None:
        """Mark a published value as House, now that it is changing."""

        def as_saved(each: Part) -> bool:
            with suppress(LookupError):
                return bool(self._saved.at(each.route).value == each.value)
            return False

        for inner in part.upward():
            if not (holder := inner.parent) or holder.is_list:
                continue
            if "book" in holder.fields:
                line = "symbol" if part.step == "symbol" else inner.step
                if as_saved(inner) and line in self._saved.at(holder.route)["book"].value:
                    holder["book"].put([each for each in holder["book"].value if each != line])
            elif "mark" in holder.fields and inner.step not in _UNMARKED - {holder.name_key}:
                untouched = as_saved(inner) and as_saved(holder["mark"])
                holder["mark"].put("house" if untouched else holder["mark"].value)

    # A choice can decide what other fields may hold. These put those right, rather than complain.

    def _settle(self, entry: Part, changed: str) -> None:
        settlers: dict[Any, Callable[[Part, str], None]] = {
            Card: _settle_card,
            Weapon: _settle_weapon,
            Exe: _settle_exe,
            Effect: self._settle_effect,
            AttackEffect: self._settle_effect,
            Passive: self._settle_passive,
            goals.Feat: _settle_feat,
            goals.Goal: _settle_goal,
            zones.Zone: _settle_zone,
            Operation: _settle_operation,
            Placed: _settle_placed,
            Tile: _settle_tile,
        }
        if settle := settlers.get(entry.kind):
            settle(entry, changed)

    def _settle_passive(self, passive: Part, changed: str) -> None:
        if changed == "when" and passive["when"].value == abilities.Cue.ALWAYS:
            for effect in passive["effects"].inside():
                self.set(effect["do"].route, abilities.Verb.STATUS.value)

    def _settle_effect(self, effect: Part, changed: str) -> None:
        verb, who = effect["do"].value, effect["who"].value
        if changed == "do":
            effect["amount"].put(min(effect["amount"].value, abilities.AMOUNTS.get(verb, 1)))
            selfish = verb in abilities.DISPLACING and who == abilities.Who.SELF
            if selfish or verb not in abilities.ON_MODELS - {abilities.Verb.SWAP}:
                effect["who"].put(None)
        if effect["who"].value in abilities.GROUPS:
            effect["area"].put(max(effect["area"].value, int(changed == "who")))
        elif verb not in abilities.ON_TERRAIN:
            effect["area"].put(None)
        if verb != abilities.Verb.STATUS:
            effect["status"].put(None)
        elif not effect["status"].value:
            if not self.pack["statuses"].value:
                self.add(("statuses",))
            effect["status"].put(self.pack["statuses"].value[-1]["id"])


def _settle_card(card: Part, changed: str) -> None:
    alone, single = card["models"].value == 1, card["formation"].value == "single"
    if changed == "models" and alone != single:
        card["formation"].put("single" if alone else "segmented")
    elif changed == "formation" and alone != single:
        card["models"].put(1 if single else 2)


def _settle_weapon(weapon: Part, changed: str) -> None:
    """If new dice lack the attack's symbol, count one that they have."""
    if changed == "dice":
        dice = [die for die in weapon.pack["dice"].value if die["id"] in weapon["dice"].value]
        faces = [face for die in dice for face in die["faces"]]
        shown = [symbol for face in faces for symbol in face.get("symbols", ())]
        plain_dice = set(weapon["dice"].value) & set(PLAIN_DICE)
        numbered = plain_dice or any(face.get("number") for face in faces)
        if weapon["symbol"].value not in shown:
            weapon["symbol"].put(None if numbered else next(iter(shown), None))


def _settle_exe(exe: Part, changed: str) -> None:
    if changed == "target":
        exe["range"].put(0 if exe["target"].value == "self" else max(exe["range"].value, 1))


def _settle_feat(feat: Part, changed: str) -> None:
    what, operation = goals.What(feat["what"].value), feat.within(Operation)
    assert operation
    for key in goals.DETAILS:
        if key not in goals.TAKES[what]:
            feat[key].put(None)
    for pair in (("kind", "program"), ("least", "all")):
        if changed in pair and feat[changed].value:
            feat[pair[1 - pair.index(changed)]].put(None)
    if changed not in ("what", "piece"):
        return
    if what in goals.OF_THE_CACHE:
        operation["cache"].put(True)
    elif what is goals.What.BY_HAND:
        feat["text"].put("Say what is counted")
    elif what is goals.What.CONTROLS and changed == "what" and not feat["zone"].value:
        feat["piece"].put("node")
    elif "zone" in goals.TAKES[what] and not (feat["zone"].value or feat["piece"].value):
        listed = operation["zones"]
        listed.put(listed.value or [new_entry(listed)])
        feat["zone"].put(listed.value[-1]["id"])
    if what is goals.What.CONTROLS and not feat["piece"].value:  # a zone is held or it is not
        feat["least"].put(None)
        feat["all"].put(None)


def _settle_goal(goal: Part, changed: str) -> None:
    _settle_feat(goal, changed)
    if changed == "when" and (goal["when"].value, goal["then"].value) == ("end", "ends"):
        goal["then"].put("wins")  # it has ended by then
    scores = goal["then"].value == "scores"
    if changed == "then":
        goal["points"].put(1 if scores else None)
        if not scores and goal["when"].value == "end":
            goal["when"].put("at-once")
    if changed == "what" and goal["what"].value == "by-hand" and scores:
        goal["when"].put(None if goal["when"].value == "at-once" else goal["when"].value)
    recurs = goal["when"].value == "recalibration"
    for key, kept in (("first", scores), ("last", scores), ("in_a_row", not scores)):
        if not (recurs and kept):
            goal[key].put(None)


def _settle_zone(zone: Part, changed: str) -> None:
    for key in zones.DETAILS if changed == "of" else ():
        if key not in zones.TAKES[zones.Anchor(zone["of"].value)]:
            zone[key].put(None)


def _settle_operation(operation: Part, changed: str) -> None:
    if changed == "mark" and operation["mark"].value == "book":
        operation["original"].put(False)


def _settle_placed(placed: Part, changed: str) -> None:
    if changed == "at":
        standing = len(placed["at"].value)
        lost = standing and max(references.card_number(placed, "models") - standing, 0)
        placed["lost"].put(lost or None)
        for key in ("round", "zone", "waits") if standing else ():
            placed[key].put(None)
    if changed == "faction":
        placed["program"].put(next(iter(references.choices(placed["program"])), ""))


def _settle_tile(tile: Part, changed: str) -> None:
    for key in ("obstacles", "resistors") if changed == "size" else ():
        tile[key].put([at for at in tile[key].value if max(Square.named(at)) < tile["size"].value])
