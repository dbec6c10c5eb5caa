from collections import Counter

import pytest

from tests.tools import fuzz_files


@pytest.mark.parametrize("reader", fuzz_files.SHARES)
def test_every_damaged_file_is_refused_or_can_be_used(reader, tmp_path):
    cases = range(40 * fuzz_files.SHARES[reader])
    outcomes = Counter(fuzz_files.attempt(reader, case, tmp_path / "input") for case in cases)
    assert outcomes["refused"] >= 5
    assert outcomes["opened"] >= 5
