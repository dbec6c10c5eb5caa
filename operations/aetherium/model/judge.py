"""The verdict on a whole layout, by the placement rules and its Operation's pool."""

from operations.aetherium.model.layout import Layout
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.placement import about, placement_faults
from operations.core.rules import Fault


def faults(layout: Layout, pack: Pack) -> list[Fault]:
    """Every rule that a layout breaks. Being unfinished breaks none."""
    operation = pack.operation_of(layout)
    return operation.faults(layout) if operation else placement_faults(layout)


def cautions(layout: Layout) -> list[Fault]:
    """Warnings about pieces that are legal, but only by an exception."""
    return [
        about(fixture, "dead-end", "is crowded, so it is exempt from the spacing rule")
        for fixture in layout.fixtures
        if fixture.crowded
    ]
