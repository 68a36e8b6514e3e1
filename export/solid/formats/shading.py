"""A shaded picture of a solid, made without a GPU.

A z-buffer finds the face that is seen at each sample, and the samples are shaded afterwards: a key
light with a shadow map, a fill light, ambient occlusion and a highlight. Metal reflects an imagined
room instead. In a solid of one colour the floors are darkened, so that the maze can be read.
A lampshade is lit from within instead, in a dark room.

A pixel is two samples by two. Coordinates are the camera's, in samples: x to the right, y up, and z
towards the eye. The constants of the lighting model nothing; they set only how the picture looks.
"""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image
from scipy.ndimage import uniform_filter

from mazesmith.core.arrays import Flags, Floats, Ints, blocks
from mazesmith.core.meshes.topology import unit
from mazesmith.core.meshes.triangles import Mesh, together
from mazesmith.export.geometry.raster import camera, looking, rasterise
from mazesmith.export.solid.bodies import Body
from mazesmith.export.solid.materials import MATERIALS
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.model import Solid, usual_view

_BACKGROUND = (246, 245, 241)
_DARK_ROOM = (24, 23, 28)
_FRAME_FILLED = 0.86  # of the picture's side, which leaves a margin round the solid
_BAND = 64  # rows of pixels that are shaded at once, so that the arrays stay small
_GAMMA = 2.2  # near enough to sRGB's curve; light is added up linearly

_KEY_DIRECTION = unit(np.array((-0.45, 0.5, 0.74)))  # from the upper left
_FILL_DIRECTION = unit(np.array((0.75, 0.05, 0.66)))  # from the right
_HALFWAY = unit(_KEY_DIRECTION + (0, 0, 1))  # to the eye: a face with this normal shines most

# Shares of full white.
_KEY_LIGHT = 0.72
_FILL_LIGHT = 0.22
_AMBIENT_LIGHT = 0.2
_HIGHLIGHT = 0.2
_DARKEST_PAINT = 0.012  # added to every colour, so that black still shows its shape

_SHININESS = 36  # the Blinn-Phong exponent: more gives a smaller highlight
_OCCLUSION = 0.65  # the share of the soft light that is lost at the bottom of a groove
_OCCLUSION_DEPTH = 0.8  # mm below its surroundings at which a point loses all of that

# Both keep a face from shadowing itself, at the cost of a shadow that starts a little late.
_NORMAL_OFFSET = 3  # samples by which a point is lifted off its face
_SHADOW_BIAS = 2.2  # pixels of the shadow map
_SHADOW_MARGIN = 4  # pixels round the solid in that map

_FLOOR_LIGHT = 0.36  # of the light, so that a maze reads in one colour
_FLOOR_DEPTH = 0.4  # mm under the core's surface: the middle of the range in which a floor lies
_FLOOR_TOLERANCE = 0.42  # mm either way, so that the range takes in the surface itself
_FLOOR_COSINE = 0.5  # a floor faces within 60° of the core's surface; the side of a wall does not

_SMOOTHING_REACH = 0.3  # mm over which a metal's normals are blended
_SMOOTHING_COSINE = 0.98  # facets within 11° are one curved surface; more is an edge
_SAME_SURFACE_COSINE = 0.95  # a sample more than 18° off its pixel's normal is over an edge
_METAL_IN_SHADOW = 0.55  # of its reflection is left where the key light does not reach
_WINDOWS = ((-0.55, 0.75), (0.7, 0.4))  # the x of the direction to each, and its brightness
_WINDOW_WIDTH = 0.3  # in that x

_LAMP_COLOUR = np.array((1.0, 0.8, 0.48))
_LAMP_LIGHT = 2.4  # that falls on the inside of a shade
_ABSORPTION = np.array((1.25, 1.5, 1.9))  # of red, green and blue, for each mm of plastic
_INSIDE_AS_THICKNESS = 0.4  # mm: the inside is shaded as a skin so thin, or it would be blank white
_ROOM_LIGHT = 0.05  # of the usual light, on a shade that is lit


