"""Making one closed, outward body of a model as people have it.

Each mend that the user should know of appends a sentence to the `notes` that it is given.
"""

from collections.abc import Sequence

import numpy as np
from manifold3d import Manifold

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import InputError, counted
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import pieces
from mazesmith.core.meshes.topology import edge_keys, half_edges, sums
from mazesmith.core.meshes.triangles import Mesh, as_read, together, unstuck
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.soundness import faults
from mazesmith.export.solid.mesh.untangling import with_few_untangled

_DECIMALS = 5  # of a mm, to which coordinates are rounded: about what float32 holds
_WELD = 2e-6  # of the model's size: the two sides of a seam differ only by a file's rounding
_THINNEST = 1e-4  # of its size: with less volume for its area, it is a sheet
_LARGEST_HOLE = 0.1  # of its area. A larger hole is no slip, and a flat patch would be a guess.
_ALL_HOLES = 3 * _LARGEST_HOLE  # of its area, for all holes together
_SPECK = 0.02  # of the largest piece's volume: a loose piece up to this is dropped, not refused
_NO_VOLUME = 1e-6  # mm³: a piece under this is not worth a note

_MOST_FACES = 120_000  # more keep finer detail, but slow every later step
_CLEANING_ERROR = 1e-5  # of its size, by which faces are merged even when they are few
_THINNING_ERRORS = (0.0002, 0.0005, 0.001, 0.002)  # of its size, tried in turn when they are many

_VOXELS = 200  # along a cube of its box's volume, if it must be rebuilt. Time grows as the cube.
_VOXEL_MARGIN = 3.5  # voxels round the model, so that the blurred surface closes within the grid
_VOXEL_BLUR = 0.9  # voxels: more smooths their steps better, but softens detail
_SURFACE_VALUE = 0.4987  # a half, but off it, so that the surface runs through no grid point


class InPiecesError(InputError):
    """A model is several bodies that don't touch."""


def fitted(mesh: Mesh, size: float) -> Mesh:
    """Scale a mesh to a longest side of `size`, and stand it on z = 0, centred on the z axis."""
    used = mesh.vertices[np.unique(mesh.faces)]
    low, high = used.min(axis=0), used.max(axis=0)
    foot = np.append((low + high)[:2] / 2, low[2])
    vertices = (mesh.vertices - foot) * size / max(high - low)
    return Mesh(np.round(vertices, _DECIMALS), mesh.faces)


def mended(bodies: Sequence[Mesh], size: float, name: str) -> tuple[Mesh, list[str]]:
    """Return one sound body with a longest side of `size`, and notes on what was mended.

    If there can be none, InputError is raised, which calls the model `name`. Faces keep their
    corners' order unless they must be joined, thinned or rebuilt.
    """
    whole = together(bodies)
    if np.ptp(whole.vertices[np.unique(whole.faces)], axis=0).max() < 1e-12:
        raise InputError(f"{name} has no size.")
    is_a_sheet = f"{name} encloses nothing: it is a sheet. Give it a thickness."
    notes: list[str] = []

    mesh = _weld(fitted(whole, size), _WELD * size)
    mesh = _drop_doubled_faces(mesh)
    if not len(mesh.faces):
        raise InputError(is_a_sheet)
    mesh = _orient_faces(mesh, notes)
    mesh = _fill_holes(mesh, name, notes)
    piece_of_face = _piece_of_each_face(mesh)
    mesh = _turn_outward(mesh, piece_of_face, notes)
    if abs(mesh.volume) < _THINNEST * size * mesh.area:
        raise InputError(is_a_sheet)

    solid = relief.to_manifold(mesh)
    is_in_pieces = piece_of_face.max() > 0
    if is_in_pieces or len(mesh.faces) > _MOST_FACES or faults(mesh, solid.genus()):
        mesh = _make_one_sound_body(solid, size, name, notes)
    mesh = as_read(fitted(mesh, size))
    return Mesh(np.round(mesh.vertices.astype(np.float64), _DECIMALS), mesh.faces), notes


