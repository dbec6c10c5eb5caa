import ast
import re
from itertools import chain, combinations
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from desktop.widgets.rules_window import PAGES, RulesWindow, page_text
from tests.desktop.hands import LEFT, click, command, press, type_in

ROOT = Path(__file__).parents[2]


def test_the_rules_are_searched_across_both_games(window):
    command(window, "rules")
    type_in("drifted")
    assert "Coiled.Spæce" in RulesWindow.of(window).text.toPlainText()
    assert "Pylon" not in RulesWindow.of(window).text.toPlainText()


def test_every_rule_that_can_refuse_is_in_the_rule_pages():
    known = set(re.findall(r"\| `([a-z-]+)` \|", "".join(map(page_text, PAGES))))
    used = {
        argument.value
        for path in (ROOT / "operations").rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") in ("refuse", "Fault", "about")
        for argument in call.args[:2]
        if isinstance(argument, ast.Constant) and re.fullmatch("[a-z-]+", str(argument.value))
    }
    assert len(used) > 30
    assert used <= known


def choose(contents, row):
    middle = contents.visualItemRect(contents.item(row)).center()
    QTest.mouseClick(contents.viewport(), LEFT, pos=middle)


def test_the_contents_lead_to_a_section_and_end_a_search(window):
    command(window, "rules")
    type_in("drifted")
    rules = RulesWindow.of(window)
    choose(rules.pages, 1)
    choose(rules.sections, 3)
    assert rules.search.text() == ""
    assert rules.text.toPlainText().startswith(rules.pages.item(1).text())
    top = rules.text.cursorForPosition(QPoint(30, 20)).block().text()
    assert top == rules.sections.item(3).text()


def test_any_page_leads_to_any_other_and_the_list_stays_still(window):
    command(window, "rules")
    rules = RulesWindow.of(window)
    pages, rows = rules.pages, range(len(PAGES))
    places = [pages.visualItemRect(pages.item(row)) for row in rows]
    assert all(pages.viewport().rect().contains(place.center()) for place in places)
    for row in chain(*combinations(rows, 2), reversed(rows)):
        choose(pages, row)
        assert page_text(list(PAGES)[row]).startswith(f"# {rules.text.document().begin().text()}")
        assert [pages.visualItemRect(pages.item(each)) for each in rows] == places


@pytest.mark.parametrize("typed", ["spaece", "SPÆCE", "spaéce"])
def test_a_search_finds_and_lights_a_word_however_it_is_spelt(window, typed):
    rules = RulesWindow.of(window)
    rules.look_up(typed)
    lit = {found.cursor.selectedText() for found in rules.text.extraSelections()}
    assert "Coiled.Spæce" in lit


def on_the_board(window):
    press(window, "Hot-seat game")
    press(window.game, "Start")
    click(window.game.view, "O15")
    click(window.game.view, "O16")
    return window.notice


def on_the_form(window):
    press(window, "Hot-seat game")
    press(window.game, "Censor")
    return window.game.boot


def in_the_dice_tray(window):
    press(window, "Hot-seat game")
    press(window.game, "Real dice")
    press(window.game, "Start")
    type_in("13 1\r")
    return window.game.dice


def in_the_workshop(window):
    window.open_path(ROOT / "tests" / "layouts" / "seven-from-the-node.json")
    return window.workshop


@pytest.mark.parametrize(
    ("refused", "rule"),
    [
        (on_the_board, "No Schema may cover any part of another"),
        (on_the_form, "stays within the point limit"),
        (in_the_dice_tray, "Real dice may stand in for any roll"),
        (in_the_workshop, "all more than 7 from each other"),
    ],
)
def test_a_refusal_links_to_its_rule_and_mark(window, refused, rule):
    press(refused(window), "Read the rule")
    rules = RulesWindow.of(window)
    assert rules.isVisible()
    assert re.search(f"(Book|Ruling|House)\n[^\n]*{rule}", rules.text.toPlainText())
    rows = re.findall(r"\| `([a-z-]+)` \|(.*)", "".join(map(page_text, PAGES)))
    cited = next(id for id, words in rows if rule in words)
    shown = re.findall("(?m)^(?:Book|Ruling|House)$", rules.text.toPlainText())
    assert len(shown) == [id for id, _ in rows].count(cited)
