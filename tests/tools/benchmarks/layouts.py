"""Fair generation, dead-end foresight and a large library, in processor time."""

from collections import Counter
from itertools import count, product
from random import Random
from statistics import mean, median
from time import process_time

from PySide6.QtWidgets import QApplication

from desktop.pages.library import cards
from desktop.pages.library.page import LibraryPage
from desktop.settings import folder
from geometry.squares import Mat
from operations.aetherium.computer.fair_setup import finish
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.layout_file import layout_text
from operations.aetherium.model.pack import built_in
from operations.aetherium.setup.boot import Boot, default_begin
from operations.aetherium.setup.generate import generate
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.places import Stage
from operations.aetherium.workshop.balancing import generate_fair, scattered
from operations.aetherium.workshop.dead_ends import dooms
from operations.aetherium.workshop.fairness import fairness
from operations.core.dice import Rolled
from tests.desktop.app import Host
from tests.tools.benchmarks.measure import Figure

SEEDS = 100


def _timed(work, *arguments):
    start = process_time()
    return work(*arguments), process_time() - start


def _generation(pack):
    generate(pack, pack.operation("critical-node"), Mat(), Random(0))  # loads shapely
    slowest = 0
    for operation in (each for each in pack.operations if each.layout is None):
        plain, fair = (
            [_timed(make, pack, operation, Mat(), Random(seed))[1] for seed in range(SEEDS)]
            for make in (generate, generate_fair)
        )
        slowest = max(slowest, *fair)
        detail = f"mean {mean(fair) * 1000:.0f} ms against {mean(plain) * 1000:.1f} ms"
        yield Figure(f"Fair layout / plain: {operation.title}", mean(fair) / mean(plain), detail)
    yield Figure("Slowest of those fair layouts", slowest, at_most=1, unit=" s")


def _finishing(pack):
    """How often the workshop calls the finished Server even, by where the players stopped."""

    def at_random(state, random):
        while isinstance(state, Laying):
            state = state.imagined(state.random_action(random))
        return state

    def for_me(state, random):
        for action in finish(state, random):
            state = state.imagined(action) if isinstance(state, Laying) else state
        return state

    operations = [each.id for each in pack.operations if each.layout is None]
    stops = {
        "an empty mat": lambda state: True,
        "the Schemas down": lambda state: state.need.stage is not Stage.SCHEMA,
        "two Pylons down": lambda state: len(state.layout.pylons) == 2,
    }
    for name, stopped in stops.items():
        even, slowest = Counter(), 0
        for operation, seed in product(operations, range(SEEDS // 2)):
            random = Random(seed)
            state, _ = Boot(pack).apply(default_begin(pack, operation))[0].apply(Rolled((2, 1)))
            while not stopped(state):
                state = state.imagined(state.random_action(random))
            for way in (for_me, at_random):
                end, took = _timed(way, state, random)
                even[way] += fairness(end.layout, pack).verdict().even
                slowest = max(slowest, took)
        ours, plain = (200 * even[way] / len(operations) / SEEDS for way in (for_me, at_random))
        detail = f"{plain:.0f}% at random; slowest {slowest * 1000:.0f} ms"
        yield Figure(f"Even after Finish for both, from {name}", ours, detail, unit="%")


def _foresight(pack):
    random, judged, foreseen, sure, found = Random(0), [], [], 0, 0
    begin = default_begin(pack, "service-denial", Layout(mat=Mat(24, 24), schemas=()))
    for _ in range(SEEDS):
        state, _ = Boot(pack).apply(begin)[0].apply(Rolled((2, 1)))
        while isinstance(state, Laying):
            action = state.random_action(random)
            judged.append(_timed(state.fault, action)[1])
            warned, took = _timed(dooms, state, action)
            foreseen.append(took)
            found += warned
            sure += dooms(state, action, 20_000)
            state = state.imagined(action)
    detail = f"median {median(foreseen) * 1000:.1f} ms, slowest {max(foreseen) * 1000:.0f} ms"
    yield Figure("Foreseeing a dead end / judging a place", mean(foreseen) / mean(judged), detail)
    detail = f"{found} of {sure}, Service Denial on 24×24"
    yield Figure("Warnings given / those a far longer search gives", found / sure, detail)


def _library(pack):
    app = QApplication.instance() or QApplication([])
    operation, random, numbers = pack.operation("server-control"), Random(0), count()

    def fill(files):
        for _ in range(files):
            layout = scattered(generate(pack, operation, Mat(), random), pack, random)
            (folder("layouts") / f"{next(numbers)}.json").write_text(layout_text(layout))

    def open_cold():
        cards.summary_of.cache_clear()
        cards._thumbnail.cache_clear()
        page = LibraryPage(Host())
        page.resize(1280, 660)
        page.show()
        page.grab()
        page.hide()

    def opening():
        return median(_timed(open_cold)[1] for _ in range(7))

    fill(20)
    few = opening()
    fill(980)
    many = opening()
    app.processEvents()
    detail = f"{many * 1000:.0f} ms against {few * 1000:.0f} ms, to the first painted page"
    yield Figure("Opening a library of 1,000 / of 20", many / few, detail)


def run():
    pack = built_in()
    yield from _generation(pack)
    yield from _finishing(pack)
    yield from _foresight(pack)
    yield from _library(pack)
