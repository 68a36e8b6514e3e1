"""The relief builder: walls raised on a flat base, then bent onto a surface and sewn up.

A form makes its mesh in these steps. A flat form needs only the first two and the last.

1. Get the walls as shapely polygons, from `footprint.py`.
2. Extrude them with `raised` or `with_slopes`, and join them to a base such as a `block`. The
   results are manifolds: closed solids, for which `+` is union, `-` difference and `^`
   intersection.
3. If the form wraps, trim the solid to one period, starting at one of the `quiet_seams`.
4. Make a tube of it with `rolled`. For any other surface, map each patch with `bent`, and join the
   patches with `sewn`.
5. Turn the manifold into a checked mesh with `finished`.

A plate of 1.6 mm, with walls of 2 mm on it, is so:

    walls = upright(footprint(maze, scale, wall_width, fill_rims=False), origin=(0, 0))
    solid = raised(walls.envelope, -1.6, 0) + raised(walls, -0.8, 2)
    mesh = finished(solid, genus=0)

Lengths are in mm. In the flat, x runs round the form, y up it and z out of it, with the floor at
z = 0. Make pieces too large and then trim them, and sink walls into their base as above: a boolean
between faces that merely touch is unreliable.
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

CHORD_ERROR = 0.01  # mm that a facet may stray from the true curve; less takes more triangles
COLOUR_LEVEL = 0.1  # mm above the floor at which the walls' colour begins, to cut clear of it
INLAY_DEPTH = 0.4  # mm that an inlaid solution reaches into the floor: two layers of 0.2

_NOISE = 0.001  # mm: features under this size are removed, so that float32 can't confuse them
_LIP = 0.01  # mm by which a wedge overlaps its wall, so that the two do not merely touch
_SPARE_HEIGHT = 1  # mm by which sloped walls are made too tall, for the form to trim
_ON_A_PLANE = 1e-7  # mm: allows only for the rounding of float64
_SEAMS_OFFERED = 4  # each that fails costs a whole build

# The corners of two triangular profiles in a row are 0, 1, 2 and 3, 4, 5. These faces join them.
_PRISM_SIDES = np.array([(0, 1, 4), (0, 4, 3), (1, 2, 5), (1, 5, 4), (2, 0, 3), (2, 3, 5)])

Mapping3D = Callable[[Floats], Floats]  # from (n, 3) flat points to their (n, 3) places in space
_Radius = Callable[[Floats], Floats]  # from (n, 3) flat points to their distances from the axis
Plane = tuple[int, float]  # an axis, and the value on it: (0, 5.0) is the plane x = 5


# Circles


def facets_for(radius: float, error: float = CHORD_ERROR, multiple: int = 4) -> int:
    """Return how many facets keep a polygon within `error` of a circle, rounded up to a multiple.

    A multiple of four gives the full diameter along both axes.
    """
    half_angle = math.acos(radius / (radius + error))
    return multiple * math.ceil(math.pi / half_angle / multiple)


def bore_corners(radius: float, facets: int) -> float:
    """Return the radius at which a bore's corners must lie, for its facets to clear a circle."""
    return (radius + 2 * _NOISE) / math.cos(math.pi / facets)


# Flat solids


def raised(ground: shapely.Geometry, low: float, high: float) -> Manifold:
    """Extrude polygons from z = `low` to z = `high`."""
    return section(ground).extrude(high - low).translate((0, 0, low))


def block(low: ArrayLike, high: ArrayLike) -> Manifold:
    """Return the cuboid between two opposite corners."""
    return Manifold.cube(np.subtract(high, low)).translate(low)


def bar(profile: shapely.Geometry, length: float) -> Manifold:
    """Extrude a profile along x, from 0. The profile's own x and y become y and z."""
    z_to_x = [[0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0]]
    return section(profile).extrude(length).transform(z_to_x)


def union(solids: Iterable[Manifold]) -> Manifold:
    """Unite solids, skipping empty ones: manifold3d 4.0 can crash on adding those."""
    return Manifold.batch_boolean([solid for solid in solids if not solid.is_empty()], OpType.Add)


