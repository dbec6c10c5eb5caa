import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop.pages.packs.document import built_in
from operations.aetherium.model import pack as aetherium
from operations.coiled import pack as coiled
from operations.pack_editor import pasting
from operations.pack_editor.change import Change
from operations.pack_editor.parts import Part
from operations.storage.typed import convert
from tests.desktop.hands import CTRL, command, key, press, settle, type_in
from tests.desktop.packs.hands import go, paste, pick, tick

NAMES = ["reins", "wishful thinking", "3 pedals", "Æther-net"]


def pasted_into(route, text, game=coiled, **options):
    pack = Part(built_in(game.PACK).data, game.Pack)
    change, listed = Change(pack, pack, lambda _: False, lambda _: None), pack.at(route)
    found = pasting.read(listed, text)
    landed = pasting.Paste(found, pasting.guess_columns(listed, found), **options).into(
        change, route
    )
    return convert(change.pack.root, game.Pack, []), [o for each in landed for o in each.objections]


def lines(form, before=""):
    return before + "".join(form.format(n=n, name=name) for n, name in enumerate(NAMES, 1))


@pytest.mark.parametrize(
    "text",
    [
        *map(lines, ("{name}\n", "{name}\r\n\r\n", "{name}\r", "  {name}\xa0 \n", '"{name}"\n')),
        *map(lines, ("{n}. {name}\n", "{n}) {name}\n", "({n}) {name}\n", "{n} {name}\n")),
        *map(lines, ("{n} – {name}\n", "{n}: {name}\n", "0{n}.\t{name}\n", "{n}\n{name}\n")),
        *map(lines, ("• {name}\n", "- {name}\n", "* {name}\n", "\uf0b7\t{name}\n", "\t{name}\n")),
        *map(lines, ("{n}\t{name}\t\t\n", "{n},{name}\n", '{n};"{name}"\n', "{name}, ")),
        lines("{n}. {name} "),
        lines("{name}\n", "\ufeffControls\n"),
        lines("{name}\n", "How they steer:\n\n"),
        lines("{n}. {name}\n", "Ship controls\n"),
        lines("{n}\t{name}\n", "d4\tControls\n"),
        lines("{n}\t{name}\n", "Roll\tWhat steers it\n"),
        lines("{name},House\n", "NAME,Mark\n"),
        lines("{name},House\n", "sep=,\nMy table,\n\nName,Mark\n"),
        lines("{name},House\n", "```csv\nName,Mark\n") + "```",
        lines("{name}\t{n}\n", "Name\tPage\n"),
        lines("| {n} | {name} |\n", "| d4 | Result |\n|---|:--|\n"),
        lines("{name}\t{n}\n", "Name\tPage\n") + "TOTAL\t10\n",
        lines("{n}\t{name}\t2\n", "d4\tName\tPage\n") + "\tGrand total:\t1,008.5",
        lines("| {n} | {name} |\n", "| d4 | Result |\n|---|:--|\n") + "| **Total** | 4 |",
        lines("{n}. {name}\n") + "Total: 4",
        "4. Æther-net\n3. 3 pedals\n2. wishful\nthinking\n1. reins",
    ],
)
def test_a_list_reads_the_same_however_it_was_copied(text):
    pack, objections = pasted_into(("controls",), text)
    assert ([row.name for row in pack.controls], objections) == (NAMES, [])
    assert {(row.text, row.follow_up, row.mark) for row in pack.controls} == {("", "", "house")}


@pytest.mark.parametrize(
    "text",
    [
        'nova\t"Loud, and ""brief"""\t−2\t+1',
        'EEBs,System,Name,Text\r\n1,-2,nova,"Loud, and ""brief"""\r\n',
        'd20;Name;Text;System;EEBs\n1;nova;Loud, and "brief";-2.0;1\n;;;;\n',
    ],
)
def test_spreadsheet_rows_bring_their_other_columns(text):
    star = pasted_into(("stars",), text)[0].stars[0]
    assert (star.name, star.text, star.system, star.eebs) == ("nova", 'Loud, and "brief"', -2, 1)


def test_numbers_pass_over_the_text_columns_and_a_range_fills_each_face():
    stars = pasted_into(("stars",), "2-4\tnova\t-2\t1\n20\tember\t3\t0")[0].stars
    assert [(s.face, s.system) for s in stars if s.name == "nova"] == [(2, -2), (3, -2), (4, -2)]
    assert (stars[0], stars[19].name) == (coiled.built_in().stars[0], "ember")


