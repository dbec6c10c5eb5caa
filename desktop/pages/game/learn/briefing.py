"""A mission before it is played: its Server, its story, its goals, and who comes along."""

import dataclasses
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from desktop.board.preview import Preview
from desktop.board.scenery import CornerToken, layout_scenery
from desktop.pages.game.new_game.program_card import ProgramCard
from desktop.pages.game.panels.cards import portrait, set_card_tip
from desktop.widgets.flow import Flow
from desktop.widgets.parts import Part, button, column, em, font, heading, holding, label, row
from desktop.widgets.shortened import wrappable
from operations.aetherium.learn.campaign import Campaign, Sortie
from operations.aetherium.learn.challenges import PLAYER
from operations.aetherium.model.card_text import Glossary, colour_of
from operations.aetherium.model.goal_text import GoalText
from operations.aetherium.model.missions import Recruit
from operations.core.text import counted

_FEW = 8  # cards of a Collective, up to which they have room to name their abilities

Launch = Callable[[Sortie, Recruit | None, Sequence[Recruit]], object]  # who joins, and who comes


def goal_line(words: str, met: bool, bold: bool = False) -> QLabel:
    made = label(f"{'★' if met else '☆'}  {wrappable(words)}", scale=1.05, bold=bold)
    made.setProperty("good", met)
    return made


def _map(sortie: Sortie) -> QWidget | None:
    """Its Server, with the programs and the cache where they start."""
    operation = sortie.operation
    if not operation.layout:
        return None
    scenery = layout_scenery(replace(operation.layout, operation=operation.id), sortie.pack)
    if operation.cache and (nodes := operation.layout.nodes):
        at = operation.cache_at or nodes[0].at.shifted(1, 0)
        alone = all(figure.at != at for figure in scenery.figures)
        scenery = dataclasses.replace(scenery, chips=(CornerToken(at, alone=alone),))
    picture = Preview()
    picture.show_scenery(scenery)
    return picture


def _cast(sortie: Sortie) -> QWidget:
    """The programs that the mission gives each side, with their cards as tooltips."""
    names = []
    for each in sortie.operation.programs:
        card = sortie.pack.faction(each.faction).card(each.program)
        name = label(card.title, scale=0.9, wrap=False)
        names.append(holding(row(portrait(card, each.player, em(1.5)), name, gap=3)))
        set_card_tip(names[-1], card, Glossary.of(sortie.pack))
    title = heading("Already there · point at one for its card")
    return holding(column(title, holding(Flow(*names, gap=8)), gap=3)) if names else QWidget()


