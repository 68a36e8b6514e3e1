"""The outside of a box: its shape, its pointers, and what is engraved on it.

Points in plan are complex numbers, and lengths are in mm.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold

from mazesmith.core.arrays import Floats
from mazesmith.export.solid import lettering
from mazesmith.export.solid.forms.box.grooves import facets_of
from mazesmith.export.solid.forms.box.options import ENGRAVING, BoxOptions
from mazesmith.export.solid.mesh import relief

FLUTE_DEPTH = 0.7
_FLUTE_WIDTH = 6.0  # for a fingertip
_POINTS_IN_A_FLUTE = 6
_FLUTES_MULTIPLE = 6  # so that with one, two or three nubs the flutes line up when it is shut
_CHAMFER = 0.7
TOP_CHAMFER = 0.3
_CORNER = 2.0  # the radius of a polygon's corners
_POINTER_FROM_MOUTH = 3.7
_POINTER_HALF_HEIGHT = 3.2
_POINTER_HALF_WIDTH = 2

_LARGEST_EM = 14.0
_LETTER_FACET = 0.6
_END_MARGIN = 2.2
_ROUND_WORDS = 1.2  # the plain space beside them
_WORDS_FROM_END = 4
_WORDS_FROM_MOUTH = 9.5  # clear of the pointers
_MOST_OF_THE_GIRTH = 0.94
_SEEN_AT_ONCE = 0.36  # of the girth
_LARGE_ENOUGH_EM = 7.0  # under which words go further round, rather than shrink


def outline(shape: str | int, radius: float) -> Floats:
    """Return the plan of "round", "fluted" or so many sides.

    It runs anticlockwise from the x axis, where it comes nearest to the middle: at this radius.
    """
    if isinstance(shape, int):
        return _polygon(shape, radius)
    if shape == "fluted":
        return _fluted(radius)
    facets = facets_of(radius)
    return np.asarray(radius * np.exp(1j * np.arange(facets) * math.tau / facets))


def _fluted(radius: float) -> Floats:
    sets = max(2, round(math.tau * radius / _FLUTE_WIDTH / _FLUTES_MULTIPLE))
    flutes = _FLUTES_MULTIPLE * sets
    phase = np.arange(_POINTS_IN_A_FLUTE * flutes) / _POINTS_IN_A_FLUTE
    radii = radius + FLUTE_DEPTH * (1 - np.sin(((phase + 0.5) % 1) * math.pi))
    return np.asarray(radii * np.exp(1j * phase * math.tau / flutes))


def _polygon(sides: int, radius: float) -> Floats:
    half = math.pi / sides
    centre = (radius - _CORNER) / math.cos(half) * np.exp(1j * half)
    corner = centre + _CORNER * np.exp(1j * np.linspace(0, 2 * half, 2 + 24 // sides))
    one_side = np.append(radius, corner)
    return np.outer(np.exp(2j * half * np.arange(sides)), one_side).ravel()


def prism(points: Floats, height: float, top_chamfer: float) -> Manifold:
    """Raise a plan from z = 0, with a chamfer there that is steep enough to print."""
    chamfer = min(_CHAMFER, height / 8)
    heights = np.array([0, 1.1 * chamfer, height - top_chamfer, height])
    scales = 1 - np.array([chamfer, 0, 0, top_chamfer]) / np.abs(points).max()
    # Extrude it with a ring of vertices at z = 0, 1, 2 and 3, and then move each ring.
    section = CrossSection([np.column_stack((points.real, points.imag))])
    mesh = relief.to_mesh(section.extrude(3, n_divisions=2))
    ring = np.rint(mesh.vertices[:, 2]).astype(np.int64)
    moved = np.column_stack((mesh.vertices[:, :2] * scales[ring, None], heights[ring]))
    return relief.to_manifold(mesh._replace(vertices=moved))


@dataclass(frozen=True)
class Outside:
    """The outside of the last part, standing on its closed end, and of the grip that it meets."""

    box: BoxOptions

    @cached_property
    def points(self) -> Floats:
        return outline(self.box.outside or "fluted", self._radius)

    def shell(self, length: float) -> Manifold:
        """Build the last part's outside, solid."""
        parts = [
            prism(self.points, length, TOP_CHAMFER),
            self._pointers(length - _POINTER_FROM_MOUTH),
        ]
        if self._has_belt:
            _, foot, _, head = self.on_the_side.bounds
            low = foot - _ROUND_WORDS - 1
            high = head + _ROUND_WORDS + 1
            parts.append(prism(self._side_path, high - low, _CHAMFER).translate((0, 0, low)))
        return relief.union(parts)

    def grip(self, height: float) -> Manifold:
        return prism(self.points, height, TOP_CHAMFER) + self._pointers(height / 2)

    def _pointers(self, height: float) -> Manifold:
        """Build diamonds that are in line with the nubs. Their faces are steep enough to print."""
        half = min(_POINTER_HALF_HEIGHT, 0.33 * self.box.cups[-2].grip)
        corners = ((-_POINTER_HALF_WIDTH, 0), (_POINTER_HALF_WIDTH, 0), (0, -half), (0, half))
        edge = shapely.LinearRing(np.column_stack((self.points.real, self.points.imag)))
        diamonds = []
        for direction in np.exp(1j * np.arange(self.box.nubs) * math.tau / self.box.nubs):
            beyond = (3 * self._radius * direction.real, 3 * self._radius * direction.imag)
            ray = shapely.LineString([(0, 0), beyond])
            root = shapely.distance(shapely.Point(0, 0), ray.intersection(edge)) - 0.2
            tip = root + min(0.2 + FLUTE_DEPTH, 0.8 * half)
            girdle = [(root, y, z) for y, z in corners]
            diamond = Manifold.hull_points([*girdle, (root - 0.5, 0, 0), (tip, 0, 0)])
            diamonds.append(diamond.rotate((0, 0, math.degrees(np.angle(direction)))))
        return relief.union(diamonds).translate((0, 0, height))

    def engraving(self) -> Manifold:
        """Build what is cut away. It reaches out past the surface."""
        # Seen from beyond the end, with the x axis towards the reader.
        end = shapely.transform(self.on_the_end, lambda xy: xy[:, ::-1] * (1, -1))
        cuts = [relief.raised(end, -1, ENGRAVING)]
        if not self.on_the_side.is_empty:
            cuts.append(self._side_engraving())
        return relief.union(cuts)

    def _side_engraving(self) -> Manifold:
        open_path = self._side_path
        path = np.append(open_path, open_path[0])
        distances = np.append(0, np.cumsum(np.abs(np.diff(path))))
        normals = -1j * (np.roll(open_path, -1) - np.roll(open_path, 1))
        normals = np.append(normals, normals[0])

        def onto(points: Floats) -> Floats:
            along = points[:, 0] % distances[-1]
            normal = np.interp(along, distances, normals)
            around = np.interp(along, distances, path) + points[:, 2] * normal / np.abs(normal)
            return np.column_stack((around.real, around.imag, points[:, 1]))

        # It stands on its head, so the words run against the way round.
        words = shapely.transform(self.on_the_side, lambda xy: xy * (-1, 1))
        flat = relief.raised(words, -ENGRAVING, 0.6)
        return relief.to_manifold(relief.bent(flat, [_LETTER_FACET], onto, []))

    @cached_property
    def on_the_end(self) -> shapely.Geometry:
        """The emblem, and under it the inscription."""
        box = self.box
        radius = self._radius - _END_MARGIN
        above = below = shapely.Point(0, 0).buffer(radius)
        if box.inscription and box.emblem:
            split = 0.3 * radius
            above = shapely.clip_by_rect(above, -radius, -radius, radius, split)
            below = shapely.clip_by_rect(below, -radius, split + _ROUND_WORDS, radius, radius)
        shapes = [shapely.Polygon()]
        if box.ink is not None:
            emblem = lettering.traced(box.ink)
            shapes.append(lettering.fitted(emblem, above, 2 * radius, box.usual, "emblem"))
        if box.inscription:
            words = lettering.words(box.inscription, box.font)
            shapes.append(lettering.fitted(words, below, _LARGEST_EM, box.usual, "inscription"))
        return shapely.union_all(shapes)

    @cached_property
    def on_the_side(self) -> shapely.Geometry:
        """The words round the side, unrolled, with y measured from the closed end."""
        box = self.box
        if not box.side_text:
            return shapely.Polygon()
        words = lettering.words(box.side_text, box.font)
        girth = float(np.abs(np.diff(self._side_path)).sum())
        half = _MOST_OF_THE_GIRTH / 2 * girth
        far = max(box.cups[-1].length - _WORDS_FROM_MOUTH, _WORDS_FROM_END + 0.1)
        room = shapely.box(-half, _WORDS_FROM_END, half, far)
        # A short name is kept to what can be seen at once.
        em = max(_SEEN_AT_ONCE * girth / lettering.size_of(words)[0], _LARGE_ENOUGH_EM)
        return lettering.fitted(words, room, min(em, _LARGEST_EM), box.usual, "side_text")

    @property
    def _radius(self) -> float:
        return self.box.cups[-1].radius

    @property
    def _has_belt(self) -> bool:
        """Whether the words get a smooth belt, as on flutes they could not be read."""
        return bool(self.box.side_text) and self.box.outside in (None, "fluted")

    @property
    def _side_path(self) -> Floats:
        """The plan of the surface that bears the words."""
        if self._has_belt:
            return outline("round", self._radius + FLUTE_DEPTH + 0.1)
        return self.points
