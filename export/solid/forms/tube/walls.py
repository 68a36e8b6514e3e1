"""A maze's walls and marks on the unrolled tube, with the base that they stand on or are cut in.

There are two ways to make a wall. Its outline is raised straight up, with a wedge under it; or a
post is swept along it, which is slower and can round or taper it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.maze import Maze
from mazesmith.export.drawing.marks import room_in
from mazesmith.export.geometry.polygons import ARC_TOLERANCE, cell_area, floor_plan
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.forms.tube.placing import BEYOND, Placing
from mazesmith.export.solid.forms.tube.shell import Shell, softened
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.mesh.footprint import footprint, plaque_letters, rim_notches, studs
from mazesmith.export.solid.mesh.posts import post, shoulder
from mazesmith.export.solid.printability import gap_between

# In mm.
SUNK = 0.02  # by which one surface keeps within another, so that they never merely touch
_BEAD_OVERLAP = 0.13  # into the walls that it is set between
_OVERSHOOT = 0.1  # by which a cutter reaches out past the surface
_TAPERED_DETAIL = 0.04  # by which a tapered letter's outline may stray, since each step is a post

_DOME_ANGLES = (0, 0.5, 0.9, 1.3)  # radians, at which a round bead has its rings of corners
_DIMPLE = 0.7  # of the width of a passage
_OCTAGON = 8


@dataclass(frozen=True)
class Walls:
    maze: Maze
    shell: Shell
    placing: Placing

    @property
    def tube(self) -> Tube:
        return self.shell.tube

    def moved(self, placing: Placing) -> "Walls":
        """Return the same walls with another seam, without working their areas out again."""
        moved = Walls(self.maze, self.shell, placing)
        vars(moved).update({**vars(self), "placing": placing})
        return moved

    # Areas, in mm on the maze's drawing

    @cached_property
    def ground(self) -> shapely.Geometry:
        """The area of the walls' tops."""
        tube = self.tube
        return footprint(self.maze, self.placing.scale, tube.wall_width, tube.fills_its_rims)

    @cached_property
    def studs(self) -> shapely.Geometry:
        """The marks that are drawn as on paper."""
        if not self.tube.has_marks:
            return shapely.Polygon()
        maze = self.maze.changed(goals=(), doors=(0,)) if self._has_beads else self.maze
        return self._marks_of(maze)

    @cached_property
    def letters(self) -> shapely.Geometry:
        return plaque_letters(self.maze.layout, self.placing.scale)

    @cached_property
    def details(self) -> shapely.Geometry:
        """All that stands beside the walls: the marks, and any plaque's letters."""
        return shapely.union(self.studs, self.letters)

    @cached_property
    def plan(self) -> shapely.Geometry:
        """The area of a label's cells, and of any clearing in it."""
        layout, scale = self.maze.layout, self.placing.scale
        if layout.plaque:
            return floor_plan(layout, scale)
        return cell_area(layout, scale)

    @property
    def gap_round_marks(self) -> float:
        if self.studs.is_empty or self.tube.flange:
            return np.inf
        return gap_between(self.ground, self.studs)

    def _marks_of(self, maze: Maze) -> shapely.Geometry:
        tube = self.tube
        gap = tube.process.groove if tube.fit else 0.0
        return studs(maze, self.placing.scale, tube.wall_width, gap)

    @cached_property
    def _has_beads(self) -> bool:
        """Whether a dot and a star would be too fine, so that stones or dimples stand in."""
        tube = self.tube
        if tube.flange or None not in self.maze.doors:
            return False
        if tube.taper or tube.fit or not tube.has_marks:
            return False
        marks = self._marks_of(self.maze.changed(via=()))
        return gap_between(self.ground, marks) < tube.process.groove

    @cached_property
    def _notches(self) -> list[Floats]:
        """The corners of each notch that slanting cells leave at a rim, which is filled."""
        if not self.tube.fills_its_rims:
            return []
        return [notch * self.placing.scale for notch in rim_notches(self.maze)]

    @cached_property
    def _lines(self) -> list[Floats]:
        """The middle lines of the walls, and a line along the rim across each notch."""
        strokes = self.maze.wall_strokes().placed(self.placing.scale).flattened(2 * ARC_TOLERANCE)
        lines = np.split(strokes.points, strokes.offsets[1:-1])
        return [*lines, *(notch[[0, -1]] for notch in self._notches)]

    @property
    def _filled_notches(self) -> shapely.Geometry:
        return shapely.union_all([shapely.Polygon(notch) for notch in self._notches])

    @cached_property
    def _outline(self) -> shapely.Geometry:
        """The area of the walls, so drawn that they keep their width on a vase."""
        if self.tube.fit or not self.tube.silhouette:
            return self.ground
        ends = _segments(self._lines)
        across, _ = self.placing.stretch(self.placing.flat(ends.reshape(-1, 2))[:, 1])
        squeezes = np.column_stack((1 / across, np.ones(len(across)))).reshape(-1, 2, 1, 2)
        octagon = post(_OCTAGON, [(self.tube.wall_width / 2, 0)])[:, :2]
        corners = (ends[:, :, None] + octagon * squeezes).reshape(len(ends), -1, 2)
        hulls = shapely.convex_hull(shapely.linestrings(corners))
        return shapely.union_all([*hulls, self._filled_notches])

    @property
    def corners(self) -> Floats:
        """How far round each corner of a wall is."""
        xs = shapely.get_coordinates(self.details)[:, 0]
        if self.tube.has_posts:
            posts = self._stood(self.placing.flat(np.vstack(self._lines)), self._wall_post)
            return np.append(xs, posts[..., 0])
        return np.append(xs, shapely.get_coordinates(self._outline)[:, 0])

    # Solids, on the unrolled tube

    def on_base(self) -> Manifold:
        """Build the flat base with its walls."""
        tube, shell = self.tube, self.shell
        if tube.relief == "engraved":
            return self._engraved()
        if not tube.has_posts:
            area = self.placing.area(shapely.union(self._outline, self.details))
            return self._trimmed([self._sloped(area), *self._plinths()])
        standing = relief.union([self.standing(shell.root), *self._flanges(), *self._plinths()])
        whole = shell.band(0) + (standing ^ shell.room)
        if tube.flange:  # a nub must pass over the marks, so they are pits
            whole -= relief.raised(self.placing.area(self.studs), -tube.process.engraving, 1)
        return whole

    def _engraved(self) -> Manifold:
        """Build the whole thickness of the tube, with the walls as grooves in it."""
        tube = self.tube
        if tube.taper:
            return self.shell.band(tube.wall_height) - self._tapered_grooves()
        grooves = self.placing.area(shapely.union(self._outline, self.details))
        lands = self.placing.window.buffer(-_OVERSHOOT, join_style="mitre").difference(grooves)
        if tube.softening and tube.fills_its_rims:  # the base's own edge shows, and is rounded
            standing = self._sloped(lands, self.shell.root) ^ self.shell.band(tube.wall_height)
            whole = self.shell.band(0) + (standing ^ self._within_the_edges())
        else:
            whole = self._trimmed([self._sloped(lands)])
        if tube.softening and not tube.slope:
            whole -= self._chamfers()
        if self._has_beads:
            whole -= relief.union(self._dimples())
        return whole

    def _within_the_edges(self) -> Manifold:
        """Build the space of a band that is a hair narrower, so that no sides coincide."""
        period, height = self.shell.period, self.tube.height
        return relief.block((-1, SUNK, -9), (period + 1, height - SUNK, 9))

    def _sloped(self, area: shapely.Geometry, foot: float | None = None) -> Manifold:
        """Raise an area with its wedges, too tall."""
        tube = self.tube
        return relief.with_slopes(area, foot or -self.shell.depth / 2, tube.wall_height, tube.slope)

    def _trimmed(self, standing: list[Manifold]) -> Manifold:
        """Join walls to a slab, and trim both to the band."""
        tube, shell = self.tube, self.shell
        slab = relief.block((-1, -1, -shell.depth - 1), (shell.period + 1, tube.height + 1, 0))
        return relief.union([slab, *standing]) ^ shell.band(tube.wall_height)

    def _plinths(self) -> Iterator[Manifold]:
        """Build any raised floor of a label, which gives fine cells a bold outline."""
        tube = self.tube
        if tube.plinth:
            area = self.placing.area(self.plan)
            whole = relief.with_slopes(area, self.shell.root + SUNK, tube.plinth, tube.slope)
            yield whole.trim_by_plane((0, 0, -1), -tube.plinth)

    def standing(self, foot: float) -> Manifold:
        """Build the walls by sweeping a post along them, and the marks."""
        tube = self.tube
        parts = [self.swept(self._lines, self._wall_post)]
        areas = [self._filled_notches] if tube.flange else [self._filled_notches, self.details]
        for area in areas:
            if not area.is_empty:
                slope = 0 if tube.taper else tube.slope
                whole = relief.with_slopes(self.placing.area(area), foot, tube.wall_height, slope)
                parts.append(whole.trim_by_plane((0, 0, -1), -tube.wall_height))
        if tube.taper:
            parts.append(self._flanks([(SUNK, tube.wall_height), self._foot(SUNK)]))
        if self._has_beads:
            parts += self._beads()
        return relief.union(parts)

    def _foot(self, half: float) -> tuple[float, float]:
        """Return the half width and the level of a tapered post's foot, from that of its top."""
        tube = self.tube
        return half + tube.taper * (tube.wall_height + _OVERSHOOT), -_OVERSHOOT

    def _flanks(self, levels: list[tuple[float, float]]) -> Manifold:
        """Sweep a cone round the marks and the letters, which tapers them as the walls are."""
        details = shapely.simplify(self.details, _TAPERED_DETAIL / 2)
        rings = shapely.get_rings(shapely.get_parts(details))
        wider = [(half + _TAPERED_DETAIL, level) for half, level in levels]
        return self.swept(map(shapely.get_coordinates, rings), post(_OCTAGON, wider))

    def _tapered_grooves(self) -> Manifold:
        tube = self.tube
        top = tube.wall_height + _OVERSHOOT
        details = relief.raised(self.placing.area(self.details), 0, top)
        flanks = self._flanks([(0, 0), (tube.taper * top, top)])
        return relief.union([self.swept(self._lines, self._wall_post), details, flanks])

    def _beads(self) -> Iterator[Manifold]:
        """Build a round stone for the start and a cut one for a goal, set between the walls."""
        top = self.tube.wall_height - SUNK
        for index, spot, clear in self._inner_ends():
            half = clear / 2 + _BEAD_OVERLAP
            if index == 0:
                dome = [
                    (half * np.cos(angle), top * (0.3 + 0.7 * np.sin(angle)))
                    for angle in _DOME_ANGLES
                ]
                stone = post(12, [(half, -0.3), *dome])
            else:
                stone = post(4, [(half, -0.3), (half, 0.3 * top), (0.08, top)])
            yield self.swept([spot], stone)

    def _dimples(self) -> Iterator[Manifold]:
        """Build a round pit for the start and a square one for a goal. A cone leaves no fin."""
        top = self.tube.wall_height
        for index, spot, clear in self._inner_ends():
            half = _DIMPLE * clear / 2
            profile = [(SUNK, max(top - half, 0)), (half + _OVERSHOOT, top + _OVERSHOOT)]
            yield self.swept([spot], post(12 if index == 0 else 4, profile))

    def _inner_ends(self) -> Iterator[tuple[int, Floats, float]]:
        """Yield each end that has no door: its index, a line of no length at it, and its room."""
        layout, scale = self.maze.layout, self.placing.scale
        for index, (cell, door) in enumerate(self.maze.ends):
            if door is None:
                clear = room_in(layout, cell, scale) - self.tube.wall_width
                yield index, layout.centres[[cell, cell]] * scale, clear

    def _flanges(self) -> Iterator[Manifold]:
        """Build any rims that keep a spinner's band on, and the plain margins beside them."""
        tube = self.tube
        if not tube.flange:
            return
        margin = tube.border + tube.wall_width / 2
        for y, inward in ((-BEYOND, 1), (tube.height + BEYOND, -1)):
            for width, top in ((margin, tube.wall_height), (tube.wall_width, tube.flange)):
                profile = shapely.box(y, self.shell.root, y + inward * (width + BEYOND), top)
                yield relief.bar(softened(profile, tube.softening), self.shell.period)

    def _chamfers(self) -> Manifold:
        """Build what takes the edge off each engraved groove."""
        tube = self.tube
        half, top, flare = tube.wall_width / 2, tube.wall_height, tube.softening / 2
        profile = [(half - 0.05, top - flare - 0.05), (half + flare + _OVERSHOOT, top + _OVERSHOOT)]
        return self.swept(self._lines, post(self._sides, profile))

    @property
    def _sides(self) -> int:
        return _OCTAGON if self.maze.layout.is_rectilinear else 12

    @cached_property
    def _wall_post(self) -> Floats:
        """The corners of the post whose sweep is a wall."""
        tube = self.tube
        half = tube.wall_width / 2
        if tube.relief == "engraved":
            top = tube.wall_height + _OVERSHOOT
            return post(self._sides, [(half, 0), (half + tube.taper * top, top)])
        if tube.taper:
            return post(self._sides, [self._foot(half), (half, tube.wall_height)])
        head = shoulder(half, tube.wall_height, tube.softening)
        if tube.is_all_openwork:
            return post(self._sides, [*shoulder(half, -self.shell.depth, -tube.softening), *head])
        foot = self.shell.root
        corners = post(self._sides, [(half, foot), *head])
        if not tube.slope:
            return corners
        # Its toe reaches down the tube, as a wedge that prints without support.
        toe = post(self._sides, [(half, foot)]) - (0, tube.slope * (tube.wall_height - foot), 0)
        return np.vstack((corners, toe))

    def swept(
        self, lines: Iterable[Floats], corners: Floats, is_drawn_out: bool = True
    ) -> Manifold:
        """Sweep a post along lines of the drawing, and along those of their copies that show."""
        ends = _segments([self.placing.line(line) for line in lines])
        copies = np.vstack([ends + (shift, 0) for shift in self.placing.shifts])
        reach = 2 * np.abs(corners[:, 0]).max() + 1
        xs = copies[..., 0]
        copies = copies[(xs.max(axis=1) > -reach) & (xs.min(axis=1) < self.shell.period + reach)]
        if not len(copies):
            return Manifold()
        posts = self._stood(copies.reshape(-1, 2), corners, is_drawn_out)
        return relief.union(map(Manifold.hull_points, posts.reshape(len(copies), -1, 3)))

    def _stood(self, points: Floats, corners: Floats, is_drawn_out: bool = True) -> Floats:
        """Stand a post at each point, squeezed by as much as the surface will stretch it.

        The result is (points, corners, 3). A post on a rim may be drawn out past the edge.
        """
        tube, y = self.tube, points[:, 1]
        across, up = self.placing.stretch(y)
        squeezes = np.column_stack((across, up, np.ones(len(y))))
        posts = corners / squeezes[:, None] + np.column_stack((points, np.zeros(len(y))))[:, None]
        if not is_drawn_out or tube.relief == "engraved" or tube.flange or tube.fit:
            return np.asarray(posts)
        to_an_edge = np.minimum(y, tube.height - y)
        is_on_a_rim = to_an_edge <= tube.border + tube.wall_width / 2 + 0.01
        out = (to_an_edge - tube.wall_width / 2 / up + BEYOND) * np.sign(y - tube.height / 2)
        drawn_out = posts.copy()
        drawn_out[is_on_a_rim, :, 1] += out[is_on_a_rim, None]
        return np.concatenate((posts, drawn_out), axis=1)


def _segments(lines: Iterable[Floats]) -> Floats:
    """Return the two ends of each straight piece of these polylines, as (pieces, 2, 2)."""
    pieces = [np.stack((line[:-1], line[1:]), axis=1) for line in lines]
    return np.vstack([np.empty((0, 2, 2)), *pieces])
