"""The numbers that the rules play by. A save names its set, and replays by it for ever.

So a released set is never edited: a change of rule is a new set at the end of `RULE_SETS`.
"""

from msgspec import Struct

from operations.core.rules import refuse


class RuleSet(Struct, frozen=True, kw_only=True):
    id: str
    node_cs: int  # to capture one
    pylon_cs: int
    contested_cs: int  # more, to take either from the opponent
    turn_cs: int
    resistor_cs: int  # more, to enter one
    load_range: int


FIRST = RuleSet(
    id="1", node_cs=4, pylon_cs=3, contested_cs=1, turn_cs=1, resistor_cs=1, load_range=3
)
RULE_SETS = [FIRST]


def newest() -> RuleSet:
    """What a new game plays by, and what the workshop measures by."""
    return RULE_SETS[-1]


def rule_set(id: str) -> RuleSet:
    for rules in RULE_SETS:
        if rules.id == id:
            return rules
    message = f'This game uses rule set "{id}", from a newer release. Update the app to open it.'
    raise refuse("rule-set", message)
