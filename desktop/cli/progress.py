"""Progress on a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from operations.core.workers import Progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that shows only if the work takes a while, and leaves nothing behind."""
    with tqdm(disable=None, leave=False, delay=1, bar_format="{l_bar}{bar}|") as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield progress
