"""The built-in models. Each is a mesh of any size."""

import math
from collections.abc import Callable
from itertools import product

import numpy as np
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.meshes.topology import unit
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.export.solid.mesh import relief


def torus(band: float) -> Mesh:
    """Make a torus whose tube is this share of its diameter."""
    turns = np.linspace(0, math.tau, 160, endpoint=False)
    return _tube(np.column_stack((np.cos(turns), np.sin(turns), 0 * turns)), band / (1 - band))


def knot() -> Mesh:
    """Make a trefoil knot, whose strands keep clear of each other."""
    t = np.linspace(0, math.tau, 420, endpoint=False)
    x, y = np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t)
    return _tube(np.column_stack((x, y, -1.35 * np.sin(3 * t))), 0.58)


def _tube(spine: Floats, radius: float, sides: int = 48) -> Mesh:
    """Sweep a circle round a closed curve that nowhere runs upright."""
    ahead = unit(np.roll(spine, -1, axis=0) - np.roll(spine, 1, axis=0))
    right = unit(np.cross(ahead, (0, 0, 1)))[:, None]
    turns = np.linspace(0, math.tau, sides, endpoint=False)[:, None]
    rings = np.cos(turns) * right + np.sin(turns) * np.cross(ahead[:, None], right)
    a = np.arange(len(spine) * sides).reshape(-1, sides)
    # The other corners of each quad, whose two triangles are abc and cda.
    b, c, d = (np.roll(a, step, (0, 1)) for step in ((0, -1), (-1, -1), (-1, 0)))
    faces = np.stack((a, b, c, c, d, a), axis=2).reshape(-1, 3)
    return Mesh((spine[:, None] + radius * rings).reshape(-1, 3), faces)


def egg() -> Mesh:
    """Make an egg with a flat foot: a sphere that is drawn out, and tapers upward."""
    points, faces = relief.to_mesh(Manifold.sphere(1, 128))
    taper = 1 - 0.16 * points[:, 2]
    shell = Mesh(points * np.outer(taper, (1, 1, 0)) + points * (0, 0, 1.3), faces)
    return relief.to_mesh(relief.to_manifold(shell).trim_by_plane((0, 0, 1), -1.2))


def pyramid() -> Mesh:
    corners = [(x, y, 0) for x, y in product((-1, 1), repeat=2)]
    return relief.to_mesh(Manifold.hull_points([*corners, (0, 0, 1.5)]))


def dodecahedron() -> Mesh:
    """Make a dodecahedron that lies on one of its faces."""
    golden = (1 + math.sqrt(5)) / 2
    # Its corners are those of a cube, and of three golden rectangles.
    cube = list(product((-1, 1), repeat=3))
    rectangle = np.multiply(cube, (0, 1 / golden, golden))
    rectangles = [np.roll(rectangle, turn, axis=1) for turn in range(3)]
    solid = Manifold.hull_points(np.unique(np.vstack([cube, *rectangles]), axis=0))
    return relief.to_mesh(solid.rotate((math.degrees(math.atan(golden)), 0, 0)))


# By the width of a band over the diameter, which only a torus has.
MODELS: dict[str, Callable[[float], Mesh]] = {
    "torus": torus,
    "cube": lambda _: relief.to_mesh(Manifold.cube((1, 1, 1))),
    "sphere": lambda _: relief.to_mesh(Manifold.sphere(1, 128)),
    "knot": lambda _: knot(),
    "pyramid": lambda _: pyramid(),
    "egg": lambda _: egg(),
    "dodecahedron": lambda _: dodecahedron(),
}
