"""The relief builder: walls raised on a flat base, then bent round into a tube.

The flat relief is any closed solid, so a form is free to shape its walls before they are bent.
"""

import math

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold, Mesh64

from mazesmith.core.arrays import Ints
from mazesmith.core.errors import MeshError
from mazesmith.export.solid.mesh import Mesh
from mazesmith.export.solid.slicing import sliced

CHORD_ERROR = 0.01  # mm that a facet may stray from the true curve
_NOISE = 0.001  # mm: features under this size are removed, so that float32 can't confuse them


def facets_for(radius: float) -> int:
    """A multiple of four, so that the solid measures its full diameter along both axes."""
    return 4 * math.ceil(math.pi / math.acos(radius / (radius + CHORD_ERROR)) / 4)


def flat_period(
    ground: shapely.Geometry, period: float, height: float, base: float, walls: float
) -> Manifold:
    """One period of a repeating relief, from x = 0, with its floor at z = 0.

    `ground` covers at least x = -period / 2 to 3 * period / 2, and y = 0 to `height`.
    """
    piece = shapely.intersection(ground, shapely.box(0, -1, period, height + 1))
    polygons = shapely.get_parts(shapely.orient_polygons(piece))
    contours = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(polygons)]
    for contour in contours:
        for rim in (0, height):
            contour[np.abs(contour[:, 1] - rim) < 10 * _NOISE, 1] = rim
    # The walls reach into the base, so that the union does not rest on touching faces.
    raised = CrossSection(contours).extrude(walls + base / 2).translate((0, 0, -base / 2))
    slab = Manifold.cube((period, height, base)).translate((0, 0, -base))
    return (slab + raised).as_original(0).simplify(_NOISE / 100)


def quiet_seam(ground: shapely.Geometry, period: float) -> float:
    """An x near 0 that is far from every corner, so that a cut there is the same on both sides."""
    xs = np.sort((shapely.get_coordinates(ground)[:, 0] + period / 2) % period - period / 2)
    xs = np.concatenate(([-period / 4], xs[np.abs(xs) < period / 4], [period / 4]))
    widest = int(np.argmax(np.round(np.diff(xs), 4)))
    return float(xs[widest] + xs[widest + 1]) / 2


def rolled(flat: Manifold, period: float, floor_radius: float, facets: int) -> Manifold:
    """Bend a flat period about the z axis: x goes anticlockwise, y goes up, and z goes outward."""
    mesh = to_mesh(flat)
    per_mm = facets / period
    mesh = sliced(Mesh(mesh.vertices * (per_mm, 1, 1), mesh.faces), 0, 2 * _NOISE * per_mm)
    along, up, out = mesh.vertices.T
    corners = np.exp(1j * np.arange(facets + 1) * math.tau / facets)
    # Points go onto the facets, not onto the circle, so that each facet stays one plane.
    around = np.interp(along, np.arange(facets + 1), corners) * (floor_radius + out)
    bent = np.column_stack((around.real, around.imag, up))
    welded = Mesh64(bent, _welded_faces(mesh, facets).astype(np.uint64))
    return Manifold(welded).simplify(_NOISE)


def to_mesh(solid: Manifold) -> Mesh:
    mesh = solid.to_mesh64()
    return Mesh(np.array(mesh.vert_properties[:, :3]), mesh.tri_verts.astype(np.int64))


def _welded_faces(mesh: Mesh, facets: int) -> Ints:
    """The faces without the two end caps, the far end's vertices replaced by the near end's."""
    at_start, at_end = mesh.vertices[:, 0] == 0, mesh.vertices[:, 0] == facets
    faces = mesh.faces[~(at_start[mesh.faces].all(axis=1) | at_end[mesh.faces].all(axis=1))]
    starts, ends = np.flatnonzero(at_start), np.flatnonzero(at_end)
    tree = shapely.STRtree(shapely.points(mesh.vertices[starts, 1:]))
    nearest = tree.nearest(shapely.points(mesh.vertices[ends, 1:]))
    if not np.array_equal(np.sort(nearest), np.arange(len(starts))):
        raise MeshError("The two sides of the seam don't match. Please report the command.")
    number = np.arange(len(mesh.vertices))
    number[ends] = starts[nearest]
    return np.asarray(number[faces])
