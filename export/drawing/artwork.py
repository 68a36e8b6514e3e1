"""The artwork about a maze, with its doors cut through, and the prize beyond its goal."""

import numpy as np
import shapely

from mazesmith.core.arrays import Flags
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.pictures.artwork import Artwork, Patch, placed
from mazesmith.export.drawing.model import Layer, Point
from mazesmith.export.geometry.polygons import outlines

PRIZE = 0.2  # of the artwork's longest side


def opened(maze: Maze, artwork: Artwork) -> list[Patch]:
    """In cell sizes, with a gap in its outline at each door."""
    layout, doors = maze.layout, np.array([it for it in maze.doors if it is not None], np.int32)
    ends, out = layout.vertices[layout.walls[doors]], layout.normals(doors)[:, None]
    bulges = np.einsum("nj,nj->n", layout.midpoints(doors) - ends.mean(axis=1), out[:, 0])
    near = ends + out * (np.minimum(bulges, 0) - 0.05)[:, None, None]
    far = ends[:, ::-1] + out * (np.maximum(bulges, 0) + artwork.rim + 0.1)[:, None, None]
    gaps = shapely.union_all([shapely.Polygon(), *shapely.polygons(np.hstack((near, far)))])
    kept = (Patch(it.colour, it.area.difference(gaps)) for it in artwork.patches)
    return [Patch(artwork.ground, gaps.buffer(0.02).intersection(artwork.silhouette)), *kept]


def ink_of(maze: Maze, artwork: Artwork) -> shapely.Geometry:
    """Its dark lines and areas, for a machine that has no colours."""
    return shapely.union_all(
        [shapely.Polygon(), *(it.area for it in opened(maze, artwork) if it.is_ink)]
    )


def patch_layers(name: str, patches: list[Patch] | tuple[Patch, ...]) -> list[Layer]:
    return [
        Layer(f"{name}-{number}", outlines(it.area), it.colour, filled=True)
        for number, it in enumerate(patches, start=1)
        if it.area.area
    ]


def prize_layers(artwork: Artwork, middle: complex, side: float) -> list[Layer]:
    at = np.array([middle.real, middle.imag])
    return patch_layers(
        "prize", [Patch(it.colour, placed(it.area, side, at)) for it in artwork.prize]
    )


def beside(artwork: Artwork, cell: float, edge: complex, box: Point, outward: complex) -> complex:
    """The middle of a box near this point that is off the artwork, and adds little to its width.

    In mm.
    """
    half, (left, _), (right, _) = (np.array(box) / 2 + 0.12 * min(box)) / cell, *artwork.bounds
    ways = outward * np.exp(1j * np.radians(np.arange(-75, 76, 15)))
    steps = (ways[:, None] * np.linspace(0.1, 2.5, 37) * 2 * half.max()).ravel()
    middles = np.column_stack(((edge / cell + steps).real, (edge / cell + steps).imag))
    boxes = shapely.box(*(middles - half).T, *(middles + half).T)
    tail = edge / cell - outward * artwork.rim
    arrow = shapely.LineString([(edge.real / cell, edge.imag / cell), (tail.real, tail.imag)])
    is_taken = shapely.intersects(boxes, artwork.silhouette.union(arrow.buffer(artwork.rim / 2)))
    wider = np.maximum(left - middles[:, 0], middles[:, 0] - right) + half[0]
    gaps = shapely.distance(boxes, shapely.Point(edge.real / cell, edge.imag / cell))
    costs = 3 * gaps + np.abs(steps - outward * np.abs(steps)) / 3 + 1.5 * wider.clip(0)
    return complex(edge + cell * steps[np.argmin(np.round(costs, 6) + 1e6 * is_taken)])


def is_drawn(layout: Layout, artwork: Artwork) -> Flags:
    """For each wall, whether the artwork has a dark line there already."""
    walls, is_ink = layout.boundary, np.zeros(len(layout.walls), np.bool_)
    spots = layout.midpoints(walls) + 0.05 * artwork.rim * layout.normals(walls)
    for patch in artwork.patches:
        is_ink[walls[shapely.contains_xy(patch.area, *spots.T)]] = patch.is_ink
    return is_ink
