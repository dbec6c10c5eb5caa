"""Reading pastes, as they come from spreadsheets, books and chats."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from operations.aetherium.model import pack as aetherium
from operations.coiled import pack as coiled
from operations.pack_editor import pasting
from operations.pack_editor.change import Change
from operations.pack_editor.parts import Part
from operations.pack_editor.paste_text import Doubt
from operations.storage.typed import convert, plain

NAMES = ["reins", "wishful thinking", "3 pedals", "Æther-net"]


def pasted_into(route, text, game=coiled, answers=None, **options):
    pack = Part(plain(game.built_in()), type(game.built_in()))
    change, listed = Change(pack, pack, lambda _: False), pack.at(route)
    found = pasting.read(listed, text, answers)
    landed = pasting.Paste(found, pasting.guess_columns(listed, found), **options).into(
        change, route
    )
    return convert(change.pack.root, type(game.built_in()), []), [
        o for each in landed for o in each.objections
    ]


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


def rows_of(table, text, *keys, **options):
    """The rows that a paste changes, by face."""
    pack, objections = pasted_into((table,), text, **options)
    assert objections == []
    pairs = zip(getattr(pack, table), getattr(coiled.built_in(), table), strict=True)
    changed = [new for new, old in pairs if new != old]
    return {row.face: "/".join(str(getattr(row, k)) for k in keys or ["name"]) for row in changed}


def doubts_of(table, text):
    return pasting.read(Part(plain(coiled.built_in()), coiled.CoiledPack)[table], text).doubts


@pytest.mark.parametrize("ends", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "case", sorted(Path(__file__).with_name("cases").glob("*.txt")), ids=lambda case: case.stem
)
def test_pastes_that_once_shifted_or_were_cut(case, ends):
    want = json.loads(case.with_suffix(".want.json").read_text("utf-8"))
    keys = sorted({key for row in want["rows"].values() for key in row})
    rows = {int(face): "/".join(row[key] for key in keys) for face, row in want["rows"].items()}
    assert rows_of(want["table"], case.read_text("utf-8").replace("\n", ends), *keys) == rows


@pytest.mark.parametrize(
    "text",
    [
        lines("{n}. **{name}**\n", "## Controls\n\n"),
        lines("- **{name}**\n", "**Controls**\n\n"),
        lines("  | {n} | *{name}* |\n", "Here it is:\n\n  | d4 | Name |\n  | :-: | --- |\n")
        + "Enjoy!",
        lines("{n} | `{name}`\n", "Roll | Result\n--- | ---\n"),
        lines("> | {n} | {name} |\n", "> | d4 | Name |\n> |-|-|\n"),
        lines("| {name} |\n", "| Name |\n|---|\n"),
        lines("| {n} | {name} |\n\n", "| d4 | Name |\n\n|---|---|\n\n"),
        lines("| {n} | {name} |\n+---+---+\n", "+---+---+\n"),
        lines("{n}     {name}\n", "d4    Name\n"),
        lines("\t{n}\t{name}\r\n", "\tMy table\t\r\n\t\t\r\n\td4\tName\r\n"),
        lines("{n}.0\t{name}\n"),
        lines('"{n}"\t"{name}"\n'),
        lines("{name}\t\n\t\n", "Name\tText\n"),
        lines("{name}; "),
        "\t".join(NAMES),
        lines("1. {name}\n"),
        lines("{n}. | {name}\n"),
        lines("{n}．{name}\n"),
        lines("| {n} | {name} |\n", "| | |\n|--|--|\n"),
        lines("| {n} | {name} |\n", "| d4 | Name |\n|---|\n"),
        "reins\nwishful thinking\n\n3 pedals\nÆther-net",
        "0 reins\n1 wishful thinking\n2 3 pedals\n3 Æther-net",
        "1 reins 3 3 pedals\n2 wishful thinking 4 Æther-net",
        "1\treins\t3\t3 pedals\n2\twishful thinking\t4\tÆther-net",
        "1 reins\n3 3 pedals\n2 wishful thinking\n4 Æther-net",
        "1 reins\n2 wish\xad\nful thinking\n3 3 pedals\n4 Æther-\nnet",
    ],
)
def test_more_ways_to_copy_a_list(text):
    assert rows_of("controls", text, "name", "text") == {
        n: f"{name}/" for n, name in enumerate(NAMES, 1)
    }


@pytest.mark.parametrize("form", ["{} {}\n", "{}. {}\n", "{}\t{}\n", "{} {} ", "{},{}\n"])
def test_zero_is_the_tenth_face(form):
    text = "".join(form.format(n % 10, name) for n, name in enumerate("abcdefghij", 1))
    assert rows_of("vessel_types", text) == dict(enumerate("abcdefghij", 1))


@pytest.mark.parametrize("span", ["9-0", "9 – 10", "9 to 10", "9−10", "9- 0"])
@pytest.mark.parametrize("gap", [" ", ". ", "\t"])
def test_a_range_however_it_is_written(span, gap):
    assert rows_of("vessel_types", f"8{gap}h\n{span}{gap}i") == {8: "h", 9: "i", 10: "i"}


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ('"Stop."', '"Stop."'),
        ('"Stop', '"Stop'),
        ('a 6" gap', 'a 6" gap'),
        ('"A" or "B"', '"A" or "B"'),
        ('"""Stop,"" it says.\nTwice."', '"Stop," it says.\nTwice.'),
        ("a | b, c; d", "a | b, c; d"),
        ("ﬁne", "fine"),
        ('"a\tb"', "a\tb"),
    ],
)
def test_a_spreadsheets_cell_keeps_its_own_words(cell, words):
    text = f'reins\t{cell}\noars\tAbout 9"\nsails\t"Up.\n\nDown."'
    assert rows_of("controls", text, "text") == {1: words, 2: 'About 9"', 3: "Up.\n\nDown."}


