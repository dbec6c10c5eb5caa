import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop.board import portraits
from desktop.board.emblems import emblem_of
from desktop.documents import recovery
from geometry.squares import Mat
from operations.aetherium.model import pack as aetherium
from operations.aetherium.model.cards import Value
from operations.aetherium.model.dice import Face
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.operation import Placed
from operations.aetherium.workshop.share_code import share_code
from operations.coiled import pack as coiled
from operations.pack_editor.cells import has_faces
from operations.pack_editor.faults import faults_of
from operations.storage.typed import convert
from tests.desktop.hands import LEFT, command, find, key, move, press, settle, type_in
from tests.desktop.packs.hands import blamed, control, go, pick, retype, tick

AVATAR = "factions", 0, "cards", 0


def pack_of(page):
    return convert(page.document.data, page.document.kind.kind, [])


@pytest.mark.parametrize(("index", "game"), [(0, aetherium), (1, coiled)])
def test_customise_copies_a_pack_whole_and_looking_changes_nothing(window, index, game):
    window.resize(892, 464)
    command(window, "packs")
    (page := window.packs).packs.activated.emit(index)
    assert not page.form.controls["name",].isEnabled()
    press(page, "Customise")
    for route in [r for r in page.tree.items if not {*r} & {*range(2, 400)}]:
        page.show_part(route)
        settle()
        assert page.form.width() <= page.form.parentWidget().width(), route
        assert not any("id" in key for key in getattr(page.form, "controls", ()))
    assert not page.document.dirty
    copy = game.PACK.read(page.document.target.path)
    assert copy == replace(game.built_in(), name=copy.name)


@pytest.mark.parametrize("which", ["page", "tables"])
def test_whatever_is_added_is_valid_and_house(request, which):
    document, tried = request.getfixturevalue(which).document, set()
    for part in document.root.walk():
        if part.is_list and not has_faces(part) and part.kind not in {*tried, Face, Placed}:
            tried.add(part.kind)
            change = document.draft_change()
            if len(part.value) == part.field.most:
                change.remove(part[0].route)
            added = change.pack.at(change.add(part.route))
            assert faults_of(change.pack) == [], part.route
            assert {each.value for each in added.walk() if each.step == "mark"} <= {"house"}
            assert not any(each.value for each in added.walk() if each.step == "book")
    assert len(tried) > 2


def test_an_edited_card_is_previewed_and_played(window, page):
    go(page, *AVATAR)
    retype(control(page, "cs"), 11)
    retype(control(page, "title"), "<i>Bomber")
    assert (page.preview.view.faces[0].card.cs, page.preview.view.accessibleName()) == (
        11,
        "<i>Bomber",
    )
    press(page, "Play with this pack")
    press(window.game, "Start")
    card = window.game.document.state.table.cards(1)[0]
    assert (card.cs, card.title) == (11, "<i>Bomber")


def test_renaming_keeps_every_reference_and_the_emblem(page):
    before = pack_of(page)
    for route, title in (
        (AVATAR, before.factions[0].cards[1].title),  # which another card has
        (("factions", 0), "The Order"),
        (("symbols", 0), "Zap"),
        (("dice", 0), "d6"),
        (("statuses", 0), "Slow"),
    ):
        go(page, *route)
        retype(control(page, "title"), title)
    pack = pack_of(page)
    faction, placed = pack.factions[0], pack.operation("tutorial").programs[0]
    avatar = faction.cards[0]
    assert (faction.id, pack.symbols[0].id, pack.statuses[0].id) == ("the-order", "zap", "slow")
    assert (placed.faction, placed.program, faction.starter[0]) == (
        faction.id,
        avatar.id,
        avatar.id,
    )
    assert avatar.id not in (before.factions[0].cards[0].id, faction.cards[1].id)
    assert pack.die(avatar.attacks[0].dice[0]) == pack.dice[0]
    assert emblem_of(avatar) == emblem_of(before.factions[0].cards[0])