def shaded_png(solid: Solid, bodies: Sequence[Body], side: int) -> bytes:
    """Return a shaded picture of a solid's bodies, as a square PNG of `side` pixels."""
    scene = _Scene(solid, bodies, samples=2 * side)
    pixels = np.empty((side, side, 3), np.uint8)
    for rows in blocks(side, _BAND):
        pixels[rows] = _shade_rows(scene, rows) + 0.5  # rounded by the cast
    file = io.BytesIO()
    Image.fromarray(pixels[::-1]).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _shade_rows(scene: "_Scene", rows: slice) -> Floats:
    """Return the colours of some rows of pixels, each the mean of its four samples.

    This is multisampling: a sample that sees the same face as its pixel's first shares its shade.
    """
    faces = scene.faces[2 * rows.start : 2 * rows.stop]
    first_faces = faces[::2, ::2]
    first_shades = np.full((*first_faces.shape, 3), scene.background, np.float32)
    y, x = np.nonzero(first_faces >= 0)
    first_shades[y, x] = scene.shade(2 * (y + rows.start), 2 * x)
    total = 4 * first_shades
    for up, across in ((0, 1), (1, 0), (1, 1)):
        y, x = np.nonzero(faces[up::2, across::2] != first_faces)
        own_shades = scene.shade(2 * (y + rows.start) + up, 2 * x + across)
        total[y, x] += own_shades - first_shades[y, x]
    return total / 4


class _Camera:
    """An orthographic view that fits a mesh into a square of samples."""

    def __init__(self, mesh: Mesh, view: tuple[float, float], samples: int) -> None:
        self._axes = camera(*view)
        self._samples = samples
        turned = mesh.vertices @ self._axes.T
        low, high = turned.min(axis=0), turned.max(axis=0)
        self._middle = (low + high) / 2
        self.zoom = _FRAME_FILLED * samples / (high - low)[:2].max()  # samples to a mm

    def project(self, mesh: Mesh) -> Mesh:
        """Return a mesh in the camera's coordinates."""
        centred = mesh.vertices @ self._axes.T - self._middle
        return Mesh(centred * self.zoom + self._samples / 2, mesh.faces)

    def to_solid(self, points: Floats) -> Floats:
        """Convert (n, 3) points from the camera's coordinates back to the solid's."""
        return np.asarray(((points - self._samples / 2) / self.zoom + self._middle) @ self._axes)