def with_slopes(ground: shapely.Geometry, low: float, top: float, slope: float) -> Manifold:
    """Extrude walls from z = `low`, with a wedge under each so that it prints without supports.

    On an upright tube the walls stand out sideways, and their sides towards -y would overhang. A
    wedge drops `slope` mm in y for each mm of z; a slope of 0 adds none. The walls reach beyond
    z = `top`, and the caller trims them.

        y   |______
        ^   | wall |
        |   |______|
        |   |    /
        |   |  /  wedge
        |   |/
        +------------> z
    """
    outline = section(ground)
    walls = outline.extrude(top + _SPARE_HEIGHT - low).translate((0, 0, low))
    solids = [walls]
    if slope:
        for contour in outline.to_polygons():
            solids += [_wedge(chain, low / 2, top, slope) for chain in _undersides(contour)]
    return union(solids)


def _undersides(contour: Floats) -> Iterator[Floats]:
    """Yield the (n, 2) points of each run of a closed contour's edges that faces down.

    The solid lies to the left of its contour, so those are the edges that lead towards +x.
    """
    faces_down = np.roll(contour[:, 0], -1) - contour[:, 0] > 1e-6
    # Start at an edge that does not face down, so that no run is split by the contour's end.
    first = faces_down.argmin()
    faces_down = np.roll(faces_down, -first)
    points = np.roll(contour, -first, axis=0)
    points = np.vstack((points, points[:1]))
    changes = np.flatnonzero(np.diff(faces_down, prepend=False, append=False))
    for begin, end in changes.reshape(-1, 2):
        yield points[begin : end + 1]


def _wedge(chain: Floats, low: float, top: float, slope: float) -> Manifold:
    """Sweep a triangle along the (n, 2) points of a wall's underside."""
    toe_y = -_LIP - slope * (top - low)
    apex_z = top + 2 * _LIP / slope
    profile = np.array([(0, toe_y, low), (0, _LIP, low), (0, _LIP, apex_z)])
    path = np.column_stack((chain, np.zeros(len(chain))))
    vertices = (path[:, None] + profile).reshape(-1, 3)

    profile_starts = 3 * np.arange(len(chain) - 1)
    sides = (profile_starts[:, None, None] + _PRISM_SIDES).reshape(-1, 3)
    first_cap = (2, 1, 0)
    last_cap = np.arange(len(vertices) - 3, len(vertices))
    faces = np.vstack((sides, first_cap, last_cap))
    return Manifold(Mesh64(vertices, faces.astype(np.uint64)))


# Bending


def quiet_seams(points: Floats, period: float) -> list[float]:
    """Return a few places at which to cut a repeating pattern, the best first.

    `points` are the coordinates of the pattern's corners, along the axis on which it repeats. A
    seam that is far from them all gives a cut whose two sides match. Each lies within a quarter
    of a period of 0. `soundness.first_sound` tries them in turn.
    """
    wrapped = np.sort((points + period / 2) % period - period / 2)
    near = wrapped[np.abs(wrapped) < period / 4]
    bounds = np.concatenate(([-period / 4], near, [period / 4]))
    gaps = np.round(np.diff(bounds), 4)  # so that noise does not choose between equal gaps
    widest = np.argsort(-gaps, kind="stable")[:_SEAMS_OFFERED]
    # A little off the middle of a gap, where a symmetric pattern may have a vertex.
    seams = 0.47 * bounds[widest] + 0.53 * bounds[widest + 1]
    return list(seams.tolist())


