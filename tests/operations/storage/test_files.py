import errno
import os
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from geometry.squares import Mat
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.layout_file import layout_text
from operations.storage import files
from operations.storage.files import FileError, file_name, read_text, write

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture(autouse=True)
def plain_fsync(monkeypatch):
    """So that macOS too syncs where these tests watch."""
    monkeypatch.setattr(files, "fcntl", fcntl_that(failing(errno.ENOTSUP)), raising=False)


def fcntl_that(does):
    return SimpleNamespace(fcntl=does, F_FULLFSYNC=51)


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.fixture
def earlier(tmp_path):
    path = tmp_path / "Spæce 棋" / "a.json"
    path.parent.mkdir()
    write(path, "earlier")
    return path


@pytest.mark.parametrize("stage", ["write", "sync", "rename"])
def test_a_save_that_fails_at_any_stage_leaves_the_earlier_file(earlier, monkeypatch, stage):
    real_open = Path.open

    def open_on_a_full_disk(path, mode):
        file = real_open(path, mode)
        file.write(b"la")
        file.write = failing(errno.ENOSPC)
        return file

    with monkeypatch.context() as patch:
        match stage:
            case "write":
                patch.setattr(Path, "open", open_on_a_full_disk)
            case "sync":
                patch.setattr(os, "fsync", failing(errno.ENOSPC))
            case "rename":
                patch.setattr(Path, "replace", failing(errno.ENOSPC))
        with pytest.raises(FileError, match=r"a\.json: cannot be saved: the disk is full"):
            write(earlier, "later")
    assert earlier.read_text() == "earlier"
    assert list(earlier.parent.iterdir()) == [earlier]


def test_the_new_file_is_on_the_disk_before_it_takes_the_name(earlier, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda fd: seen.append((os.fstat(fd), earlier.read_text())))
    write(earlier, "later")
    assert (seen[0][0].st_size, seen[0][1], earlier.read_text()) == (5, "earlier", "later")


def test_a_file_that_a_scanner_holds_for_a_moment_is_still_replaced(earlier, monkeypatch):
    attempts = iter([failing(errno.EACCES), Path.replace])
    monkeypatch.setattr(Path, "replace", lambda *paths: next(attempts)(*paths))
    write(earlier, "later")
    assert earlier.read_text() == "later"


@pytest.mark.parametrize(("drive_can", "expected"), [(True, [(7, 51)]), (False, [7])])
def test_macos_is_asked_to_flush_the_drive_itself(monkeypatch, drive_can, expected):
    calls = []
    with monkeypatch.context() as patch:
        if drive_can:
            patch.setattr(files, "fcntl", fcntl_that(lambda *given: calls.append(given)))
        patch.setattr(os, "fsync", calls.append)
        patch.setattr(sys, "platform", "darwin")
        files.sync(7)
    assert calls == expected


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs to be two users")
def test_in_a_shared_folder_only_files_that_this_user_may_write_are_replaced():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        private, shared = Path(folder, "private"), Path(folder, "shared")
        for path, mode in ((private, 0o644), (shared, 0o666)):
            write(path, "theirs")
            path.chmod(mode)
        os.seteuid(65534)
        try:
            write(shared, "mine")
            with pytest.raises(FileError):
                write(private, "mine")
        finally:
            os.seteuid(0)
        held = {path.name: path.read_text() for path in Path(folder).iterdir()}
    assert held == {"private": "theirs", "shared": "mine"}


def test_a_read_only_file_is_not_replaced(earlier):
    earlier.chmod(0o444)
    with pytest.raises(FileError, match="read-only"):
        write(earlier, "later")
    assert earlier.read_text() == "earlier"


@pytest.mark.parametrize(
    ("name", "cause"), [("gone/a", "its folder is not there"), (".", "a folder"), ("a\0", "null")]
)
def test_a_path_that_cannot_be_a_file_is_named(tmp_path, name, cause):
    with pytest.raises(FileError, match=cause):
        write(tmp_path / name, "")
    with pytest.raises(FileError):
        read_text(tmp_path / name, 100)


@posix
def test_a_pipe_is_neither_waited_on_nor_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for use in (lambda path: write(path, ""), lambda path: read_text(path, 100)):
        with pytest.raises(FileError, match="pipe"):
            use(tmp_path / "pipe")
    assert (tmp_path / "pipe").is_fifo()


@posix
def test_saving_keeps_links_and_permissions(earlier):
    earlier.chmod(0o600)
    link = earlier.with_name("link")
    link.symlink_to(earlier)
    write(link, "later")
    assert link.is_symlink()
    assert (earlier.read_text(), earlier.stat().st_mode & 0o777) == ("later", 0o600)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize(
    "text", ['{"name": "Spæce “€”",\n"x": "Café"}', '# Größe: 30×30\nformat = "aetherium-pack"']
)
def test_text_reads_the_same_from_any_editor(encoding, text):
    assert files.decode(text.replace("\n", "\r\n").encode(encoding)) == text


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"])))
@example("½×±§ÃÂ©")
@example("coding: cp1252 é")
def test_no_name_is_too_odd_to_be_read_back(name):
    layout = layout_text(Layout(mat=Mat(), schemas=(), name=name))
    pack = f'format = "coiled-pack"\nversion = 1\nname = "{name}"\n'
    for text in (layout, pack):
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"):
            assert files.decode(text.encode(encoding)) == text


@given(st.binary())
@example(b"")
@example(b"\xef\xbb\xbf\x81")
@example(b"\xff\xfe\x00")
def test_any_bytes_give_text_and_leave_the_fault_to_the_parser(data):
    assert len(files.decode(data)) <= len(data)


def test_a_file_that_kept_its_mark_but_not_its_encoding_is_read():
    assert files.decode(b'\xef\xbb\xbf{"name": "caf\xe9"}') == '{"name": "café"}'


def test_a_byte_that_windows_does_not_know_costs_no_letters():
    assert files.decode(b'{"name": "tr\x8fs caf\xe9"}') == '{"name": "tr\x8fs café"}'


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Spæce 棋", "Spæce 棋"),
        ("../../up", "-..-up"),
        ('a:b*c?"d"', "a-b-c-d-"),
        ("CON", "_CON"),
        ("nul.json", "_nul.json"),
        ("dots... ", "dots"),
        ("..", "untitled"),
    ],
)
def test_a_title_becomes_a_name_that_every_system_allows(title, name):
    assert file_name(title) == name
