"""A shaded picture of a solid, made with numpy alone."""

import io
import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from mazesmith.core.arrays import Flags, Floats, Ints, spread
from mazesmith.export.solid.bodies import Body
from mazesmith.export.solid.materials import MATERIALS
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.triangles import Mesh, together
from mazesmith.export.solid.model import Solid

_SAMPLES = 2  # each way, in a pixel
_EMPTY = np.iinfo(np.int64).max
_BATCH = 40_000  # faces drawn at once
_FLOOR = 0.36  # of the light, so that a maze reads in one colour
_BACKGROUND = (246, 245, 241)
_KEY, _FILL = (-0.45, 0.5, 0.74), (0.75, 0.05, 0.66)  # lights, as the camera sees them


def shaded_png(solid: Solid, bodies: Sequence[Body], side: int) -> bytes:
    poses = {it.name: np.eye(4) if it.pose is None else it.pose for it in solid.parts}
    mesh = together([body.mesh.moved(poses[body.part]) for body in bodies])
    width, _, height = mesh.size
    camera = _camera(*solid.view or (52 if height < 0.3 * width else 26, -22))
    seen = Mesh(mesh.vertices @ camera.T, mesh.faces)
    low, high = seen.vertices.min(axis=0), seen.vertices.max(axis=0)
    pixels = side * _SAMPLES
    zoom = 0.86 * pixels / (high - low)[:2].max()

    def framed(it: Mesh) -> Mesh:
        return Mesh((it.vertices @ camera.T - (low + high) / 2) * zoom + pixels / 2, it.faces)

    seen = framed(mesh)

    face, depth = _rasterise(seen, pixels)
    y, x = np.nonzero(face >= 0)
    points = np.column_stack((x + 0.5, y + 0.5, depth[y, x]))
    normals = seen.unit_normals
    key, fill = (np.array(it) / np.linalg.norm(it) for it in (_KEY, _FILL))
    gloss = (key + (0, 0, 1)) / np.linalg.norm(key + (0, 0, 1))
    lit = _lit(seen, points + 2.5 * normals[face[y, x]], key, pixels)
    openness = _ambient_light(depth, face >= 0, zoom)[y, x]

    colours = np.array([list(bytes.fromhex(body.paint[1:])) for body in bodies]) / 255
    paint = np.repeat(0.012 + colours**2.2, [len(body.mesh.faces) for body in bodies], axis=0)
    direct, soft, shine = (
        np.maximum(normals @ light, 0).astype(np.float32)[face[y, x]]
        for light in (key, fill, gloss)
    )
    light = (0.2 + 0.22 * soft) * openness + 0.72 * direct * lit
    glint = 0.2 * shine**36 * lit
    if not bodies[0].colour:
        if solid.material and MATERIALS[solid.material].is_metal:
            light = (
                _mirrored(_smoothed(normals.astype(np.float32)[face], face >= 0, zoom)[y, x])
                * openness
                * (0.55 + 0.45 * lit)
            )
        if cores := [
            relief.to_mesh(build()).moved(poses[it.name])
            for it in solid.parts
            if (build := it.filling or it.core)
        ]:
            is_floor = _on_core(framed(together(cores)), points, normals[face[y, x]], zoom, pixels)
            light, glint = light * np.where(is_floor, _FLOOR, 1), glint * ~is_floor
    linear = paint.astype(np.float32)[face[y, x]] * light[:, None] + glint[:, None]
    picture = np.full((pixels, pixels, 3), _BACKGROUND, np.uint8)
    picture[y, x] = 255 * np.minimum(linear, 1) ** (1 / 2.2)
    file = io.BytesIO()
    Image.fromarray(picture[::-1]).resize((side, side), Image.Resampling.LANCZOS).save(file, "PNG")
    return file.getvalue()


def _on_core(core: Mesh, points: Floats, normals: Floats, zoom: float, pixels: int) -> Flags:
    """Which points are floor: they lie just under the core's surface, and face the same way."""
    rows, columns = points[:, 1].astype(np.int64), points[:, 0].astype(np.int64)
    faces, depths = _rasterise(core, pixels)
    face, depth = faces[rows, columns], depths[rows, columns]
    facing = core.unit_normals[face]
    under = (depth - points[:, 2]) * facing[:, 2] / zoom
    return np.asarray(
        (face >= 0) & (np.abs(under - 0.4) < 0.42) & ((facing * normals).sum(axis=1) > 0.5)
    )


def _smoothed(normals: Floats, is_drawn: Flags, zoom: float) -> Floats:
    """Blend the normals of neighbouring facets, which a mirror would show, but not over edges."""
    reach = max(1, round(0.3 * zoom))
    for axis in (0, 1):
        total = normals.copy()
        for shift in np.linspace(-reach, reach, 6).astype(int):
            other = np.roll(normals * is_drawn[..., None], shift, axis)
            total += other * ((other * normals).sum(axis=2, keepdims=True) > 0.98)
        normals = total / np.linalg.norm(total, axis=2, keepdims=True).clip(1e-9)
    return normals


