"""Each event as one or more beats: what stands, what moves, what is drawn and what is heard."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, floor, sin

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from desktop.board import effects, ink
from desktop.board.effects import arch, eased, part, slowing
from desktop.board.positions import remark_of
from desktop.board.scenery import Figure, Scenery
from desktop.board.things import Layer, Pose, Thing
from desktop.sound.speaker import Sound
from geometry.squares import Footprint, Square
from operations.aetherium.model.layout import Node, Pylon, Schema
from operations.aetherium.play import events as play
from operations.aetherium.setup import events as setup
from operations.core.rules import Event

Effect = Callable[[QPainter, float], None]
Posing = Callable[[Thing, float], Pose | None]

_TILE = Layer.UNDERSIDES, Layer.SCHEMAS
_UPRIGHT = Layer.FIXTURES, Layer.LIGHTS, Layer.HALOS, Layer.FIGURES, Layer.CHIPS


def _at_rest(thing: Thing, t: float) -> None:
    return None


@dataclass(frozen=True)
class Beat:
    seconds: float
    scenery: Scenery
    sound: Sound | None = None
    effects: Sequence[Effect] = ()
    posing: Posing = _at_rest


def _on(*motions: tuple[Square, Callable[[float], Pose]]) -> Posing:
    """Each moves the model on a square, with the cache if it carries that."""
    by_square = dict(motions)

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


def _square(at: Square) -> QRectF:
    return ink.box(Footprint(at))


def _saying(at: Square, text: str, colour: QColor, size: float = 0.85) -> Effect:
    return partial(effects.number, at=ink.centre(at), text=text, colour=colour, size=size)


class Script:
    """Brings the board from `now` to `after` through the events of one step, a change at a time."""

    def __init__(self, now: Scenery, after: Scenery) -> None:
        self.now, self._after = now, after

    def _figure(self, key: Hashable) -> Figure | None:
        return next((figure for figure in self.now.figures if figure.key == key), None)

    def _update(self, *keys: Hashable) -> None:
        """These models become as they will be after the step: changed, arrived or gone."""
        others = (figure for figure in self.now.figures if figure.key not in keys)
        updated = (figure for figure in self._after.figures if figure.key in keys)
        self.now = replace(self.now, figures=(*others, *updated))

    def _hurt(self, key: Hashable) -> None:
        """A model that is deleted stays, with an empty ring, until that is shown."""
        if any(figure.key == key for figure in self._after.figures):
            self._update(key)
        else:
            figures = (replace(f, health=0) if f.key == key else f for f in self.now.figures)
            self.now = replace(self.now, figures=tuple(figures))

    def _update_chips(self) -> None:
        self.now = replace(self.now, chips=self._after.chips)

    def beats(self, event: Event) -> Iterator[Beat]:
        """None for an event that has no place on the board."""
        colour = ink.colour_of(event.player) if event.player else ink.PALE
        match event:
            case setup.Laid(piece=piece):
                yield self._laid(piece, colour)
            case setup.SetDown() | play.Entered():
                yield self._arrival(event.squares[0], colour)
            case play.TokenLaid() | play.EntryRolled():
                self._update_chips()
                yield self._pulse(0.35, Sound.PLACE, event.squares, colour)
            case play.Drawn(squares=[_, *_]):
                self.now = self._after
                yield self._pulse(0.35, Sound.DRAW, event.squares, colour)
            case play.Moved():
                yield self._moved(event, colour)
            case play.Turned():
                self.now = self._after
                yield Beat(0.12, self.now)
            case play.Shifted():
                yield self._shifted(event)
            case play.Attacked(squares=[start, end]):
                line = QLineF(ink.centre(start), ink.centre(end))
                yield Beat(0.4, self.now, None, [partial(effects.sights, line=line, colour=colour)])
            case play.Struck():
                yield from self._struck(event, colour)
            case play.Ran():
                yield from self._ran(event, colour)
            case play.Repaired(squares=[at]):
                self._hurt(event.model)
                rising = partial(effects.motes, at=ink.centre(at), colour=ink.LEGAL)
                gained = _saying(at, remark_of(event), ink.LEGAL, 0.85)
                yield Beat(0.7, self.now, Sound.REPAIR, [rising, gained])
            case play.PushBlocked(squares=[at]):
                blocked = _saying(at, remark_of(event), ink.PALE, 0.5)
                yield Beat(0.55, self.now, Sound.MISS, [blocked], _on((at, _shake)))
            case (
                play.HurtByNoise(squares=[at])
                | play.HurtByStatus(squares=[at])
                | play.Damaged(squares=[at])
            ):
                self._hurt(event.model)
                fizz = partial(effects.static, at=ink.centre(at), colour=ink.ZONE)
                lost = _saying(at, remark_of(event), ink.ZONE)
                yield Beat(0.7, self.now, Sound.STATIC, [fizz, lost], _on((at, _shake)))
            case play.Deleted() if figure := self._figure(event.model):
                self._update(event.model)
                yield Beat(0.7, self.now, Sound.DELETE, [partial(effects.shatter, figure=figure)])
            case play.Captured() | play.ControlSet():
                yield self._captured(event.fixture, colour)
            case play.CacheDownloaded() | play.CachePickedUp() | play.CacheDropped():
                yield self._cache()
            case play.Escaped(squares=[at]):
                rising = partial(effects.motes, at=ink.centre(at), colour=ink.CAUTION)
                away = _on((at, lambda t: Pose(QPointF(0, -1.5 * t**3), opacity=1 - t**2)))
                yield Beat(0.8, self.now, Sound.ESCAPE, [rising], away)
                self._update(event.model)
                self._update_chips()
            case play.ModelSet() if any(f.key == event.model for f in self._after.figures):
                self.now = self._after
                yield self._pulse(0.35, Sound.PLACE, event.squares, ink.PALE)

    def _pulse(self, seconds: float, sound: Sound, on: Sequence[Square], colour: QColor) -> Beat:
        rings = [partial(effects.pulse, area=_square(at), colour=colour, reach=0.7) for at in on]
        return Beat(seconds, self.now, sound, rings)

    def _laid(self, piece: Schema | Node | Pylon, colour: QColor) -> Beat:
        self.now, area, tile = self._after, ink.box(piece.footprint), isinstance(piece, Schema)
        layers = _TILE if tile else (Layer.FIXTURES, Layer.LIGHTS)

        def posing(thing: Thing, t: float) -> Pose | None:
            laid = thing.layer in layers and piece.footprint.covers(thing.square)
            return _drop(part(t, 0, 0.5), 0.7 / piece.size) if laid else None

        ring = partial(effects.pulse, area=area, colour=colour, reach=0.8)
        return Beat(0.35, self.now, Sound.TILE if tile else Sound.PLACE, [ring], posing)

    def _arrival(self, at: Square, colour: QColor) -> Beat:
        self.now = self._after
        return replace(self._pulse(0.3, Sound.PLACE, [at], colour), posing=_on((at, _drop)))

    def _moved(self, event: play.Moved, colour: QColor) -> Beat:
        self._update(*(model for model, _ in event.paths))
        self._update_chips()
        paths = {path[-1]: list(map(ink.centre, path)) for _, path in event.paths}
        walking = _on(*((end, partial(_walk, path)) for end, path in paths.items()))
        leading = list(map(ink.centre, event.paths[0][1]))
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
            if thing.layer in _UPRIGHT and tile.covers(thing.square):
                spoke = QLineF(middle, thing.area.center())
                spoke.setAngle(spoke.angle() - turn)
                return Pose(slide + spoke.p2() - thing.area.center())
            return None

        return Beat(0.6, replace(self.now, lifted=tile), Sound.SHIFT, posing=posing)

    def _struck(self, event: play.Struck, colour: QColor) -> Iterator[Beat]:
        start, end = event.squares
        line = QLineF(ink.centre(start), ink.centre(end))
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
            self._hurt(event.model)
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
        at, runner, drawn = event.squares[0], self._figure(event.model), list[Effect]()
        if runner and runner.at != at:
            line = QLineF(ink.centre(runner.at), ink.centre(at))
            beam = partial(effects.shot, line=line, colour=colour)
            yield Beat(0.2, self.now, Sound.RUN, [beam])
            drawn.append(partial(effects.afterglow, line=line, colour=colour))
        if remark := remark_of(event):
            drawn.append(partial(effects.motes, at=ink.centre(at), colour=colour))
            drawn.append(_saying(at, remark, colour, 0.5))
            yield Beat(0.7, self.now, Sound.RUN, drawn)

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
        """It hops from where it was to where it is."""
        old = [chip.at for chip in self.now.chips if chip.player is None]
        self._update_chips()
        new = [chip.at for chip in self.now.chips if chip.player is None]

        def posing(thing: Thing, t: float) -> Pose | None:
            if thing.layer is not Layer.CHIPS or thing.square not in new:
                return None
            back = ink.centre((old or new)[0]) - ink.centre(new[0])
            return Pose(back * (1 - eased(t)) - QPointF(0, 0.7 * arch(t)), scale=1 + arch(t) / 2)

        return replace(self._pulse(0.6, Sound.CACHE, new, ink.CAUTION), posing=posing)
