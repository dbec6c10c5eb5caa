"""News of the whole game, on a band across the board: the score, a Node held, a new round."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFont, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop import theme
from desktop.board import ink
from desktop.board.camera import Camera
from desktop.board.effects import part, slowing
from desktop.settings import settings
from desktop.sound import speaker
from desktop.sound.speaker import Sound
from desktop.widgets.drawing import faded
from desktop.widgets.parts import announce, em, font
from operations.aetherium.model.goals import Fixture
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.play import objectives, wording
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Play
from operations.core.text import signed

Scores = tuple[tuple[int, int], tuple[int, int]]

_MILLISECONDS = 1600
_Align = Qt.AlignmentFlag


class News(NamedTuple):
    """One announcement. Any `scores`, before and after, count up beside the title."""

    title: str
    sound: Sound | None = None
    urgent: bool = False
    scores: Scores | None = None


def _why_scored(before: Play, after: Play) -> str:
    old, new = (
        {item.goal: item.points for item in objectives.itemised(state)} for state in (before, after)
    )
    changed = (goal for goal in old | new if old.get(goal) != new.get(goal))
    return " · ".join(wording.score_label(goal, after.table) for goal in changed)


def news_between(before: Position, after: Position) -> Iterator[News]:
    if not (isinstance(before, Play) and isinstance(after, Play)) or after.outcome:
        return
    scores = objectives.score(before), objectives.score(after)
    if scores[0] != scores[1]:
        yield News(_why_scored(before, after), Sound.SCORE, scores=scores)
    for old, new in zip(objectives.progress(before), objectives.progress(after), strict=True):
        for player, was, held, need in zip(PLAYERS, old.have, new.have, new.need, strict=True):
            if new.goal.streak and held > was:
                what = "Node held" if new.goal.plain_piece is Fixture.NODE else "Goal held"
                title = f"{theme.player_glyph(player)} {what}: {held} of {need}"
                yield News(title, Sound.SCORE, urgent=held + 1 == need)
    for player in PLAYERS:
        for card in after.table.cards(player):
            if card.id in after.side(player).order and card.id not in before.side(player).order:
                yield News(f"{theme.player_glyph(player)} {card.title} arrives", Sound.ROUND)
    number, last = objectives.rounds(after)
    if after.activations and (not before.activations or number > objectives.rounds(before)[0]):
        sound = Sound.LAST_ROUND if number == last else Sound.ROUND
        yield News(wording.round_name(after), sound, urgent=number == last)


class NewsBand(QWidget):
    """The band of announcements along the board's top. It blocks no click and no play."""

    gone = Signal()

    def __init__(self, board: Camera) -> None:
        super().__init__(board)
        self._board = board
        self.waiting: deque[News] = deque()  # the first is on show
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._motion = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._motion.valueChanged.connect(lambda: self.update())
        self._stay = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._stay.timeout.connect(self._pass)
        board.covered.connect(self._place)
        self.hide()

    def tell(self, news: News) -> None:
        self.waiting.append(news)
        told = ". Score {} to {}".format(*news.scores[1]) if news.scores else ""
        announce(self._board, news.title + told)
        if len(self.waiting) == 1:
            self._begin()

    def dismiss(self) -> None:
        self.waiting.clear()
        self._stay.stop()
        self._motion.stop()
        self.hide()
        self.gone.emit()

    def _pass(self) -> None:
        self.waiting.popleft()
        if self.waiting:
            self._begin()
        else:
            self.dismiss()

    def _begin(self) -> None:
        if sound := self.waiting[0].sound:
            speaker.play(sound)
        self._stay.start(round(_MILLISECONDS / settings().speed ** 0.5))  # it must still be read
        self._motion.stop()
        if settings().animation:
            self._motion.setDuration(self._stay.interval())
            self._motion.start()
        self._place()
        self.show()
        self.raise_()
        self.update()

    def _place(self) -> None:
        """Position the notice between whatever stands at the board's two sides."""
        band = QRect(0, 0, self._board.width(), em(2.9))
        middle = band.center().x()
        for cover in filter(QRect(band).intersects, self._board.covers):
            if cover.left() > middle:
                band.setRight(min(band.right(), cover.left() - 1))
            elif cover.width() < middle:
                band.setLeft(max(band.left(), cover.right() + 1))
        self.setGeometry(band)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.waiting:
            return
        moving = self._motion.state() == QVariantAnimation.State.Running
        news, t = self.waiting[0], self._motion.currentValue() if moving else 0.8
        colour, band = ink.CAUTION if news.urgent else ink.PALE, QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setOpacity(part(t, 0, 0.08) - part(t, 0.88, 1))
            _draw_band(painter, band, colour, slowing(part(t, 0, 0.25)))
            lettering = font(1.25 if news.scores else 1.9, bold=True)
            if not news.scores:
                lettering.setCapitalization(QFont.Capitalization.AllUppercase)
                lettering.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, em(0.2))
            painter.setFont(lettering)
            painter.setPen(colour)
            metrics, room = painter.fontMetrics(), self.width() - (em(17) if news.scores else 0)
            title = metrics.elidedText(news.title, Qt.TextElideMode.ElideRight, room)
            painter.drawText(band, _Align.AlignCenter, title)
            if news.scores:
                apart = metrics.horizontalAdvance(title) + em(2)
                _draw_scores(painter, band, apart, news.scores, part(t, 0.12, 0.5))


def _draw_band(painter: QPainter, band: QRectF, colour: QColor, opened: float) -> None:
    half = band.width() / 2 * (0.7 + 0.3 * opened)
    edges = QRectF(0, 0, band.width(), 2), QRectF(0, band.height() - 2, band.width(), 2)
    for area, shade, alpha in ((band, ink.VOID, 1), *((edge, colour, 0.8) for edge in edges)):
        fade = QLinearGradient(band.center().x() - half, 0, band.center().x() + half, 0)
        stops = (0, 0), (0.12, alpha), (0.88, alpha), (1, 0)
        fade.setStops([(at, faded(shade, strength)) for at, strength in stops])
        painter.fillRect(area, fade)


def _draw_scores(
    painter: QPainter, band: QRectF, apart: float, scores: Scores, counted: float
) -> None:
    for player, old, new in zip(PLAYERS, *scores, strict=True):
        way, side = (-1, _Align.AlignRight) if player == 1 else (1, _Align.AlignLeft)
        area = band.translated(way * (band.width() + apart) / 2, 0)
        texts = [(str(round(old + (new - old) * counted)), 2.2), (theme.player_glyph(player), 1.2)]
        if new != old:
            texts.append((signed(new - old), 1.3))
        painter.setPen(ink.colour_of(player))
        for text, scale in texts:
            painter.setFont(font(scale, bold=True))
            painter.drawText(area, side | _Align.AlignVCenter, text)
            area.translate(way * (painter.fontMetrics().horizontalAdvance(text) + em(0.6)), 0)