@pytest.mark.parametrize(
    "text",
    [
        "Star type (d20)\n1-2 Red dwarf 7 +2 -1\n3 Nova – 3",
        "d20 Name System EEBs\n1-2 Red dwarf 7 2 -1\n3 Nova 0 3",
        "Name EEBs System\nRed dwarf 7 −1 2\nRed dwarf 7 −1 2\nNova 3 —",
    ],
)
def test_a_printed_table_with_only_spaces_between_its_columns_keeps_them(text):
    pack, objections = pasted_into(("stars",), text)
    stars = [(star.name, star.system, star.eebs) for star in pack.stars[1:3]]
    assert (stars, objections) == ([("Red dwarf 7", 2, -1), ("Nova", 0, 3)], [])


def test_sentences_pasted_into_a_dies_table_become_its_text_and_the_names_stay():
    said = ["You glow in the dark, " * 5 + "a little.", "You hum.", "You drift, " * 9 + "slowly."]
    text = "\n".join(f"{n}. {each}" for n, each in enumerate(said, 1))
    pack, objections = pasted_into(("harvester_anomalies",), text)
    rows, old = pack.harvester_anomalies[:3], coiled.built_in().harvester_anomalies[:3]
    assert ([row.text for row in rows], objections) == (said, [])
    assert [row.name for row in rows] == [row.name for row in old]


@pytest.mark.parametrize("stray", ["-,,", "Dwarfs,,", ",more words,"])
def test_a_row_with_no_face_is_named_and_shifts_no_other(stray):
    pack, objections = pasted_into(("stars",), f"d20,Name,System\n{stray}\n1,nova,2\n2,ember,3")
    assert [(star.name, star.system) for star in pack.stars[:2]] == [("nova", 2), ("ember", 3)]
    assert (pack.stars[2:], len(objections)) == (coiled.built_in().stars[2:], 1)


def test_a_number_may_carry_its_columns_name_but_no_other_word():
    text = "Name\tPts\tCS\tOC\tStability\nOgre\t7 pts\t6CS\t–\t2 dozen"
    pack, objections = pasted_into(("factions", 0, "cards"), text, aetherium)
    ogre = pack.factions[0].card("ogre")
    assert (ogre.points, ogre.cs, ogre.oc, len(objections)) == (7, 6, 0, 1)


def test_words_after_a_name_become_its_text():
    rows = pasted_into(("controls",), "1. reins: Pull, hard.\n2. oars – Row.")[0].controls
    assert [(row.name, row.text) for row in rows[:2]] == [
        ("reins", "Pull, hard."),
        ("oars", "Row."),
    ]


def test_a_name_that_moves_takes_its_own_joke_and_numbers():
    old = coiled.built_in().stars[15]
    new = pasted_into(("stars",), f"1. {old.name.upper()}")[0].stars[0]
    assert (new.face, new.text, new.system, new.mark) == (1, old.text, old.system, old.mark)


def test_sentences_stay_whole_and_may_replace_a_list():
    said = ['"Stop," it says, twice.', "Note: all is well, for now.", "3 moons, then none."]
    pack, _ = pasted_into(("jump_anomalies",), "\n".join(said), replace=True)
    assert [each.text for each in pack.jump_anomalies] == said


def test_what_does_not_fit_is_said_and_the_rest_lands():
    pack, objections = pasted_into(("stars",), "1\tnova\tlots\t500\n21\textra\t\t")
    assert (pack.stars[0].name, len(pack.stars), len(objections)) == ("nova", 20, 2)


def test_cards_are_added_or_updated_by_name():
    known = aetherium.built_in().factions[0].cards[1]
    text = f"Name\tType\tPts\tModels\tBase\nOgres\tsubroutine\t7\t2\t2x2\n{known.title}\t\t1\t\t"
    pack, objections = pasted_into(("factions", 0, "cards"), text, aetherium, book=True)
    ogres = pack.factions[0].card("ogres")
    assert (ogres.kind, ogres.points, ogres.models, ogres.base) == ("subroutine", 7, 2, 2)
    assert set(ogres.book) == {"title", "kind", "points", "models", "base"}
    assert (pack.factions[0].card(known.id).points, objections) == (1, [])


