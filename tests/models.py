"""Models of the kinds that people bring, in mm."""

import numpy as np
import trimesh
from manifold3d import CrossSection, Manifold


def _mesh(solid):
    mesh = solid.to_mesh64()
    return trimesh.Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts)


def bracket():
    """Machined, with sharp edges, long thin triangles and two holes."""
    body = Manifold.cube((44, 30, 9)) + Manifold.cube((9, 30, 34))
    body -= Manifold.cylinder(20, 3, 3, 24).translate((30, 15, -1))
    return _mesh(body - Manifold.cylinder(20, 5, 5, 32).rotate((0, 90, 0)).translate((-5, 15, 22)))


def figure():
    """A body and a head, with thin arms and an aerial."""
    body = Manifold.sphere(15, 48).translate((0, 0, 12)).trim_by_plane((0, 0, 1), 0)
    head = Manifold.sphere(10, 40).translate((0, 0, 30))
    arms = Manifold.cylinder(50, 1.5, 1.5, 12).rotate((0, 90, 0)).translate((-25, 0, 18))
    return _mesh(body + head + arms + Manifold.cylinder(25, 1, 1, 12).translate((0, 0, 35)))


def vase(thickness=2):
    heights = np.linspace(0, 45, 16)
    radii = 11 + 3 * np.sin(heights / 9)
    inside = np.column_stack((radii - thickness, heights))[:0:-1]
    profile = [(0, 0), *zip(radii, heights, strict=True), *inside, (0, heights[1])]
    return _mesh(Manifold.revolve(CrossSection([profile]), 48))


def scan(count=60, seed=1):
    """A lumpy, noisy ball of about 4 * count ** 2 triangles."""
    ball, rng = trimesh.creation.uv_sphere(count=[count, count]), np.random.default_rng(seed)
    x, y, z = (ball.vertices + rng.random(3)).T
    lumps = 0.12 * np.sin(4 * x) * np.sin(5 * y) + 0.1 * np.sin(3 * z)
    ball.vertices *= 20 * (1 + lumps + rng.normal(0, 0.05 / count, len(x)))[:, None]
    return ball


def quads_obj(around, across):
    """A torus of quads, with texture seams and a material that is not there."""
    lines = ["mtllib missing.mtl"]
    for a, b in np.ndindex(around, across):
        tube = 0.4 * np.exp(2j * np.pi * b / across)
        point = (1 + tube.real) * np.exp(2j * np.pi * a / around)
        lines.append(f"v {point.real} {point.imag} {tube.imag}")
    lines += [f"vt {a / around} {b / across}" for a, b in np.ndindex(around + 1, across + 1)]
    for a, b in np.ndindex(around, across):
        corners = ((a, b), (a + 1, b), (a + 1, b + 1), (a, b + 1))
        names = (
            f"{i % around * across + j % across + 1}/{i * (across + 1) + j + 1}" for i, j in corners
        )
        lines.append("f " + " ".join(names))
    return "\n".join(lines)
