"""The board as PNG, SVG and Universal VTT."""

import base64
import json
import re

import shapely
from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from desktop.board.picture import paint_board
from desktop.board.scenery import Scenery
from desktop.widgets.images import encode
from geometry.masks import grid_of
from operations.aetherium.model.layout import Layout
from operations.aetherium.setup.places import solid

_SQUARE = 26  # pixels, at which the coordinates are the right size
_MARGIN = 1.5  # squares
_VTT_SQUARE = 100  # pixels, which is the grid that Foundry keeps whatever the file says
_VTT_SIDE = 8192  # the largest texture that graphics cards can be counted on to take
_DASHES = re.compile(rb'stroke-dasharray="4,2"([^>]*? stroke-width="([0-9.]+)")')


def _size(scenery: Scenery) -> QSize:
    return QSize(*(round((side + 2 * _MARGIN) * _SQUARE) for side in scenery.layout.mat))


def _drawn(scenery: Scenery, size: QSize, margin: float, sharpness: int = 1) -> QImage:
    image = QImage(size * sharpness, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(sharpness)
    with QPainter(image) as painter:
        paint_board(painter, QRectF(0, 0, size.width(), size.height()), scenery, margin)
    image.setDevicePixelRatio(1)
    return image


def picture(scenery: Scenery) -> QImage:
    return _drawn(scenery, _size(scenery), _MARGIN, 2 if max(scenery.layout.mat) <= 60 else 1)


def _scaled_dashes(found: re.Match[bytes]) -> bytes:
    """Mend an SVG's dashes: Qt writes a thin pen's as if it were a whole square wide."""
    width = float(found[2])
    return b'stroke-dasharray="%g,%g"%s' % (4 * width, 2 * width, found[1])


def svg(scenery: Scenery) -> bytes:
    buffer, generator, size = QBuffer(), QSvgGenerator(), _size(scenery)
    area = QRectF(0, 0, size.width(), size.height())
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(size)
    generator.setViewBox(area)
    # XML cannot hold control characters at all.
    generator.setTitle(re.sub("[\0-\x1f\ufffe\uffff]", " ", scenery.layout.name) or "Server")
    generator.setDescription("An Aetherium Server")
    with QPainter(generator) as painter:
        paint_board(painter, area, scenery, _MARGIN)
    return _DASHES.sub(_scaled_dashes, bytes(buffer.data().data()))


def _walls(layout: Layout) -> list[list[dict[str, float]]]:
    """Closed lines round each clump of what blocks sight, and round any hole in one."""
    squares = grid_of(layout.mat).squares(solid(layout))
    clumps = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in squares]).simplify(0)
    rings = shapely.get_rings(shapely.get_parts(clumps))
    return [[{"x": x, "y": y} for x, y in ring.coords] for ring in rings]


def universal_vtt(scenery: Scenery) -> str:
    """The Server alone: on a virtual table the models are tokens that move."""
    layout, (width, height) = scenery.layout, scenery.layout.mat
    square = min(_VTT_SQUARE, _VTT_SIDE // max(width, height))
    image = _drawn(Scenery(layout, scenery.control), QSize(width, height) * square, 0)
    return json.dumps(
        {
            "format": 0.3,
            "resolution": {
                "map_origin": {"x": 0, "y": 0},
                "map_size": {"x": width, "y": height},
                "pixels_per_grid": square,
            },
            "line_of_sight": _walls(layout),
            "objects_line_of_sight": [],
            "portals": [],
            "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
            "lights": [],
            "image": base64.b64encode(encode(image)).decode(),
        }
    )
