import pytest

from operations.core.text import searchable


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("cafe", "CAFÉ"),
        ("café", "Cafe\u0301"),
        ("aether", "Æther"),
        ("spæce", "Spaece"),
        ("oeuvre fin", "Œuvre ﬁn"),
        ("strasse", "Straße"),
        ("lodz", "Łódź"),
        ("istanbul", "İstanbul"),
        ("pilot's", "pilot’s"),
        ("pilot's", "pilot´s"),
        ('"so"', "„so“"),
        ("'so'", "«so»"),
        ("a b", "ａ\u00a0ｂ"),
        ("שלום", "שָׁלוֹם"),
    ],
)
def test_a_search_ignores_case_accents_ligatures_and_the_kind_of_quote(typed, written):
    assert searchable(typed) == searchable(written)


@pytest.mark.parametrize(("one", "other"), [("か", "が"), ("कल", "कुल"), ("a b", "ab")])
def test_different_words_stay_different(one, other):
    assert searchable(one) != searchable(other)
