"""The end of a mission: its stars, and what to play next."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from desktop.board import ink
from desktop.pages.game.learn.briefing import goal_line
from desktop.pages.game.learn.tiles import star_text
from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.phases.result import Spotlight, centred
from desktop.pages.game.prompts import Press
from desktop.widgets.parts import button, column, em, link, row
from operations.aetherium.learn.campaign import Sortie
from operations.aetherium.learn.challenges import PLAYER
from operations.aetherium.model.goals import What
from operations.aetherium.model.layout import opponent
from operations.aetherium.play import objectives, wording
from operations.aetherium.play.state import OUT_OF_ROUNDS, Outcome, Play


def _why(state: Play, outcome: Outcome) -> str:
    cause, table, winner = outcome.cause, state.table, outcome.winner
    goal = cause.goal
    if goal and goal.what is What.DELETES and (goal.program or goal.kind == "avatar"):
        return f"{objectives.named(state, goal, cause.player)[0].card.title} was deleted."
    if outcome.reason != OUT_OF_ROUNDS:
        return wording.why_ended(cause, table)
    scoring = [each for each in table.operation.goals if each.points > 0]
    if outcome.won_by or not (scoring and winner):
        return "You have held out to the end." if winner == PLAYER else "Time has run out."
    if len(scoring) == 1 and max(outcome.score) == scoring[0].points:
        return table.words.achieved(scoring[0], table.name(winner), table.name(opponent(winner)))
    return "You scored {} to their {}.".format(*outcome.score)


def debrief(screen: Screen, sortie: Sortie, state: Play, ways: Sequence[Press], news: str) -> None:
    outcome, stars = state.outcome, sortie.stars(state)
    assert outcome
    title, why = "Mission complete" if stars else "Mission failed", _why(state, outcome)
    score = centred(
        star_text(len(stars), len(sortie.star_ids)), 3 if screen.view.height() > em(28) else 1.6
    )
    score.setStyleSheet(f"color: {(ink.CAUTION if stars else ink.FAINT).name()}")
    lines = list(map(goal_line, sortie.progress(state), (id in stars for id in sortie.star_ids)))
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def offered() -> list[QPushButton]:
        return [button(way.caption, way.run, primary=way.primary, tip=way.tip) for way in ways]

    def look() -> None:
        screen.curtain.lift()
        screen.banner.say(title, why, outcome.winner)
        screen.banner.offer(*offered())

    buttons, stage = offered(), Spotlight(outcome.winner)
    stage.setLayout(
        column(
            score,
            centred(title, 2, bold=True),
            centred(why, 1.05),
            column(*lines, gap=2),
            *([centred(news, 1.05, muted=not stars)] if news else []),
            row(None, *buttons, None, gap=8),
            row(None, link("See the board", look), None),
            margin=18,
            gap=10,
        )
    )
    stage.setFixedWidth(min(em(32), screen.view.width() - 24))
    screen.curtain.draw(stage, buttons[-1])
    screen.banner.say(title, "", outcome.winner)