def bent(flat: Manifold, steps: Sequence[float], onto: Mapping3D, open_at: Sequence[Plane]) -> Mesh:
    """Map a flat solid onto a surface, and return the patch that this makes.

    Bending moves only vertices, so a long face would sag. Faces are therefore first cut at every
    multiple of `steps[0]` in x, and of `steps[1]` in y if there is one. Those that lie in a plane
    of `open_at` are dropped, which leaves the patch open there for `sewn` to join.
    """
    mesh = to_mesh(flat.as_original(0).simplify(_NOISE / 100))
    is_kept = np.ones(len(mesh.faces), np.bool_)
    for axis, value in open_at:
        is_on_plane = np.abs(mesh.vertices[:, axis] - value) < _ON_A_PLANE
        is_kept &= ~is_on_plane[mesh.faces].all(axis=1)

    # `sliced` cuts at whole numbers, so measure in steps meanwhile.
    units = np.ones(3)
    units[: len(steps)] = steps
    mesh = Mesh(mesh.vertices / units, mesh.faces[is_kept])
    for axis, step in enumerate(steps):
        mesh = sliced(mesh, axis, snap=2 * _NOISE / step)
    return Mesh(np.ascontiguousarray(onto(mesh.vertices * units)), mesh.faces)


def sewn(*patches: Mesh) -> Manifold:
    """Join patches whose open edges meet into one solid. Raise MeshError if they don't meet."""
    mesh = sewn_up(together(patches))
    return to_manifold(mesh) if len(mesh.faces) else Manifold()


def rolled(
    flat: Manifold, period: float, facets: int, radius: _Radius, y_steps: Sequence[float] = ()
) -> Manifold:
    """Roll a flat solid into a tube: x goes anticlockwise about the z axis, and y up it.

    The solid must be trimmed to run from x = 0 to x = `period`. `radius` gives each flat point's
    distance from the axis, such as `lambda points: 10 + points[:, 2]`. If that curves with y,
    give `y_steps` one number: how often to cut the faces along y.
    """
    corner_xs = np.linspace(0, period, facets + 1)
    unit_corners = np.exp(1j * np.arange(facets + 1) * math.tau / facets)  # as x + iy

    def onto(points: Floats) -> Floats:
        # Points go onto the facets, not onto the circle, so that each facet stays one plane.
        around = np.interp(points[:, 0], corner_xs, unit_corners) * radius(points)
        return np.column_stack((around.real, around.imag, points[:, 1]))

    steps = [period / facets, *y_steps]
    return sewn(bent(flat, steps, onto, open_at=[(0, 0), (0, period)]))


# Between shapely, manifolds and meshes


def finished(solid: Manifold, genus: int | None) -> Mesh:
    """Turn a manifold into a mesh that is fit to write, or raise MeshError.

    Features too small for float32 are removed. It must be one body with `genus` holes through it:
    0 for a plate, 1 for a ring. With None it may be any number of bodies, of any genus.
    """
    return checked(unstuck(to_mesh(without_noise(solid))), genus)


def without_noise(solid: Manifold) -> Manifold:
    """Remove features too small for float32. That may part a sliver from the rest."""
    return solid.as_original(0).simplify(_NOISE)


def section(ground: shapely.Geometry) -> CrossSection:
    """Convert shapely polygons to a cross-section, leaving out any lines and points."""
    parts = shapely.get_parts(shapely.get_parts(ground))  # a collection may hold a multipolygon
    polygons = shapely.orient_polygons(parts[shapely.area(parts) > 0])
    rings = shapely.get_rings(polygons)
    return CrossSection([shapely.get_coordinates(ring)[:-1] for ring in rings])


def to_shapely(outline: CrossSection) -> shapely.Geometry:
    """Convert a cross-section, such as a slice of a manifold, to valid shapely polygons."""
    rings = [shapely.LinearRing(contour) for contour in outline.to_polygons()]
    if not rings:
        return shapely.Polygon()
    return shapely.make_valid(shapely.build_area(shapely.multilinestrings(rings)))


def to_mesh(solid: Manifold) -> Mesh:
    """Convert a manifold to a mesh as it is, unchecked. For a part to print, use `finished`."""
    mesh = solid.to_mesh64()
    return Mesh(np.array(mesh.vert_properties[:, :3]), mesh.tri_verts.astype(np.int64))


def to_manifold(mesh: Mesh) -> Manifold:
    """Convert a closed mesh to a manifold. Raise MeshError if it is open."""
    try:
        return Manifold(Mesh64(mesh.vertices.astype(np.float64), mesh.faces.astype(np.uint64)))
    except ManifoldError:
        raise MeshError("A seam did not close. Please report the command.") from None
