import re
from collections import Counter

from desktop.widgets.log import Log
from desktop.widgets.statistics import DiceStatistics, FaceBars
from operations.core.dice import Die
from tests.operations.core.toy import Add, Throw


def shown(view):
    spreads = [each for each in view.findChildren(FaceBars) if each.isVisibleTo(view)]
    return {each.accessibleName(): each.tally for each in spreads}


def test_the_statistics_equal_the_log_through_play_undo_and_looking_back(copy, qtbot):
    document = copy()
    view, log = DiceStatistics(document), Log(document)
    qtbot.addWidget(view)
    qtbot.addWidget(log)
    view.show()
    document.act(*[Throw("Ada", Die.D4), Throw("<b>Bo</b>", Die.D20)] * 30)
    document.undo()
    qtbot.waitUntil(lambda: len(shown(view)) == 3)
    assert {name: tally.rolls for name, tally in shown(view).items()} == {
        "Ada d4": 30,
        "<b>Bo</b> d20": 29,
        "Bank d6": 59,
    }
    logged = sum(map(int, re.findall(r"Added (\d+)", log.toPlainText())))
    assert round(sum(tally.rolls * tally.average for tally in shown(view).values())) == logged
    thrown = Counter(step.action.faces[0] for step in document.record.steps[1::4])
    assert shown(view)["Ada d4"].counts == tuple(thrown[face] for face in Die.D4.faces)
    document.view(2)
    qtbot.waitUntil(lambda: [tally.rolls for tally in shown(view).values()] == [1, 1])


def test_a_hidden_view_catches_up_when_it_is_shown(copy, qtbot):
    document = copy()
    view = DiceStatistics(document)
    qtbot.addWidget(view)
    document.act(Add(1), Throw())
    assert view.tallies == []
    view.show()
    assert [tally.rolls for tally in view.tallies] == [1, 1]
