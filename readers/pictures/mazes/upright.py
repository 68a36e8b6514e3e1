"""Step 7: setting a tilted or slanted maze upright, so that a grid can be fitted to it."""

from collections.abc import Iterator

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage
from skimage.transform import ProjectiveTransform

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.pictures.filters import grown, points_of
from mazesmith.core.pictures.source import projected
from mazesmith.readers.pictures.floors.floor import Floor

_CORNER_TOLERANCE = 0.06  # of the maze's side: a slighter bend in its hull is no corner
_QUADRILATERAL_SLACK = 0.08  # of its area: a maze that differs by more has another shape
_EDGE_BLUR = 2.0  # pixels, which take the steps out of a slanting wall
_SQUARENESS = 0.55  # of the walls' edges, net, that must run in two directions square to each other


def squaring_matrix(floor: Floor) -> Floats | None:
    """Return the homography that makes a rectangle at the origin of a maze with four corners."""
    outline = points_of(floor.inside & grown(~floor.inside, 1))
    hull = shapely.multipoints(outline).convex_hull
    polygon = shapely.orient_polygons(hull.simplify(_CORNER_TOLERANCE * hull.area**0.5))
    corners = shapely.get_coordinates(polygon)[:-1]
    if len(corners) != 4 or abs(floor.inside.sum() / polygon.area - 1) > _QUADRILATERAL_SLACK:
        return None
    top_left = corners.sum(axis=1).argmin()
    corners = np.roll(corners, -top_left, axis=0)
    top, right, bottom, left = norms(np.roll(corners, -1, axis=0) - corners)
    width, height = (top + bottom) / 2, (right + left) / 2
    rectangle = [(0, 0), (width, 0), (width, height), (0, height)]
    return np.asarray(ProjectiveTransform.from_estimate(corners, rectangle).params)


def upright_walls(floor: Floor) -> Iterator[tuple[Flags, Floats]]:
    """Yield the walls as they may be when upright, each with the matrix from the floor to them."""
    walls = floor.walls.astype(np.float32)
    across = ndimage.gaussian_filter(walls, _EDGE_BLUR, order=(0, 1))
    down = ndimage.gaussian_filter(walls, _EDGE_BLUR, order=(1, 0))
    is_edge = floor.walls & grown(~floor.walls, 1)
    # The fourth power makes directions that are square to each other the same.
    powers = (across[is_edge] + 1j * down[is_edge]) ** 4
    if abs(powers.sum()) < _SQUARENESS * np.abs(powers).sum():
        return
    angle = np.angle(powers.sum()) / 4
    cos, sin = np.cos(angle), np.sin(angle)
    for matrix in (np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]), squaring_matrix(floor)):
        if matrix is not None:
            yield _warped(floor, matrix)


def _warped(floor: Floor, matrix: Floats) -> tuple[Flags, Floats]:
    moved = projected(matrix, points_of(floor.walls).astype(np.float64))
    left, top = moved.min(axis=0) - floor.passage
    width, height = (np.ptp(moved, axis=0) + 2 * floor.passage).astype(int).tolist()
    matrix = translation(-left, -top) @ matrix
    # Pillow counts from the corners of pixels, and the floor from their middles.
    back = translation(0.5, 0.5) @ np.linalg.inv(matrix) @ translation(-0.5, -0.5)
    coefficients = (back / back[2, 2]).ravel()[:8].tolist()
    picture = Image.fromarray(floor.walls).convert("L")
    warped = picture.transform(
        (width, height), Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR
    )
    return np.asarray(warped) > 127, matrix


def translation(x: float, y: float) -> Floats:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], np.float64)
