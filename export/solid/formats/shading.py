"""A shaded picture of a solid, made with numpy alone."""

import io
from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image

from mazesmith.core.arrays import Flags, Floats, Ints, blocks
from mazesmith.core.meshes.topology import unit
from mazesmith.core.meshes.triangles import Mesh, together
from mazesmith.export.geometry.raster import camera, looking, rasterise
from mazesmith.export.solid.bodies import Body
from mazesmith.export.solid.materials import MATERIALS
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.model import Solid, usual_view

_FLOOR = 0.36  # of the light, so that a maze reads in one colour
_BACKGROUND = (246, 245, 241)
_KEY, _FILL = unit(np.array([(-0.45, 0.5, 0.74), (0.75, 0.05, 0.66)]))  # as the camera sees them
_GLOSS = unit(_KEY + (0, 0, 1))
_BAND = 64  # rows that are shaded at once


def shaded_png(solid: Solid, bodies: Sequence[Body], side: int) -> bytes:
    """A pixel is four samples. Those that see the same face as the first share its shade."""
    scene, picture = _Scene(solid, bodies, 2 * side), np.empty((side, side, 3), np.uint8)
    for rows in blocks(side, _BAND):
        faces = scene.faces[2 * rows.start : 2 * rows.stop]
        firsts = faces[::2, ::2]
        shades = np.full((*firsts.shape, 3), _BACKGROUND, np.float32)
        y, x = np.nonzero(firsts >= 0)
        shades[y, x] = scene.shades(2 * (y + rows.start), 2 * x)
        total = 4 * shades
        for down, across in ((0, 1), (1, 0), (1, 1)):
            y, x = np.nonzero(faces[down::2, across::2] != firsts)
            total[y, x] += scene.shades(2 * (y + rows.start) + down, 2 * x + across) - shades[y, x]
        picture[rows] = total / 4 + 0.5
    Image.fromarray(picture[::-1]).save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


class _Scene:
    """What the camera, the light and the cores see. Coordinates are in samples."""

    def __init__(self, solid: Solid, bodies: Sequence[Body], samples: int) -> None:
        poses = {it.name: np.eye(4) if it.pose is None else it.pose for it in solid.parts}
        mesh = together([body.mesh.moved(poses[body.part]) for body in bodies])
        eye = camera(*solid.view or usual_view(mesh.size))
        turned = mesh.vertices @ eye.T
        low, high = turned.min(axis=0), turned.max(axis=0)
        self.zoom = zoom = 0.86 * samples / (high - low)[:2].max()

        def framed(it: Mesh) -> Mesh:
            return Mesh((it.vertices @ eye.T - (low + high) / 2) * zoom + samples / 2, it.faces)

        seen = framed(mesh)
        self.faces, self.depths = rasterise(seen, samples)
        self.normals, self.lit = seen.unit_normals, _shadow_map(seen, samples * 3 // 4)
        is_drawn = self.faces[::2, ::2] >= 0
        self.around = _depth_around(self.depths[::2, ::2], is_drawn, max(1, round(zoom / 2)))
        colours = np.array([list(bytes.fromhex(body.paint[1:])) for body in bodies]) / 255
        self.paint = np.repeat(0.012 + colours**2.2, [len(it.mesh.faces) for it in bodies], axis=0)
        self.mirror = self.is_floor = None
        if bodies[0].colour:
            return
        if solid.material and MATERIALS[solid.material].is_metal:
            normals = self.normals.astype(np.float32)[self.faces[::2, ::2]]
            self.mirror = _smoothed(normals, is_drawn, zoom / 2)
        if cores := [
            relief.to_mesh(build()).moved(poses[it.name])
            for it in solid.parts
            if (build := it.filling or it.core)
        ]:
            self.is_floor = _floor_test(framed(together(cores)), zoom, samples)

    def shades(self, y: Ints, x: Ints) -> Floats:
        faces, depths = self.faces[y, x], self.depths[y, x]
        points, normals = np.column_stack((x + 0.5, y + 0.5, depths)), self.normals[faces]
        lit = self.lit(points + 3 * normals)
        # What lies deeper than its surroundings gets less of the ambient light.
        sunk = (self.around[y // 2, x // 2] - depths) / (0.8 * max(2, self.zoom))
        openness = 1 - 0.65 * sunk.clip(0, 1)
        direct, soft, shine = np.maximum(normals @ np.transpose((_KEY, _FILL, _GLOSS)), 0).T
        light = (0.2 + 0.22 * soft) * openness + 0.72 * direct * lit
        glint = 0.2 * shine.astype(np.float32).clip(0.5) ** 36 * lit
        if self.mirror is not None:
            smooth = self.mirror[y // 2, x // 2]
            smooth = np.where((smooth * normals).sum(1, keepdims=True) > 0.95, smooth, normals)
            light = _mirrored(smooth) * openness * (0.55 + 0.45 * lit)
        if self.is_floor:
            is_floor = self.is_floor(points, normals)
            light, glint = light * np.where(is_floor, _FLOOR, 1), glint * ~is_floor
        linear = (self.paint[faces] * light[:, None] + glint[:, None]).astype(np.float32)
        return np.where(faces[:, None] < 0, _BACKGROUND, 255 * linear.clip(0, 1) ** (1 / 2.2))


def _floor_test(core: Mesh, zoom: float, samples: int) -> Callable[[Floats, Floats], Flags]:
    """Points are floor if they lie just under the core's surface, and face the same way."""
    faces, depths = rasterise(Mesh(core.vertices / 2, core.faces), samples // 2)
    core_normals = core.unit_normals

    def is_floor(points: Floats, normals: Floats) -> Flags:
        x, y = (points[:, :2].T / 2).astype(np.int64)
        facing, offsets = core_normals[faces[y, x]], (2 * x + 1, 2 * y + 1, 2 * depths[y, x])
        under = np.einsum("nj,nj->n", np.column_stack(offsets) - points, facing) / zoom
        is_alike = np.einsum("nj,nj->n", facing, normals) > 0.5
        return np.asarray((faces[y, x] >= 0) & (np.abs(under - 0.4) < 0.42) & is_alike)

    return is_floor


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


def _shadow_map(mesh: Mesh, pixels: int) -> Callable[[Floats], Floats]:
    """Gives the share of the key light that reaches each point."""
    view = looking(_KEY, (0, 1, 0))
    vertices = mesh.vertices @ view.T
    low = vertices.min(axis=0)
    zoom = (pixels - 8) / np.ptp(vertices[:, :2], axis=0).max()
    depths = rasterise(Mesh((vertices - low) * zoom + 4, mesh.faces), pixels)[1].ravel()

    def lit(points: Floats) -> Floats:
        x, y, z = ((points @ view.T - low) * zoom + 4).T
        column, row = (np.clip(it.astype(np.int64), 1, pixels - 2) for it in (x, y))
        taps = row * pixels + column + np.array([[-pixels], [-1], [1], [pixels]])
        return np.asarray((depths[taps] < z + 2.2).mean(axis=0))

    return lit


def _depth_around(depths: Floats, is_drawn: Flags, reach: int) -> Floats:
    def blurred(values: Floats) -> Floats:
        for _ in range(2):
            sums = np.pad(values, ((reach + 1, reach), (0, 0))).cumsum(axis=0, dtype=np.float32)
            values = (sums[2 * reach + 1 :] - sums[: -2 * reach - 1]).T
        return values

    return blurred(depths * is_drawn) / np.maximum(blurred(is_drawn.astype(np.float32)), 0.5)
