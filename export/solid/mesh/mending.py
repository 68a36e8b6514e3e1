"""Making one closed, outward body of a model as people have it. Each mend brings a note."""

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

_WELD = 2e-6  # of the model's size
_LARGEST_HOLE, _SPECK = 0.1, 0.02  # of its area, and of its volume
_MOST_FACES = 120_000
_ERRORS = (0.0002, 0.0005, 0.001, 0.002)  # of its size, by which faces may be merged
_VOXELS = 200  # along a cube of its volume, if it must be rebuilt


def fitted(mesh: Mesh, size: float) -> Mesh:
    """With this longest side, standing on the middle of z = 0."""
    used = mesh.vertices[np.unique(mesh.faces)]
    low, high = used.min(axis=0), used.max(axis=0)
    foot = np.append((low + high)[:2] / 2, low[2])
    return Mesh(np.round((mesh.vertices - foot) * size / max(high - low), 5), mesh.faces)


def mended(bodies: Sequence[Mesh], size: float, name: str) -> tuple[Mesh, list[str]]:
    """Faces keep their corners' order unless they must be joined, thinned or rebuilt."""
    whole, notes = together(bodies), list[str]()
    if np.ptp(whole.vertices[np.unique(whole.faces)], axis=0).max() < 1e-12:
        raise InputError(f"{name} has no size.")
    mesh = _welded(fitted(whole, size), _WELD * size)
    if not len(mesh.faces):
        raise InputError(f"{name} encloses nothing: it is a sheet. Give it a thickness.")
    mesh, piece = _outward(_closed(_agreeing(mesh, notes), name, notes), notes)
    if abs(mesh.volume) < 1e-4 * size * mesh.area:
        raise InputError(f"{name} encloses nothing: it is a sheet. Give it a thickness.")
    solid = relief.to_manifold(mesh)
    if piece.max() or len(mesh.faces) > _MOST_FACES or faults(mesh, solid.genus()):
        mesh = _one_sound_body(solid, size, name, notes)
    mesh = as_read(fitted(mesh, size))
    return Mesh(np.round(mesh.vertices.astype(np.float64), 5), mesh.faces), notes


def _welded(mesh: Mesh, within: float) -> Mesh:
    """Join the vertices of seams, and drop faces that have no area or are there twice."""
    from scipy.spatial import KDTree

    points, faces = as_read(mesh)
    same = pieces(len(points), KDTree(points).query_pairs(within, output_type="ndarray"))
    welded = np.empty((same.max() + 1, 3))
    welded[same] = points
    faces = same[faces].astype(np.int64)
    faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    # Two that are back to back cancel, as where two blocks touch.
    order = np.lexsort((rising := np.sort(faces)).T)
    group = np.empty(len(faces), np.int64)
    group[order] = np.cumsum(np.diff(rising[order], axis=0, prepend=-1).any(axis=1)) - 1
    turns = np.where((faces < np.roll(faces, -1, axis=1)).sum(axis=1) == 2, 1, -1)
    kept = np.flatnonzero(np.bincount(group, turns)[group] * turns > 0)
    if len(kept) < len(faces) / 10:  # every face was given a back
        kept = np.arange(len(faces))
    return Mesh(welded, faces[np.sort(kept[np.unique(group[kept], return_index=True)[1]])])


def _along_edges(faces: Ints) -> tuple[Ints, Ints]:
    """The half-edges in the order of their edges, and the number of each one's edge."""
    order = np.argsort(keys := edge_keys(faces))
    return order, np.cumsum(np.diff(keys[order], prepend=-1) > 0) - 1


def _flipped(mesh: Mesh, which: Flags) -> Mesh:
    return Mesh(mesh.vertices, np.where(which[:, None], mesh.faces[:, ::-1], mesh.faces))


def _agreeing(mesh: Mesh, notes: list[str]) -> Mesh:
    """Turn the faces that disagree with most of their piece about which side is out."""
    (order, edge), count = _along_edges(mesh.faces), len(mesh.faces)
    pairs = order[np.bincount(edge)[edge] == 2].reshape(-1, 2)
    clash = mesh.faces.ravel()[pairs[:, 0]] == mesh.faces.ravel()[pairs[:, 1]]
    if not clash.any():
        return mesh
    # Each face is there twice, once turned over. Those that agree are joined.
    links = pairs // 3 + np.outer(clash, (0, count))
    side = pieces(2 * count, np.vstack((links, (links + count) % (2 * count)))).reshape(2, -1)
    votes = np.bincount(side[0], minlength=side.max() + 1) + np.linspace(0, 0.5, side.max() + 1)
    is_wrong = votes[side[0]] < votes[side[1]]
    notes.append(f"Turned {counted(int(is_wrong.sum()), 'face')} that faced the wrong way.")
    return _flipped(mesh, is_wrong)


