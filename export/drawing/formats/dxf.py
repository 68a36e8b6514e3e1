"""A drawing as DXF: polylines with true arcs on named layers, in mm, with y pointing up."""

import io

import numpy as np
from ezdxf import units, zoom
from ezdxf._options import options
from ezdxf.filemanagement import new

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry import arcs
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.overrides import setting
from mazesmith.export.drawing.model import Drawing

# AutoCAD colour indices, for programs that don't read RGB colours.
_COLOUR_NUMBERS = {"#ff0000": 1, "#d62839": 1, "#00a000": 3, "#0000ff": 5}
_BLACK = 7


# Otherwise each file holds the time and a random id.
@setting(options, "write_fixed_meta_data_for_testing", True)
def dxf_bytes(drawing: Drawing) -> bytes:
    """Write a drawing as a DXF file."""
    document = new("R2000", units=units.MM)
    space, inked = document.modelspace(), []
    for layer in (*drawing.layers, *(label.outlines() for label in drawing.labels)):
        strokes, name = layer.strokes, layer.name.upper()
        if not len(strokes):
            continue
        if name not in document.layers:
            document.layers.add(name, color=_COLOUR_NUMBERS.get(layer.colour, _BLACK))
        inked.append(strokes.flattened(0.001).points)
        for rows, closed in zip(_polylines(strokes, drawing.height), strokes.closed, strict=True):
            line = space.add_lwpolyline([], close=bool(closed), dxfattribs={"layer": name})
            line.lwpoints.set(rows[:-1] if closed else rows)
    if inked:
        points = (np.vstack(inked) * (1, -1) + (0, drawing.height)).round(6)
        low, high = (*points.min(axis=0).tolist(), 0), (*points.max(axis=0).tolist(), 0)
        space.reset_extents(low, high)
        document.header["$EXTMIN"], document.header["$EXTMAX"] = low, high
    space.reset_limits((0, 0), (drawing.width, drawing.height))
    zoom.window(space, (0, 0), (drawing.width, drawing.height))
    text = io.StringIO()
    document.write(text)
    return document.encode(text.getvalue())


def _polylines(strokes: Strokes, height: float) -> list[Floats]:
    """Return rows of x, y, two widths of 0 and the bulge of the arc that leaves, by stroke."""
    chords = np.diff(strokes.points, axis=0, append=strokes.points[:1])
    leaving = np.roll(np.where(strokes.begins, 0, strokes.curvature), -1)
    bulges = -np.tan(arcs.half_sweeps(chords, leaving) / 2)
    x, y = strokes.points.T
    no_width = np.zeros(len(x))
    rows = np.column_stack((x, height - y, no_width, no_width, bulges))
    return np.split(np.round(rows, 6) + 0.0, strokes.offsets[1:-1])  # adding 0 turns -0 into 0
