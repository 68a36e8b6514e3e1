"""The mesh of a ring or a cylinder."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.layout import Scale
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.marks import room_in
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.forms.tube.inscription import lettering
from mazesmith.export.solid.forms.tube.openwork import supports
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.footprint import (
    footprint,
    plaque_letters,
    repeated,
    rim_notches,
    studs,
    trail,
)
from mazesmith.export.solid.mesh.posts import post, shoulder, swept
from mazesmith.export.solid.mesh.soundness import first_sound
from mazesmith.export.solid.mesh.struts import WIRES_NOTE
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.printability import gap_between, process_notes

# In mm.
_BEYOND = 0.05  # that a rim wall is drawn out, to be trimmed
_SUNK = 0.02  # by which one surface keeps within another, so that they never merely touch
_DEEPEST_ROOT = 0.6  # of a wall, in the base
_MARGIN = 0.7  # of the window round one period, within which walls are built
_THINNEST_FLOOR = 1.2
_THICKEST_FLOOR = 3
_BEAD_OVERLAP = 0.13  # into the walls that it is set between
_DOME_ANGLES = (0, 0.5, 0.9, 1.3)  # radians, at which a round bead has its rings of corners
# In degrees.
_VIEW_OF_A_PLAQUE = 16
_TO_THE_SEAM = 90


def built(tube: Tube, maze: Maze) -> tuple[Solid, "Roll"]:
    """Build the tube, with its seam wherever the mesh first comes out sound."""
    scale = tube.panel.scale_for(maze.layout)
    uncut = Roll(tube, maze, scale, tube.clear_width(maze.layout, scale), seam=0.0)
    seams = relief.quiet_seams(uncut.corners, tube.panel.width)
    rolls = (replace(uncut, seam=seam) for seam in seams)
    part, roll = first_sound(lambda tried: (tried.part(), tried), rolls)
    dimensions = {
        "inner_diameter": 2 * tube.bore_radius,
        "diameter": 2 * tube.outer_radius,
        "height": tube.height,
        "cell_size": min(scale),
    }
    gap = math.inf if tube.flange else gap_between(roll.ground, roll.studs)
    finest = tube.finest(roll.clear)._replace(round_marks=gap)
    notes = list(maze.notes)
    if tube.relief == "openwork":
        notes.append(WIRES_NOTE)
    notes += process_notes(tube.process, [part], finest)
    solid = Solid(maze, (part,), scale, tube.wall_width, dimensions, tuple(notes), view=roll.view)
    return solid, roll


@dataclass(frozen=True)
class Roll:
    """One period of the maze, cut at the seam, built flat and then rolled up.

    While it is flat, x runs round the tube, y up it, and z out from the floor of the passages.
    """

    tube: Tube
    maze: Maze
    scale: Scale
    clear: float  # the width of the narrowest passage
    seam: float

    def part(self) -> Part:
        tube = self.tube
        flat, windows = self._openwork() if tube.relief == "openwork" else (self._on_base(), 0)
        if tube.inscription:
            letters = lettering(tube, self._period)
            flat -= relief.raised(letters, -2 * self._depth, tube.engraving - self._depth)
        solid = self._rolled(flat)
        if tube.floor:
            if windows:
                thickness = tube.wall_width - 0.05  # within the rim's wall
            else:
                thickness = max(min(tube.base_thickness, _THICKEST_FLOOR), _THINNEST_FLOOR)
            heights = np.array([0, min(thickness, tube.height / 2)])
            solid += self._revolved(-self._depth / 2, heights, tube.floor_hole / 2)
        is_shut = tube.floor and not tube.floor_hole
        mesh = relief.finished(solid, genus=windows if is_shut else windows + 1)
        part = Part(tube.name, mesh, self._core, None if windows else self._inlay)
        if self.maze.layout.plaque and tube.relief == "engraved":
            return replace(part, filling=self._inlaid_letters, fills_like="base")
        return part

    @cached_property
    def ground(self) -> shapely.Geometry:
        """The area of the walls, in mm on the maze's drawing."""
        tube = self.tube
        return footprint(self.maze, self.scale, tube.wall_width, tube.relief != "engraved")

    @cached_property
    def studs(self) -> shapely.Geometry:
        """The marks that are drawn as on paper."""
        maze = self.maze.changed(goals=(), doors=(0,)) if self._has_beads else self.maze
        return studs(maze, self.scale, self.tube.wall_width)

    @cached_property
    def _letters(self) -> shapely.Geometry:
        return plaque_letters(self.maze.layout, self.scale)

    @cached_property
    def _details(self) -> shapely.Geometry:
        """All that stands beside the walls: the marks, and any plaque's letters."""
        return shapely.union(self.studs, self._letters)

    @property
    def view(self) -> tuple[float, float] | None:
        """The elevation and turn from which any plaque is read, in degrees."""
        if self._letters.is_empty:
            return None
        middle = np.reshape(self._letters.bounds, (2, 2)).mean(axis=0, keepdims=True)
        return _VIEW_OF_A_PLAQUE, _TO_THE_SEAM + 360 * float(self.flat(middle)[0, 0]) / self._period

    @cached_property
    def _has_beads(self) -> bool:
        """Whether a dot and a star would be too fine for the cells."""
        tube = self.tube
        if tube.relief == "engraved" or tube.flange or None not in self.maze.doors:
            return False
        marks = studs(self.maze.changed(via=()), self.scale, tube.wall_width)
        return gap_between(self.ground, marks) < tube.process.groove

    @property
    def corners(self) -> Floats:
        """How far round each corner of a wall is."""
        xs = shapely.get_coordinates(shapely.union(self.ground, self._details))[:, 0]
        if not self.tube.has_posts:
            return np.asarray(xs)
        posts = (self._stood(point, self._wall_post) for point in self.flat(np.vstack(self._walls)))
        return np.concatenate([xs, *(corners[:, 0] for corners in posts)])

    def flat(self, points: Floats) -> Floats:
        """Convert mm on the maze's drawing to mm on the unrolled tube."""
        tube = self.tube
        bottom = self.maze.layout.rims[1] * self.scale[1] + tube.wall_width / 2 + tube.border
        x, y = ((points - (self.seam, bottom)) * (1, -1)).T
        return np.column_stack((x, tube.silhouette.height_at(y) if tube.silhouette else y))

    def _on_base(self) -> Manifold:
        """Build the flat base with its walls."""
        tube = self.tube
        if tube.relief == "engraved" or not tube.has_posts:
            return self._extruded()
        standing = relief.union([self._standing(self._root), *self._flanges()]) ^ self._room
        whole = self._band(0) + standing
        if tube.flange:  # a nub must pass over the marks, so they are pits
            whole -= relief.raised(self._placed(self.studs), -tube.process.engraving, 1)
        return whole

    def _extruded(self) -> Manifold:
        """Build the base with walls that are their outline, raised straight up or cut in."""
        tube = self.tube
        if tube.silhouette:  # posts keep their width on it
            walls = relief.to_shapely(self._swept(self._walls, self._wall_post).slice(0.1))
            area = shapely.union(walls, self._placed(self._details))
        else:
            area = self._placed(shapely.union(self.ground, self._details))
        if tube.relief == "engraved":
            area = shapely.difference(self._window.buffer(-0.1, join_style="mitre"), area)
        slab = relief.block((-1, -1, -self._depth - 1), (self._period + 1, tube.height + 1, 0))
        standing = relief.with_slopes(area, -self._depth / 2, tube.wall_height, tube.slope)
        whole = relief.union([slab, standing]) ^ self._band(tube.wall_height)
        if tube.softening and not tube.slope:
            whole -= self._chamfers()
        return whole

    @property
    def _root(self) -> float:
        """The level in the base from which walls rise."""
        return -min(self._depth / 2, _DEEPEST_ROOT)

    def _standing(self, foot: float) -> Manifold:
        """Build the walls by sweeping a post along them, and the marks."""
        tube = self.tube
        parts = [self._swept(self._walls, self._wall_post)]
        areas = [shapely.union_all([shapely.Polygon(notch) for notch in self._notches])]
        if not tube.flange:
            areas.append(self._details)
        for area in areas:
            if not area.is_empty:
                whole = relief.with_slopes(self._placed(area), foot, tube.wall_height, tube.slope)
                parts.append(whole.trim_by_plane((0, 0, -1), -tube.wall_height))
        if self._has_beads:
            parts += self._beads()
        return relief.union(parts)

    def _beads(self) -> Iterator[Manifold]:
        """Build a round stone for the start and a cut one for a goal, set between the walls."""
        tube, layout = self.tube, self.maze.layout
        top = tube.wall_height - _SUNK
        for index, (cell, door) in enumerate(self.maze.ends):
            if door is not None:
                continue
            half = (room_in(layout, cell, self.scale) - tube.wall_width) / 2 + _BEAD_OVERLAP
            if index == 0:
                dome = [
                    (half * np.cos(angle), top * (0.3 + 0.7 * np.sin(angle)))
                    for angle in _DOME_ANGLES
                ]
                stone = post(12, [(half, -0.3), *dome])
            else:
                stone = post(4, [(half, -0.3), (half, 0.3 * top), (0.08, top)])
            yield self._swept([layout.centres[[cell, cell]] * self.scale], stone)

    def _flanges(self) -> Iterator[Manifold]:
        """Build any rims that keep a spinner's band on, and the plain margins beside them."""
        tube = self.tube
        if not tube.flange:
            return
        margin = tube.border + tube.wall_width / 2
        for y, inward in ((-_BEYOND, 1), (tube.height + _BEYOND, -1)):
            for width, top in ((margin, tube.wall_height), (tube.wall_width, tube.flange)):
                profile = shapely.box(y, self._root, y + inward * (width + _BEYOND), top)
                yield relief.bar(_softened(profile, tube.softening), self._period)

    def _chamfers(self) -> Manifold:
        """Build what takes the edge off each engraved groove."""
        tube = self.tube
        half, top, flare = tube.wall_width / 2, tube.wall_height, tube.softening / 2
        profile = [(half - 0.05, top - flare - 0.05), (half + flare + 0.1, top + 0.1)]
        return self._swept(self._walls, post(self._sides, profile))

    def _openwork(self) -> tuple[Manifold, int]:
        """Build walls with no base, that wires hold together. Also count the windows."""
        tube = self.tube
        held = supports(self.maze, self.scale, tube, self.ground)
        low = _SUNK - self._depth
        top = low + max(tube.wire, 2 * tube.softening + 0.1)
        half = tube.strut_width / 2
        wire = post(8, [*shoulder(half, low, -0.7 * half), *shoulder(half, top, 0.7 * half)])
        rim, soft = tube.wall_width / 2 - _SUNK, tube.softening
        bar = post(8, [*shoulder(rim, low, -soft), *shoulder(rim, max(top, 0) + _SUNK, soft)])
        parts = [
            self._standing(-self._depth),
            self._swept(held.struts, wire),
            self._swept(held.rims, bar),
            relief.raised(self._placed(held.floors), low + _SUNK, 0),
        ]
        return relief.union(parts) ^ self._room, held.windows

    @cached_property
    def _notches(self) -> list[Floats]:
        """The corners of each notch that slanting cells leave at a rim, which is filled."""
        if self.tube.relief == "engraved":
            return []
        return [notch * self.scale for notch in rim_notches(self.maze)]

    @cached_property
    def _walls(self) -> list[Floats]:
        """The middle lines of the walls, and a line along the rim across each notch."""
        strokes = self.maze.wall_strokes().placed(self.scale)
        lines = np.split(strokes.points, strokes.offsets[1:-1])
        return [*lines, *(notch[[0, -1]] for notch in self._notches)]

    @property
    def _sides(self) -> int:
        return 8 if self.maze.layout.is_rectilinear else 12

    @cached_property
    def _wall_post(self) -> Floats:
        """The corners of the post whose sweep is a wall."""
        tube = self.tube
        half = tube.wall_width / 2
        if tube.relief == "engraved":
            return post(self._sides, [(half, 0), (half, tube.wall_height + 1)])
        top = shoulder(half, tube.wall_height, tube.softening)
        if tube.relief == "openwork":
            return post(self._sides, [*shoulder(half, -self._depth, -tube.softening), *top])
        foot = self._root
        # Its toe reaches down the tube, as a wedge that prints without support.
        toe = post(self._sides, [(half, foot)]) - (0, tube.slope * (tube.wall_height - foot), 0)
        return np.vstack((post(self._sides, [(half, foot), *top]), toe))

    def _swept(self, lines: Iterable[Floats], corners: Floats) -> Manifold:
        """Sweep a post along lines of the drawing, and along their copies beside the seam."""
        reach = 2 * self.tube.wall_width + 2
        runs = []
        for line in map(self.flat, lines):
            for run in np.stack((line[:-1], line[1:]), axis=1):
                for turn in (-1, 0, 1):
                    copy = run + (turn * self._period, 0)
                    if -reach < copy[:, 0].max() and copy[:, 0].min() < self._period + reach:
                        runs.append(copy)
        return swept(runs, corners, self._stood)

    def _stood(self, point: Floats, corners: Floats) -> Floats:
        """Stand a post at a point, squeezed by as much as the surface will stretch it."""
        tube, y = self.tube, point[1]
        (across,), (up,) = tube.stretch(np.array([y]))
        corners = corners / (across, up, 1) + (*point, 0)
        rim = tube.border + tube.wall_width / 2
        if tube.relief == "engraved" or rim + 0.01 < y < tube.height - rim - 0.01:
            return np.asarray(corners)
        # On a rim it is drawn out past the edge.
        out = min(y, tube.height - y) - tube.wall_width / 2 / up + _BEYOND
        shift = 0 if tube.flange else out * np.sign(y - tube.height / 2)
        return np.vstack((corners, corners + (0, shift, 0)))

    @cached_property
    def _period(self) -> float:
        return self.tube.panel.width

    @cached_property
    def _facets(self) -> int:
        return relief.facets_for(self.tube.outer_radius)

    @cached_property
    def _depth(self) -> float:
        """The distance from the floor to the corners of the faceted bore."""
        widest = self.tube.bore_radius + self.tube.most_swell
        thickness = self.tube.floor_radius - self.tube.bore_radius
        return thickness - (relief.bore_corners(widest, self._facets) - widest)

    @cached_property
    def _window(self) -> shapely.Geometry:
        return shapely.box(-_MARGIN, -_MARGIN, self._period + _MARGIN, self.tube.height + _MARGIN)

    @property
    def _room(self) -> Manifold:
        """The space of exactly one period."""
        return relief.block((0, 0, -999), (self._period, self.tube.height, 999))

    def _placed(self, ground: shapely.Geometry) -> shapely.Geometry:
        """Move an area of the drawing onto the flat tube, with its copies beside the seam."""
        tube = self.tube
        copies = repeated(ground, [(turn * self._period, 0) for turn in (-1, 0, 1)])

        def past_the_rims(points: Floats) -> Floats:
            points[np.abs(points[:, 1]) < 0.01, 1] = -_BEYOND
            points[np.abs(points[:, 1] - tube.height) < 0.01, 1] = tube.height + _BEYOND
            return points

        placed = shapely.make_valid(shapely.transform(copies, self.flat), method="structure")
        placed = shapely.intersection(placed, self._window)
        return shapely.make_valid(shapely.transform(placed, past_the_rims), method="structure")

    def _band(self, top: float) -> Manifold:
        """Build the plain band, from the bore up to this level."""
        tube = self.tube
        along = np.linspace(-1, 1, tube.bands + 1 if tube.flare else 2)
        bore = np.column_stack(((along + 1) * tube.height / 2, tube.flare * along**2 - self._depth))
        profile = shapely.Polygon([*bore, (tube.height, top), (0, top)])
        return relief.bar(_softened(profile, tube.softening), self._period)

    def _radius(self, points: Floats) -> Floats:
        """Return the distance from the axis at which each point of the flat tube comes to lie."""
        tube = self.tube
        _, y, z = points.T
        along = np.linspace(-1, 1, tube.bands + 1)
        to_a_rim = np.interp(2 * y / tube.height - 1, along, along**2)
        share = (z + self._depth) / (self._depth + tube.wall_height)  # none at the bore
        bulge = tube.dome * (1 - to_a_rim) * share
        if tube.relief == "openwork":  # it has no base to cut the flare from
            bulge += tube.flare * to_a_rim * (1 - share)
        z = np.where(z > 0, z * tube.relief_share(y), z)
        return np.asarray(tube.floor_radius + tube.swell(y) + z + bulge)

    def _rolled(self, flat: Manifold) -> Manifold:
        tube = self.tube
        is_curved = tube.dome or tube.silhouette or (tube.flare and tube.relief == "openwork")
        y_steps = [tube.height / tube.bands] if is_curved else []
        solid = relief.rolled(flat, self._period, self._facets, self._radius, y_steps)
        return solid.scale([tube.enlargement] * 3)

    def _revolved(self, level: float, heights: Floats, hole: float = 0.0) -> Manifold:
        """Build the solid of revolution from the axis, or a hole, out to this level of z."""
        radii = self._radius(np.array([(0, y, level) for y in heights]))
        if hole:
            hole = relief.bore_corners(hole, self._facets)
        side = np.column_stack((radii, heights))
        outline = np.vstack(((hole, heights[0]), side, (hole, heights[-1])))
        return CrossSection([outline * self.tube.enlargement]).revolve(self._facets)

    def _core(self) -> Manifold:
        heights = np.linspace(0, self.tube.height, self.tube.bands + 1)
        return self._revolved(relief.COLOUR_LEVEL, np.array([-1, *heights, self.tube.height + 1]))

    def _inlaid_letters(self) -> Manifold:
        tube = self.tube
        letters = relief.raised(self._placed(self._letters), 0, tube.wall_height)
        return self._rolled(letters ^ self._room)

    def _inlay(self, solution: Solution) -> Manifold:
        tube = self.tube
        strip = self._placed(trail(self.maze, solution, self.scale, self.clear))
        floor = tube.wall_height if tube.relief == "engraved" else 0.0
        depth = min(relief.INLAY_DEPTH, tube.base_thickness / 3)
        flat = relief.raised(strip, floor - depth, floor + relief.COLOUR_LEVEL / 2)
        return self._rolled(flat ^ relief.block((0, -9, -9), (self._period, tube.height + 9, 99)))


def _softened(profile: shapely.Geometry, radius: float) -> shapely.Geometry:
    """Round a profile's outer corners, by a morphological opening."""
    if not radius:
        return profile
    soft = profile.buffer(-radius).buffer(radius, quad_segs=3)
    return shapely.transform(soft, lambda points: np.round(points, 9))
