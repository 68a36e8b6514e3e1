"""The outside of a box: its shape, its pointers, and what is engraved on it."""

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

FLUTE_DEPTH, _FLUTE_WIDTH = 0.7, 6.0
_CHAMFER, _CORNER = 0.7, 2.0
_LARGEST_EM = 14.0
_LETTER_FACET = 0.6


def outline(shape: str | int, radius: float) -> Floats:
    """Complex points, anticlockwise from the x axis, where it comes nearest: at this radius."""
    if shape == "round":
        facets = facets_of(radius)
        return np.asarray(radius * np.exp(1j * np.arange(facets) * math.tau / facets))
    if isinstance(shape, str):
        flutes = 6 * max(2, round(math.tau * radius / _FLUTE_WIDTH / 6))
        phase = np.arange(6 * flutes) / 6
        radii = radius + FLUTE_DEPTH * (1 - np.sin(((phase + 0.5) % 1) * math.pi))
        return np.asarray(radii * np.exp(1j * phase * math.tau / flutes))
    half = math.pi / shape
    centre = (radius - _CORNER) / math.cos(half) * np.exp(1j * half)
    corner = centre + _CORNER * np.exp(1j * np.linspace(0, 2 * half, 2 + 24 // shape))
    return np.outer(np.exp(2j * half * np.arange(shape)), np.append(radius, corner)).ravel()


def prism(points: Floats, height: float, top_chamfer: float = 0.0) -> Manifold:
    """Standing on z = 0, with a chamfer there that is steep enough to print."""
    chamfer = min(_CHAMFER, height / 8)
    levels = np.array([0, 1.1 * chamfer, height - (top_chamfer or height / 3), height])
    scales = 1 - np.array([chamfer, 0, 0, top_chamfer]) / np.abs(points).max()
    section = CrossSection([np.column_stack((points.real, points.imag))])
    mesh = relief.to_mesh(section.extrude(3, n_divisions=2))
    level = np.rint(mesh.vertices[:, 2]).astype(np.int64)
    moved = np.column_stack((mesh.vertices[:, :2] * scales[level, None], levels[level]))
    return relief.to_manifold(mesh._replace(vertices=moved))


@dataclass(frozen=True)
class Outside:
    """Of the last part, standing on its closed end, and of the grip that it shuts against."""

    box: BoxOptions

    @cached_property
    def points(self) -> Floats:
        return outline(self.box.outside or "fluted", self._radius)

    def shell(self, length: float) -> Manifold:
        parts = [prism(self.points, length, 0.3), self.pointers(length - 3.7)]
        if self._has_belt:
            low, high = self._side_band[0] - 1, self._side_band[1] + 1
            belt = prism(self._side_path, high - low, _CHAMFER)
            parts.append(belt.translate((0, 0, low)))
        return relief.union(parts)

    def grip(self, height: float) -> Manifold:
        return prism(self.points, height, 0.3) + self.pointers(height / 2)

    def pointers(self, height: float) -> Manifold:
        """Diamonds in line with the nubs when the box is shut. Their faces are steep."""
        half, diamonds = min(3.2, 0.33 * self.box.cups[-2].grip), []
        edge = shapely.LinearRing(np.column_stack((self.points.real, self.points.imag)))
        for turn in np.exp(1j * np.arange(self.box.nubs) * math.tau / self.box.nubs):
            ray = shapely.LineString(
                [(0, 0), (3 * self._radius * turn.real, 3 * self._radius * turn.imag)]
            )
            reach = shapely.distance(shapely.Point(0, 0), ray.intersection(edge))
            inner, tip = reach - 0.2, reach - 0.2 + min(0.2 + FLUTE_DEPTH, 0.8 * half)
            base = [(inner, y, z) for y, z in ((-2, 0), (2, 0), (0, -half), (0, half))]
            diamond = Manifold.hull_points([*base, (inner - 0.5, 0, 0), (tip, 0, 0)])
            diamonds.append(diamond.rotate((0, 0, math.degrees(np.angle(turn)))))
        return relief.union(diamonds).translate((0, 0, height))

    def engraving(self) -> Manifold:
        """What is cut away. It reaches out past the surface."""
        # Seen from beyond the end, with the x axis towards the reader.
        end = shapely.transform(self.on_the_end, lambda xy: xy[:, ::-1] * (1, -1))
        cuts = [relief.raised(end, -1, ENGRAVING)]
        if not self.on_the_side.is_empty:
            path = np.append(self._side_path, self._side_path[0])
            along = np.append(0, np.cumsum(np.abs(np.diff(path))))
            outward = -1j * (np.roll(path[:-1], -1) - np.roll(path[:-1], 1))
            outward = np.append(outward, outward[0])

            def onto(points: Floats) -> Floats:
                at, normal = (
                    np.interp(points[:, 0] % along[-1], along, it) for it in (path, outward)
                )
                around = at + points[:, 2] * normal / np.abs(normal)
                return np.column_stack((around.real, around.imag, points[:, 1]))

            # It stands on its head, so the words run against the way round.
            words = shapely.transform(self.on_the_side, lambda xy: xy * (-1, 1))
            flat = relief.raised(words, -ENGRAVING, 0.6)
            cuts.append(relief.to_manifold(relief.bent(flat, [_LETTER_FACET], onto, [])))
        return relief.union(cuts)

    @cached_property
    def on_the_end(self) -> shapely.Geometry:
        """The emblem, and under it the inscription."""
        box, radius = self.box, self._radius - 2.2
        room, shapes = shapely.Point(0, 0).buffer(radius), []
        split = 0.3 * radius if box.inscription and box.emblem else None
        if box.ink is not None:
            above = shapely.clip_by_rect(room, -radius, -radius, radius, split) if split else room
            emblem = lettering.traced(box.ink)
            shapes.append(lettering.fitted(emblem, above, 2 * radius, box.usual, "emblem"))
        if box.inscription:
            below = (
                shapely.clip_by_rect(room, -radius, split + 1.2, radius, radius) if split else room
            )
            words = lettering.words(box.inscription, box.font)
            shapes.append(lettering.fitted(words, below, _LARGEST_EM, box.usual, "inscription"))
        return shapely.union_all([shapely.Polygon(), *shapes])

    @cached_property
    def on_the_side(self) -> shapely.Geometry:
        """Unrolled, with y measured from the closed end."""
        box = self.box
        if not box.side_text:
            return shapely.Polygon()
        words, length = lettering.words(box.side_text, box.font), box.cups[-1].length
        girth = float(np.abs(np.diff(self._side_path)).sum())
        room = shapely.box(-0.47 * girth, 4, 0.47 * girth, max(length - 9.5, 4.1))
        # A short name is kept to what can be seen at once.
        most = max(0.36 * girth / lettering.size_of(words)[0], 7.0)
        return lettering.fitted(words, room, min(most, _LARGEST_EM), box.usual, "side_text")

    @property
    def _radius(self) -> float:
        return self.box.cups[-1].radius

    @property
    def _has_belt(self) -> bool:
        """Words on flutes could not be read, so they get a smooth belt."""
        return bool(self.box.side_text) and self.box.outside in (None, "fluted")

    @property
    def _side_band(self) -> tuple[float, float]:
        return self.on_the_side.bounds[1] - 1.2, self.on_the_side.bounds[3] + 1.2

    @property
    def _side_path(self) -> Floats:
        return outline("round", self._radius + FLUTE_DEPTH + 0.1) if self._has_belt else self.points
