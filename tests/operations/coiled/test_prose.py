import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from operations.coiled import prose
from operations.coiled.prose import Illustration, Paragraph, RollLine, Run, Size, Style
from operations.core.record import Note

AWKWARD = st.text("ab1. \n\t*_\\[]()!<>&#;-+=:`~|%$^“棋\xa0", min_size=1, max_size=8)
runs = st.lists(st.builds(Run, AWKWARD, st.booleans(), st.booleans()), min_size=1, max_size=4)
paragraphs = st.builds(prose.paragraph, runs, st.sampled_from(Style)) | st.builds(
    Paragraph, st.just(()), st.sampled_from(Style)
)
captions = AWKWARD.map(lambda text: " ".join(text.split()))
figures = st.builds(
    Illustration, st.sampled_from(["9f", "a b/(c)"]), captions, st.sampled_from(Size)
)


def seen(block):
    """A space has no look."""
    if not isinstance(block, Paragraph):
        return block
    letters = [(c, c != " " and (run.bold, run.italic)) for run in block.runs for c in run.text]
    end = len(block.text.rstrip())
    return block.style, letters[:end], block.text[end:]


@settings(max_examples=400)
@given(
    st.lists(
        paragraphs | figures | st.builds(RollLine, st.integers(1, 9), st.booleans()), max_size=4
    )
)
def test_whatever_is_written_is_read_back(blocks):
    assert [*map(seen, prose.read(prose.as_note("scene/k", "", blocks)))] == [*map(seen, blocks)]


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
    assert prose.read(Note("k", text, markdown=True)) == (Paragraph((Run(text),)),)


def test_a_released_note_is_literal_with_its_pictures_after_it():
    note = Note("k", "*a* <i>b</i>\n- c\n\nd", pictures=("p",))
    assert [*prose.read(note)] == [
        Paragraph((Run("*a* <i>b</i>\n- c"),)),
        Paragraph((Run("d"),)),
        Illustration("p"),
    ]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("\"It's 'fine',\" she said.", "“It’s ‘fine’,” she said."),
        ("wait--no - yes... the '90s", "wait—no – yes… the ’90s"),
        ('"But--" he said--"no"', "“But—” he said—“no”"),
        ("well-worn 3-4 --> x", "well-worn 3-4 --> x"),
    ],
)
def test_a_printers_quotes_and_dashes(typed, printed):
    assert prose.curled(typed) == printed


def test_a_quote_closes_across_a_change_of_style():
    block = Paragraph((Run('"'), Run("No", italic=True), Run('"')))
    assert prose.typeset(block).text == "“No”"


def test_words_are_counted_without_rolls_or_the_apps_questions():
    blocks = prose.parse("###### Where is it?\n\nIt’s well-kept—here. 星が\n\n![](roll:1)")
    assert prose.word_count(blocks) == 5
