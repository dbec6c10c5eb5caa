"""A campaign: its missions in a row, and the briefing of one of them."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtWidgets import QComboBox, QWidget

from desktop.board import ink
from desktop.documents import packs, recovery
from desktop.pages.game.learn.briefing import Briefing, Launch
from desktop.pages.game.learn.tiles import NumberTile, star_text
from desktop.widgets.flow import Flow
from desktop.widgets.parts import clear, column, fill, holding, row
from desktop.widgets.shortened import shortened
from operations.aetherium.learn.campaign import Campaign, Sortie, built_in_campaign
from operations.aetherium.model.missions import Recruit


def campaigns() -> list[Campaign]:
    """The built-in one, and then those of the player's packs."""
    own = [Campaign.of(pack) for pack in packs.installed().values() if pack.missions]
    return [built_in_campaign(), *own]


def left_game(sortie: Sortie) -> recovery.Kept | None:
    """The latest game of a mission that was left before its end."""
    return next((kept for kept in recovery.kept() if kept.info.mission == sortie.id), None)


class MissionList(QWidget):
    def __init__(self, launch: Launch, resume: Callable[[recovery.Kept], object]) -> None:
        super().__init__()
        self._launch, self._resume = launch, resume
        self._done: Collection[str] = ()
        self._campaigns: list[Campaign] = []
        self._brought: dict[str, Sequence[Recruit]] = {}  # to each mission, for another try
        self.chooser = QComboBox()
        self.chooser.setAccessibleName("Campaign")
        self.chooser.activated.connect(lambda: self._show(None))
        self._path, self._slot = Flow(gap=6), column()
        whole = column(row(holding(self._path), self.chooser, grow=0), self._slot, gap=10)
        whole.setStretch(1, 1)
        self.setLayout(whole)

    def present(self, done: Collection[str], wanted: Sortie | None = None) -> None:
        """It opens at the mission that is `wanted`, or else at the one that is due."""
        self._done, self._campaigns, chosen = done, campaigns(), self.chooser.currentIndex()
        self.chooser.clear()
        for index, campaign in enumerate(self._campaigns):
            self.chooser.addItem(shortened(campaign.sorties[0].pack.name, 14))
            if wanted and any(each.id == wanted.id for each in campaign.sorties):
                chosen = index
        self.chooser.setCurrentIndex(chosen if 0 <= chosen < len(self._campaigns) else 0)
        self.chooser.setVisible(len(self._campaigns) > 1)
        self._show(wanted)

    def _start(self, sortie: Sortie, joining: Recruit | None, brought: Sequence[Recruit]) -> None:
        self._brought[sortie.id] = brought
        self._launch(sortie, joining, brought)

    def _show(self, wanted: Sortie | None) -> None:
        campaign, done = self._campaigns[self.chooser.currentIndex()], self._done
        named = (each for each in campaign.sorties if wanted and each.id == wanted.id)
        sortie = next(named, None) or campaign.due(done) or campaign.sorties[-1]
        clear(self._path)
        clear(self._slot)
        self.tiles = []
        for number, each in enumerate(campaign.sorties, 1):
            earned, most = sum(id in done for id in each.star_ids), len(each.star_ids)
            is_open = campaign.is_open(each, done)
            about = f"{each.title}, {earned} of {most} stars" if is_open else "locked"
            tile = NumberTile(
                number,
                f"Mission {number}, {about}",
                star_text(earned, most) if most <= 3 else f"{earned} ★",
                ink.CAUTION if earned else None,
                partial(self._show, each),
            )
            tile.setCheckable(True)
            tile.setChecked(each is sortie)
            tile.setEnabled(is_open)
            self._path.addWidget(tile)
            self.tiles.append(tile)
        kept = left_game(sortie)
        resume = partial(self._resume, kept) if kept else None
        self.briefing = Briefing(
            campaign, sortie, done, self._start, resume, self._brought.get(sortie.id, ())
        )
        fill(self._slot, self.briefing)
        self.briefing.show()
        self.briefing.take_focus()
