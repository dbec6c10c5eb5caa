"""Editing the Server of an Operation that places its own programs."""

import pytest
from msgspec.structs import replace

from operations.aetherium.model.layout import Ground, Terrain
from operations.aetherium.model.layout_file import LAYOUT
from operations.aetherium.model.placed_models import placed_models
from operations.aetherium.workshop import editing
from tests.operations.aetherium.workshop.servers import PACK

TUTORIAL = PACK.operation("tutorial")
SERVER = replace(TUTORIAL.layout, operation="tutorial")
OWN = [model.at for model in placed_models(SERVER, TUTORIAL, PACK)]


def places(layout):
    return [model.at for model in placed_models(layout, TUTORIAL, PACK)]


def free_square():
    taken = {*OWN, *(terrain.at for terrain in SERVER.terrain)}
    return min(editing.paintable(SERVER) - taken)


def test_a_dragged_model_moves_alone_and_is_saved_there(hands):
    hands.open(SERVER)
    hands.drag(str(OWN[0]), str(free_square()))
    saved = LAYOUT.loads(hands.page.document.text(), "saved")
    assert places(saved) == [free_square(), *OWN[1:]]
    assert saved.same_server(SERVER)


def test_a_model_cannot_be_dropped_on_another_or_on_a_node(hands):
    hands.open(SERVER)
    for square in (OWN[1], SERVER.nodes[0].at):
        hands.drag(str(OWN[0]), str(square))
        assert not hands.page.document.dirty


@pytest.mark.parametrize(("button", "times"), [("Rotate", 4), ("Mirror", 2)])
def test_models_go_with_the_whole_server(hands, button, times):
    hands.open(SERVER)
    hands.press(button)
    assert places(hands.layout) != OWN
    assert len(places(hands.layout)) == len(OWN)
    for _ in range(times - 1):
        hands.press(button)
    assert places(hands.layout) == OWN


def test_models_ride_a_schema_and_step_aside_for_an_obstacle(hands):
    hands.open(SERVER)
    schema = hands.layout.schema_under(OWN[0])
    cargo = editing.with_riders(hands.layout, [schema])
    assert places(editing.moved(hands.layout, cargo, 0, 1))[0] == OWN[0].shifted(0, 1)
    first, *rest = places(hands.layout.adding(Terrain(OWN[0], Ground.OBSTACLE)))
    assert (first not in OWN, rest) == (True, OWN[1:])
