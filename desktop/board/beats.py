"""Each event as one or more beats: what stands, what moves, what is drawn and what is heard."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, floor, sin
from typing import Any

from msgspec import structs
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter

from desktop.board import badges, effects, ink
from desktop.board.effects import arch, eased, part, slowing
from desktop.board.positions import brief, remark_of
from desktop.board.scenery import Figure, Scenery
from desktop.board.things import Layer, Pose, Thing
from desktop.sound.speaker import Sound
from geometry.sight import STEPS
from geometry.squares import Footprint, Square
from operations.aetherium.model.abilities import Condition
from operations.aetherium.model.layout import Node, Pylon, Schema, Terrain
from operations.aetherium.play import events as play
from operations.aetherium.setup import events as setup
from operations.core.rules import Event

Effect = Callable[[QPainter, float], None]
Posing = Callable[[Thing, float], Pose | None]

_TILE = Layer.UNDERSIDES, Layer.SCHEMAS
_UPRIGHT = Layer.FIXTURES, Layer.LIGHTS, Layer.HALOS, Layer.FIGURES, Layer.BADGES, Layer.CHIPS
_EFFECTS = (
    play.Repaired,
    play.Damaged,
    play.Gained,
    play.StatusGained,
    play.StatusLost,
    play.TerrainChanged,
    play.Moved,
    play.PushBlocked,
)


def _at_rest(thing: Thing, t: float) -> None:
    return None


@dataclass(frozen=True)
class Beat:
    seconds: float
    scenery: Scenery
    sound: Sound | None = None
    effects: Sequence[Effect] = ()
    posing: Posing = _at_rest


def _on(*motions: tuple[Footprint, Callable[[float], Pose]]) -> Posing:
    """Poses for the models on some squares, and for any cache that they carry."""
    by_square = {square: motion for base, motion in motions for square in base.squares()}

    def posing(thing: Thing, t: float) -> Pose | None:
        motion = by_square.get(thing.square) if thing.layer >= Layer.HALOS else None
        return motion(t) if motion else None

    return posing


def _walk(path: list[QPointF], t: float) -> Pose:
    along = eased(t) * (len(path) - 1)
    start, end = path[floor(along)], path[ceil(along)]
    return Pose(start + (end - start) * (along % 1) - path[-1])


def _shake(t: float) -> Pose:
    return Pose(QPointF(0.11 * sin(t * 40) * (1 - part(t, 0, 0.5)), 0))


def _drop(t: float, height: float = 0.6) -> Pose:
    return Pose(scale=1 + height * (1 - slowing(t)), opacity=part(t, 0, 0.4))


def _blink(back: QPointF, t: float) -> Pose:
    """The pose of a model that shrinks away where it was, and grows where it is."""
    return Pose(back * (t < 0.5), scale=eased(abs(2 * t - 1)))


def _saying(base: Footprint, text: str, colour: QColor, size: float = 0.85) -> Effect:
    return partial(effects.number, at=ink.middle(base), text=text, colour=colour, size=size)


def _naming(base: Footprint, title: str, colour: QColor) -> Effect:
    """An effect that shows a name above a model, clear of whatever is drawn on it."""
    at = ink.middle(base) - QPointF(0, base.size / 2 - 0.25)
    return partial(effects.number, at=at, text=brief(title), colour=colour, size=0.5)


class Script:
    """Brings the board from `now` to `after` through the events of one step, a change at a time."""

    def __init__(self, now: Scenery, after: Scenery) -> None:
        self.now, self._after = now, after
        self._cause: list[Effect] = []  # the name of a passive, for its first effect to show

    def _figure(self, key: Hashable) -> Figure | None:
        return next((figure for figure in self.now.figures if figure.key == key), None)

    def _update(self, *keys: Hashable) -> None:
        """Show these models as they are after the step: changed, arrived or gone."""
        others = (figure for figure in self.now.figures if figure.key not in keys)
        updated = (figure for figure in self._after.figures if figure.key in keys)
        self.now = replace(self.now, figures=(*others, *updated))

    def _change(self, key: Hashable, **changes: Any) -> None:
        figures = (replace(f, **changes) if f.key == key else f for f in self.now.figures)
        self.now = replace(self.now, figures=tuple(figures))

    def _base(self, event: play.ModelEvent) -> Footprint:
        figure = self._figure(event.model)
        return figure.footprint if figure else Footprint(event.squares[-1])

    def _hurt(self, key: Hashable, damage: int) -> None:
        """A model that is deleted stays, with an empty ring, until that is shown."""
        if figure := self._figure(key):
            whole = figure.card.stability
            self._change(key, health=max(round(figure.health * whole) - damage, 0) / whole)

    def _update_chips(self) -> None:
        self.now = replace(self.now, chips=self._after.chips)

    def beats(self, event: Event) -> Iterator[Beat]:
        """An event's beats. One that the board cannot show, or an idle passive, has none."""
        colour = ink.colour_of(event.player) if event.player else ink.PALE
        cause, self._cause = self._cause if isinstance(event, _EFFECTS) else [], []
        if isinstance(event, play.Triggered):
            base = self._base(event)
            below = Footprint(base.at.shifted(0, base.size + 1), base.size)
            self._cause = [_naming(below, event.passive.title, colour)]
        for beat in self._beats(event, colour):
            yield replace(beat, effects=[*beat.effects, *cause])

    def _beats(self, event: Event, colour: QColor) -> Iterator[Beat]:
        match event:
            case setup.Laid(piece=piece):
                yield self._laid(piece, colour)
            case setup.SetDown() | play.Entered():
                yield self._arrival(event.squares[0], colour)
            case play.TokenLaid() | play.EntryRolled():
                self._update_chips()
                yield self._pulse(0.35, Sound.PLACE, event.squares, colour)
            case play.Drawn(squares=[_, *_]):
                for each in self.now.figures:
                    self._change(each.key, active=each.at in event.squares)
                yield self._pulse(0.35, Sound.DRAW, event.squares, colour)
            case play.Moved():
                yield self._moved(event, colour)
            case play.Turned():
                self._change(event.model, facing=STEPS[event.facing])
                yield Beat(0.12, self.now)
            case play.Shifted():
                yield self._shifted(event)
            case play.Attacked(squares=[start, end]):
                line = QLineF(*(ink.middle(self.now.base_at(at)) for at in (start, end)))
                yield Beat(0.4, self.now, None, [partial(effects.sights, line=line, colour=colour)])
            case play.Struck():
                yield from self._struck(event, colour)
            case play.Ran():
                yield from self._ran(event, colour)
            case play.Repaired():
                self._hurt(event.model, -event.amount)
                yield self._rising(self._base(event), remark_of(event), ink.LEGAL, 0.85)
            case play.Gained():
                shade = ink.LEGAL if event.amount > 0 else ink.ILLEGAL
                yield self._rising(self._base(event), remark_of(event), shade, 0.5)
            case play.StatusGained() | play.TokenSet(removed=False):
                yield from self._marked(event, event.status)
            case play.StatusLost() | play.TokenSet():
                self._unmark(event.model, event.status)
                faded = _naming(self._base(event), f"{brief(event.status.title)} ends", ink.FAINT)
                yield Beat(0.4, self.now, Sound.DRAW, [faded])
            case play.TerrainChanged():
                yield self._landscaped(event, colour)
            case play.PushBlocked():
                blocked = _saying(base := self._base(event), remark_of(event), ink.PALE, 0.5)
                yield Beat(0.55, self.now, Sound.MISS, [blocked], _on((base, _shake)))
            case play.HurtByNoise() | play.HurtByStatus() | play.Damaged():
                yield self._harmed(event)
            case play.Deleted() if figure := self._figure(event.model):
                self._update(event.model)
                yield Beat(0.7, self.now, Sound.DELETE, [partial(effects.shatter, figure=figure)])
            case play.Captured() | play.ControlSet():
                yield self._captured(event.fixture, colour)
            case play.CacheDownloaded() | play.CachePickedUp() | play.CacheDropped():
                yield self._cache()
            case play.Escaped():
                base = self._base(event)
                rising = partial(effects.motes, at=ink.middle(base), colour=ink.CAUTION)
                away = _on((base, lambda t: Pose(QPointF(0, -1.5 * t**3), opacity=1 - t**2)))
                yield Beat(0.8, self.now, Sound.ESCAPE, [rising], away)
                self._update(event.model)
                self._update_chips()
            case play.ModelSet() if any(f.key == event.model for f in self._after.figures):
                self.now = self._after
                yield self._pulse(0.35, Sound.PLACE, event.squares, ink.PALE)

    def _pulse(self, seconds: float, sound: Sound, on: Sequence[Square], colour: QColor) -> Beat:
        areas = (ink.box(self.now.base_at(at)) for at in on)
        rings = [partial(effects.pulse, area=area, colour=colour, reach=0.7) for area in areas]
        return Beat(seconds, self.now, sound, rings)

    def _rising(self, base: Footprint, text: str, colour: QColor, size: float) -> Beat:
        motes = partial(effects.motes, at=ink.middle(base), colour=colour)
        return Beat(0.7, self.now, Sound.REPAIR, [motes, _saying(base, text, colour, size)])

    def _harmed(self, event: play.HurtByNoise | play.HurtByStatus | play.Damaged) -> Beat:
        self._hurt(event.model, event.damage)
        base, blow = self._base(event), isinstance(event, play.Damaged)
        colour = ink.ILLEGAL if blow else ink.ZONE
        drawn = partial(
            effects.burst if blow else effects.static, at=ink.middle(base), colour=colour
        )
        lost = _saying(base, remark_of(event), colour.lighter(115))
        sound = Sound.HIT if blow else Sound.STATIC
        return Beat(0.6, self.now, sound, [drawn, lost], _on((base, _shake)))

    def _unmark(self, key: Hashable, status: Condition) -> None:
        if figure := self._figure(key):
            self._change(key, statuses=tuple(s for s in figure.statuses if s.id != status.id))

    def _marked(self, event: play.ModelEvent, status: Condition) -> Iterator[Beat]:
        base = self._base(event)
        stamp = partial(effects.stamp, at=ink.middle(base), status=status)
        named = _naming(base, status.title, badges.colour_of(status))
        yield Beat(0.6, self.now, Sound.STATUS, [stamp, named])
        self._unmark(event.model, status)
        if figure := self._figure(event.model):
            self._change(event.model, statuses=(*figure.statuses, status))

    def _landscaped(self, event: play.TerrainChanged, colour: QColor) -> Beat:
        layout, kind = self.now.layout, event.kind
        terrain = [each for each in layout.terrain if each.at not in event.squares]
        terrain += [Terrain(at, kind) for at in event.squares] if kind else []
        self.now = replace(self.now, layout=structs.replace(layout, terrain=tuple(terrain)))
        effect = partial(effects.flash, radius=0.9) if kind else effects.static
        drawn = [partial(effect, at=ink.centre(at), colour=colour) for at in event.squares]
        return Beat(0.45, self.now, Sound.TILE if kind else Sound.STATIC, drawn)

    def _laid(self, piece: Schema | Node | Pylon, colour: QColor) -> Beat:
        self.now, area, tile = self._after, ink.box(piece.footprint), isinstance(piece, Schema)
        layers = (
            (*_TILE, Layer.TERRAIN, Layer.OBSTACLES) if tile else (Layer.FIXTURES, Layer.LIGHTS)
        )

        def posing(thing: Thing, t: float) -> Pose | None:
            laid = thing.layer in layers and piece.footprint.covers(thing.square)
            if not laid or thing.key is None:
                return None
            return _drop(part(t, 0, 0.5), 0.7 / piece.size)._replace(pivot=area.center())

        ring = partial(effects.pulse, area=area, colour=colour, reach=0.8)
        scenery = replace(self.now, lifted=piece.footprint if tile else None)
        return Beat(0.35, scenery, Sound.TILE if tile else Sound.PLACE, [ring], posing)

    def _arrival(self, at: Square, colour: QColor) -> Beat:
        self.now = self._after
        dropping = _on((self.now.base_at(at), _drop))
        return replace(self._pulse(0.3, Sound.PLACE, [at], colour), posing=dropping)

    def _moved(self, event: play.Moved, colour: QColor) -> Beat:
        facings, paths = {each.key: each.facing for each in self._after.figures}, {}
        for model, path in event.paths:
            self._change(model, at=path[-1])
            if model in facings:
                self._change(model, facing=facings[model])
        for _, path in event.paths:
            end = self.now.base_at(path[-1])
            paths[end] = [ink.middle(Footprint(at, end.size)) for at in path]
        self._update_chips()
        leading = next(iter(paths.values()))
        if isinstance(event, play.Jumped | play.Swapped):
            glows = [partial(effects.flash, at=at, colour=colour, radius=1.2) for at in leading]
            line = partial(effects.afterglow, line=QLineF(*leading), colour=colour)
            blinks = ((end, partial(_blink, path[0] - path[-1])) for end, path in paths.items())
            return Beat(0.5, self.now, Sound.JUMP, [line, *glows], _on(*blinks))
        walking = _on(*((end, partial(_walk, path)) for end, path in paths.items()))
        wake = partial(effects.wake, path=leading, colour=colour)
        if isinstance(event, play.Pushed):
            jolt = partial(effects.burst, at=leading[0], colour=colour, size=0.8)
            return Beat(0.35, self.now, Sound.PUSH, [wake, jolt], walking)
        seconds = min(0.12 + 0.07 * max(map(len, paths.values())), 0.7)
        return Beat(seconds, self.now, Sound.MOVE, [wake], walking)

    def _shifted(self, event: play.Shifted) -> Beat:
        self.now, tile = self._after, event.after.footprint
        middle = ink.box(tile).center()
        back = ink.box(event.before.footprint).center() - middle

        def posing(thing: Thing, t: float) -> Pose | None:
            left = 1 - eased(t)
            slide, turn = back * left, -90 * event.turns * left
            if thing.layer is Layer.UNDERSIDES and thing.key == event.index and turn:
                return Pose(slide, opacity=1 - part(t, 0, 0.1) + part(t, 0.9, 1))
            if thing.key == (event.index if thing.layer in _TILE else tile):
                return Pose(slide, turn, pivot=middle)
            if thing.layer is Layer.GOALS and all(map(tile.covers, thing.details[0].squares)):
                return Pose(slide, turn, pivot=middle)
            if thing.layer in _UPRIGHT and tile.covers(thing.square):
                spoke = QLineF(middle, thing.area.center())
                spoke.setAngle(spoke.angle() - turn)
                return Pose(slide + spoke.p2() - thing.area.center())
            return None

        return Beat(0.6, replace(self.now, lifted=tile), Sound.SHIFT, posing=posing)

    def _struck(self, event: play.Struck, colour: QColor) -> Iterator[Beat]:
        start, end = map(self.now.base_at, event.squares)
        line = QLineF(ink.middle(start), ink.middle(end))
        ahead = (line.p2() - line.p1()) / line.length()
        aside = QPointF(-ahead.y(), ahead.x())
        if not event.hit:
            line.setP2(line.p2() + aside * 0.55 + ahead * 0.5)
        drawn: list[Effect] = []
        if start.distance(end) > 1:
            recoil = _on((start, lambda t: Pose(ahead * -0.12 * arch(t))))
            flying = partial(effects.shot, line=line, colour=colour)
            yield Beat(0.16, self.now, Sound.SHOT, [flying], recoil)
            drawn.append(partial(effects.afterglow, line=line, colour=colour))
        else:
            lunge = _on((start, lambda t: Pose(ahead * 0.45 * arch(t**2))))
            yield Beat(0.22, self.now, Sound.SWING, posing=lunge)
        if event.hit:
            self._hurt(event.model, event.damage)
            size, shade = (1.5, ink.CAUTION) if event.critical else (1, ink.ILLEGAL)
            drawn.append(partial(effects.burst, at=line.p2(), colour=shade, size=size))
            drawn.append(_saying(end, remark_of(event), shade.lighter(115), 0.5 + 0.4 * size))
            sound = Sound.CRITICAL if event.critical else Sound.HIT
            yield Beat(0.7, self.now, sound, drawn, _on((end, _shake)))
        else:
            dodge = _on((end, lambda t: Pose(aside * -0.25 * arch(part(t, 0, 0.45)))))
            drawn.append(_saying(end, remark_of(event), ink.PALE, 0.6))
            yield Beat(0.6, self.now, Sound.MISS, drawn, dodge)

    def _ran(self, event: play.Ran, colour: QColor) -> Iterator[Beat]:
        runner, at = self._base(event), event.squares[0]
        target = Footprint(at) if event.target is None else self.now.base_at(at)
        motes = partial(effects.motes, at=ink.middle(runner), colour=colour)
        yield Beat(0.55, self.now, Sound.RUN, [motes, _naming(runner, event.exe.title, colour)])
        if not runner.covers(at):
            line = QLineF(ink.middle(runner), ink.middle(target))
            yield Beat(0.2, self.now, Sound.SHOT, [partial(effects.shot, line=line, colour=colour)])

    def _captured(self, fixture: Node | Pylon, colour: QColor) -> Beat:
        self.now = replace(self.now, control=self._after.control)
        area = ink.box(fixture.footprint)

        def posing(thing: Thing, t: float) -> Pose | None:
            lit = thing.layer is Layer.LIGHTS and fixture.footprint.covers(thing.square)
            return Pose(opacity=t) if lit else None

        flash = partial(effects.flash, at=area.center(), colour=colour, radius=fixture.size + 0.6)
        rings = partial(effects.pulse, area=area, colour=colour, reach=1.5 + fixture.size, rings=3)
        return Beat(0.8, self.now, Sound.CAPTURE, [flash, rings], posing)

    def _cache(self) -> Beat:
        """The beat in which the cache hops to its new place."""
        old = [chip.at for chip in self.now.chips if chip.player is None]
        self._update_chips()
        new = [chip.at for chip in self.now.chips if chip.player is None]

        def posing(thing: Thing, t: float) -> Pose | None:
            if thing.layer is not Layer.CHIPS or thing.square not in new:
                return None
            back = ink.centre((old or new)[0]) - ink.centre(new[0])
            return Pose(back * (1 - eased(t)) - QPointF(0, 0.7 * arch(t)), scale=1 + arch(t) / 2)

        return replace(self._pulse(0.6, Sound.CACHE, new, ink.CAUTION), posing=posing)
