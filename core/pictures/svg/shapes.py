"""An SVG's fills and strokes as polygons, by way of svgelements."""

import io
import math
import xml.etree.ElementTree as ET
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.pictures.artwork import Patch

if TYPE_CHECKING:
    from shapely import Geometry

# svgelements is plain Python, and takes some seconds over a drawing of this size.
_MOST_ELEMENTS = 4000
_MOST_CHARACTERS = 1_000_000  # in their outlines

_ELEMENT_NUMBER = "data-element"
# Shares of the size of all that is stroked.
_HAIRLINE = 1 / 2400
_THICKENED = 1 / 700
_DECIMALS = 4  # of a pixel
_CAPS = {"round": "round", "square": "square"}
_JOINS = {"round": "round", "bevel": "bevel"}
_USUAL_MITRE_LIMIT = 4


def is_small_enough(root: ET.Element) -> bool:
    """Tell whether the shapes can be read in a moment, counting all that `use` copies."""
    by_id = {f"#{element.get('id')}": element for element in root.iter()}

    @cache
    def size_of(element: ET.Element) -> tuple[int, int]:
        parts = list(element)
        if element.tag.endswith("}use"):
            parts += [by_id[link] for link in element.attrib.values() if link in by_id]
        own = (1, len(element.get("d") or element.get("points") or ""))
        elements, characters = zip(own, *map(size_of, parts), strict=True)
        return sum(elements), sum(characters)

    try:
        elements, characters = size_of(root)
    except RecursionError:  # it uses itself
        return False
    return elements <= _MOST_ELEMENTS and characters <= _MOST_CHARACTERS


def thicken_hairlines(root: ET.Element) -> None:
    """Widen the strokes that are too thin to show and edge no fill, such as a laser's cuts."""
    elements = list(root.iter())
    for number, element in enumerate(elements):
        element.set(_ELEMENT_NUMBER, str(number))
    stroked = [shape for shape in _shapes(ET.tostring(root, "unicode")) if _is_stroked(shape)]
    corners = [
        _transformed(line, shape) for shape in stroked for line in lines_of(shape, lambda *_: 2)
    ]
    if not corners:
        return
    size = np.ptp(np.vstack(corners), axis=0).max()
    for shape in stroked:
        scale = _scale_of(shape)
        if shape.stroke_width * scale < _HAIRLINE * size and shape.fill in ("none", "white"):
            element = elements[int(shape.values[_ELEMENT_NUMBER])]
            width = _THICKENED * size / scale
            element.set("style", f"{element.get('style', '')};stroke-width:{width:f}".lstrip(";"))


def patches_in(svg: str) -> list[Patch]:
    """Return every fill and stroke, from the back to the front, in pixels.

    Only plain colours come out right. Gradients, opacity, dashes, clipping, filters and text don't,
    so the caller compares these with the picture.
    """
    patches = []
    for shape in _shapes(svg):
        scale = _scale_of(shape)

        def steps(length: float, is_straight: bool, scale: float = scale) -> int:
            """Keep a quarter of a circle within a twentieth of a pixel."""
            return 1 if is_straight else min(math.ceil(2 * math.sqrt(length * scale)) + 1, 200)

        lines = list(lines_of(shape, steps))
        if shape.fill is not None and shape.fill.value is not None:
            rings = [_transformed(line, shape) for line in lines]
            patches.append(Patch(shape.fill.hexrgb, _filled(rings, shape.values.get("fill-rule"))))
        if _is_stroked(shape) and shape.stroke_width > 0:
            patches.append(Patch(shape.stroke.hexrgb, _stroked(lines, shape)))
    return [patch for patch in patches if patch.area.area]


def lines_of(shape: Any, steps: Callable[[float, bool], int]) -> Iterator[Floats]:
    """Yield the points along each subpath, before any transform.

    `steps` gives the number of steps along a segment, from its length and whether it is straight.
    """
    import svgelements

    points: list[Floats] = []
    for segment in [*shape.segments(transformed=False), svgelements.Move()]:
        if isinstance(segment, svgelements.Move):
            if points:
                yield np.vstack(points)
            points = []
        elif segment.start is not None and segment.end is not None:
            rough = np.asarray(segment.npoint(np.linspace(0, 1, 4)))
            length = float(np.hypot(*np.diff(rough, axis=0).T).sum())
            count = steps(length, isinstance(segment, svgelements.Linear))
            points.append(np.asarray(segment.npoint(np.linspace(0, 1, count + 1))))


def _shapes(svg: str) -> list[Any]:
    """List the shapes that can be seen, or none if svgelements can't read the drawing."""
    import svgelements

    try:
        document = svgelements.SVG.parse(io.StringIO(svg), reify=False, ppi=96)
        return [
            shape
            for shape in document.elements()
            if isinstance(shape, svgelements.Shape)
            and shape.values.get("visibility") != "hidden"
            and 0 < _scale_of(shape) < math.inf
            and np.isfinite(np.vstack([(0, 0), *lines_of(shape, lambda *_: 1)])).all()
        ]
    except Exception:  # it raises errors of many types on what resvg passes over
        return []


def _is_stroked(shape: Any) -> bool:
    has_colour = shape.stroke is not None and shape.stroke.value is not None
    return has_colour and isinstance(shape.stroke_width, int | float)


def _scale_of(shape: Any) -> float:
    return math.sqrt(abs(shape.transform.determinant))


def _transformed(points: Floats, shape: Any) -> Floats:
    matrix = shape.transform
    return np.asarray(points @ ((matrix.a, matrix.b), (matrix.c, matrix.d)) + (matrix.e, matrix.f))


def _filled(rings: list[Floats], rule: str | None) -> "Geometry":
    """Return the area within rings that may cross, by the fill rule."""
    import shapely

    closed = [np.vstack((ring, ring[:1])).round(_DECIMALS) for ring in rings]
    lines = shapely.union_all([shapely.LineString(ring) for ring in closed])
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
    if not len(faces):
        return shapely.Polygon()
    tails = np.vstack([ring[:-1] for ring in closed])
    heads = np.vstack([ring[1:] for ring in closed])
    inside = shapely.get_coordinates(shapely.point_on_surface(faces))
    windings = np.array([_winding_number(tails - point, heads - point) for point in inside])
    is_filled = windings % 2 == 1 if rule == "evenodd" else windings != 0
    return shapely.union_all([shapely.Polygon(), *faces[is_filled]])


def _winding_number(tails: Floats, heads: Floats) -> int:
    """Count how often the edges go round the origin, by their crossings of the positive x axis."""
    rises = (heads[:, 1] > 0).astype(int) - (tails[:, 1] > 0)
    turns = tails[:, 0] * heads[:, 1] - tails[:, 1] * heads[:, 0]
    return int(rises[rises * turns > 0].sum())


def _stroked(lines: list[Floats], shape: Any) -> "Geometry":
    """Return the area that a shape's stroke covers."""
    import shapely

    limit = str(shape.values.get("stroke-miterlimit"))
    areas = shapely.buffer(
        [shapely.LineString(line.round(9)) for line in lines],
        shape.stroke_width / 2,
        quad_segs=12,
        cap_style=_CAPS.get(shape.values.get("stroke-linecap"), "flat"),
        join_style=_JOINS.get(shape.values.get("stroke-linejoin"), "mitre"),
        mitre_limit=max(1, int(limit)) if limit.isdecimal() else _USUAL_MITRE_LIMIT,
    )
    whole = shapely.union_all([shapely.Polygon(), *areas])
    return shapely.transform(whole, lambda points: _transformed(points, shape)).buffer(0)
