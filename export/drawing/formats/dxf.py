"""A drawing as DXF: polylines with true arcs on named layers, in mm, with y pointing up."""

import io

import numpy as np
from ezdxf import units, zoom
from ezdxf._options import options
from ezdxf.filemanagement import new

from mazesmith.core.geometry import arcs
from mazesmith.core.overrides import setting
from mazesmith.export.drawing.model import Drawing

# AutoCAD colour indices, for programs that don't read RGB colours.
_COLOUR_NUMBERS = {"#ff0000": 1, "#d62839": 1, "#00a000": 3, "#0000ff": 5}
_BLACK = 7


# Otherwise each file holds the time and a random id.
@setting(options, "write_fixed_meta_data_for_testing", True)
def dxf_bytes(drawing: Drawing) -> bytes:
    document = new("R2000", units=units.MM)
    space, inked = document.modelspace(), []
    for layer in (*drawing.layers, *(label.outlines() for label in drawing.labels)):
        strokes, name = layer.strokes, layer.name.upper()
        if not len(strokes):
            continue
        if name not in document.layers:
            document.layers.add(name, color=_COLOUR_NUMBERS.get(layer.colour, _BLACK))
        inked.append(strokes.flattened(0.001).points)
        chords = np.diff(strokes.points, axis=0, append=strokes.points[:1])
        leaving = np.roll(strokes.curvature * ~strokes.begins, -1)
        x, y = strokes.points.T
        bulges = -np.tan(arcs.half_sweeps(chords, leaving) / 2)
        rows = np.round(np.column_stack((x, drawing.height - y, bulges)), 6) + 0.0
        polylines = np.split(rows, strokes.offsets[1:-1])
        for points, closed in zip(polylines, strokes.closed, strict=True):
            line = space.add_lwpolyline([], close=bool(closed), dxfattribs={"layer": name})
            kept = points[: len(points) - closed]
            line.lwpoints.set(np.insert(kept, [2, 2], 0, axis=1))
    if inked:
        corners = np.vstack(inked) * (1, -1) + (0, drawing.height)
        low, high = ((*it.round(6).tolist(), 0) for it in (corners.min(0), corners.max(0)))
        space.reset_extents(low, high)
        document.header["$EXTMIN"], document.header["$EXTMAX"] = low, high
    space.reset_limits((0, 0), (drawing.width, drawing.height))
    zoom.window(space, (0, 0), (drawing.width, drawing.height))
    text = io.StringIO()
    document.write(text)
    return document.encode(text.getvalue())
