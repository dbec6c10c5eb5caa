from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from runpy import run_path

import pytest


@pytest.mark.skipif(not find_spec("iroh"), reason="iroh has no wheel here")
def test_each_library_inside_iroh_is_listed_with_its_licence_and_source():
    bundle = run_path(str(Path(__file__).parents[1] / "bundle.py"))
    lines = bundle["rust_libraries"](distribution("iroh"))
    assert len(lines) > 100
    (tokio,) = (line for line in lines if line.startswith("tokio "))
    assert "(MIT)" in tokio and tokio.endswith("tokio-rs/tokio")
