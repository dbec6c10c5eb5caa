import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from operations.coiled import prose
from operations.coiled.prose import Figure, Paragraph, Run, Size, Style
from operations.core.record import Note

AWKWARD = st.text("ab1. \n\t*_\\[]()!<>&#;-+=:`~|%$^“棋\xa0", min_size=1, max_size=8)
runs = st.lists(st.builds(Run, AWKWARD, st.booleans(), st.booleans()), min_size=1, max_size=4)
paragraphs = st.builds(prose.paragraph, runs, st.sampled_from(Style)).filter(
    lambda p: p.text.strip()
)
captions = AWKWARD.map(lambda text: " ".join(text.split()))
figures = st.builds(Figure, st.sampled_from(["9f", "a b/(c)"]), captions, st.sampled_from(Size))


def seen(block):
    """A space has no look, and at the end it is not seen at all."""
    if isinstance(block, Figure):
        return block
    letters = [(c, c != " " and (run.bold, run.italic)) for run in block.runs for c in run.text]
    return block.style, letters[: len(block.text.rstrip())]


@settings(max_examples=400)
@given(st.lists(paragraphs | figures, max_size=4))
def test_whatever_is_written_is_read_back(blocks):
    assert [*map(seen, prose.read(prose.as_note("k", "", blocks)))] == [*map(seen, blocks)]


def test_ordinary_writing_is_kept_as_ordinary_markdown():
    text = (
        "It is **so** *big*, isn't it? Tea & 5% off\n\n> Hm.\n>\n> Yes.\n\n- a\n- b\n\n1. c\n2. d"
        '\n\n![Gerald](picture:9f "small")'
    )
    note = prose.as_note("k", "", prose.parse(text))
    assert (note.text, note.pictures) == (text, ("9f",))


@pytest.mark.parametrize(
    "text",
    [
        "<b>bold</b> <script>x</script>",
        "![a](https://example.com/a.png) ![b](/etc/b.png)",
        "[a](https://example.com) <https://example.com>",
        "# Title `code`",
    ],
)
def test_html_addresses_and_all_other_markdown_stay_text(text):
    assert prose.parse(text) == [Paragraph((Run(text),))]


def test_a_released_note_is_literal_with_its_pictures_after_it():
    note = Note("k", "*a* <i>b</i>\n- c\n\nd", pictures=("p",))
    assert prose.read(note) == [
        Paragraph((Run("*a* <i>b</i>\n- c"),)),
        Paragraph((Run("d"),)),
        Figure("p"),
    ]
