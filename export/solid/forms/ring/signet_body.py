"""The plain body of a signet ring, which swells from its band into a face of any outline.

The body is the level set of a field of distances. That field blends two others: at the back a
band, and at the top the upright prism of the outline. Marching cubes give its surface, a little too
large, and the true bore and the flat face are then cut.

x runs across the ring, y along the finger, and z up to the face. The bore's axis is x = z = 0.
"""

import numpy as np
import shapely
from manifold3d import Manifold
from skimage.measure import marching_cubes

from mazesmith.core.arrays import Floats
from mazesmith.core.meshes.topology import half_edges
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.solid.forms.ring.signet import Signet
from mazesmith.export.solid.mesh import relief

# In mm.
_STEP = 0.21  # of the grid. A coarser one shows on polished edges
_OFF_THE_GRID = (0.0137, 0.0211, 0.0173)  # so that no flat side passes through its points
_SURPLUS = 0.05  # left in the bore and on the face, so that the cuts cross the surface cleanly
_FACE_EDGE = 0.25  # the radius of its rounding
_THICKER_SIDES = 0.25  # than the back
_OPEN_HOLLOW, _CLOSING_HOLLOW = 0.7, 5.0  # depths under the face
_MELTING = 2.2  # over which the band and the head run into one another

_FAIRING = (0.55, -0.57) * 4  # shares of the way to its neighbours' middle that a vertex moves

# By profile, the radii of the band's outer and inner edges.
_EDGES = {"flat": (0.5, 0.4), "comfort": (0.5, 0.8), "domed": (1.3, 0.4), "court": (1.2, 0.6)}
_SMOOTH_EDGE = 1.5  # radii: the reach of a smooth corner that looks as round
_WIDTH_UNDER_THE_FACE = 0.8  # of the face's length, which the band would reach there
_NARROW_FACE = (0.5, 0.73)  # of the ring's width: from where it needs all the hoop, to none
_BLEND_FROM = -0.15  # bore radii above the axis


def face_height(signet: Signet) -> float:
    return signet.bore_radius + signet.table + signet.polish


def body(signet: Signet, outline: shapely.Geometry) -> Manifold:
    """Build the ring with a blank face. The outline is centred on x = y = 0."""
    top = face_height(signet)
    _, _, half_width, half_length = outline.bounds
    outer = signet.bore_radius + signet.back + _THICKER_SIDES + signet.polish
    reach = (
        np.array([max(outer, half_width), max(half_length, signet.band_width / 2)]) + _MELTING / 2
    )
    low = np.array([*-reach, -outer - 2 * _STEP]) + _OFF_THE_GRID
    high = np.array([*reach, top + 3 * _STEP])
    x, y, z = np.ix_(*(np.arange(*ends, _STEP) for ends in zip(low, high, strict=True)))

    field = _field(signet, outline, *(axis.astype(np.float32) for axis in (x, y, z)))
    points, faces, _, _ = marching_cubes(field, 0.0, gradient_direction="ascent")
    surface = Mesh(low + _STEP * points.astype(np.float64), faces[:, ::-1].astype(np.int64))
    rough = relief.to_manifold(_faired(surface))

    radius = signet.bore_radius - signet.polish
    facets = relief.facets_for(radius, relief.CHORD_ERROR / 2)
    bore = Manifold.cylinder(4 * reach[1], relief.bore_corners(radius, facets), quality=facets)
    along_the_finger = bore.translate((0, 0, -2 * reach[1])).rotate((90, 0, 0))
    return rough.trim_by_plane((0, 0, -1), -top) - along_the_finger


def _faired(mesh: Mesh) -> Mesh:
    """Even out the slivers of marching cubes, by Taubin's smoothing, which shrinks nothing."""
    tails, heads = half_edges(mesh.faces)
    counts = np.bincount(tails)
    points = mesh.vertices.T.copy()
    for share in _FAIRING:
        for values in points:
            values += share * (np.bincount(tails, values[heads]) / counts - values)
    return Mesh(np.ascontiguousarray(points.T), mesh.faces)


