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
from mazesmith.export.solid.mesh.footprint import footprint, repeated, rim_notches, studs, trail
from mazesmith.export.solid.mesh.posts import post, shoulder, swept
from mazesmith.export.solid.mesh.soundness import first_sound
from mazesmith.export.solid.mesh.struts import WIRES_NOTE
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.printability import gap_between, process_notes

_BEYOND = 0.05  # mm that a rim wall is drawn out, to be trimmed
_SUNK = 0.02  # mm by which one surface keeps within another, so that they never merely touch


def built(tube: Tube, maze: Maze) -> tuple[Solid, "Roll"]:
    scale = tube.panel.scale_for(maze.layout)
    first = Roll(tube, maze, scale, tube.clear_width(maze.layout, scale), 0.0)
    seams = relief.quiet_seams(first.corners, tube.panel.width)
    rolls = (replace(first, seam=seam) for seam in seams)
    part, roll = first_sound(lambda it: (it.part(), it), rolls)
    dimensions = {
        "inner_diameter": 2 * tube.bore_radius,
        "diameter": 2 * tube.outer_radius,
        "height": tube.height,
        "cell_size": min(scale),
    }
    gap = math.inf if tube.flange else gap_between(roll.ground, roll.studs)
    finest = tube.finest(roll.clear)._replace(round_marks=gap)
    notes = (
        *maze.notes,
        *[WIRES_NOTE] * (tube.relief == "openwork"),
        *process_notes(tube.process, [part], finest),
    )
    return Solid(maze, (part,), scale, tube.wall_width, dimensions, notes), roll


