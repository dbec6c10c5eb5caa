from msgspec.structs import replace

from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from tests.tools import balance


def test_a_measurement_taken_in_pieces_equals_one_taken_whole(tmp_path):
    def measured(pack, games, name):
        jobs = balance.starter_jobs(pack, pack.operations[:1], games, 0)
        return balance.results(pack, "starters", Seat.RANDOM, jobs, tmp_path / name)

    pack = built_in()
    measured(pack, 2, "pieces")
    assert measured(pack, 3, "pieces") == measured(pack, 0, "pieces") == measured(pack, 3, "whole")
    assert len((tmp_path / "pieces").read_bytes().splitlines()) == 3
    assert measured(replace(pack, name="Tuned"), 0, "pieces") == []