class _Scene:
    """A solid as the camera and the key light see it, ready to be shaded."""

    def __init__(self, solid: Solid, bodies: Sequence[Body], samples: int) -> None:
        poses = {part.name: np.eye(4) if part.pose is None else part.pose for part in solid.parts}
        mesh = together([body.mesh.moved(poses[body.part]) for body in bodies])
        eye = _Camera(mesh, solid.view or usual_view(mesh.size), samples)
        seen = eye.project(mesh)
        self._eye, self._zoom = eye, eye.zoom
        self._bore = solid.bore_of_a_lamp
        self.background = _BACKGROUND if self._bore is None else _DARK_ROOM

        # For each sample. Where there is no face, its number is -1.
        self.faces, self._depths = rasterise(seen, samples)
        # For each face.
        self._normals = seen.unit_normals
        paints = _DARKEST_PAINT + (np.array([body.rgb for body in bodies]) / 255) ** _GAMMA
        self._paints = np.repeat(paints, [len(body.mesh.faces) for body in bodies], axis=0)
        # For each pixel.
        pixel_faces = self.faces[::2, ::2]
        is_drawn = pixel_faces >= 0
        pixels_per_mm = eye.zoom / 2
        self._depths_around = _blur_depths(self._depths[::2, ::2], is_drawn, pixels_per_mm)

        self._shadows = _ShadowMap(seen, samples * 3 // 4)
        self._metal_normals: Floats | None = None
        self._floors: _FloorMap | None = None
        if bodies[0].colour or self._bore is not None:  # the colours or the lamp show the maze
            return
        if solid.material and MATERIALS[solid.material].is_metal:
            pixel_normals = self._normals.astype(np.float32)[pixel_faces]
            self._metal_normals = _smooth_normals(pixel_normals, is_drawn, pixels_per_mm)
        cores = []
        for part in solid.parts:
            if build_core := part.filling or part.core:
                cores.append(relief.to_mesh(build_core()).moved(poses[part.name]))
        if cores:
            self._floors = _FloorMap(eye.project(together(cores)), eye.zoom, samples)

    def shade(self, y: Ints, x: Ints) -> Floats:
        """Return the colours of these samples, (n, 3), from 0 to 255."""
        faces = self.faces[y, x]
        normals = self._normals[faces]
        points = np.column_stack((x + 0.5, y + 0.5, self._depths[y, x]))
        lit = self._shadows.lit_shares(points + _NORMAL_OFFSET * normals)
        openness = self._openness(y, x)

        directions = np.transpose((_KEY_DIRECTION, _FILL_DIRECTION, _HALFWAY))
        to_key, to_fill, to_halfway = np.maximum(normals @ directions, 0).T  # cosines
        if self._metal_normals is None:
            soft_light = (_AMBIENT_LIGHT + _FILL_LIGHT * to_fill) * openness
            light = soft_light + _KEY_LIGHT * to_key * lit
        else:
            smooth = self._metal_normals[y // 2, x // 2]
            is_same_surface = (smooth * normals).sum(axis=1, keepdims=True) > _SAME_SURFACE_COSINE
            reflection = _reflect_room(np.where(is_same_surface, smooth, normals))
            light = reflection * openness * (_METAL_IN_SHADOW + (1 - _METAL_IN_SHADOW) * lit)
        # A smaller cosine gives no highlight either, and its power is slow to underflow.
        highlight = _HIGHLIGHT * to_halfway.astype(np.float32).clip(min=0.5) ** _SHININESS * lit

        if self._floors:
            is_floor = self._floors.is_floor(points, normals)
            light[is_floor] *= _FLOOR_LIGHT
            highlight[is_floor] = 0
        linear = (self._paints[faces] * light[:, None] + highlight[:, None]).astype(np.float32)
        if self._bore is not None:
            linear = _ROOM_LIGHT * linear + self._lamplight(points, self._bore)
        colours = 255 * linear.clip(0, 1) ** (1 / _GAMMA)
        return np.where(faces[:, None] < 0, self.background, colours)

    def _lamplight(self, points: Floats, bore: Floats) -> Floats:
        """Return the light that comes through a shade at these points, by Beer's law."""
        x, y, z = self._eye.to_solid(points).T
        thickness = (np.hypot(x, y) - np.interp(z, *bore.T)).clip(min=0)
        thickness += _INSIDE_AS_THICKNESS * (thickness < _INSIDE_AS_THICKNESS)
        return np.asarray(_LAMP_LIGHT * _LAMP_COLOUR * np.exp(-np.outer(thickness, _ABSORPTION)))

    def _openness(self, y: Ints, x: Ints) -> Floats:
        """Return the share of the soft light that reaches these samples.

        This is ambient occlusion: what lies deeper than its surroundings gets less.
        """
        sunk_by = self._depths_around[y // 2, x // 2] - self._depths[y, x]
        full_depth = _OCCLUSION_DEPTH * max(2, self._zoom)  # not under a pixel to the mm
        return np.asarray(1 - _OCCLUSION * (sunk_by / full_depth).clip(0, 1))


class _ShadowMap:
    """The depths of a mesh as the key light sees it. What lies behind them is in shadow."""

    def __init__(self, mesh: Mesh, side: int) -> None:
        self._side = side
        self._axes = looking(_KEY_DIRECTION, (0, 1, 0))
        turned = mesh.vertices @ self._axes.T
        self._low = turned.min(axis=0)
        self._zoom = (side - 2 * _SHADOW_MARGIN) / np.ptp(turned[:, :2], axis=0).max()
        _, depths = rasterise(Mesh(self._project(mesh.vertices), mesh.faces), side)
        self._depths = depths.ravel()

    def _project(self, points: Floats) -> Floats:
        return np.asarray((points @ self._axes.T - self._low) * self._zoom + _SHADOW_MARGIN)

    def lit_shares(self, points: Floats) -> Floats:
        """Return the share of the key light that reaches each of these (n, 3) points.

        Four pixels round each are tested, which softens a shadow's edge.
        """
        x, y, z = self._project(points).T
        column = x.astype(np.int64).clip(1, self._side - 2)
        row = y.astype(np.int64).clip(1, self._side - 2)
        to_neighbours = np.array([-self._side, -1, 1, self._side])
        neighbours = row * self._side + column + to_neighbours[:, None]
        return np.asarray((self._depths[neighbours] < z + _SHADOW_BIAS).mean(axis=0))


class _FloorMap:
    """The surface of a solid's cores, for each pixel. A core holds the base, and not the walls."""

    def __init__(self, core: Mesh, zoom: float, samples: int) -> None:
        self._faces, self._depths = rasterise(Mesh(core.vertices / 2, core.faces), samples // 2)
        self._normals = core.unit_normals
        self._zoom = zoom

    def is_floor(self, points: Floats, normals: Floats) -> Flags:
        """Tell which (n, 3) points lie just under the core's surface, and face the same way."""
        x, y = (points[:, :2].T / 2).astype(np.int64)
        faces = self._faces[y, x]
        core_normals = self._normals[faces]
        core_points = np.column_stack((2 * x + 1, 2 * y + 1, 2 * self._depths[y, x]))
        mm_under = np.einsum("nj,nj->n", core_points - points, core_normals) / self._zoom
        is_just_under = np.abs(mm_under - _FLOOR_DEPTH) < _FLOOR_TOLERANCE
        faces_alike = np.einsum("nj,nj->n", core_normals, normals) > _FLOOR_COSINE
        return np.asarray((faces >= 0) & is_just_under & faces_alike)


def _smooth_normals(normals: Floats, is_drawn: Flags, pixels_per_mm: float) -> Floats:
    """Blend the normals of neighbouring facets, which a mirror would show, but not over edges.

    `normals` is (rows, columns, 3).
    """
    reach = max(1, round(_SMOOTHING_REACH * pixels_per_mm))
    shifts = np.linspace(-reach, reach, 6).astype(int)
    for axis in (0, 1):
        drawn_normals = normals * is_drawn[..., None]
        total = normals.copy()
        for shift in shifts:
            neighbours = np.roll(drawn_normals, shift, axis)
            is_alike = (neighbours * normals).sum(axis=2, keepdims=True) > _SMOOTHING_COSINE
            total += neighbours * is_alike
        normals = total / np.linalg.norm(total, axis=2, keepdims=True).clip(1e-9)
    return normals


def _reflect_room(normals: Floats) -> Floats:
    """Return the light that polished metal reflects of a room with a bright ceiling and windows."""
    to_eye = (0, 0, 1)
    across, up, _ = (2 * normals[:, 2:] * normals - to_eye).T  # where the eye's ray goes on to
    walls = 0.42 + 0.4 * np.maximum(up, -0.35)  # brighter upward, over an evenly dim floor
    windows = sum(
        brightness * np.exp(-(((across - middle) / _WINDOW_WIDTH) ** 2))
        for middle, brightness in _WINDOWS
    )
    return np.asarray(walls + windows)


def _blur_depths(depths: Floats, is_drawn: Flags, pixels_per_mm: float) -> Floats:
    """Return the mean depth of the solid within about a mm of each pixel.

    Pillow's box blur would spare an import, but its eight bits are too coarse for depths.
    """
    width = 2 * max(1, round(pixels_per_mm)) + 1
    blurred = uniform_filter(depths * is_drawn, width, output=np.float32, mode="constant")
    # Dividing by the blurred mask keeps the background out of the mean.
    coverage = uniform_filter(is_drawn.astype(np.float32), width, mode="constant")
    one_pixel = 1 / width**2
    return np.asarray(blurred / coverage.clip(min=one_pixel / 2))
