"""Attacks in a pasted spreadsheet of cards, and the roster sheet."""

from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from desktop.export import roster
from operations.aetherium.model.pack import Pack, built_in
from operations.storage.typed import convert
from tests.desktop.hands import press
from tests.desktop.packs.hands import dialog, go, paste

SHEETS = {
    "repeated": "Name|CS|Attack|Range|Dice|Dmg|Attack|Range|Dice|Dmg\n"
    'Hound|6|Bite|Melee|2d6|3|Howl|5"|d8 + d6|1\nPup|4|Nip|1|d6|1|-|-|-|-',
    "numbered": "Name|CS|Weapon 1|Weapon 2|Range 1|Range 2|Dice 1|Dice 2|Damage 1|Damage 2\n"
    "Hound|6|Bite|Howl|1|5 squares|2 x d6|1d8, 1d6|3|1\nPup|4|Nip||M||D6||1|",
    "by kind": "Name|CS|Melee|Melee dice|Melee damage|Ranged|Ranged range|Ranged dice|Ranged dmg\n"
    "Hound|6|Bite|2d6|3|Howl|5|d8+d6|1\nPup|4|Nip|d6|1||||",
    "next row": "Name|CS|Attack name|Range|Dice|Damage\n"
    "Hound|6.0|Bite|1.0|2.0 x d6|3.0\n||Howl|5|d8+d6|1\nPup|4|Nip|1|d6|1",
}


def pasted(page, sheet):
    go(page, "factions", 0, "cards")
    return paste(page, sheet.replace("|", "\t"))


def cards(page):
    return convert(page.document.data, Pack, []).factions[0].cards


@pytest.mark.parametrize("sheet", SHEETS)
def test_pasted_cards_carry_their_attacks(page, sheet):
    preview = pasted(page, SHEETS[sheet])
    assert not preview.objections.text()
    press(preview, "Apply")
    said = [[(a.title, a.range, a.dice, a.damage) for a in c.attacks] for c in cards(page)[-2:]]
    assert said == [
        [("Bite", 1, ("d6", "d6"), 3), ("Howl", 5, ("d8", "d6"), 1)],
        [("Nip", 1, ("d6",), 1)],
    ]


def test_an_unnamed_attack_changes_in_place_and_a_bad_cell_is_named(page):
    before = cards(page)[0]
    preview = pasted(page, f"Name|Damage|Dice\n{before.title}|9|3 bones")
    assert "3 bones" in preview.objections.text()
    press(preview, "Apply")
    assert cards(page)[0].attacks == (replace(before.attacks[0], damage=9), *before.attacks[1:])


def test_any_one_tile_and_a_roster_can_be_chosen_for_printing(page):
    press(page, "Print")
    what, pack = dialog(page.window()).what, built_in()
    assert what.findText(pack.tiles[-1].title) > 0
    assert what.findText(f"Roster: {pack.factions[0].title} starter") > 0


def test_a_roster_has_a_box_for_all_stability_and_as_many_pages_as_it_needs(qapp, monkeypatch):
    drawn, pack = [], built_in()
    listed = [card for faction in pack.factions for card in faction.cards]
    monkeypatch.setattr(roster, "_boxes", lambda painter, at, count: drawn.append(count))
    pages = PdfReader(BytesIO(roster.roster_pdf("<b>Ours", pack, listed, "a4"))).pages
    text = " ".join(page.extract_text() for page in pages)
    assert drawn == [card.stability for card in listed for _ in range(card.models)]
    assert len(pages) > 1
    assert all(title in " ".join(text.split()) for title in ("<b>Ours", listed[-1].title))