@pytest.mark.parametrize(
    ("table", "text", "doubt", "usual", "other"),
    [
        ("controls", "a\n\nb\nc", Doubt.BLANKS, {1: "a", 3: "b", 4: "c"}, {1: "a", 2: "b", 3: "c"}),
        ("controls", "1 - 2 a\n3 b", Doubt.RANGES, {1: "a", 2: "a", 3: "b"}, {1: "2 a", 3: "b"}),
        ("controls", "d4 drive\nb", Doubt.HEADING, {1: "b"}, {1: "d4 drive", 2: "b"}),
        ("controls", "- a\nb\n- c", Doubt.WRAPPED, {1: "a b", 2: "c"}, {1: "a", 2: "b", 3: "c"}),
        ("controls", "a, b\nc, d", Doubt.COLUMNS, {1: "a, b", 2: "c, d"}, {1: "a", 2: "c"}),
        ("controls", "a: b\nc: d", Doubt.EXPLAINED, {1: "a", 2: "c"}, {1: "a: b", 2: "c: d"}),
        ("controls", "a, b, c", Doubt.ACROSS, {1: "a", 2: "b", 3: "c"}, {1: "a, b, c"}),
        ("controls", 'a\n"b"', Doubt.QUOTES, {1: "a", 2: '"b"'}, {1: "a", 2: "b"}),
        ("stars", "a 7\nb 8", Doubt.FIGURES, {1: "a 7", 2: "b 8"}, {1: "a", 2: "b"}),
        ("vessel_types", "0 a\n1 b", Doubt.FROM_ZERO, {10: "a", 1: "b"}, {1: "a", 2: "b"}),
    ],
)
def test_what_could_be_read_two_ways_offers_the_other(table, text, doubt, usual, other):
    doubts = doubts_of(table, text)
    assert list(doubts) == [doubt]
    assert rows_of(table, text) == usual
    assert rows_of(table, text, answers={doubt: not doubts[doubt]}) == other


@pytest.mark.parametrize("form", ["{name}\n", "{n}. {name}\n", "{n}\t{name}\tWords.\n"])
def test_a_plain_list_raises_no_doubt(form):
    assert doubts_of("controls", lines(form)) == {}


def test_a_tab_in_a_quoted_cell_of_csv_stays_in_it():
    assert rows_of("controls", 'Name,Text\nreins,"a, b\tc"', "text") == {1: "a, b\tc"}


def test_bare_commas_in_the_last_column_are_not_cut():
    assert rows_of("controls", "Name,Text\nreins,Pull, hard.", "text") == {1: "Pull, hard."}


@pytest.mark.parametrize("text", ["1. a\n1. b", "1. a\n4-6. c", "1\ta\nmore\n2\tc"])
def test_a_face_that_is_repeated_missing_or_beyond_the_die_is_named(text):
    pack, objections = pasted_into(("controls",), text)
    assert (pack.controls[0].name, len(objections)) == ("a", 1)


def test_accents_tell_cards_apart_but_case_does_not():
    text = "Name\tPts\nPère\t1\nPere\t2\nPE\u0300RE\t3"
    pack, objections = pasted_into(("factions", 0, "cards"), text, aetherium)
    added = [(card.title, card.points) for card in pack.factions[0].cards[-2:]]
    assert (added, len(objections)) == ([("Père", 1), ("Pere", 2)], 1)


def test_one_headed_column_keeps_its_colons_and_its_gaps():
    text = "Text\nPull: hard.\n\nRow - slow."
    assert rows_of("controls", text, "text") == {1: "Pull: hard.", 3: "Row - slow."}


def test_points_beside_a_name_pass_over_its_kind():
    pack, objections = pasted_into(("factions", 0, "cards"), "Ogre\t5\nImp\t7", aetherium)
    assert (pack.factions[0].card("imp").points, objections) == (7, [])


def _d4(text):
    pack = Part(plain(coiled.built_in()), coiled.CoiledPack)
    return pasting.read(pack.at(("controls",)), text, None)


@pytest.mark.parametrize(
    ("first", "second", "doubt"),
    [
        *((f"1{x}2", f"3{x}4", Doubt.EITHER) for x in (" or ", "/", " / ", " & ", " and ", ", ")),
        ("2-Jan", "4-Mar", Doubt.DATES),
        ("01-Feb", "03-Apr", Doubt.DATES),
        ("Jan-02", "Mar 4", Doubt.DATES),
        ("01. Feb", "3 April 2027", Doubt.DATES),
        ("1/2/2027", "3/4/27", Doubt.DATES),
        ("01.02.2027", "2027-03-04 00:00:00", Doubt.DATES),
        ("46389", "46450", Doubt.DATES),
    ],
)
def test_faces_that_are_listed_or_became_dates_are_ranges_and_say_so(first, second, doubt):
    found = _d4(f"{first}\treins\n{second}\toars\n")
    rows = [(row.faces, row.cells) for row in found.rows]
    assert rows == [(range(1, 3), ["reins"]), (range(3, 5), ["oars"])]
    assert found.doubts[doubt]


def test_a_typed_list_may_say_or_but_a_fraction_in_a_name_stays():
    assert [row.faces for row in _d4("1 or 2 reins\n3/4: oars").rows] == [range(1, 3), range(3, 5)]
    assert _d4("reins\n1/2 an oar\nsails").rows[1].cells == ["1/2 an oar"]
    assert "1 or 3" in _d4("1 or 3\treins\n2\toars\n4\tsails").notes[0]
