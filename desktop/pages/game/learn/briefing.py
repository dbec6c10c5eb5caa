"""A mission before it is played: its Server, its story, its goals, and who comes along."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from desktop.board.preview import Preview
from desktop.board.scenery import layout_scenery
from desktop.pages.game.new_game.program_card import ProgramCard
from desktop.widgets.flow import Flow
from desktop.widgets.parts import Part, button, column, em, heading, holding, label, row
from desktop.widgets.shortened import wrappable
from operations.aetherium.learn.campaign import Campaign, Sortie
from operations.aetherium.learn.challenges import PLAYER
from operations.aetherium.model.card_text import Glossary, colour_of
from operations.aetherium.model.goal_text import GoalText
from operations.aetherium.model.missions import Recruit
from operations.core.text import counted

_ROW = 6  # of small cards

Launch = Callable[[Sortie, Recruit | None, Sequence[Recruit]], object]  # who joins, and who comes


def goal_line(words: str, met: bool, bold: bool = False) -> QWidget:
    made = label(f"{'★' if met else '☆'}  {wrappable(words)}", scale=1.05, bold=bold)
    made.setProperty("good", met)
    return made


class Briefing(QWidget):
    """`resume` goes on with a game of it that was left, if there is one."""

    def __init__(
        self,
        campaign: Campaign,
        sortie: Sortie,
        done: Collection[str],
        launch: Launch,
        resume: Callable[[], object] | None,
    ) -> None:
        super().__init__()
        self._sortie, operation, mission = sortie, sortie.operation, sortie.mission
        self._offered = campaign.on_offer(sortie, done)
        self._owned = sortie.may_bring(campaign.collective(done))
        self._joining: Recruit | None = None
        self._coming = self._owned[::-1][: mission.brings]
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
            None,
            *self._cards("One program joins your Collective, for good", self.offers),
            *self._cards(f"Bring {mission.brings} of your Collective", self.members),
            row(self._need, None, *([self.start] if resume else []), self.main),
        ]
        whole = row(column(*story, gap=7), gap=18)
        if operation.layout:
            picture, layout = Preview(), replace(operation.layout, operation=operation.id)
            picture.show_scenery(layout_scenery(layout, sortie.pack))
            whole.insertWidget(0, picture, 1)
            whole.setStretch(1, 1)
        self.setLayout(whole)
        self._refresh()

    def _card(self, recruit: Recruit, choose: Callable[[Recruit], None]) -> ProgramCard:
        pack = self._sortie.pack
        colour = colour_of(pack.faction(recruit.faction), pack)
        card = ProgramCard(self._sortie.card(recruit), PLAYER, colour, Glossary.of(pack))
        card.clicked.connect(lambda: choose(recruit))
        return card

    def _cards(self, title: str, cards: dict[Recruit, ProgramCard]) -> list[QLayout]:
        """They are large enough to name their abilities, while there are few."""
        few = len(self._owned) < _ROW
        for card in cards.values():
            card.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            offer = cards is self.offers
            card.setFixedSize(em(11 if offer else 5.8), em(7 if offer and few else 3.9))
        shelf = holding(Flow(*cards.values(), gap=4))
        return [column(heading(title), shelf, gap=3)] if cards else []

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