# Closing the surface


def _weld(mesh: Mesh, within: float) -> Mesh:
    """Merge the vertices that are within this distance, and drop the faces that collapse."""
    from scipy.spatial import KDTree

    points, faces = as_read(mesh)
    close_pairs = KDTree(points).query_pairs(within, output_type="ndarray")
    cluster = pieces(len(points), close_pairs)
    vertices = np.empty((cluster.max() + 1, 3))
    vertices[cluster] = points
    faces = cluster[faces].astype(np.int64)
    is_proper = (faces != np.roll(faces, 1, axis=1)).all(axis=1)
    return Mesh(vertices, faces[is_proper])


def _drop_doubled_faces(mesh: Mesh) -> Mesh:
    """Keep at most one of the faces that have the same three vertices.

    Two that are back to back cancel, as where two blocks touch.
    """
    faces = mesh.faces
    # Sorting by rows is much quicker than np.unique with an axis.
    triples = np.sort(faces)
    order = np.lexsort(triples.T)
    is_new_triple = np.diff(triples[order], axis=0, prepend=-1).any(axis=1)
    triple_of_face = np.empty(len(faces), np.int64)
    triple_of_face[order] = np.cumsum(is_new_triple) - 1

    # Going round a face, its vertex numbers rise twice if it is wound one way, and else once.
    rises = (faces < np.roll(faces, -1, axis=1)).sum(axis=1)
    windings = np.where(rises == 2, 1, -1)
    net_windings = np.bincount(triple_of_face, windings)
    kept = np.flatnonzero(net_windings[triple_of_face] * windings > 0)
    is_double_sided = len(kept) < len(faces) / 10  # its maker gave every face a back
    if is_double_sided:
        kept = np.arange(len(faces))
    _, first_of_triple = np.unique(triple_of_face[kept], return_index=True)
    return Mesh(mesh.vertices, faces[np.sort(kept[first_of_triple])])


def _half_edges_by_edge(faces: Ints) -> tuple[Ints, Ints]:
    """Return the half-edges sorted by their edges, and the number of each one's edge.

    Half-edge n belongs to face n // 3.
    """
    keys = edge_keys(faces)
    halves = np.argsort(keys)
    is_new_edge = np.diff(keys[halves], prepend=-1) > 0
    return halves, np.cumsum(is_new_edge) - 1


def _flip_faces(mesh: Mesh, is_flipped: Flags) -> Mesh:
    return Mesh(mesh.vertices, np.where(is_flipped[:, None], mesh.faces[:, ::-1], mesh.faces))


def _orient_faces(mesh: Mesh, notes: list[str]) -> Mesh:
    """Turn the faces that disagree with most of their piece about which side is out."""
    halves, edge = _half_edges_by_edge(mesh.faces)
    has_two_faces = np.bincount(edge)[edge] == 2
    pairs = halves[has_two_faces].reshape(-1, 2)
    # Neighbours that agree run along their common edge in opposite directions.
    tails, _ = half_edges(mesh.faces)
    do_clash = tails[pairs[:, 0]] == tails[pairs[:, 1]]
    if not do_clash.any():
        return mesh

    # In a graph with each face as it is (n) and turned over (n + count), link the neighbours that
    # agree. Each piece of the model then gives two components: one for each way to orient it.
    count = len(mesh.faces)
    links = pairs // 3
    links[do_clash, 1] += count
    turned_links = (links + count) % (2 * count)
    component = pieces(2 * count, np.vstack((links, turned_links)))
    as_it_is, turned_over = component[:count], component[count:]

    components = component.max() + 1
    tie_breaks = np.linspace(0, 0.5, components)
    votes = np.bincount(as_it_is, minlength=components) + tie_breaks
    is_wrong = votes[as_it_is] < votes[turned_over]
    notes.append(f"Turned {counted(int(is_wrong.sum()), 'face')} that faced the wrong way.")
    return _flip_faces(mesh, is_wrong)


