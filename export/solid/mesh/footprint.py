"""The areas that a maze's walls, marks and solution cover, as shapely polygons in mm.

These are what a form extrudes with `relief.py`: `footprint` gives the walls, `studs` the marks, and
`trail` the strip to inlay along the solution. Each takes a `scale`, which is the mm to one unit of
the layout, in x and in y.

They come out as on the page, with y pointing down, and `upright` turns them to a solid's y up. A
maze that wraps comes out once; `repeated` lays copies beside it, so that a seam can be cut
anywhere.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np
import shapely

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.boundary import boundary_loops, unrolled
from mazesmith.core.layout import Layout, Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.marks import marks, room_in
from mazesmith.export.drawing.options import Look
from mazesmith.export.geometry.centre_lines import route
from mazesmith.export.geometry.polygons import CLEANING, as_lines, widened

_WIDEST_NOTCH = 3.0  # cell sizes: a wider gap in the edge is part of the maze's shape, and stays
_ON_THE_RIM = 1e-6  # cell sizes: allows only for rounding
_DIAMOND_RADIUS = 0.3  # of a cell's clear width, which leaves a gap between it and the walls
_LEAST_MARK = 0.6  # of its usual size
_MOST_ROOM = 3  # cell sizes: in a larger cell a diamond grows no further
_TRAIL_WIDTH = 0.55  # of a passage's clear width, so that floor shows on both sides of it


def footprint(maze: Maze, scale: Scale, wall_width: float, fill_rims: bool) -> shapely.Geometry:
    """Return the area that the standing walls cover, when they are `wall_width` mm wide.

    With `fill_rims`, a band whose cells give it a zigzag edge is filled out to its straight rims.
    """
    notches = []
    if fill_rims:
        notches = [shapely.Polygon(corners * scale) for corners in rim_notches(maze)]
    strokes = maze.wall_strokes().placed(scale)
    if maze.layout.is_one_lane:  # the gaps between its round turns would be pinholes
        holes = (unrolled(maze.layout, loop) for loop in boundary_loops(maze.layout))
        notches += [shapely.Polygon(hole * scale).buffer(0) for hole in holes if _is_gap(hole)]
    return widened(strokes, wall_width, maze.layout.is_rectilinear, notches)


def studs(maze: Maze, scale: Scale, wall_width: float, gap: float = 0.0) -> shapely.Geometry:
    """Return the area of the marks that stand in cells. It is empty if there are none.

    A start with no door gets a dot, a goal with no door a star, and each stop on the way a diamond.
    An end's mark shrinks, as far as it can still be seen, to keep `gap` mm from the walls.
    """
    end_marks = marks(maze.changed(via=()), scale, wall_width, Look())
    shapes = []
    for outline, (cell, door) in zip(as_lines(end_marks.outlines), maze.ends, strict=True):
        if door is None:
            middle = maze.layout.centres[cell] * scale
            corners = shapely.get_coordinates(outline) - middle
            radius = (room_in(maze.layout, cell, scale) - wall_width) / 2 - gap
            share = radius / np.hypot(*corners.T).max()
            if share >= _LEAST_MARK or not maze.layout.is_one_lane:  # whose end is plain to see
                shapes.append(shapely.Polygon(middle + np.clip(share, _LEAST_MARK, 1) * corners))
    for cell in maze.via:
        room = min(room_in(maze.layout, cell, scale), _MOST_ROOM * min(scale))
        centre = shapely.Point(maze.layout.centres[cell] * scale)
        # A circle with one segment to a quadrant is a diamond.
        shapes.append(centre.buffer(_DIAMOND_RADIUS * (room - wall_width), quad_segs=1))
    return shapely.union_all(shapes)


def plaque_letters(layout: Layout, scale: Scale) -> shapely.Geometry:
    """Return the area of any plaque's letters. It is empty if there are none."""
    if not layout.plaque:
        return shapely.Polygon()
    letters = shapely.transform(layout.plaque.letters, lambda points: points * scale)
    # Grown by a hair, so that letters which touch at a point join and pinch no mesh.
    return shapely.simplify(letters.buffer(2 * CLEANING, join_style="mitre"), CLEANING)


def trail(maze: Maze, solution: Solution, scale: Scale, clear: float) -> shapely.Geometry:
    """Return a strip along the solution, for passages that are `clear` mm wide between walls."""
    centre_line = route(maze, solution, 0, cut_across=False).placed(scale)
    return widened(centre_line, _TRAIL_WIDTH * clear, sharp=False)


def repeated(ground: shapely.Geometry, shifts: Iterable[tuple[float, float]]) -> shapely.Geometry:
    """Return the union of copies of an area, one moved by each shift.

    The area is simplified first, so that all copies have the same corners and a seam matches.
    """
    ground = shapely.simplify(ground, CLEANING)
    copies = [shapely.transform(ground, partial(np.add, shift)) for shift in shifts]
    # This drops only the corners that the union leaves in the middle of straight edges.
    return shapely.simplify(shapely.union_all(copies), 1e-6)


def upright(ground: shapely.Geometry, origin: tuple[float, float]) -> shapely.Geometry:
    """Move an area from the page to a solid's axes: `origin` goes to 0, and y points up."""
    return shapely.transform(ground, lambda xy: (xy - origin) * (1, -1))


def rim_notches(maze: Maze) -> list[Floats]:
    r"""Find the gaps between a band's zigzag edge and its straight rims, except those with a door.

    Each is the (n, 2) corners of a polygon, in the layout's units. Only a layout that wraps has
    any.

        ___________________  rim
         /\  notch /\
        /  \      /  \
            \____/
    """
    layout = maze.layout
    if not layout.period:
        return []
    notches = []
    for loop in boundary_loops(layout):
        for rim in layout.rims:
            for corners in _notches_along(maze, loop, rim):
                whole_periods = corners[0, 0] // layout.period * layout.period
                notches.append(corners - (whole_periods, 0))
    return notches


def _notches_along(maze: Maze, loop: Ints, rim: float) -> Iterator[Floats]:
    """Yield the corners of each notch between one loop of outer walls and the line y = `rim`."""
    layout = maze.layout
    wall_starts = layout.vertices[layout.walls[loop, 0]]
    # Start on the rim, so that no notch is split by the loop's end.
    first_on_rim = np.argmax(np.abs(wall_starts[:, 1] - rim) < _ON_THE_RIM)
    walls = np.roll(loop, -first_on_rim)
    corners = unrolled(layout, walls)
    touches = np.flatnonzero(np.abs(corners[:, 1] - rim) < _ON_THE_RIM)
    for first, last in pairwise(touches):
        notch = corners[first : last + 1]
        is_small = len(notch) > 2 and np.ptp(notch, axis=0).max() < _WIDEST_NOTCH
        has_door = not maze.standing[walls[first:last]].all()
        if is_small and not has_door and _is_gap(notch):
            yield notch


def _is_gap(corners: Floats) -> bool:
    """Tell whether a stretch of the boundary goes round empty space, rather than round cells.

    Cells are outlined clockwise on the page, which shapely, with y up, calls anticlockwise.
    """
    return not shapely.LinearRing(corners).is_ccw
