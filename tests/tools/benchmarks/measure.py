"""How benchmarks time things and report them."""

from dataclasses import dataclass
from statistics import median
from time import perf_counter


@dataclass
class Figure:
    """`value` is a ratio unless `unit` says otherwise; `detail` gives what it was made from."""

    name: str
    value: float
    detail: str = ""
    at_least: float | None = None
    at_most: float | None = None
    unit: str = "×"

    def __str__(self):
        target = ""
        if self.at_least is not None:
            target = f"{'meets' if self.value >= self.at_least else 'MISSES'} ≥ {self.at_least:g}"
        if self.at_most is not None:
            target = f"{'meets' if self.value <= self.at_most else 'MISSES'} ≤ {self.at_most:g}"
        return f"{self.name:<64} {self.value:>9.2f}{self.unit:<4} {target:<14} {self.detail}"


def seconds(work, repeats=5, clock=perf_counter):
    """The median time of a call, after one to warm up."""
    work()
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return median(times)