def test_a_renamed_operation_still_opens_the_codes_that_name_it(window, page):
    go(page, "operations")
    press(page, "Add an Operation")
    type_in("Heist")
    press(page, "Save")
    retype(control(page, "title"), "Grand Heist")
    press(page, "Save")
    QApplication.clipboard().setText(share_code(Layout(operation="heist", mat=Mat(), schemas=())))
    command(window, "paste-code")
    press(window.game, "Start")
    assert window.game.document.state.table.operation.title == "Grand Heist"


def test_a_changed_book_value_is_house_until_the_player_says_otherwise(page):
    go(page, "factions", 1, "cards", 0)
    assert {"cs", "oc"} <= set(pack_of(page).factions[1].cards[0].book)
    retype(control(page, "cs"), 9)
    assert {"cs", "oc"} & set(pack_of(page).factions[1].cards[0].book) == {"oc"}
    tick(control(page, "book"), "CS")
    retype(control(page, "cs"), 8)
    assert "cs" in pack_of(page).factions[1].cards[0].book
    go(page, "operations", 0)
    retype(control(page, "summary"), "In my own words.")
    assert pack_of(page).operations[0].mark == "book"
    retype(control(page, "rounds"), 4)
    assert pack_of(page).operations[0].mark == "house"


def test_a_whole_card_is_marked_book_at_once(page):
    go(page, "factions", 0, "cards", 3)
    press(page, "Mark the whole card")
    card = pack_of(page).factions[0].cards[3]
    assert {card.mark(value) for value in Value} == {"book"}


def test_when_a_goal_scores_is_picked_from_lists(page):
    go(page, "operations", 1)
    pick(control(page, "goals", 1, "when"), "at own recalibrations")
    pick(control(page, "goals", 1, "last"), "to 3")
    goal = pack_of(page).operations[1].goals[1]
    assert (goal.when, goal.last) == ("recalibration", 3)
    pick(control(page, "goals", 1, "when"), "at the end")
    goal = pack_of(page).operations[1].goals[1]
    assert (goal.when, goal.last) == ("end", 0)


def test_each_fault_is_beside_its_field_and_blocks_saving_until_undone(window, page):
    go(page, *AVATAR)
    retype(control(page, "title"), "")
    retype(control(page, "attacks", 0, "title"), "")
    assert blamed(page) == [(*AVATAR, "title"), (*AVATAR, "attacks", 0, "title")]
    assert not find(page, "Save").isEnabled()
    go(page, "house")
    assert blamed(page) == []
    press(page, "Show me")
    assert QApplication.focusWidget() is control(page, "title")
    command(window, "undo")
    command(window, "undo")
    assert control(page, "title").text() == aetherium.built_in().factions[0].cards[0].title
    assert (blamed(page), page.document.dirty) == ([], False)


def test_a_fault_that_an_edit_makes_elsewhere_is_shown_there(page):
    go(page, "house")
    retype(control(page, "point_limit"), 3)
    press(page, "Show me")
    assert blamed(page) == [("factions", 0, "starter")]


def test_removing_a_status_asks_for_another_wherever_it_was_given(page):
    go(page, "statuses", 0)
    press(page, "Remove")
    assert {route[-1] for route, _ in page.document.faults} == {"status"}
    while faults := page.document.faults:
        press(page, "Show me")
        pick(page.form.controls[faults[0].route], page.document.data["statuses"][0]["title"])
        assert page.document.faults == faults[1:]


def test_removing_a_faction_takes_its_placed_programs_too(window, page):
    go(page, "factions", 0)
    press(page, "Remove")
    operations = page.document.data["operations"]
    assert (operations[0]["id"], operations[0].get("programs", [])) == ("tutorial", [])
    blamed = {(operations[route[1]]["id"], route[2]) for route, _ in page.document.faults}
    assert blamed == {("escort", "goals")}  # which name one of its programs
    press(window.notice, "Undo")
    assert not page.document.dirty


