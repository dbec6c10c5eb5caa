"""Choosing among the pack's wordings, so that none is used twice until all have been."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from zlib import crc32

from operations.coiled import events as ev
from operations.coiled.pack import CoiledPack, Wording, built_in, look_up
from operations.coiled.scanner import Subject, attribute, trait
from operations.coiled.wording import encounter
from operations.core.dice import Die
from operations.core.rules import Event
from operations.core.text import slug

# What these events' remarks are about. They belong to no table, so any pack may borrow them.
_OCCASIONS: dict[type[Event], str] = {
    ev.Lost: "a loss",
    ev.Wrecked: "a wreck",
    ev.Collapsed: "a collapse",
    ev.CameHome: "coming home",
    ev.WentOut: "going out",
}


def _by_subject(wordings: Sequence[Wording]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for each in wordings:
        found[slug(each.about)].append(each.text)
    return found


class Variety:
    """The wordings of one voyage. The choice follows from its seed, and uses none of its dice.

    `used` lists every choice so far. To take choices back, `forget` them.
    """

    def __init__(self, pack: CoiledPack, seed: int) -> None:
        self._pack, self._seed = pack, seed
        self._wordings, self._remarks = _by_subject(pack.wordings), _by_subject(pack.remarks)
        self._details = _by_subject(pack.details)
        borrowed = _by_subject(built_in().remarks)
        for about in map(slug, _OCCASIONS.values()):
            self._remarks[about] = self._remarks[about] or borrowed[about]
        ours = {anomaly.again: anomaly.text for anomaly in built_in().jump_anomalies}
        for number, anomaly in enumerate(pack.jump_anomalies, 1):
            # Our sequel does not follow an anomaly that the player has typed in place of ours.
            if anomaly.again and ours.get(anomaly.again, anomaly.text) == anomaly.text:
                self._wordings[f"anomaly-{number}"] = [anomaly.again]
        self.used: list[str] = []
        self._counts: Counter[str] = Counter()

    def forget(self, keep: int) -> None:
        self._counts.subtract(self.used[keep:])
        del self.used[keep:]

    def _pick(self, usual: Sequence[str], others: Sequence[str], fill: Callable[[str], str]) -> str:
        """The least used; then one whose very words are new; then a `usual` one; then by chance."""

        def rank(text: str) -> tuple[int, int, bool, int]:
            chance = crc32(f"{self._seed} {len(self.used)} {text}".encode())
            return self._counts[text], self._counts[f"={fill(text)}"], text not in usual, chance

        picked = min(filter(None, (*usual, *others)), key=rank, default="")
        self.used += (picked, f"={fill(picked)}")
        self._counts.update(self.used[-2:])
        return picked

    def wording(self, about: str, usual: str, fill: Callable[[str], str] = str) -> str:
        """Pick a wording. `fill` gives one as it would be read here, with its slots filled."""
        return self._pick([usual], self._wordings[slug(about)] if about else (), fill)

    def remarks_on(self, name: str) -> list[str]:
        return self._remarks[slug(name)]

    def remarks(self, event: Event) -> tuple[str, ...]:
        """Our own words about an event."""
        return tuple(filter(None, self._remarks_for(event)))

    def _remarks_for(self, event: Event) -> Iterator[str]:
        pack = self._pack

        def on(name: str) -> str:
            return self._pick((), self.remarks_on(name), str)

        match event:
            case ev.Briefed():
                yield pack.prompts.premise or built_in().prompts.premise
            case ev.VoyageEnded():
                yield pack.prompts.ending or built_in().prompts.ending
            case ev.Issued(reading=reading):
                yield on(trait(pack, reading, Subject.VESSEL).name)
            case ev.Enrolled(who=who):
                yield on(trait(pack, who.reading, Subject.HARVESTER).name)
            case ev.SystemReached(light=ev.Shone(star=star)) | ev.Shone(star=star):
                yield on(look_up(pack.stars, star).name)
            case ev.MetCloud() | ev.MetRogue():
                yield on(encounter(event, pack))
            case ev.Scanned(reading=reading):
                yield on(trait(pack, reading, Subject.EEB).name)
                kind = slug(attribute(pack, reading, Die.D10).name)
                yield self._pick(self._details[kind], self._details[""], str)
            case _ if type(event) in _OCCASIONS:
                yield on(_OCCASIONS[type(event)])
