"""Files as people write them, through the one reader."""

import re
from pathlib import Path
from random import Random

import pytest

import resources
from geometry.squares import Mat, Square
from operations.aetherium.model import pack as aetherium
from operations.aetherium.model.layout import Ground, Layout, Node, Pylon, Schema, Terrain
from operations.aetherium.model.layout_file import LAYOUT as LAYOUT_FILE
from operations.aetherium.model.layout_file import layout_text
from operations.coiled import pack as coiled
from operations.storage.files import FieldError, FileError
from operations.storage.formats import format_of
from operations.storage.reader import Format
from tests.operations.core.toy import Start

STORED = Path(__file__).parents[2] / "stored" / "layout-1.json"
CLEAN = STORED.read_text(encoding="utf-8")
at = Square.named

LAYOUT = Layout(
    name="Café “Spæce”",
    operation="critical-node",
    mat=Mat(30, 28),
    schemas=(Schema(9, at("A1")), Schema(7, at("J3")), Schema(5, at("Q4"), added=True)),
    nodes=(Node(at("A1")),),
    pylons=(Pylon(at("J3"), 1), Pylon(at("U8"), 2), Pylon(at("M7"), 1, crowded=True)),
    terrain=(Terrain(at("E5"), Ground.RESISTOR), Terrain(at("F6"), Ground.OBSTACLE)),
)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", warnings=None):
        path = tmp_path / "typed.txt"
        path.write_bytes(text.encode(encoding))
        layout = LAYOUT_FILE.read(path, warnings)
        assert format_of(path) == "aetherium-layout"
        return layout

    return read


def test_the_stored_layout_of_version_1_opens_whole():
    warnings = []
    assert LAYOUT_FILE.read(STORED, warnings) == LAYOUT
    assert warnings == []
    assert layout_text(LAYOUT) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_editors_encoding_and_line_ends(read, encoding):
    assert read(CLEAN.replace("\n", "\r\n\r\n"), encoding) == LAYOUT


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"J3"', '" j 3 "'),
        ('"resistor"', '" Resistor"'),
        ('"critical-node"', '"Critical Node"'),
        ('"critical-node"', '"CRITICAL_NODE "'),
        ('"critical-node"', '"ｃｒｉｔｉｃａｌ-ｎｏｄｅ"'),
        ('"aetherium-layout"', '"Aetherium Layout"'),
        ('"aetherium-layout"', "“aetherium-layout”"),
        ('"version": 1', '"Version": "1"'),
        ('"size": 9', '"Size": "9"'),
        ('"size": 7', '"size": 7.0'),
        ('"width": 30', '"width": " 30"'),
        ('"player": 2', '"player": "2"'),
        ("true", '"Yes"'),
        ('"obstacle"}', '"obstacle",}, // the last one'),
        ('"nodes": [', '"nodes": /* "one", for\nnow */ ['),
        ('  "mat": ', '\u00a0 "mat":\u00a0'),
        pytest.param(CLEAN, f"```json\n{CLEAN}```\n", id="pasted from a chat"),
    ],
)
def test_what_people_type_reads_as_the_clean_file(read, clean, typed):
    warnings = []
    assert clean in CLEAN
    assert (read(CLEAN.replace(clean, typed), warnings=warnings), warnings) == (LAYOUT, [])


QUOTES = ['"”', '"“', '“"', "“”", "””", "„“", '„"', "«»", '"»', "‘’", "'’", "‘'"]


def requoted(text, marks):
    """The text with each of its strings in turn given these marks."""
    for found in re.finditer(r'(?m)^#.*|"([^"\n]*)"', text):
        if found[1] and not re.search("['‘’]", found[1]):
            yield f"{text[: found.start()]}{marks[0]}{found[1]}{marks[1]}{text[found.end() :]}"


@pytest.mark.parametrize("marks", QUOTES)
def test_any_one_string_may_have_its_quotes_curled(read, marks):
    assert {read(text) for text in requoted(CLEAN, marks)} == {LAYOUT}


@pytest.mark.parametrize("name", ["say “no”, twice", "5” tall”: no", "pilots’, ours", "„a“ «b»"])
def test_a_curled_quote_elsewhere_leaves_the_quotes_in_a_name(read, name):
    text = CLEAN.replace("Café “Spæce”", name).replace('"resistor"', '"resistor”')
    assert read(text).name == name


def test_mending_leaves_text_as_it_is(read):
    name = "a,] // # /* “b” \u00a0 */"
    assert read(f"// mine\n{CLEAN}".replace("Café “Spæce”", name)).name == name


def test_an_unknown_key_is_a_warning_with_a_suggestion(read):
    warnings = []
    assert read(CLEAN.replace('"pylons"', '"pilons"'), warnings=warnings).pylons == ()
    assert [re.findall('"(.*?)"', warning) for warning in warnings] == [["pilons", "pylons"]]


