import json

from desktop.cli.parsing import parsed
from operations.aetherium.remote.codes import MAX_CODE, read_codes


def printed(capsys, *words):
    assert parsed([*map(str, words), "--json"])() == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_both_saves_replay_to_the_result_and_a_seed_repeats(tmp_path, capsys):
    call = "simulate", "--operation", "service-denial", "--remote", "--seed", 4, "--out"
    (result,) = printed(capsys, *call, tmp_path / "a")
    files = sorted((tmp_path / "a").iterdir())
    assert [f.name for f in files] == ["game-1-1.aetherium", "game-1-2.aetherium", "game-1.turns"]
    assert result["finished"]
    assert printed(capsys, "replay", *files[:2]) == [result, result]
    invitation, *codes = files[2].read_text(encoding="utf-8").splitlines()
    assert max(map(len, codes)) <= MAX_CODE
    assert [read_codes(code)[0].player for code in (invitation, *codes[:3])] == [1, 2, 1, 2]
    printed(capsys, *call, tmp_path / "b")
    assert all(file.read_bytes() == (tmp_path / "b" / file.name).read_bytes() for file in files)
