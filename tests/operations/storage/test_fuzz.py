from collections import Counter

import pytest

from tests import fuzz


@pytest.mark.parametrize("reader", fuzz.SHARES)
def test_every_damaged_file_is_refused_or_can_be_used(reader, tmp_path):
    cases = range(40 * fuzz.SHARES[reader])
    outcomes = Counter(fuzz.attempt(reader, case, tmp_path / "input") for case in cases)
    assert outcomes["refused"] >= 5
    assert outcomes["opened"] >= 5