def _closed(mesh: Mesh, name: str, notes: list[str]) -> Mesh:
    """Fill each hole with a fan about its middle. Its edges are those with more faces one way."""
    order, edge = _along_edges(mesh.faces)
    tails, heads = (it[order] for it in half_edges(mesh.faces))
    ways = np.sign(heads - tails)
    excess = np.bincount(edge, ways).astype(np.int64)
    if not excess.any():
        return mesh
    spare = np.flatnonzero(excess[edge] * ways > 0)
    spare = spare[np.unique(edge[spare], return_index=True)[1]].repeat(np.abs(excess[excess != 0]))
    tails, heads = tails[spare], heads[spare]
    hole = pieces(len(mesh.vertices), np.column_stack((tails, heads)))[tails]
    hole = np.unique(hole, return_inverse=True)[1]
    middles = sums(hole, mesh.vertices[tails]) / np.bincount(hole)[:, None]
    fans = Mesh(
        np.vstack((mesh.vertices, middles)),
        np.column_stack((heads, tails, len(mesh.vertices) + hole)),
    )
    areas = np.bincount(hole, norms(fans.normals) / 2)
    if areas.max() > _LARGEST_HOLE * mesh.area or areas.sum() > 3 * _LARGEST_HOLE * mesh.area:
        raise InputError(
            f"{name} is open, and its holes are too large to fill. Close it, or thicken it."
        )
    widest = 2 * norms(mesh.vertices[tails] - middles[hole]).max()
    notes.append(f"Filled {counted(len(areas), 'hole')}, of up to {widest:.2g} mm across.")
    return Mesh(fans.vertices, np.vstack((mesh.faces, fans.faces)))


def _outward(mesh: Mesh, notes: list[str]) -> tuple[Mesh, Ints]:
    """Turn each piece that is inside out. A cavity so becomes a piece within another."""
    order, edge = _along_edges(mesh.faces)
    piece = pieces(
        len(mesh.faces), np.column_stack((order[:-1], order[1:]))[np.diff(edge) == 0] // 3
    )
    volumes = np.bincount(piece, (mesh.vertices[mesh.faces[:, 0]] * mesh.normals).sum(axis=1))
    if volumes[np.abs(volumes).argmax()] < 0:
        notes.append("The model was inside out, and has been turned.")
    return _flipped(mesh, volumes[piece] < 0), piece


def _one_sound_body(solid: Manifold, size: float, name: str, notes: list[str]) -> Mesh:
    bodies = solid.decompose()
    joined = relief.union(bodies) if len(bodies) > 1 else solid
    mends: list[str] = []
    mesh = _thinned(_largest(joined, name, mends), size, mends)
    if faults(mesh, None):
        mends = ["The model cuts itself, so its surface was rebuilt. Fine detail is softer."]
        mesh = _thinned(_largest(_resampled(solid), name, mends), size, [], always=True)
        if found := faults(mesh, None):
            raise InputError(f"{name} can't be mended: {found[0]}. Repair it in a mesh editor.")
    count = len(bodies) - len(joined.decompose()) + 1 if len(bodies) > 1 else 1
    notes += [f"Joined {count} pieces that overlap, or lie one within another."] * (count > 1)
    notes += mends
    return mesh


def _largest(solid: Manifold, name: str, notes: list[str]) -> Manifold:
    first, *rest = sorted(solid.decompose() or [solid], key=lambda it: -it.volume())
    rest = [it for it in rest if it.volume() > 1e-6]
    if large := [it for it in rest if it.volume() > _SPECK * first.volume()]:
        raise InputError(
            f"{name} is in {len(large) + 1} pieces that don't touch, and a maze needs one. Join "
            "them, or save one alone."
        )
    notes += [f"Left out {counted(len(rest), 'small loose piece')}."] * bool(rest)
    return first


def _thinned(solid: Manifold, size: float, notes: list[str], always: bool = False) -> Mesh:
    """Merge faces, by as little as brings them to a number that is quick to work on."""
    count, error = solid.num_tri(), 0.0
    solid = solid.as_original(0)
    if count <= _MOST_FACES and not always:
        solid = solid.simplify(1e-5 * size)
    else:
        for error in _ERRORS[count > 4 * _MOST_FACES :]:
            if (solid := solid.simplify(error * size)).num_tri() <= _MOST_FACES:
                break
        notes.append(
            f"Thinned {count:,} triangles to {solid.num_tri():,}, moving the surface by about "
            f"{error * size:.1g} mm."
        )
    mesh = as_read(unstuck(relief.to_mesh(solid)))
    return with_few_untangled(mesh) or mesh


def _resampled(solid: Manifold) -> Manifold:
    """The surface of all that the solid encloses, by marching cubes."""
    from scipy.ndimage import gaussian_filter
    from skimage.measure import marching_cubes

    low, high = np.reshape(solid.bounding_box(), (2, 3))
    step = float(np.prod(high - low) ** (1 / 3)) / _VOXELS
    xs, ys, zs = (
        np.arange(a - 3.5 * step, b + 3.5 * step, step) for a, b in zip(low, high, strict=True)
    )
    plane: Floats = np.stack(np.meshgrid(0.0, ys, zs, indexing="ij"), axis=3).reshape(-1, 3)
    is_in = [np.array(solid.winding_number(plane + (x, 0, 0))) > 0 for x in xs]
    shares = gaussian_filter(np.reshape(is_in, (len(xs), len(ys), len(zs))).astype("f4"), 0.9)
    points, faces, _, _ = marching_cubes(shares, 0.4987, gradient_direction="ascent")
    return relief.to_manifold(Mesh(points * step + (xs[0], ys[0], zs[0]), faces))