@pytest.mark.parametrize(
    ("clean", "typed", "path", "named"),
    [
        ('"version": 1', '"version": 27', (), "27"),
        ('"U8"', '"8U"', ("pylons", 1, "at"), '"8U"'),
        ('"size": 7', '"size": 6', ("schemas", 1, "size"), "5, 7, 9"),
        ('"size": 7', '"size": -7', ("schemas", 1, "size"), '"-7"'),
        ('"size": 7', '"sise": 7', ("schemas", 1), '"sise"'),
        ('"size": 7, ', "", ("schemas", 1), '"size"'),
        ('"size": 7', '"size": 7, "Size": 5', ("schemas", 1), '"size"'),
        ("true", "[]", ("schemas", 2, "added"), ""),
        ('"resistor"', '"resister"', ("terrain", 0, "kind"), '"resistor"'),
        ('"resistor"', '"\\u001b[2J"', ("terrain", 0, "kind"), '"?[2J"'),
        ('"width": 30', '"width": "n/a"', ("mat", "width"), '"n/a"'),
        ('"width": 30', '"width": NaN', ("mat", "width"), ""),
        ('"width": 30', '"width": 101', (), "100"),
        ('"width": 30, ', "", ("mat",), '"width"'),
        pytest.param("Café", "a" * 200, ("name",), "200", id="long"),
        pytest.param(CLEAN, " \n", (), "empty", id="empty"),
        pytest.param('"Café “Spæce”"', "[" * 40 + "]" * 40, (), "32", id="deep"),
        pytest.param(CLEAN, "[" * 1_000_000, (), "32", id="deeper"),
        pytest.param('{"at": "A1"}', '{"at": "A1"},' * 401, ("nodes",), "400", id="pieces"),
    ],
)
def test_a_fault_has_a_path_and_names_the_file_and_the_value(read, clean, typed, path, named):
    with pytest.raises(FileError, match=rf"typed\.txt: .*{re.escape(named)}") as raised:
        read(CLEAN.replace(clean, typed))
    assert raised.value.fault.path == path


def test_a_slip_of_syntax_has_a_line_and_a_column(read):
    with pytest.raises(FileError) as raised:
        read(CLEAN.replace('"nodes": [', '// mine\n"nodes" ['))
    assert (raised.value.fault.line, raised.value.fault.column) == (13, 9)


def test_a_path_is_shown_counting_from_one():
    assert str(FieldError(("schemas", 1, "size"), "no")) == "schemas #2, size: no"


def test_a_file_past_the_limit_is_refused(read):
    with pytest.raises(FileError, match="2 MB"):
        read(CLEAN + " " * 2_000_000)


def test_an_old_file_is_upgraded_and_a_new_one_is_not():
    second = Format("toy", 2, "toy", "TOML", Start, {1: lambda keys: {"most": keys["under"] - 1}})
    assert second.loads('format = "toy"\nversion = 1\nunder = 8', "a") == Start(7)
    assert second.loads('format = "toy"\nversion = 2\nmost = 8', "a") == Start(8)


@pytest.fixture(params=[(aetherium, "aetherium"), (coiled, "coiled")], ids=lambda each: each[1])
def pack(request):
    module, name = request.param
    return module, (resources.FOLDER / "packs" / f"{name}.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: f"```toml\n{text}\n```",
        lambda text: re.sub(r"(?m)^(\w+) = ", "\\1\u00a0=\u00a0", text),
        lambda text: re.sub(r"(?m)^(\w+) = (-?\d+)$", r'\1 = "\2"', text),
        lambda text: re.sub(r'(?m)^(\w+) = "([\w -]*)"$', r"\1 = “\2”", text),
        lambda text: re.sub(r"(?m)^\w+ =", lambda key: key[0].upper(), text),
    ],
    ids=["fenced", "no-break spaces", "quoted numbers", "curly quotes", "capitals"],
)
def test_a_retyped_pack_reads_as_the_clean_one(pack, retype):
    module, text = pack
    warnings = []
    assert retype(text) != text
    assert (module.PACK.loads(retype(text), "a", warnings), warnings) == (module.built_in(), [])


@pytest.mark.parametrize("marks", QUOTES)
def test_a_string_in_a_pack_may_have_its_quotes_curled(pack, marks):
    module, text = pack
    for typed in Random(marks).sample(list(requoted(text, marks)), 4):
        assert module.PACK.loads(typed, "a") == module.built_in()


def test_a_pack_from_a_newer_release_or_nested_without_end_is_refused(pack):
    module, text = pack
    with pytest.raises(FileError, match="version 9"):
        module.PACK.loads(re.sub(r"version = \d", "version = 9", text), "a")
    with pytest.raises(FileError, match=" 32 "):
        module.PACK.loads("a." * 100_000 + "a = 1", "a")