def _field(signet: Signet, outline: shapely.Geometry, x: Floats, y: Floats, z: Floats) -> Floats:
    """Return about how far each point of the grid is outside the body. Inside it is negative."""
    top, radius, polish = face_height(signet), signet.bore_radius, signet.polish
    outer_edge, inner_edge = _EDGES[signet.profile]
    # Together they must leave a thin band its width.
    share = min(1.0, signet.back / (outer_edge + inner_edge), signet.band_width / (2 * outer_edge))
    outer_edge, inner_edge = share * outer_edge, share * inner_edge

    # The band widens evenly from the back, and its sides go straight up.
    outer = radius + signet.back + _THICKER_SIDES + polish
    middle = _THICKER_SIDES  # of its outside, which leaves the back the thinnest
    up = ((z + radius) / (top + radius)).clip(0, 1)
    back = signet.band_width / 2 + polish
    front = max(back, _WIDTH_UNDER_THE_FACE * outline.bounds[3])
    beside = np.abs(y) - (back + (front - back) * up**2)
    outside = np.hypot(x, np.minimum(z - middle, 0)) - outer
    band = -_smooth_min(-outside, -beside, _SMOOTH_EDGE * outer_edge)

    # Hollows in the outline close up a little way under the face.
    true, hull = (
        _distances(each, x[:, :, 0], y[:, :, 0])[:, :, None]
        for each in (outline, outline.convex_hull)
    )
    closing = ((top - z - _OPEN_HOLLOW) / _CLOSING_HOLLOW).clip(0, 1)
    head = true + (hull - true) * closing**2 * (3 - 2 * closing)
    blend = ((z - _BLEND_FROM * radius) / (top - _BLEND_FROM * radius)).clip(0, 1)
    blend = blend**2 * (2 - blend)
    # Under a small or a hollow outline, a hoop keeps the shoulders as strong as the back.
    outside_a_hoop = np.hypot(x, z - middle) - outer
    hoop = -_smooth_min(-outside_a_hoop, back - np.abs(y), _SMOOTH_EDGE * outer_edge)
    fillet = _MELTING * ((top - z - _OPEN_HOLLOW) / _MELTING).clip(0.01, 1)
    left, _, right, _ = outline.intersection(shapely.LineString([(-99, 0), (99, 0)])).bounds
    narrowness = float(np.interp(min(-left, right) / outer, _NARROW_FACE, (1, 0)))
    head = head + narrowness * (_smooth_min(head, hoop, fillet) - head)
    whole = np.minimum((1 - blend) * band + blend * head, hoop + _SURPLUS)

    whole = _rounded_max(whole, z - top - _SURPLUS, _FACE_EDGE)
    return _rounded_max(whole, radius - polish - _SURPLUS - np.hypot(x, z), inner_edge)


def _distances(outline: shapely.Geometry, x: Floats, y: Floats) -> Floats:
    """Return the signed distance from the outline of each point of a flat grid."""
    x, y = np.broadcast_arrays(x, y)
    distances = shapely.distance(outline.boundary, shapely.points(x, y))
    return np.asarray(
        np.where(shapely.contains_xy(outline, x, y), -distances, distances), np.float32
    )


def _rounded_max(one: Floats, other: Floats, radius: float) -> Floats:
    """Intersect two fields, with the edge between them rounded."""
    one, other = one + radius, other + radius
    within = np.minimum(np.maximum(one, other), 0)
    return np.asarray(np.hypot(np.maximum(one, 0), np.maximum(other, 0)) + within - radius)


def _smooth_min(one: Floats, other: Floats, reach: Floats | float) -> Floats:
    """Unite two fields, with a fillet between them."""
    nearness = np.maximum(reach - np.abs(one - other), 0) / reach
    return np.asarray(np.minimum(one, other) - reach * nearness**2 / 4)