@dataclass(frozen=True)
class Roll:
    """One period of the maze, cut at the seam."""

    tube: Tube
    maze: Maze
    scale: Scale
    clear: float  # the width of the narrowest passage
    seam: float

    def part(self) -> Part:
        tube = self.tube
        flat, holes = self._openwork() if tube.relief == "openwork" else (self._on_base(), 0)
        if tube.inscription:
            letters = lettering(tube, self._period)
            flat -= relief.raised(letters, -2 * self._depth, tube.engraving - self._depth)
        solid = self._rolled(flat)
        if tube.floor:
            thickness = tube.wall_width - 0.05 if holes else max(min(tube.base_thickness, 3), 1.2)
            heights = np.array([0, min(thickness, tube.height / 2)])
            solid += self._revolved(-self._depth / 2, heights, tube.floor_hole / 2)
        mesh = relief.finished(solid, genus=holes + (not tube.floor or bool(tube.floor_hole)))
        return Part(tube.name, mesh, self._core, None if holes else self._inlay)

    @cached_property
    def ground(self) -> shapely.Geometry:
        tube = self.tube
        return footprint(self.maze, self.scale, tube.wall_width, tube.relief != "engraved")

    @cached_property
    def studs(self) -> shapely.Geometry:
        """The marks that are drawn as on paper."""
        maze = self.maze.changed(goals=(), doors=(0,)) if self._has_beads else self.maze
        return studs(maze, self.scale, self.tube.wall_width)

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
        xs = shapely.get_coordinates(shapely.union(self.ground, self.studs))[:, 0]
        if not self.tube.has_posts:
            return np.asarray(xs)
        posts = (self._stood(it, self._wall_post) for it in self.flat(np.vstack(self._walls)))
        return np.concatenate([xs, *(it[:, 0] for it in posts)])

    def flat(self, points: Floats) -> Floats:
        """Convert mm on the maze's drawing to mm on the unrolled tube."""
        tube = self.tube
        bottom = self.maze.layout.rims[1] * self.scale[1] + tube.wall_width / 2 + tube.border
        x, y = ((points - (self.seam, bottom)) * (1, -1)).T
        return np.column_stack((x, tube.silhouette.height_at(y) if tube.silhouette else y))

    def _on_base(self) -> Manifold:
        tube, low = self.tube, -self._depth - 1
        if tube.relief == "engraved" or not tube.has_posts:
            walls = self._placed(shapely.union(self.ground, self.studs))
            if tube.silhouette:  # posts keep their width on it
                walls = relief.to_shapely(self._swept(self._walls, self._wall_post).slice(0.1))
                walls = shapely.union(walls, self._placed(self.studs))
            if tube.relief == "engraved":
                walls = shapely.difference(self._window.buffer(-0.1, join_style="mitre"), walls)
            slab = relief.block((-1, -1, low), (self._period + 1, tube.height + 1, 0))
            standing = relief.with_slopes(walls, -self._depth / 2, tube.wall_height, tube.slope)
            whole = relief.union([slab, standing]) ^ self._band(tube.wall_height)
            return whole - self._chamfers() if tube.softening and not tube.slope else whole
        foot = -min(self._depth / 2, 0.6)
        standing = relief.union([self._standing(foot), *self._flanges(foot)]) ^ self._room
        if tube.flange:  # a nub must pass over the marks
            pits = relief.raised(self._placed(self.studs), -tube.process.engraving, 1)
            return self._band(0) + standing - pits
        return self._band(0) + standing

    def _standing(self, foot: float) -> Manifold:
        """The walls and the marks."""
        tube, parts = self.tube, [self._swept(self._walls, self._wall_post)]
        notches = shapely.union_all([shapely.Polygon(it) for it in self._notches])
        for area in (notches, shapely.Polygon() if tube.flange else self.studs):
            if not area.is_empty:
                whole = relief.with_slopes(self._placed(area), foot, tube.wall_height, tube.slope)
                parts.append(whole.trim_by_plane((0, 0, -1), -tube.wall_height))
        return relief.union([*parts, *self._beads()])

    def _beads(self) -> Iterator[Manifold]:
        """A round stone for the start and a cut one for the goal, set between the walls."""
        tube, maze = self.tube, self.maze
        ends = zip((maze.start, *maze.goals), maze.doors, strict=True)
        for index, (cell, door) in enumerate(ends if self._has_beads else ()):
            half = (room_in(maze.layout, cell, self.scale) - tube.wall_width) / 2 + 0.13
            top = tube.wall_height - _SUNK
            cut = [(half, 0.3 * top), (0.08, top)]
            dome = [
                (half * np.cos(it), top * (0.3 + 0.7 * np.sin(it))) for it in (0, 0.5, 0.9, 1.3)
            ]
            stone = post(4 if index else 12, [(half, -0.3), *(cut if index else dome)])
            if door is None:
                yield self._swept([maze.layout.centres[[cell, cell]] * self.scale], stone)

    def _flanges(self, foot: float) -> Iterator[Manifold]:
        """The rims that keep a spinner's band on, and the plain margins beside them."""
        tube = self.tube
        for y, inward in ((-_BEYOND, 1), (tube.height + _BEYOND, -1)) if tube.flange else ():
            margin = tube.border + tube.wall_width / 2
            for width, top in ((margin, tube.wall_height), (tube.wall_width, tube.flange)):
                profile = shapely.box(y, foot, y + inward * (width + _BEYOND), top)
                yield relief.bar(_softened(profile, tube.softening), self._period)

    def _chamfers(self) -> Manifold:
        """What takes the edge off each engraved groove."""
        half, top, flare = self.tube.wall_width / 2, self.tube.wall_height, self.tube.softening / 2
        levels = [(half - 0.05, top - flare - 0.05), (half + flare + 0.1, top + 0.1)]
        return self._swept(self._walls, post(self._sides, levels))

    def _openwork(self) -> tuple[Manifold, int]:
        tube, low = self.tube, _SUNK - self._depth
        held = supports(self.maze, self.scale, tube, self.ground)
        half, rim = tube.strut_width / 2, tube.wall_width / 2 - _SUNK
        top = low + max(tube.wire, 2 * tube.softening + 0.1)
        wire = post(8, [*shoulder(half, low, -0.7 * half), *shoulder(half, top, 0.7 * half)])
        soft = tube.softening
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
        is_filled = self.tube.relief != "engraved"
        return [it * self.scale for it in rim_notches(self.maze)] if is_filled else []

    @cached_property
    def _walls(self) -> list[Floats]:
        strokes = self.maze.wall_strokes().placed(self.scale)
        return [
            *np.split(strokes.points, strokes.offsets[1:-1]),
            *(it[[0, -1]] for it in self._notches),
        ]

    @property
    def _sides(self) -> int:
        return 8 if self.maze.layout.is_rectilinear else 12

    @cached_property
    def _wall_post(self) -> Floats:
        tube, half = self.tube, self.tube.wall_width / 2
        if tube.relief == "engraved":
            return post(self._sides, [(half, 0), (half, tube.wall_height + 1)])
        top = shoulder(half, tube.wall_height, tube.softening)
        if tube.relief == "openwork":
            return post(self._sides, [*shoulder(half, -self._depth, -tube.softening), *top])
        foot = -min(self._depth / 2, 0.6)
        toe = post(self._sides, [(half, foot)]) - (0, tube.slope * (tube.wall_height - foot), 0)
        return np.vstack((post(self._sides, [(half, foot), *top]), toe))

    def _swept(self, lines: Iterable[Floats], corners: Floats) -> Manifold:
        """Sweep a post along lines of the drawing, and along their copies beside the seam."""
        copies = (
            run + (turn * self._period, 0)
            for line in map(self.flat, lines)
            for run in np.stack((line[:-1], line[1:]), axis=1)
            for turn in (-1, 0, 1)
        )
        reach = 2 * self.tube.wall_width + 2
        near = (
            it for it in copies if -reach < it[:, 0].max() and it[:, 0].min() < self._period + reach
        )
        return swept(near, corners, self._stood)

    def _stood(self, point: Floats, corners: Floats) -> Floats:
        """A post at a point, squeezed by as much as the surface will stretch it."""
        tube, y = self.tube, point[1:]
        across, up = tube.stretch(y)
        corners = corners / (across[0], up[0], 1) + (*point, 0)
        rim = tube.border + tube.wall_width / 2
        if tube.relief == "engraved" or rim + 0.01 < y[0] < tube.height - rim - 0.01:
            return np.asarray(corners)
        # On a rim it is drawn out past the edge.
        out = min(y[0], tube.height - y[0]) - tube.wall_width / 2 / up[0] + _BEYOND
        shift = 0 if tube.flange else out * np.sign(y[0] - tube.height / 2)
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
        return shapely.box(-0.7, -0.7, self._period + 0.7, self.tube.height + 0.7)

    @property
    def _room(self) -> Manifold:
        return relief.block((0, 0, -999), (self._period, self.tube.height, 999))

    def _placed(self, ground: shapely.Geometry) -> shapely.Geometry:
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
        """The plain band, from the bore up to this level."""
        tube = self.tube
        along = np.linspace(-1, 1, tube.bands + 1 if tube.flare else 2)
        bore = np.column_stack(((along + 1) * tube.height / 2, tube.flare * along**2 - self._depth))
        profile = shapely.Polygon([*bore, (tube.height, top), (0, top)])
        return relief.bar(_softened(profile, tube.softening), self._period)

    def _radius(self, points: Floats) -> Floats:
        tube, (_, y, z) = self.tube, points.T
        along = np.linspace(-1, 1, tube.bands + 1)
        outward = np.interp(2 * y / tube.height - 1, along, along**2)
        share = (z + self._depth) / (self._depth + tube.wall_height)  # none at the bore
        bulge = tube.dome * (1 - outward) * share
        if tube.relief == "openwork":  # it has no base to cut the flare from
            bulge += tube.flare * outward * (1 - share)
        z = np.where(z > 0, z * tube.relief_share(y), z)
        return np.asarray(tube.floor_radius + tube.swell(y) + z + bulge)

    def _rolled(self, flat: Manifold) -> Manifold:
        tube = self.tube
        is_curved = tube.dome or tube.silhouette or (tube.flare and tube.relief == "openwork")
        y_steps = [tube.height / tube.bands] if is_curved else []
        solid = relief.rolled(flat, self._period, self._facets, self._radius, y_steps)
        return solid.scale([tube.enlargement] * 3)

    def _revolved(self, level: float, heights: Floats, hole: float = 0.0) -> Manifold:
        """The solid of revolution between the axis, or a hole, and this level of the relief."""
        radii = self._radius(np.column_stack((0 * heights, heights, 0 * heights + level)))
        hole = hole and relief.bore_corners(hole, self._facets)
        side = np.column_stack((radii, heights))
        outline = np.vstack(((hole, heights[0]), side, (hole, heights[-1])))
        return CrossSection([outline * self.tube.enlargement]).revolve(self._facets)

    def _core(self) -> Manifold:
        heights = np.linspace(0, self.tube.height, self.tube.bands + 1)
        return self._revolved(relief.COLOUR_LEVEL, np.array([-1, *heights, self.tube.height + 1]))

    def _inlay(self, solution: Solution) -> Manifold:
        tube = self.tube
        strip = self._placed(trail(self.maze, solution, self.scale, self.clear))
        floor = tube.wall_height if tube.relief == "engraved" else 0.0
        depth = min(relief.INLAY_DEPTH, tube.base_thickness / 3)
        flat = relief.raised(strip, floor - depth, floor + relief.COLOUR_LEVEL / 2)
        return self._rolled(flat ^ relief.block((0, -9, -9), (self._period, tube.height + 9, 99)))


def _softened(profile: shapely.Geometry, radius: float) -> shapely.Geometry:
    if not radius:
        return profile
    soft = profile.buffer(-radius).buffer(radius, quad_segs=3)
    return shapely.transform(soft, lambda points: np.round(points, 9))
