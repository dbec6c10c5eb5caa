"""The card beside the board in a challenge, an attempt and the Tutorial."""

from PySide6.QtWidgets import QWidget

from desktop.pages.game.panels.signs import Sign
from desktop.pages.game.prompts import Coaching
from desktop.widgets.flow import Flow
from desktop.widgets.parts import Part, column, em, heading, holding, label, link, row, rule
from desktop.widgets.shortened import wrappable


def coach_card(coaching: Coaching) -> QWidget:
    top: list[Part] = [Sign(coaching.mark)] if coaching.mark else []
    parts: list[Part] = [row(*top, heading(coaching.heading), None, gap=4)]
    title = label(coaching.title, scale=1.2, bold=True)
    text, advice = label(wrappable(coaching.text)), label(wrappable(coaching.advice))
    if coaching.success is not None:
        (advice if coaching.advice else title).setProperty(
            "good" if coaching.success else "alert", True
        )
    parts += [each for each in (title, text) if each.text()]
    if coaching.task:
        parts += [rule(across=True), label(wrappable(coaching.task), scale=1.1, bold=True)]
    for words, met in coaching.checks:
        parts.append(check := label(f"{'★' if met else '☆'} {wrappable(words)}", muted=not met))
        check.setProperty("good", met)
    if coaching.advice:
        parts.append(advice)
    links = Flow(gap=10)
    for each in coaching.links:
        links.addWidget(link(each.caption, each.run, each.tip))
    card = holding(column(*parts, links, margin=3, gap=4))
    # Fixed, or the board would move with each sentence.
    card.setFixedWidth(em(16 if coaching.title else 13))
    return card
