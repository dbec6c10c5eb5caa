"""The rule sets: each version of the rules. A save names its set, and replays by it for ever.

So a released set is never edited: a change of rule is a new set at the end of `RULE_SETS`.
"""

from msgspec import Struct
from msgspec.structs import replace

from operations.core.rules import refuse


class RuleSet(Struct, frozen=True, kw_only=True):
    id: str
    node_cs: int  # to capture one
    pylon_cs: int
    contested_cs: int  # more, to take either from the opponent
    turn_cs: int
    resistor_cs: int  # more, to enter one
    load_range: int
    # An attack's need and its critical are set before a status takes any dice away.
    lost_dice_never_help: bool = False
    # A layout for any Operation gets no more Schemas once it has a Node or a Pylon.
    keeps_saved_schemas: bool = False

    def capture_cs(self, *, node: bool, contested: bool = False) -> int:
        """The CS to capture a Node or a Pylon, which is `contested` if the opponent has it."""
        cs = self.node_cs if node else self.pylon_cs
        return cs + self.contested_cs if contested else cs


FIRST = RuleSet(
    id="1", node_cs=4, pylon_cs=3, contested_cs=1, turn_cs=1, resistor_cs=1, load_range=3
)
SECOND = replace(FIRST, id="2", lost_dice_never_help=True, keeps_saved_schemas=True)
RULE_SETS = [FIRST, SECOND]


def newest() -> RuleSet:
    """What a new game plays by, and what the workshop measures by."""
    return RULE_SETS[-1]


def rule_set(id: str) -> RuleSet:
    for rules in RULE_SETS:
        if rules.id == id:
            return rules
    message = f'This game uses rule set "{id}", from a newer release. Update the app to open it.'
    raise refuse("rule-set", message)
