import shutil

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop.documents.collectives import kept_lists
from desktop.settings import folder
from operations.aetherium.model.kept_list import KEPT_LIST
from operations.aetherium.model.pack import built_in
from operations.aetherium.play.game import AETHERIUM
from operations.storage import saves
from tests.desktop.hands import LEFT, command, find, press, settle
from tests.desktop.packs.hands import control, dialog, go, pick, retype
from tests.released import STORED


def build(window, player=1):
    press(window.game.boot.players[player - 1], "Build")
    return dialog(window)


def recall(builder, row=0):
    spot = builder.lists.visualItemRect(builder.lists.item(row)).center()
    QTest.mouseClick(builder.lists.viewport(), LEFT, pos=spot)
    settle()


def test_a_list_is_kept_and_fielded_in_a_later_game(window):
    command(window, "new-game")
    builder, faction = build(window), built_in().factions[1]
    pick(builder.picker.faction, faction.title)
    other = next(c for c in faction.cards if c.kind == "avatar" and c.id not in faction.starter)
    press(builder, other.title)  # which puts back the first Avatar
    press(builder, faction.card(faction.starter[-1]).title)
    assert not find(builder, "Use this Collective").isEnabled()  # it has too few programs
    press(builder, "Tinker")
    wanted = builder.picker.collective
    assert set(wanted.programs) == {other.id, *faction.starter[1:-1], "tinker"}
    retype(builder.name, "Rush / <b>")
    QTest.keyClick(builder.name, Qt.Key.Key_Return)
    press(builder, "Cancel")
    assert window.game.boot.players[0].collective != wanted

    recall(builder := build(window))
    press(builder, "Use this Collective")
    press(window.game, "Start")
    assert window.game.document.state.table.cards(1) == wanted.cards(built_in())


def test_a_list_whose_pack_and_cards_have_gone_says_so_and_loses_nothing(window):
    shutil.copy(STORED / "collective-1.json", folder("collectives"))
    (folder("collectives") / "torn.json").write_text("{", "utf-8")
    before = KEPT_LIST.read(folder("collectives") / "collective-1.json")
    command(window, "new-game")
    recall(builder := build(window))
    assert builder.picker.collective.programs == ("aemelia",)
    assert all(name in builder.note.text() for name in ("Our club", "Wardens"))
    press(builder, "Grenadier")
    press(builder, "Keep")
    after, torn = kept_lists().values()
    assert (after.pack, after.name) == (before.pack, before.name)
    assert set(after.collective.programs) == {"aemelia", "wardens", "grenadier"}
    recall(builder, 1)
    assert torn in builder.note.text()


def test_renaming_a_card_does_not_take_it_off_a_kept_list(window):
    command(window, "packs")
    press(page := window.packs, "Customise")
    press(page, "Play with this pack")
    retype((builder := build(window)).name, "Mine")
    press(builder, "Keep")
    press(builder, "Cancel")
    window.activateWindow()
    command(window, "packs")
    for route in (("factions", 0), ("factions", 0, "cards", 0)):
        go(page, *route)
        retype(control(page, "title"), "Renamed")
    press(page, "Play with this pack")
    (kept,) = kept_lists().values()
    assert kept.missing(window.game.document.pack) == ()


def test_the_point_limit_holds_for_that_game_and_its_save(window, asked, tmp_path):
    command(window, "new-game")
    form, faction = window.game.boot, built_in().factions[0]
    retype(form.limit, 3)
    assert not form.start.isEnabled()
    retype(form.limit, 200)
    builder = build(window)
    for card in faction.cards:
        if card.kind != "avatar" and card.id not in faction.starter:
            press(builder, card.title)
    press(builder, "Use this Collective")
    press(window.game, "Start")
    asked.paths = [tmp_path / "big.aetherium"]
    command(window, "save")
    opened = saves.load(tmp_path / "big.aetherium", AETHERIUM)
    table = opened.record.state.table
    assert (opened.damage, table.pack) == (None, built_in())
    assert sum(card.points for card in table.cards(1)) > built_in().house.point_limit


def test_a_second_avatar_replaces_the_first_on_the_form_too(window):
    command(window, "new-game")
    side, faction = window.game.boot.players[0], built_in().factions[0]
    other = next(c for c in faction.cards if c.kind == "avatar" and c.id not in faction.starter)
    press(side, other.title)
    assert set(side.collective.programs) == {other.id, *faction.starter[1:]}
