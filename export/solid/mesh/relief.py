"""The relief builder: walls raised on a flat base, then bent onto a surface and sewn up.

In the flat, x runs round the form, y up it and z out of it, with the floor at z = 0. Everything is
made too large and then trimmed, so that no boolean rests on faces that merely touch.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold, ManifoldError, Mesh64, OpType
from numpy.typing import ArrayLike

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import MeshError
from mazesmith.core.meshes.triangles import Mesh, together, unstuck
from mazesmith.export.solid.mesh.sewing import sewn_up
from mazesmith.export.solid.mesh.slicing import sliced
from mazesmith.export.solid.mesh.soundness import checked

CHORD_ERROR = 0.01  # mm that a facet may stray from the true curve
COLOUR_LEVEL = 0.1  # mm above the floor at which the walls' colour begins
INLAY_DEPTH = 0.4

_NOISE = 0.001  # mm: features under this size are removed, so that float32 can't confuse them
_LIP = 0.01  # mm by which a slope overlaps its wall

Mapping3D = Callable[[Floats], Floats]
_Radius = Callable[[Floats], Floats]  # from flat points to their distances from the axis
Plane = tuple[int, float]  # an axis, and the value on it


def facets_for(radius: float, error: float = CHORD_ERROR, multiple: int = 4) -> int:
    """A circle's facet count. A multiple of four gives the full diameter along both axes."""
    return multiple * math.ceil(math.pi / math.acos(radius / (radius + error)) / multiple)


def bore_corners(radius: float, facets: int) -> float:
    """The radius at which corners must lie, for the facets to keep outside a circle."""
    return (radius + 2 * _NOISE) / math.cos(math.pi / facets)


def section(ground: shapely.Geometry) -> CrossSection:
    parts = shapely.get_parts(shapely.get_parts(ground))
    rings = shapely.get_rings(shapely.orient_polygons(parts[shapely.area(parts) > 0]))
    return CrossSection([shapely.get_coordinates(ring)[:-1] for ring in rings])


def to_shapely(outline: CrossSection) -> shapely.Geometry:
    rings = [shapely.LinearRing(it) for it in outline.to_polygons()]
    if not rings:
        return shapely.Polygon()
    return shapely.make_valid(shapely.build_area(shapely.multilinestrings(rings)))


def raised(ground: shapely.Geometry, low: float, high: float) -> Manifold:
    return section(ground).extrude(high - low).translate((0, 0, low))


def block(low: ArrayLike, high: ArrayLike) -> Manifold:
    return Manifold.cube(np.subtract(high, low)).translate(low)


def union(solids: Iterable[Manifold]) -> Manifold:
    """Unite solids, skipping empty ones: manifold3d 4.0 can crash on adding those."""
    return Manifold.batch_boolean([it for it in solids if not it.is_empty()], OpType.Add)


def bar(profile: shapely.Geometry, length: float) -> Manifold:
    """Extrude a profile in y and z along x, from 0."""
    return section(profile).extrude(length).transform([[0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0]])


def with_slopes(ground: shapely.Geometry, low: float, top: float, slope: float) -> Manifold:
    """Extrude walls beyond `top`, with a wedge under each, `slope` times as tall as deep."""
    outline = section(ground)
    walls = outline.extrude(top + 1 - low).translate((0, 0, low))
    chains = (chain for contour in outline.to_polygons() for chain in _undersides(contour))
    wedges = [_wedge(chain, low / 2, top, slope) for chain in chains] if slope else []
    return union([walls, *wedges])


def _undersides(contour: Floats) -> Iterator[Floats]:
    """The runs of edges that face down, which are those that lead to the right."""
    faces_down = np.roll(contour[:, 0], -1) - contour[:, 0] > 1e-6
    first = faces_down.argmin()
    points, faces_down = np.roll(contour, -first, axis=0), np.roll(faces_down, -first)
    points = np.vstack((points, points[:1]))
    changes = np.flatnonzero(np.diff(faces_down, prepend=False, append=False))
    for begin, end in changes.reshape(-1, 2):
        yield points[begin : end + 1]


