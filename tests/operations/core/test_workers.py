import sys
from functools import partial

from operations.core.workers import Worker


def _judges_loaded(_pack):
    return {"networkx", "shapely"} & set(sys.modules)


def test_a_worker_does_not_judge_the_pack_in_its_job_again():
    from operations.aetherium.model.pack import built_in  # the worker imports this file too

    worker = Worker()
    try:
        assert worker.run(partial(_judges_loaded, built_in())) == (set(), None)
    finally:
        worker.stop()
