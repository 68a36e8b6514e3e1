"""The pixels that a layer covers. For an animation's many small ones, resvg is too slow."""

import numpy as np
from PIL import Image, ImageDraw

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import cross
from mazesmith.export.drawing.model import Layer

_SAMPLES = 3  # each way in a pixel


def stencil(layer: Layer, zoom: float, box: Ints) -> Image.Image:
    """In greys, within a box of pixels. A hole must run against its outline."""
    strokes = (
        layer.strokes.flattened(0.1 / zoom) if layer.strokes.curvature.any() else layer.strokes
    )
    points = (strokes.points * zoom - box[0]) * _SAMPLES
    picture = Image.new("L", tuple(((box[1] - box[0]).clip(1) * _SAMPLES).tolist()))
    pen, goes_on = ImageDraw.Draw(picture), ~strokes.begins[1:]
    if layer.filled or layer.width is None:
        twists = np.append(cross(points[:-1], points[1:]) * goes_on, 0)
        areas = np.add.reduceat(twists, strokes.offsets[:-1])
        order, ends = np.argsort(-np.abs(areas)).tolist(), (2 * strokes.offsets).tolist()
        flat, is_ink = points.ravel().tolist(), (areas * areas[order[0]] >= 0).tolist()
        for ring in order:
            pen.polygon(flat[ends[ring] : ends[ring + 1]], 255 * is_ink[ring])
    if layer.width:
        # Pillow also fills the pixels of a shape's outline.
        half = max(layer.width * zoom * _SAMPLES - 1, 0.5) / 2
        for corners in _bars(points, half, layer.cap == "square")[goes_on].tolist():
            pen.polygon(corners, 255)
        for x, y in points.tolist() if layer.cap == "round" else ():
            pen.ellipse((x - half, y - half, x + half, y + half), 255)
    return picture.reduce(_SAMPLES)


def _bars(points: Floats, half: float, is_lengthened: bool) -> Floats:
    """The four corners of a bar from each point to the next, as rows of eight."""
    ends = points @ (1, 1j)
    along = half * np.exp(1j * np.angle(np.diff(ends)))
    first, last = ends[:-1] - along * is_lengthened, ends[1:] + along * is_lengthened
    aside = 1j * along
    return np.column_stack((first + aside, last + aside, last - aside, first - aside)).view(float)