def _hole_edges(faces: Ints) -> tuple[Ints, Ints]:
    """Return the tails and heads of the half-edges that border holes.

    Those are the ones left over when each is cancelled against one that runs the other way.
    """
    halves, edge = _half_edges_by_edge(faces)
    tails, heads = half_edges(faces)
    tails, heads = tails[halves], heads[halves]
    directions = np.sign(heads - tails)
    excess = np.bincount(edge, directions).astype(np.int64)
    in_majority = np.flatnonzero(excess[edge] * directions > 0)
    open_edges, first_of_edge = np.unique(edge[in_majority], return_index=True)
    left_over = in_majority[first_of_edge].repeat(np.abs(excess[open_edges]))
    return tails[left_over], heads[left_over]


def _fill_holes(mesh: Mesh, name: str, notes: list[str]) -> Mesh:
    """Fill each hole with a fan of faces about its middle. Refuse holes that are large."""
    tails, heads = _hole_edges(mesh.faces)
    if not len(tails):
        return mesh
    piece_of_vertex = pieces(len(mesh.vertices), np.column_stack((tails, heads)))
    _, hole_of_edge = np.unique(piece_of_vertex[tails], return_inverse=True)
    middles = sums(hole_of_edge, mesh.vertices[tails]) / np.bincount(hole_of_edge)[:, None]
    fans = Mesh(
        np.vstack((mesh.vertices, middles)),
        np.column_stack((heads, tails, len(mesh.vertices) + hole_of_edge)),
    )

    areas = np.bincount(hole_of_edge, norms(fans.normals) / 2)
    if areas.max() > _LARGEST_HOLE * mesh.area or areas.sum() > _ALL_HOLES * mesh.area:
        raise InputError(
            f"{name} is open, and its holes are too large to fill. Close it, or thicken it."
        )
    widest = 2 * norms(mesh.vertices[tails] - middles[hole_of_edge]).max()
    notes.append(f"Filled {counted(len(areas), 'hole')}, of up to {widest:.2g} mm across.")
    return Mesh(fans.vertices, np.vstack((mesh.faces, fans.faces)))


def _piece_of_each_face(mesh: Mesh) -> Ints:
    """Number the groups of faces that edges join, and return the number of each face's group."""
    halves, edge = _half_edges_by_edge(mesh.faces)
    faces_in_a_row = np.column_stack((halves[:-1], halves[1:])) // 3
    do_share_an_edge = np.diff(edge) == 0
    return pieces(len(mesh.faces), faces_in_a_row[do_share_an_edge])


def _turn_outward(mesh: Mesh, piece_of_face: Ints, notes: list[str]) -> Mesh:
    """Turn each piece that is inside out. A cavity so becomes a piece within another."""
    first_corners = mesh.vertices[mesh.faces[:, 0]]
    volumes = np.bincount(piece_of_face, (first_corners * mesh.normals).sum(axis=1))  # times six
    largest = np.abs(volumes).argmax()
    if volumes[largest] < 0:
        notes.append("The model was inside out, and has been turned.")
    return _flip_faces(mesh, volumes[piece_of_face] < 0)


# Making one body of it


def _make_one_sound_body(solid: Manifold, size: float, name: str, notes: list[str]) -> Mesh:
    """Unite a solid's pieces, drop its specks and thin it. If it is still unsound, rebuild it."""
    united = solid
    bodies = solid.decompose()
    if len(bodies) > 1:
        united = relief.union(bodies)
        absorbed = len(bodies) - len(united.decompose())
        if absorbed > 0:
            notes.append(f"Joined {absorbed + 1} pieces that overlap, or lie one within another.")

    mends: list[str] = []  # they hold only if this attempt is kept
    body = _largest_piece(united, name, mends)
    if body.num_tri() > _MOST_FACES:
        body = _thin(body, size, mends)
    else:
        body = body.as_original(0).simplify(_CLEANING_ERROR * size)
    mesh = _to_tidy_mesh(body)
    if faults(mesh, genus=None):
        return _rebuild(solid, size, name, notes)
    notes += mends
    return mesh


