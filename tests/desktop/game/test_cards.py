"""What a card wears and says: its faction's colour, its mark, and what it can never afford."""

from msgspec.structs import replace
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from desktop.export.data_card import faces_of, paint_card
from desktop.pages.game.panels.cards import card_strip
from operations.aetherium.model.card_text import Glossary, colour_of, colours, describe
from operations.aetherium.model.cards import Colour, Value
from operations.aetherium.model.pack import built_in
from operations.aetherium.play.game import new_game
from operations.aetherium.play.state import Play
from operations.storage.typed import plain
from tests import samples
from tests.desktop.hands import LEFT, words

PACK = built_in()


def test_each_faction_prints_in_a_colour_of_its_own():
    heads = set()
    for faction in PACK.factions:
        image = QImage(180, 252, QImage.Format.Format_RGB32)
        face = faces_of(PACK.factions[0].cards[0], "", colour_of(faction, PACK), Glossary.of(PACK))
        with QPainter(image) as painter:
            paint_card(painter, face[0])
        heads.add(image.pixelColor(3, 60).hue() // 60)
        assert "colour" not in plain(faction)  # so that saves and digests are as released
    assert len(heads) == len(PACK.factions)
    assert colours([None, Colour.BLUE, None]) == [Colour.RED, Colour.BLUE, Colour.GREEN]
    assert len(colours([*Colour, None])) == len(Colour) + 1


def test_only_a_card_that_the_player_made_or_changed_has_no_mark():
    card, mine = PACK.factions[0].cards[0], Glossary.of(replace(PACK, name="Mine"))
    changed = replace(card, stability=77)
    assert describe(card, mine).mark == describe(changed, Glossary.of(PACK)).mark == "House"
    assert describe(changed, mine)[-2:] == ("", "")
    assert describe(replace(changed, book=tuple(Value), exes=()), mine).mark == "Book"


def test_the_picker_says_who_can_never_retake_a_node_and_who_can_with_help(window):
    window.new_game("human")
    picker = window.game.boot.players[0].picker
    picker.offer(
        PACK, replace(picker.collective, faction="nanomei", programs=("masque", "picketers"))
    )
    assert "never retake a Node" in picker.cards["picketers"].toolTip()
    assert "never" not in picker.cards["masque"].toolTip()
    QTest.mouseClick(picker.cards["tinker"], LEFT)
    assert "never" not in picker.cards["picketers"].toolTip()


def test_the_picker_warns_when_nobody_can_retake_a_node_that_there_is(window):
    axiom = PACK.factions[0]
    slow = replace(axiom, cards=tuple(replace(card, cs=4, oc=0) for card in axiom.cards))
    window.new_game("human")
    window.game.document.open(new_game(replace(PACK, factions=(slow, *PACK.factions[1:]))))
    form = window.game.boot
    assert [side.picker.caution.isVisible() for side in form.players] == [True, False]
    form.operation.setCurrentIndex(form.operation.findData("system-purge"))
    form.operation.activated.emit(0)
    assert not form.players[0].picker.caution.isVisible()


def test_the_strip_says_so_only_where_there_is_a_node(qtbot):
    for operation, node in (("digital-download", True), ("system-purge", False)):
        states = (step.state for step in samples.game(60, operation=operation).steps)
        state = next(each for each in states if isinstance(each, Play))
        for model in state.models:
            if model.card.id in ("praetorians", "aemelia"):
                qtbot.addWidget(strip := card_strip(state, model))
                strip.show()
                assert ("never retake" in words(strip)) == (node and model.card.id == "praetorians")
