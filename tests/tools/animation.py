"""`python -m tests.tools.animation` films some play for the README. It needs ImageMagick."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QAbstractAnimation, QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.settings import settings
from operations.aetherium.play import options
from operations.aetherium.play.state import Phase, Play
from tests.desktop.app import App
from tests.desktop.hands import LEFT, find, move, pixel
from tests.tools.screenshots import ROOT, played, show

FRAME = 80  # milliseconds
ARROW = ((0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14))


class Film:
    """It moves every animation on by hand, so that a slow machine takes the same frames."""

    def __init__(self, window, folder):
        self.window, self.folder, self.frames = window, folder, []
        self.pointer = QPoint(620, 560)

    def take(self, milliseconds=FRAME):
        QApplication.sendPostedEvents()
        picture = self.window.grab()
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(Qt.GlobalColor.black, 1.5))
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawPolygon([QPointF(self.pointer + QPoint(*each)) for each in ARROW])
        picture.save(path := str(self.folder / f"{len(self.frames)}.png"))
        self.frames += ["-delay", str(milliseconds // 10), path]

    def until_still(self):
        while moving := [
            each
            for each in self.window.findChildren(QAbstractAnimation)
            if each.state() == QAbstractAnimation.State.Running
        ]:
            for each in moving:
                each.setCurrentTime(each.currentTime() + FRAME)
            self.take()
        self.window.game.playback.news.dismiss()

    def point(self, widget, point, milliseconds):
        start, end = self.pointer, widget.mapTo(self.window, point)
        for part in (0.35, 0.75):
            self.pointer = start + (end - start) * part
            self.take()
        self.pointer = end
        move(widget, point)
        self.take(milliseconds)

    def click(self, widget, point, milliseconds):
        self.point(widget, point, milliseconds)
        QTest.mouseClick(widget, LEFT, pos=point)
        self.until_still()


def charges(state):
    """The enemies that the active model must walk to attack."""
    if not (isinstance(state, Play) and state.phase is Phase.ACTING) or state.roll:
        return []
    model = state.acting[0]
    far = (shot.target for shot in options.shots(state, model) if shot.fault)
    return [enemy for enemy in far if options.vantage(state, model, enemy)]


def film(window, folder):
    def fresh_fight(state):
        alone = charges(state) and len(state.acting) == 1
        return alone and state.activations > 7 and all(side.pad for side in state.sides)

    page, made = window.game, Film(window, folder)
    show(window, played("digital-download"), fresh_fight)
    settings().animation, board = True, page.view.viewport()
    made.take(900)
    for _ in range(2):
        state, model = page.document.state, page.presenter.person.phase.model
        open_shots = [shot.target for shot in options.shots(state, model) if not shot.fault]
        free = [at for at, price in options.reach(state, model).items() if not price.ram]
        for target in sorted(charges(state) + open_shots, key=lambda each: each.stability)[:1]:
            aside = max(
                free,
                key=lambda at: (
                    bool(state.layout.schema_under(at)),
                    -abs(at.distance(target.at) - 3),
                ),
            )
            made.point(board, pixel(page.view, aside), 1500)
            made.click(board, pixel(page.view, target.at), 1900)
            made.take(500)
        end = find(page, "End activation")
        QApplication.sendEvent(board, QEvent(QEvent.Type.Leave))
        made.click(end, end.rect().center(), 300)
        made.take(900)
    return made.frames


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["AETHERIUM_HOME"] = home
        application = QApplication(["", "-style", "Fusion"])
        settings().animation, settings().muted = False, True
        theme.apply(application)
        app = App()
        app.resize(1280, 720)
        app.show()
        frames = film(app, Path(home))
        small = ["-resize", "960x540", "+dither", "-fuzz", "3%", "-layers", "Optimize"]
        subprocess.run(["convert", *frames, *small, ROOT / "docs/images/play.gif"], check=True)
        app.close()
