"""A model that is shared out among cells: their walls, and which cells are fit to keep."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import OUTSIDE
from mazesmith.core.meshes.drape import CURVE_POINTS
from mazesmith.core.meshes.surface import Surface, tree_of
from mazesmith.core.meshes.topology import sums, twins, unit
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.shapes.models.borders import Borders, are_discs, trace_borders
from mazesmith.shapes.models.room import Needs

# In cell sizes, so that Voronoi cells look even. A model's own faces need only print.
_SHORTEST_OPENING = 0.38
_NARROWEST_CELL = 0.42
_OPENING_MARGIN = 0.1  # mm that an opening has to spare, beyond a wall and a passage

# Borders follow the edges of small faces, and so are ragged. More smoothing shrinks the cells.
_JUNCTION_ROUNDS = 2
_INNER_RATE = 0.3  # the share of the way to its neighbours that a junction moves in a round
_RIM_RATE = 0.1  # less on the rim of the maze, which must keep its outline
_PATH_ROUNDS = 6

_LIFTING_ROUNDS = 2  # of lifting a wall above the foot, and putting it back on the surface
_WAY_HALVINGS = 2  # so that the way through a wall is tested at nine points
_MIDDLE = CURVE_POINTS // 2


@dataclass(frozen=True, eq=False)
class Cover:
    """A mesh whose faces are shared out among cells, of which some will be kept. Lengths are mm."""

    surface: Surface
    mesh: Mesh  # the model itself if `on_faces`, and else the surface's small faces
    labels: Ints  # the cell of each of its faces, or OUTSIDE
    needs: Needs
    on_faces: bool  # whether the cells are the model's own polygons, and not Voronoi cells

    @cached_property
    def areas(self) -> Floats:
        """The area of each cell."""
        return np.bincount(self.labels + 1, norms(self.mesh.normals) / 2)[1:].astype(np.float64)

    @property
    def centres(self) -> Floats:
        """The point of the surface that is nearest to each cell's centroid."""
        return self._centres_and_facing[0]

    @property
    def facing(self) -> Floats:
        """The outward direction at each centre."""
        return self._centres_and_facing[1]

    @cached_property
    def nearest_vertices(self) -> Ints:
        """The vertex of the surface that is nearest to each centre."""
        _, vertices = tree_of(self.surface.mesh.vertices).query(self.centres)
        return np.asarray(vertices)

    @cached_property
    def _centres_and_facing(self) -> tuple[Floats, Floats]:
        normals = self.mesh.normals  # each as long as twice its face's area
        moments = self.mesh.corners.mean(axis=0) * norms(normals)[:, None] / 2
        centroids = self._sum_by_cell(moments) / self.areas.clip(1e-9)[:, None]
        return self.surface.nearest_facing(centroids, unit(self._sum_by_cell(normals)))

    @cached_property
    def _twins(self) -> Ints:
        return twins(self.mesh.faces)

    def _sum_by_cell(self, of_faces: Floats) -> Floats:
        return sums(self.labels + 1, of_faces)[1:]

    def disc_cells(self) -> Flags:
        """Find the cells that are one patch with no hole."""
        return are_discs(self.mesh, self._twins, self.labels, len(self.areas))

    def walls(self, is_kept: Flags) -> Borders:
        """Trace the walls of these cells. Their paths are smooth, but lie only near the surface."""
        face_is_kept = np.append(is_kept, False)[self.labels]
        labels = np.where(face_is_kept, self.labels, OUTSIDE)
        walls = trace_borders(
            self.mesh, self._twins, labels, CURVE_POINTS, at_corners=self.on_faces
        )
        if not self.on_faces:
            walls = _smoothed(walls, self.mesh.vertices)
        self._lift_above_foot(walls.paths)
        return walls

    def on_surface(self, walls: Borders) -> Borders:
        """Move the paths of these walls onto the surface."""
        paths, _ = self.surface.nearest_facing(walls.paths, self.facing[walls.sides[:, :1]])
        if self.on_faces:
            for _ in range(_LIFTING_ROUNDS):  # a slanting side takes a wall down again
                self._lift_above_foot(paths)
                paths = self.surface.nearest(paths)[0]
        return walls._replace(paths=paths)

    def _lift_above_foot(self, paths: Floats) -> None:
        paths[..., 2] = paths[..., 2].clip(min=self.needs.foot)

    def wide_walls(self, walls: Borders) -> Flags:
        """Find the inner walls that are long enough to be opened."""
        least = self.needs.corridor + _OPENING_MARGIN
        if not self.on_faces:
            least = max(least, _SHORTEST_OPENING * self.needs.cell)
        is_inner = walls.sides[:, 1] != OUTSIDE
        return np.asarray(is_inner & (norms(walls.paths[:, -1] - walls.paths[:, 0]) >= least))

    def clear_walls(self, walls: Borders, is_wide: Flags) -> Flags:
        """Find the wide walls whose way from centre to centre keeps clear of all other walls."""
        wide = np.flatnonzero(is_wide)
        first, second = self.centres[walls.sides[wide].T]
        straight_ways = np.stack((first, walls.paths[wide, _MIDDLE], second), axis=1)
        ways = self.surface.between(straight_ways, _WAY_HALVINGS)
        # Of so many nearest points, at least one is not the wall's own.
        wall_points = tree_of(walls.paths.reshape(-1, 3))
        distances, points = wall_points.query(ways, CURVE_POINTS + 1, workers=-1)
        distances[points // CURVE_POINTS == wide[:, None, None]] = np.inf
        is_clear = is_wide.copy()
        is_clear[wide] = distances.min(axis=(1, 2), initial=np.inf) > self.needs.corridor / 2
        return is_clear

    def sound_cells(self, walls: Borders, is_kept: Flags, is_wide: Flags) -> Flags:
        """Find the kept cells that have three walls or more, and a roomy centre that sees them."""
        wall, side = np.nonzero(walls.sides != OUTSIDE)
        cells = walls.sides[wall, side]
        from_centre = walls.paths[wall] - self.centres[cells, None]

        least_width = self.needs.corridor
        if not self.on_faces:
            least_width = max(least_width, _NARROWEST_CELL * self.needs.cell)
        is_too_near = 2 * norms(from_centre).min(axis=1) < least_width

        # Seen from outside, a wall should run anticlockwise about the cell on its left only.
        turns = np.cross(from_centre[:, 0], from_centre[:, -1])
        is_anticlockwise = (turns * self.facing[cells]).sum(axis=1) > 0
        is_behind = is_wide[wall] & (is_anticlockwise != (side == 1))

        is_sound = is_kept & (np.bincount(cells, minlength=len(is_kept)) >= 3)
        is_sound[cells[is_behind | is_too_near]] = False
        return np.asarray(is_sound)


def _smoothed(walls: Borders, vertices: Floats) -> Borders:
    """Make the inner walls straight, and those on the rim of the maze smooth curves."""
    on_rim = walls.sides[:, 1] == OUTSIDE
    paths = walls.paths.copy()
    paths[:, [0, -1]] = _relaxed_junctions(walls.ends, on_rim, vertices)[walls.ends]
    for _ in range(_PATH_ROUNDS):
        paths[:, 1:-1] = (paths[:, :-2] + 2 * paths[:, 1:-1] + paths[:, 2:]) / 4
    chords = np.linspace(paths[:, 0], paths[:, -1], CURVE_POINTS, axis=1)
    return walls._replace(paths=np.where(on_rim[:, None, None], paths, chords))


def _relaxed_junctions(ends: Ints, on_rim: Flags, vertices: Floats) -> Floats:
    """Return the vertices, with the walls' ends drawn to their neighbours: Laplacian smoothing."""
    # Each wall pulls both its ends, but a junction on the rim moves only along the rim.
    pulls = np.vstack((ends, ends[:, ::-1]))
    pulls_the_rim = np.isin(pulls[:, 0], ends[on_rim])
    applies = np.tile(on_rim, 2) | ~pulls_the_rim
    pulled, towards = pulls[applies].T
    rates = np.where(pulls_the_rim[applies], _RIM_RATE, _INNER_RATE)[:, None]
    pull_counts = np.bincount(pulled, minlength=len(vertices)).clip(min=1)[:, None]

    vertices = vertices.copy()
    for _ in range(_JUNCTION_ROUNDS):
        offsets = rates * (vertices[towards] - vertices[pulled])
        vertices += sums(pulled, offsets, len(vertices)) / pull_counts
    return vertices