class Briefing(QWidget):
    """`resume` goes on with a game of it that was left. `brought` came along the last time."""

    def __init__(
        self,
        campaign: Campaign,
        sortie: Sortie,
        done: Collection[str],
        launch: Launch,
        resume: Callable[[], object] | None,
        brought: Sequence[Recruit],
    ) -> None:
        super().__init__()
        self._sortie, operation, mission = sortie, sortie.operation, sortie.mission
        self._offered = campaign.on_offer(sortie, done)
        self._owned = sortie.may_bring(campaign.collective(done))
        self._joining: Recruit | None = None
        again = [each for each in brought if each in self._owned]
        self._coming = [*dict.fromkeys([*again, *self._owned[::-1]])][: mission.brings]
        self.offers = {each: self._card(each, self._recruit) for each in self._offered}
        self.members = {
            each: self._card(each, self._bring)
            for each in (*self._owned, *sortie.may_bring(self._offered))
        }
        self.start = button(
            "Start again" if resume else "Start the mission",
            lambda: launch(sortie, self._joining, self._coming),
            primary=not resume,
        )
        self.main = button("Resume", resume, primary=True) if resume else self.start
        self._need = label(muted=True, wrap=False)

        words, won = GoalText(operation, sortie.pack), [id in done for id in sortie.star_ids]
        optional = [f"Optional: {words.order(goal)}." for goal in operation.optional_goals]
        number = campaign.sorties.index(sortie) + 1
        terms = f"{counted(operation.rounds, 'round')} · {mission.opponent} computer · House"
        story: list[Part] = [
            heading(f"Mission {number} · {terms}"),
            label(wrappable(sortie.title), scale=2, bold=True),
            *([label(wrappable(mission.briefing), scale=1.1)] if mission.briefing else []),
            *([label(wrappable(f"New: {mission.idea}"), muted=True)] if mission.idea else []),
            column(
                goal_line(sortie.task, won[0], bold=True), *map(goal_line, optional, won[1:]), gap=2
            ),
            *([label(wrappable(mission.epilogue))] if won[0] and mission.epilogue else []),
            _cast(sortie),
            None,
            self._shelf("One program joins your Collective, for good", self.offers, 11.5, 9.5),
            row(self._need, None, *([self.start] if resume else []), self.main),
        ]
        size = (9, 6.8) if len(self._owned) < _FEW else (6.5, 4.2)
        self._party = self._shelf(f"Bring {mission.brings} of your Collective", self.members, *size)
        left = column(_map(sortie), self._party, gap=7)
        left.setStretch(0, 1)
        whole = row(left, column(*story, gap=7), gap=18)
        whole.setStretch(0, 1)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        stops = *self.offers.values(), *self.members.values(), self.start
        for before, after in pairwise(stops):
            self.setTabOrder(before, after)
        self._refresh()

    def _card(self, recruit: Recruit, choose: Callable[[Recruit], None]) -> ProgramCard:
        pack = self._sortie.pack
        colour = colour_of(pack.faction(recruit.faction), pack)
        card = ProgramCard(self._sortie.card(recruit), PLAYER, colour, Glossary.of(pack))
        card.clicked.connect(lambda: choose(recruit))
        return card

    def _shelf(
        self, title: str, cards: dict[Recruit, ProgramCard], wide: float, high: float
    ) -> QWidget:
        """A card is wider than `wide` if its name needs that."""
        name = QFontMetrics(font(bold=True)).horizontalAdvance
        for card in cards.values():
            card.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            needs = min(name(card.accessibleName()) + em(1), em(16))
            card.setFixedSize(max(em(wide), needs), em(high))
        shelf = holding(Flow(*cards.values(), gap=4))
        return holding(column(heading(title), shelf, gap=3)) if cards else QWidget()

    def _recruit(self, recruit: Recruit) -> None:
        """Whoever joins also comes along, unless the player says otherwise."""
        self._joining, staying = recruit, [each for each in self._coming if each in self._owned]
        joins = [recruit] if recruit in self.members else []
        party = dict.fromkeys([*joins, *staying, *self._owned[::-1]])
        self._coming = [*party][: self._sortie.mission.brings]
        self._refresh()

    def _bring(self, recruit: Recruit) -> None:
        """One too many takes the place of the one that was picked longest ago."""
        others = [each for each in self._coming if each != recruit]
        picked = others if recruit in self._coming else [recruit, *others]
        self._coming = picked[: self._sortie.mission.brings]
        self._refresh()

    def _refresh(self) -> None:
        for recruit, card in self.offers.items():
            card.setChecked(recruit == self._joining)
        for recruit, card in self.members.items():
            card.setChecked(recruit in self._coming)
            card.setHidden(recruit not in (*self._owned, self._joining))
        undecided = bool(self._offered) and self._joining is None
        able = sum(each in (*self._owned, self._joining) for each in self.members)
        self._party.setHidden(not able)
        short = min(able, self._sortie.mission.brings) - len(self._coming)
        need = (
            "First choose who joins you." if undecided else f"Bring {short} more." if short else ""
        )
        self.start.setEnabled(not need)
        self._need.setText(need)

    def take_focus(self) -> None:
        (
            self.main
            if self.main.isEnabled()
            else next(iter((self.offers or self.members).values()))
        ).setFocus()