def test_a_row_of_totals_is_no_card_but_a_card_may_be_called_so():
    text = "Name,Type,Pts\nSum,function,2\nSubtotal,,2\nTotal War,,3\nTotal,,5\n"
    pack, objections = pasted_into(("factions", 0, "cards"), text, aetherium)
    added = pack.factions[0].cards[len(aetherium.built_in().factions[0].cards) :]
    assert ([card.title for card in added], objections) == (["Sum", "Total War"], [])


def test_the_48_scanner_and_star_entries_take_five_pastes(tables):
    sizes = {"controls": 4, "sources": 6, "species": 8, "vessel_types": 10, "stars": 20}
    for name, size in sizes.items():
        go(tables, name)
        before = tables.document.data
        preview = paste(tables, "\n".join(f"{n}. {name} no {n}" for n in range(1, size + 1)))
        assert (preview.preview.rowCount(), tables.document.data) == (size, before)
        tick(preview, "These are from the rulebook")
        QTest.keyClick(preview, Qt.Key.Key_Return)
    press(tables, "Save")
    pack = coiled.PACK.read(tables.document.target.path)
    rows = [(name, row) for name in sizes for row in getattr(pack, name)]
    assert len(rows) == 48
    assert all((r.name, r.mark, r.text) == (f"{name} no {r.face}", "book", "") for name, r in rows)


@pytest.mark.parametrize("which", ["page", "tables"])
def test_every_grid_takes_back_what_is_copied_from_it(request, which):
    page = request.getfixturevalue(which)
    for route in [route for route in page.tree.items if page.document.root.at(route).is_list]:
        go(page, *route)
        page.window().activateWindow()
        page.form.view.setFocus()
        settle()
        key(Qt.Key.Key_A, CTRL)
        key(Qt.Key.Key_C, CTRL)
        preview = paste(page, QApplication.clipboard().text())
        assert preview.preview.rowCount() == page.form.cells.rowCount(), route
        press(preview, "Apply")
        assert not page.document.dirty, route


def test_a_column_can_be_told_what_it_is_and_a_paste_is_undone_as_one(window, tables):
    go(tables, "stars")
    preview = paste(tables, "a\t5\nb\t6")
    pick(preview.pickers[1], "EEBs")
    press(preview, "Apply")
    assert [star["eebs"] for star in tables.document.data["stars"][:2]] == [5, 6]
    command(window, "undo")
    assert not tables.document.dirty


def test_columns_widen_for_what_is_pasted(page):
    go(page, "factions")
    press(page, "Add a faction")
    go(page, "factions", len(page.document.data["factions"]) - 1, "cards")
    press(paste(page, "Name\tKind\nWolves\tSubroutine"), "Apply")
    view = page.form.view
    assert view.columnWidth(1) >= view.sizeHintForColumn(1)


def test_a_paste_past_the_limit_is_refused(tables):
    go(tables, "sparks")
    preview = paste(tables, "idea\n" * 501)
    assert preview.objections.isVisible()
    assert not preview.apply.isEnabled()


def test_a_cell_is_typed_over_and_nonsense_is_refused(tables):
    go(tables, "stars")
    tables.form.view.setFocus()
    for text, steps in (("nova", 3), ("lots", 0)):
        type_in(text[0])
        type_in(text[1:])
        key(Qt.Key.Key_Return)
        for _ in range(steps):
            key(Qt.Key.Key_Right)
    star = tables.document.data["stars"][0]
    assert (star["name"], star.get("system", 0)) == ("nova", coiled.built_in().stars[0].system)
    assert tables.form.error.isVisible()


@pytest.mark.parametrize(
    "text", ["System\n1\n-2", "System\tEEBs\n1\t0\n-2\t0", "d20,System\n2,-2\n1,1"]
)
def test_numbers_alone_fill_their_column(text):
    stars = pasted_into(("stars",), text)[0].stars
    assert [star.system for star in stars[:2]] == [1, -2]
    assert [star.name for star in stars] == [star.name for star in coiled.built_in().stars]


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*'\t\n\n,;|"-•:. 12', "Name", "d4", "oars", "1. "])).map("".join))
def test_any_paste_leaves_a_table_that_can_be_played(text):
    assert len(pasted_into(("controls",), text)[0].controls) == 4
