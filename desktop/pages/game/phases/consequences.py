"""What an action would bring about, drawn on the board and put in words before the click."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from msgspec import structs
from PySide6.QtGui import QPainter

from desktop.board import art, badges, ink, marks
from desktop.board.picture import paint_things
from desktop.board.positions import figure_of, scenery_of
from desktop.board.tags import Tag, draw_tags
from geometry.squares import Square
from operations.aetherium.model.card_text import Glossary, results_text
from operations.aetherium.model.layout import Terrain
from operations.aetherium.play import events, referee, wording
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.play.options import Shot
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.state import Model, Play
from operations.core.dice import Rolled
from operations.core.rules import Action
from operations.core.text import counted, listed, percent, signed

_MOST_LINES = 6
_MOST_ODDS = 5
_UNTOLD = events.Ran, events.Struck, events.Overclocked, events.Revealed


class Outlook:
    """What a legal action would lead to. It stops short of the next draw, which may be secret."""

    def __init__(self, state: Play, action: Action) -> None:
        self.events: events.Log = []
        self.before, self.after = state, referee.resolved(state, action, self.events)
        self._changed = [
            (old, new)
            for old, new in zip(state.models, self.after.models, strict=True)
            if old.bit
            and (old.at, old.stability, old.conditions) != (new.at, new.stability, new.conditions)
        ]

    @property
    def hurt(self) -> list[Model]:
        return [old for old, new in self._changed if new.stability < old.stability]

    @property
    def squares(self) -> list[Square]:
        """The squares that a callout should leave in sight."""
        bases = (model.footprint for pair in self._changed for model in pair)
        marked = (square for event in self.events for square in event.squares)
        return [*marked, *(square for base in bases for square in base.squares())]

    def lines(self) -> list[str]:
        told = [wording.tell(e, self.after) for e in self.events if not isinstance(e, _UNTOLD)]
        more = len(told) - _MOST_LINES + 1
        return told if more < 2 else [*told[:-more], f"And {more} more."]

    def draw(self, painter: QPainter) -> None:
        for event in self.events:
            match event:
                case events.TerrainChanged(kind=None):
                    marks.draw_crossed(painter, event.squares, ink.PALE)
                case events.TerrainChanged(kind=kind) if kind:
                    painter.setOpacity(0.8)
                    art.draw_terrain(painter, [Terrain(at, kind) for at in event.squares])
                    painter.setOpacity(1)
                    marks.draw_area(painter, event.squares, ink.LEGAL, 0.08)
                case events.Shifted():
                    self._draw_shifted(painter, event)
                    return
        for old, new in self._changed:
            if new.at != old.at:
                painter.fillPath(art.base_of(figure_of(self.before, old)), ink.SHADE)
        for _, new in (pair for pair in self._changed if pair[0].at != pair[1].at):
            painter.setOpacity(0.85)
            art.draw_figure(painter, figure_of(self.after, new))
            painter.setOpacity(1)
        for event in self.events:
            for id, path in event.paths if isinstance(event, events.Moved) else ():
                marks.draw_arrow(painter, path, self.before.models[id].card.base)
        for old, new in self._changed:
            self._draw_fate(painter, old, new)

    def _draw_fate(self, painter: QPainter, old: Model, new: Model) -> None:
        if not new.bit:
            marks.draw_deleted(painter, new.footprint)
        else:
            badges.draw_statuses(painter, self.after.conditions(new), ink.box(new.footprint))
        if change := new.stability - old.stability:
            colour = ink.LEGAL if change > 0 else ink.ILLEGAL.lighter(135)
            figures = [figure_of(self.after, model) for model in self.after.present]
            tag = Tag(new.footprint, signed(change), colour)
            draw_tags(painter, [tag], figures, above=True)

    def _draw_shifted(self, painter: QPainter, event: events.Shifted) -> None:
        marks.draw_area(painter, event.before.footprint.squares(), ink.VOID, 0.75)
        painter.save()
        painter.setClipRect(area := ink.box(event.after.footprint))
        paint_things(painter, replace(scenery_of(self.after), chips=()))
        painter.restore()
        marks.draw_rings(painter, [area], ink.LEGAL, 0.1)


class Toll(NamedTuple):
    """What ending an activation now would cost its own models, as by the noise."""

    deletes: bool
    brief: str
    warning: str


def toll_of_ending(state: Play) -> Toll | None:
    seen = Outlook(state, EndActivation())
    hurt = [model for model in seen.hurt if model in state.acting]
    if not hurt:
        return None
    noisy = {event.model for event in seen.events if isinstance(event, events.HurtByNoise)}
    gone = [model for model in hurt if not seen.after.models[model.id].bit]
    lost = sum(model.stability - seen.after.models[model.id].stability for model in hurt)
    where = ", in the noise" if all(model.id in noisy for model in gone or hurt) else ""
    names = listed([model.name for model in gone or hurt])
    if gone:
        brief = f"deletes {counted(len(gone), 'model')}"
        return Toll(True, brief, f"⚠ Ending now deletes {names}{where}.")
    warning = f"⚠ Ending now takes {lost} stability from {names}{where}."
    return Toll(False, f"costs {lost} stability", warning)


class Forecast:
    """A legal attack's exact odds, and its `likeliest` hit, if it can hit."""

    def __init__(self, state: Play, shot: Shot) -> None:
        self._shot, self._words = shot, Glossary.of(state.pack)
        self._aimed = referee.resolved(state, shot.action, [])
        self._outcomes = outcomes(self._aimed)
        hits = [each for each in self._outcomes if each.hit] or self._outcomes
        self.likeliest = Outlook(self._aimed, Rolled(max(hits, key=lambda o: o.chance).faces))

    def _spread(self) -> str:
        def named(loss: int) -> str:
            deleted = loss == self._shot.target.stability
            return "Deleted" if deleted else f"{loss or 'No'}\u00a0damage"

        odds = self._shot.odds
        told = [f"{named(loss)}:\u00a0{percent(chance)}" for loss, chance in odds]
        if len(odds) > _MOST_ODDS:
            rest = sum((chance for _, chance in odds[_MOST_ODDS - 1 :]), Fraction())
            told[_MOST_ODDS - 1 :] = [f"More:\u00a0{percent(rest)}"]
        return " · ".join(told)

    def throw(self) -> str:
        weapon, strike = self._shot.weapon, self._aimed.active.strike
        assert strike
        dice = self._words.throw(die.id for die in strike.terms.dice)
        needs = self._words.score(weapon.symbol, strike.terms.needs)
        more = len(strike.terms.dice) - len(weapon.dice)
        why = "for its linked models" if self._shot.attacker.card.linked else "for its status"
        extra = f" ({signed(more)} {why})" if more else ""
        return f"{weapon.title}: {dice}{extra}, needing {needs}."

    def lines(self) -> Iterator[str]:
        weapon = self._shot.weapon
        yield self._spread()
        chances: dict[str, Fraction] = defaultdict(Fraction)
        for each in self._outcomes:
            for result in each.blow.results if each.blow else ():
                only = structs.replace(weapon, results=(result,), indirect=False)
                chances[results_text(only, self._words)] += each.chance
        yield from (
            f"{text.removesuffix('.')} ({percent(chance)})." for text, chance in chances.items()
        )
        seen = self.likeliest
        for event in seen.events:
            if isinstance(event, events.Triggered):
                yield f"On a hit, {wording.tell(event, seen.after)}"
        if own := [model.name for model in seen.hurt if model.player == self._aimed.player]:
            yield f"⚠ A hit would hurt your own {listed(own)}."

    def draw(self, painter: QPainter) -> None:
        shot = self._shot
        marks.draw_aim(painter, shot.attacker.footprint, shot.target.footprint)
        target = figure_of(self._aimed, shot.target)
        marks.draw_targets(painter, [(target, ink.LEGAL, "")])
        self.likeliest.draw(painter)