def test_a_draft_with_faults_reopens_in_its_form(window, page, asked):
    go(page, "factions")
    press(page, "Add a faction")
    key(Qt.Key.Key_Delete)
    tick(control(page, "starter"), "New Avatar")
    data, faults, asked.answers = page.document.data, page.document.faults, ["Keep as Draft"]
    page.packs.activated.emit(0)
    assert page.document.data != data
    window.resume(*recovery.kept())
    press(page, "Show me")
    assert page.document.data == data
    assert blamed(page) == [route for route, _ in faults]
    assert len(faults) == 2


def test_a_sentence_shows_only_what_its_verb_needs(page):
    go(page, *AVATAR)
    press(page, "+ Add a passive")
    effect = "passives", len(pack_of(page).factions[0].cards[0].passives) - 1, "effects", 0
    pick(control(page, *effect, "do"), "Deal damage")
    retype(control(page, *effect, "amount"), 20)
    pick(control(page, *effect, "who"), "each enemy")
    retype(control(page, *effect, "area"), 3)
    pick(control(page, *effect, "do"), "Gain RAM")
    (made,) = pack_of(page).factions[0].cards[0].passives[-1].effects
    assert (made.do, made.amount, made.who, made.area) == ("ram", 10, "target", 0)
    assert not page.form.controls[*AVATAR, *effect, "who"].isVisible()


def test_tab_goes_down_the_form_and_into_what_was_added(page):
    go(page, *AVATAR)
    press(page, "+ Add an attack")
    added = "attacks", len(pack_of(page).factions[0].cards[0].attacks) - 1
    assert QApplication.focusWidget() is control(page, *added, "title")
    for field in ("range", "indirect"):
        key(Qt.Key.Key_Tab)
        assert QApplication.focusWidget() is control(page, *added, field)


def test_the_words_of_a_new_by_hand_ability_are_typed_over(page):
    go(page, *AVATAR)
    press(page, "+ Add a by-hand ability")
    last = len(pack_of(page).factions[0].cards[0].exes) - 1
    QTest.mouseClick(control(page, "exes", last, "by_hand").viewport(), LEFT)
    settle()
    type_in("Swap hats.")
    page.document.commit()
    assert pack_of(page).factions[0].cards[0].exes[last].by_hand == "Swap hats."


def test_a_number_is_typed_whole_while_the_words_after_it_agree(page):
    go(page, *AVATAR)
    press(page, "+ Add an attack")
    attack = "attacks", len(pack_of(page).factions[0].cards[0].attacks) - 1
    control(page, *attack, "results").click()
    amount = control(page, *attack, "results", 0, "amount")
    retype(amount, 2)
    retype(amount, 10)
    assert pack_of(page).factions[0].cards[0].attacks[-1].results[0].amount == 10


def test_the_built_in_pack_leads_back_to_the_players_own(page):
    own = page.document.target.path
    page.packs.activated.emit(0)
    settle()
    assert not page.document.editable
    press(page.form, own.stem)
    assert page.document.target.path == own


@pytest.mark.parametrize("table", ["tiles", "dice", "symbols", "statuses"])
def test_a_grid_pictures_its_entries_even_one_with_a_fault(page, table):
    page.document.set((table, 0, "title"), "")
    go(page, table)
    cells = page.form.cells
    first = (cells.index(0, n) for n in range(cells.columnCount()))
    assert sum(bool(cell.data(Qt.ItemDataRole.DecorationRole)) for cell in first) == 1