def _rebuild(solid: Manifold, size: float, name: str, notes: list[str]) -> Mesh:
    """Give a solid that cuts itself a new surface, or raise InputError if that is unsound too."""
    notes.append("The model cuts itself, so its surface was rebuilt. Fine detail is softer.")
    body = _largest_piece(_resample(solid), name, notes)
    mesh = _to_tidy_mesh(_thin(body, size, notes=[]))  # these triangles were never the user's
    if found := faults(mesh, genus=None):
        raise InputError(f"{name} can't be mended: {found[0]}. Repair it in a mesh editor.")
    return mesh


def _largest_piece(solid: Manifold, name: str, notes: list[str]) -> Manifold:
    """Return a solid's largest piece. Raise InputError if any other is more than a speck."""
    bodies = solid.decompose() or [solid]
    largest, *others = sorted(bodies, key=lambda body: body.volume(), reverse=True)
    loose = [body for body in others if body.volume() > _NO_VOLUME]
    large = [body for body in loose if body.volume() > _SPECK * largest.volume()]
    if large:
        raise InPiecesError(
            f"{name} is in {len(large) + 1} pieces that don't touch, and a maze needs one. Join "
            "them, or save one alone."
        )
    if loose:
        notes.append(f"Left out {counted(len(loose), 'small loose piece')}.")
    return largest


def _thin(solid: Manifold, size: float, notes: list[str]) -> Manifold:
    """Merge faces, by as little as brings them to a number that is quick to work on."""
    count = solid.num_tri()
    errors: Sequence[float] = _THINNING_ERRORS
    if count > 4 * _MOST_FACES:
        errors = errors[1:]  # on so many faces the finest is slow, and unlikely to be enough
    solid = solid.as_original(0)
    for error in errors:
        solid = solid.simplify(error * size)
        if solid.num_tri() <= _MOST_FACES:
            break
    notes.append(
        f"Thinned {count:,} triangles to {solid.num_tri():,}, moving the surface by about "
        f"{error * size:.1g} mm."
    )
    return solid


def _to_tidy_mesh(solid: Manifold) -> Mesh:
    """Convert a solid to a mesh as a reader will see it, with pinches and slight cuts mended."""
    mesh = as_read(unstuck(relief.to_mesh(solid)))
    return with_few_untangled(mesh) or mesh


def _resample(solid: Manifold) -> Manifold:
    """Return the surface of all that the solid encloses, by marching cubes."""
    from scipy.ndimage import gaussian_filter
    from skimage.measure import marching_cubes

    low, high = np.reshape(solid.bounding_box(), (2, 3))
    step = float(np.prod(high - low) ** (1 / 3)) / _VOXELS
    margin = _VOXEL_MARGIN * step
    xs, ys, zs = (np.arange(low[axis] - margin, high[axis] + margin, step) for axis in range(3))

    # One plane of the grid at a time, to save memory.
    plane: Floats = np.stack(np.meshgrid(0.0, ys, zs, indexing="ij"), axis=3).reshape(-1, 3)
    is_inside = [np.array(solid.winding_number(plane + (x, 0, 0))) > 0 for x in xs]
    voxels = np.reshape(is_inside, (len(xs), len(ys), len(zs))).astype(np.float32)
    blurred = gaussian_filter(voxels, _VOXEL_BLUR)
    points, faces, _, _ = marching_cubes(blurred, _SURFACE_VALUE, gradient_direction="ascent")
    return relief.to_manifold(Mesh(points * step + (xs[0], ys[0], zs[0]), faces))