def _wedge(chain: Floats, low: float, top: float, slope: float) -> Manifold:
    back, toe, apex = _LIP, -_LIP - slope * (top - low), top + 2 * _LIP / slope
    profile = np.array([(0, toe, low), (0, back, low), (0, back, apex)])
    vertices = (np.pad(chain, ((0, 0), (0, 1)))[:, None] + profile).reshape(-1, 3)
    strip = np.array([(0, 1, 4), (0, 4, 3), (1, 2, 5), (1, 5, 4), (2, 0, 3), (2, 3, 5)])
    sides = (3 * np.arange(len(chain) - 1)[:, None, None] + strip).reshape(-1, 3)
    faces = np.vstack((sides, (2, 1, 0), len(vertices) - np.array([3, 2, 1])))
    return Manifold(Mesh64(vertices, faces.astype(np.uint64)))


def quiet_seams(points: Floats, period: float) -> list[float]:
    """Seam positions near 0 and far from all `points`, so that both sides of the cut match."""
    near = np.sort((points + period / 2) % period - period / 2)
    near = np.concatenate(([-period / 4], near[np.abs(near) < period / 4], [period / 4]))
    widest = np.argsort(-np.round(np.diff(near), 4), kind="stable")[:4]
    return list((0.47 * near[widest] + 0.53 * near[widest + 1]).tolist())


def bent(flat: Manifold, steps: Sequence[float], onto: Mapping3D, open_at: Sequence[Plane]) -> Mesh:
    """Drop the faces in the open planes, cut the rest at every step of x (and y), and map it.

    Bending moves only vertices, so a face that was left whole would sag.
    """
    mesh = to_mesh(flat.as_original(0).simplify(_NOISE / 100))
    kept = np.ones(len(mesh.faces), np.bool_)
    for axis, value in open_at:
        kept &= ~(np.abs(mesh.vertices[:, axis] - value) < 1e-7)[mesh.faces].all(axis=1)
    units = np.append(steps, np.ones(3 - len(steps)))
    mesh = Mesh(mesh.vertices / units, mesh.faces[kept])
    for axis, step in enumerate(steps):
        mesh = sliced(mesh, axis, 2 * _NOISE / step)
    return Mesh(np.ascontiguousarray(onto(mesh.vertices * units)), mesh.faces)


def sewn(*patches: Mesh) -> Manifold:
    """One solid from patches whose open edges meet."""
    mesh = sewn_up(together(patches))
    return to_manifold(mesh) if len(mesh.faces) else Manifold()


def rolled(
    flat: Manifold, period: float, facets: int, radius: _Radius, y_steps: Sequence[float] = ()
) -> Manifold:
    """Roll a flat solid into a tube: x goes anticlockwise about the z axis, and y up it."""
    corners = np.exp(1j * np.arange(facets + 1) * math.tau / facets)

    def onto(points: Floats) -> Floats:
        # Points go onto the facets, not onto the circle, so that each facet stays one plane.
        around = np.interp(points[:, 0], np.linspace(0, period, facets + 1), corners)
        around = around * radius(points)
        return np.column_stack((around.real, around.imag, points[:, 1]))

    return sewn(bent(flat, [period / facets, *y_steps], onto, [(0, 0), (0, period)]))


def finished(solid: Manifold, genus: int | None) -> Mesh:
    """Convert to a mesh, remove features too small for float32, and check it."""
    return checked(unstuck(to_mesh(solid.as_original(0).simplify(_NOISE))), genus)


def to_mesh(solid: Manifold) -> Mesh:
    mesh = solid.to_mesh64()
    return Mesh(np.array(mesh.vert_properties[:, :3]), mesh.tri_verts.astype(np.int64))


def to_manifold(mesh: Mesh) -> Manifold:
    try:
        return Manifold(Mesh64(mesh.vertices.astype(np.float64), mesh.faces.astype(np.uint64)))
    except ManifoldError:
        raise MeshError("A seam did not close. Please report the command.") from None