def test_a_tile_is_painted_by_dragging_and_by_keys(window, page):
    go(page, "tiles")
    press(page, "Add a tile")
    canvas = control(page, "obstacles")
    spots = [QPoint(int((x + 0.5) * canvas.side), 5) for x in (4, 5, 6)]
    QTest.mousePress(canvas, LEFT, pos=spots[0])
    move(canvas, spots[-1], LEFT)  # so quickly that it skips a square
    QTest.mouseRelease(canvas, LEFT, pos=spots[-1])
    press(page, "Resistor")
    canvas.setFocus()
    for each in ("Space", "Down", "Space", "Space", "Left", "Space"):
        key(getattr(Qt.Key, f"Key_{each}"))
    tile = page.document.data["tiles"][-1]
    assert (tile["obstacles"], tile["resistors"]) == (["E1", "F1"], ["G1", "F2"])
    pick(control(page, "size"), "Small")
    assert (page.document.data["tiles"][-1]["obstacles"], pack_of(page).tiles[-1].resistors) == (
        ["E1"],
        (),
    )
    for _ in range(6):
        command(window, "undo")
    assert pack_of(page).tiles[-1].obstacles == ()


def test_renaming_an_entry_clears_the_old_joke_but_not_the_players_own(window, tables):
    go(tables, "stars", 0)
    retype(control(tables, "name"), "My star")
    assert (control(tables, "text").toPlainText(), pack_of(tables).stars[0].follow_up) == ("", "")
    retype(control(tables, "text"), "Mine.")
    retype(control(tables, "name"), "Your star")
    press(tables, "Play with this pack")
    press(window.voyage, "Begin")
    star = window.voyage.document.record.start.pack.stars[0]
    assert (star.name, star.text) == ("Your star", "Mine.")


def test_a_chosen_emblem_and_picture_reach_the_game(window, page, asked, tmp_path):
    photo = QImage(3000, 2000, QImage.Format.Format_RGB32)
    photo.fill(Qt.GlobalColor.green)
    photo.save(str(tmp_path / "model.jpg"))
    (tmp_path / "notes.png").write_text("not a picture")
    go(page, *AVATAR)
    emblems = control(page, "emblem").buttons
    emblems["ronin"].click()
    emblems["ronin"].setFocus()
    QTest.keyClick(emblems["ronin"], Qt.Key.Key_Right)
    asked.paths = [tmp_path / "model.jpg", tmp_path / "notes.png"]
    press(page, "Choose a picture")
    press(page, "Choose a picture")
    assert "notes.png" in asked.messages[-1]
    (tmp_path / "model.jpg").unlink()
    press(page, "Play with this pack")
    card = window.game.document.pack.factions[0].cards[0]
    assert card.emblem == "samurai"
    assert portraits.unpacked(card.picture).pixelColor(96, 96).green() > 240

    command(window, "packs")
    control(page, "emblem").buttons[None].click()
    press(control(page, "picture"), "Remove")
    assert not {"emblem", "picture"} & set(page.document.data["factions"][0]["cards"][0])


def test_a_pack_that_is_sent_is_added_beside_one_of_the_same_name(window, page, asked, tmp_path):
    mine = page.document.target.path
    before = mine.read_bytes()
    go(page, "house")
    retype(control(page, "ram"), 9)
    asked.paths = [tmp_path / "sent"]
    press(page, "Send to a friend")
    command(window, "undo")
    window.open_path(tmp_path / "sent.toml")
    assert list(mine.parent.iterdir()) == [mine]  # it was offered, and declined
    for asked.answers in (["Add to My Packs"], []):
        window.open_path(tmp_path / "sent.toml")
        assert (len(list(mine.parent.iterdir())), mine.read_bytes()) == (2, before)
        assert (pack_of(page).house.ram, page.document.target.path.parent) == (9, mine.parent)
    assert len({page.packs.itemText(n) for n in range(page.packs.count())}) == 4


def test_given_programs_start_out_legal_with_or_without_a_fixed_server(page):
    for index in (1, 0):
        go(page, "operations", index)
        before = len(pack_of(page).operations[index].programs)
        for _ in range(2):
            press(page, "+ Give a program")
        added = pack_of(page).operations[index].programs[before:]
        assert [(each.player, each.at) for each in added] == [(1, ()), (2, ())]
