"""A goal's words, made from its parts, so that they always say what the referee will do."""

from typing import NamedTuple

from operations.aetherium.model.goals import Feat, Fixture, Goal, Moment, Then, What
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import Pack
from operations.core.text import counted

# Each verb as an order and as a deed done.
_VERBS = {
    What.CONTROLS: ("control", "controls"),
    What.IS_IN: ("have", "has"),
    What.DELETES: ("delete", "has deleted"),
    What.DAMAGES: ("take", "has taken"),
    What.ATTACKS: ("attack", "has attacked"),
    What.SURVIVES: ("keep", "has kept"),
    What.CARRIES: ("hold", "holds"),
    What.ESCAPES: ("escape", "has escaped"),
    What.BY_HAND: ("count", "has counted"),
}
_STATES = {What.DELETES: "deleted", What.ATTACKS: "attacked", What.SURVIVES: "in play"}


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _so_many(feat: Feat, noun: str) -> str:
    if feat.all:
        return f"every {noun}"
    return (
        counted(feat.least, noun) if feat.least > 1 else f"a{'n' if noun[0] in 'Ae' else ''} {noun}"
    )


class GoalText(NamedTuple):
    """The words for one Operation's goals."""

    operation: Operation
    pack: Pack

    def _noun(self, feat: Feat) -> str:
        kind = feat.kind.capitalize() if feat.kind else "program"
        return kind if feat.whose(1) == 1 else f"enemy {kind}"

    def who(self, feat: Feat, own: str = "your") -> str:
        """The programs that a feat takes, as in "the enemy Avatar" or "2 Functions"."""
        if feat.program:
            given = next(each for each in self.operation.programs if each.program == feat.program)
            title = self.pack.given_card(given).title
            twice = sum(each.program == feat.program for each in self.operation.programs) > 1
            return f"{own if feat.whose(1) == 1 else 'the enemy'} {title}" if twice else title
        if feat.kind == "avatar":
            return f"{own} Avatar" if feat.whose(1) == 1 else "the enemy Avatar"
        return _so_many(feat, self._noun(feat))

    def _where(self, feat: Feat) -> str:
        facing = f", facing {feat.facing}" if feat.facing else ""
        return f" in {self.operation.zone(feat.zone).title}{facing}" if feat.zone else ""

    def _object(self, feat: Feat, own: str = "your") -> str:
        """What follows the verb."""
        who, named = self.who(feat, own), feat.kind or feat.program
        match feat.what:
            case What.CONTROLS if feat.piece:
                noun = feat.piece.capitalize()
                many = counted(feat.least, noun) if feat.least else _so_many(feat, noun)
                return many + self._where(feat)
            case What.CONTROLS:
                return self.operation.zone(feat.zone).title
            case What.IS_IN:
                return who + self._where(feat)
            case What.DAMAGES:
                whom = who if feat.program or feat.kind == "avatar" else f"{self._noun(feat)}s"
                return f"{feat.least or 1} stability from {whom}"
            case What.SURVIVES:
                return f"{who} in play"
            case What.CARRIES:
                return f"the cache with {who}" if named else "the cache"
            case What.ESCAPES:
                return f"with the cache, by {who}" if named else "with the cache"
            case What.BY_HAND:
                return f"{feat.least or 1} of “{feat.text}”"
        return who

    def _deed(self, goal: Goal, *, done: bool) -> str:
        """All of a goal's feats, with no verb said twice running."""
        own, parts, verb = "their" if done else "your", [], None
        for feat in goal.feats:
            said = "" if feat.what is verb else f"{_VERBS[feat.what][done]} "
            parts.append(said + self._object(feat, own))
            verb = feat.what
        deed = " and ".join(parts)
        if not goal.streak:
            return deed
        if goal.plain_piece is Fixture.NODE:
            deed = f"{'has held' if done else 'hold'} the Node"
        return f"{deed} at {counted(goal.in_a_row, 'recalibration')} in a row"

    def _counted(self, goal: Goal) -> str:
        """What a scoring goal counts, as a heading for its points."""
        one = goal.program or goal.kind == "avatar" or not goal.each
        who = self.who(goal) if one else f"{self._noun(goal)}s"
        match goal.what:
            case What.CONTROLS if goal.piece and goal.each:
                pieces = f"{goal.piece.capitalize()}s{self._where(goal)}"
                return pieces if goal.banked else f"{pieces} controlled"
            case What.CONTROLS:
                return f"{self._object(goal)} controlled"
            case What.DAMAGES if goal.each:
                return f"stability lost by {who}"
            case What.CARRIES:
                return f"holding {self._object(goal)}"
            case What.ESCAPES:
                return f"escaped {self._object(goal)}"
            case What.BY_HAND if goal.each:
                return goal.text
            case What.DAMAGES | What.BY_HAND:
                return self._deed(goal, done=False)
        who = who.removeprefix("the ").removeprefix("your ")
        return who + self._where(goal) if goal.zone else f"{who} {_STATES[goal.what]}"

    def label(self, goal: Goal) -> str:
        """A goal in a few words, without what comes of it."""
        counts = goal.scores and not goal.also
        text = self._counted(goal) if counts else self._deed(goal, done=False)
        if goal.banked:
            last = self.operation.last_scoring(goal)
            span = (
                f"s {goal.first} to {last}" if last > goal.first or goal.first == 1 else f" {last}"
            )
            text += f" at recalibration{span}"
        elif goal.latched:
            text += " at any time"
        elif goal.wins and goal.when is Moment.END:
            text += " at the end"
        return _capital(text)

    def order(self, goal: Goal) -> str:
        """A goal as something to do, as in "Delete Tinker"."""
        return self.label(goal) if goal.banked else _capital(self._deed(goal, done=False))

    def achieved(self, goal: Goal, name: str, other: str) -> str:
        """A sentence that says that a player has met a goal."""
        if goal.what is What.DELETES and not (goal.also or goal.streak):
            if goal.wipes_out:
                return f"{other} has lost every program."
            if goal.kind == "avatar":
                return f"{other} has lost their Avatar."
        return f"{name} {self._deed(goal, done=True)}."

    def sentence(self, goal: Goal) -> str:
        """A whole goal, with whose it is and what comes of it."""
        whose = f"Player {goal.player} · " if goal.player else ""
        return f"{whose}{outcome(goal)}: {self.label(goal)}."


def outcome(goal: Goal) -> str:
    """What comes of a goal, as in "2 points each"."""
    if not goal.scores:
        return "Wins outright" if goal.then is Then.WINS else "Ends the game"
    if goal.what in (What.CONTROLS, What.CARRIES, What.ESCAPES):
        several = goal.piece is not None
    else:
        several = goal.what is What.DAMAGES or not (goal.program or goal.kind == "avatar")
    return counted(goal.points, "point") + (" each" if goal.each and several else "")