def _mirrored(normals: Floats) -> Floats:
    """What polished metal reflects of a room with a bright ceiling and two tall windows."""
    across, up, _ = (2 * normals[:, 2:] * normals - (0, 0, 1)).T
    windows = sum(
        it * np.exp(-(((across - at) / 0.3) ** 2)) for at, it in ((-0.55, 0.75), (0.7, 0.4))
    )
    return np.asarray(0.42 + 0.4 * np.maximum(up, -0.35) + windows)


def _camera(elevation: float, turn: float) -> Floats:
    """The view matrix. Its rows point right, up, and towards the eye."""
    up, around = math.radians(elevation), math.radians(turn)
    return _facing(np.array([math.sin(around), -math.cos(around), math.tan(up)]), (0, 0, 1))


def _facing(towards: Floats, up: tuple[int, int, int]) -> Floats:
    right = np.cross(up, towards)
    rows = np.array([right, np.cross(towards, right), towards])
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def _rasterise(mesh: Mesh, pixels: int) -> tuple[Ints, Floats]:
    """For each pixel the nearest face, or -1, and its z. Each face is filled row by row."""
    nearest = np.full(pixels * pixels, _EMPTY)
    normals, corners = mesh.normals, mesh.corners
    front = np.flatnonzero(normals[:, 2] > 1e-9)
    for faces in np.array_split(front, len(front) // _BATCH + 1):
        a, b = corners[:, faces], np.roll(corners[:, faces], 1, axis=0)
        first, last = (
            np.clip(np.ceil(it - 0.5), 0, pixels).astype(np.int64)
            for it in (a[..., 1].min(axis=0), a[..., 1].max(axis=0))
        )
        owner, row = spread(last - first)
        row += first[owner]
        ax, ay, bx, by = a[:, owner, 0], a[:, owner, 1], b[:, owner, 0], b[:, owner, 1]
        crosses = (ay <= row + 0.5) != (by <= row + 0.5)
        xs = ax + (bx - ax) * (row + 0.5 - ay) / np.where(crosses, by - ay, 1)
        ends = (np.where(crosses, xs, pixels).min(axis=0), np.where(crosses, xs, 0).max(axis=0))
        left, right = (np.clip(np.ceil(it - 0.5), 0, pixels).astype(np.int64) for it in ends)
        slopes = -normals[faces[owner], :2] / normals[faces[owner], 2:]
        from_corner = np.column_stack((left + 0.5 - ax[0], row + 0.5 - ay[0]))
        at_left = a[0, owner, 2] + (slopes * from_corner).sum(axis=1)
        span, step = spread(np.maximum(right - left, 0))
        z = at_left[span] + slopes[span, 0] * step
        # Depth and face in one number, so that one minimum settles both.
        packed = (np.rint((4 * pixels - z) * 256).astype(np.int64) << 32) + faces[owner][span]
        np.minimum.at(nearest, (row * pixels + left)[span] + step, packed)
    image = nearest.reshape(pixels, pixels)
    is_drawn = image != _EMPTY
    depth = np.where(is_drawn, 4 * pixels - (image >> 32) / 256, -pixels)
    return np.where(is_drawn, image & 0xFFFFFFFF, -1), depth


def _lit(mesh: Mesh, points: Floats, light: Floats, pixels: int) -> Floats:
    """The share of the light that reaches each point, by shadow mapping."""
    view = _facing(light, (0, 1, 0))
    vertices = mesh.vertices @ view.T
    low = vertices.min(axis=0)
    zoom = (pixels - 8) / np.ptp(vertices[:, :2], axis=0).max()
    depth = _rasterise(Mesh((vertices - low) * zoom + 4, mesh.faces), pixels)[1]
    x, y, z = ((points @ view.T - low) * zoom + 4).T
    column, row = (np.clip(it.astype(np.int64), 1, pixels - 2) for it in (x, y))
    taps = [depth[row + down, column + across] < z + 2.5 for across in (-1, 1) for down in (-1, 1)]
    return np.asarray(np.mean(taps, axis=0), np.float32)


def _ambient_light(depth: Floats, is_drawn: Flags, zoom: float) -> Floats:
    """Ambient occlusion: dim what lies deeper than its surroundings. `zoom` is pixels per mm."""
    reach = max(2, round(zoom))
    around = _blurred(depth * is_drawn, reach) / np.maximum(_blurred(1.0 * is_drawn, reach), 1e-6)
    return np.asarray(1 - 0.65 * np.clip((around - depth) / (0.8 * reach), 0, 1))


def _blurred(values: Floats, reach: int) -> Floats:
    for _ in range(2):
        sums = np.pad(values, ((reach + 1, reach), (0, 0))).cumsum(axis=0)
        values = (sums[2 * reach + 1 :] - sums[: -2 * reach - 1]).T / (2 * reach + 1)
    return values
