"""A graph of cells with its geometry."""

import math
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats, Ints, no_ints, read_only, restore_read_only
from mazesmith.core.geometry import arcs
from mazesmith.core.graph import Graph, graph_of
from mazesmith.core.meshes.drape import Drape
from mazesmith.core.pictures.artwork import Artwork
from mazesmith.core.pictures.plaque import Plaque
from mazesmith.core.pictures.tone import Tone

OUTSIDE = NO_WALL = -1
SHORTEST_OPENING = 0.45  # cell sizes: a shorter wall is never opened
# An object's tightest passage sets the size of all its cells. So within an exact border, cut cells
# keep this share of a whole cell's room. With more, fewer are kept; with less, all must be larger.
ROOM_KEPT = 0.85

Scale = tuple[float, float]  # mm to one cell size, across and down


class Columns(NamedTuple):
    """How a layout's cells line up from row to row, where rows differ in their number of cells."""

    places: Floats  # (cells,): how far along its row each cell is, counted in columns
    widths: Floats  # (rows,): the width of one column in each row, in cell sizes


@dataclass(frozen=True, eq=False, repr=False)
class Layout:
    """Cells and the walls between them. Lengths are in cell sizes, and y points down.

    Walking along a wall from its first vertex to its second, the first of its `sides` is on the
    right. That side is always a cell; the other may be OUTSIDE.

                     sides[w, 1]
        walls[w, 0] ------------> walls[w, 1]
                     sides[w, 0]

    A layout that wraps is a flat one whose `seams` glue outer walls together in pairs. Each pair
    is one edge of the graph, and opens or stands as one. A closed surface, such as a cube, is its
    net with every outer wall glued, and has no `period`.

    A layout of several levels `repeats` a flat one in the same place. Each of its `stairs` is an
    edge of the graph that opens no wall.
    """

    vertices: Floats  # (vertices, 2)
    walls: Ints  # (walls, 2)
    sides: Ints  # (walls, 2)
    curvature: Floats  # (walls,): see core.geometry.arcs
    centres: Floats  # (cells, 2)
    positions: Ints  # (cells, 2): row and column, or ring and place in the ring
    seams: Ints = field(default_factory=lambda: no_ints(2))  # (pairs, 2): left wall, right wall
    period: float = 0.0  # the distance between glued walls
    rims: tuple[float, float] = (0.0, 0.0)  # the top and bottom of a wrap, before any mask
    sealed: Ints = field(default_factory=no_ints)  # walls that are unfit for a passage or a door
    hub: int | None = None  # the natural goal: a round layout's centre, or a room
    ringed: bool = False  # the rows are rings about the origin
    whirled: bool = False  # its passages are to run between its arcs, as in a vortex
    repeats: "Layout | None" = None
    stairs: Ints = field(default_factory=lambda: no_ints(2))  # (stairs, 2): upper cell, lower cell
    artwork: Artwork | None = None
    tone: Tone | None = None
    plaque: Plaque | None = None  # words in a clearing, where there are no cells
    drape: Drape | None = None  # the model that it lies on

    def __post_init__(self) -> None:
        for item in fields(self):
            value = getattr(self, item.name)
            if isinstance(value, np.ndarray):
                dtype = np.float64 if value.dtype.kind == "f" else np.int32
                object.__setattr__(self, item.name, read_only(np.ascontiguousarray(value, dtype)))

    __setstate__ = restore_read_only

    def __repr__(self) -> str:
        return f"<Layout of {self.cells} cells>"

    @property
    def cells(self) -> int:
        return len(self.centres)

    @property
    def plan(self) -> "Layout":
        """The flat layout of each level."""
        return self.repeats or self

    @property
    def level_count(self) -> int:
        return self.cells // self.plan.cells

    @cached_property
    def levels(self) -> Ints:
        """The level of each cell, from 0 at the top."""
        return read_only(np.arange(self.level_count, dtype=np.int32).repeat(self.plan.cells))

    @property
    def level_gap(self) -> int:
        """How far apart two levels seem: so far that neither is in sight of the other."""
        return round(math.sqrt(self.cells))

    @cached_property
    def points(self) -> Floats:
        """The centres, with a depth if there are several levels."""
        if not self.repeats:
            return self.centres
        return read_only(np.column_stack((self.centres, self.levels * self.level_gap)))

    @property
    def is_flat(self) -> bool:
        """Whether it can be drawn whole on a page, as one on a model can't."""
        return self.drape is None

    @property
    def is_one_lane(self) -> bool:
        """Whether its cells are only the steps of one path to its hub, as in a labyrinth."""
        return self.hub is not None and 0 < len(self.edge_walls) == self.cells - 1

    @property
    def takes_doors(self) -> bool:
        """Whether its outer walls are a rim, in which the start and the goal may have doors."""
        return True

    @property
    def cells_in_view(self) -> Ints:
        """The cells in which a mark would be seen."""
        return np.arange(self.cells)

    @property
    def view_axes(self) -> Floats:
        """The directions that are right and down to one who looks at it, as two rows."""
        return np.eye(2)

    @property
    def middle(self) -> Floats:
        """The point that one who looks at it takes for its middle."""
        return np.asarray(self.bounds.mean(axis=0))

    def along_rows(self) -> Floats:
        """Return which way each edge of the graph runs, from 0 across the rows to 1 along them."""
        if self.ringed:
            rings = self.positions[self.graph.edges, 0]
            return np.asarray(rings[:, 0] == rings[:, 1], np.float64)
        if self.whirled:
            return np.append(self.curvature[self.edge_walls] == 0, np.full(len(self.stairs), 0.5))
        through_walls = np.round(self.normals(self.edge_walls)[:, 0] ** 2, 6)
        return np.append(through_walls, np.full(len(self.stairs), 0.5))  # a stair runs neither way

    def columns(self) -> Columns:
        """Line the cells up in as many columns as the longest row has."""
        rows, columns = (self.positions.max(axis=0) + 1).tolist()
        x, y = self.centres.T
        if self.ringed:
            girths = (
                math.tau * float(arcs.norms(self.centres).max()) * np.arange(1, rows + 1) / rows
            )
            widths = np.round(np.maximum(girths, 1) / columns, 6)
            return Columns(np.arctan2(x, -y) / math.tau * columns, widths)
        pitch = float(np.ptp(x)) / max(columns - 1, 1) or 1.0
        return Columns((x - x.min()) / pitch + 0.5, np.full(rows, round(pitch, 6)))

    def places(self, cells: Ints | list[int]) -> Ints:
        """Name these cells as users do: any level, counted from 1, then row and column."""
        positions = self.positions[cells]
        return np.column_stack((self.levels[cells] + 1, positions)) if self.repeats else positions

    @cached_property
    def edge_walls(self) -> Ints:
        """For each edge of the graph but the stairs, which come last, the wall that it opens."""
        is_inner = self.sides[:, 1] != OUTSIDE
        is_inner[self.sealed] = False
        return read_only(
            np.concatenate((np.flatnonzero(is_inner), self.open_seams[:, 0]), dtype=np.int32)
        )

    @cached_property
    def open_seams(self) -> Ints:
        """The seams that a passage can cross. They are the last of `edge_walls`."""
        cells = self.sides[self.seams, 0]
        is_sealed = np.isin(self.seams, self.sealed).any(axis=1)
        return read_only(self.seams.compress(~is_sealed & (cells[:, 0] != cells[:, 1]), axis=0))

    @cached_property
    def graph(self) -> Graph:
        edges = self.sides.take(self.edge_walls, axis=0)
        edges[len(edges) - len(self.open_seams) :, 1] = self.sides[self.open_seams[:, 1], 0]
        return graph_of(self.cells, np.vstack((edges, self.stairs)) if self.repeats else edges)

    def forget_graph(self) -> None:
        """Free the graph: it is a third of a large layout's memory, and seldom needed again."""
        self.__dict__.pop("graph", None)

    @cached_property
    def is_rectilinear(self) -> bool:
        """Whether the walls all run across or down, judged by the border and a thousand more."""
        spread = np.linspace(0, len(self.walls) - 1, 1000).astype(np.int32)
        chords = self.chords(np.append(spread, self.boundary))
        return not self.curvature.any() and bool((np.abs(chords).min(axis=1) < 1e-9).all())

    @cached_property
    def twins(self) -> Ints:
        """For each wall, the wall that is glued to it, or else the wall itself."""
        twins = np.arange(len(self.walls), dtype=np.int32)
        twins[self.seams] = self.seams[:, ::-1]
        return read_only(twins)

    @cached_property
    def boundary(self) -> Ints:
        """The walls with no cell beyond them, those around holes included."""
        one_sided = np.flatnonzero(self.sides[:, 1] == OUTSIDE)
        return read_only(one_sided[~np.isin(one_sided, self.seams)])

    @cached_property
    def bounds(self) -> Floats:
        """(2, 2): the top left and bottom right corners of the box around it and its artwork."""
        edge = np.flatnonzero(self.sides[:, 1] == OUTSIDE)
        points = [self.vertices[self.walls[edge, 0]]]
        if self.artwork:
            points.append(self.artwork.bounds)
        curved = edge[self.curvature[edge] != 0]
        if len(curved):  # an arc may bulge past both of its ends
            radii = 1 / np.abs(self.curvature[curved, None])
            middles = self.midpoints(curved)
            origins = middles - self.normals(curved) / self.curvature[curved, None]
            reach = arcs.norms(self.vertices[self.walls[curved, 0]] - middles)
            for direction in ((1, 0), (0, 1), (-1, 0), (0, -1)):
                extremes = origins + radii * direction
                points.append(extremes[arcs.norms(extremes - middles) <= reach])
        outline = np.concatenate(points)
        return read_only(np.array([outline.min(axis=0), outline.max(axis=0)]))

    def chords(self, walls: Ints) -> Floats:
        """Return the step from the first vertex of each wall to its second."""
        ends = self.vertices.take(self.walls.take(walls, axis=0), axis=0)
        return ends[:, 1] - ends[:, 0]

    def normals(self, walls: Ints) -> Floats:
        """Return unit vectors across these walls, away from their first side."""
        return arcs.left_normals(self.chords(walls))

    def midpoints(self, walls: Ints) -> Floats:
        """Return the point halfway along each wall, on its arc if it is curved."""
        ends = self.vertices[self.walls[walls]]
        return arcs.midpoints(ends[:, 0], ends[:, 1], self.curvature[walls])

    def bearings(self, walls: Ints, cells: Ints | int) -> Floats:
        """Return the angle from each cell's centre to its wall, anticlockwise on the page."""
        x, y = (self.midpoints(walls) - self.centres[cells]).T
        return np.asarray(np.arctan2(-y, x))

    def narrowest(self, scale: Scale) -> float:
        """Return the tightest opening or cell, between the centre lines of the walls beside it."""
        if self.repeats:
            return self.repeats.narrowest(scale)
        walls = self.edge_walls if self.cells > 1 else np.setdiff1d(self.boundary, self.sealed)
        chords = self.chords(walls) * scale
        lengths = arcs.norms(chords)
        if self.is_one_lane:
            return float(min(lengths.min(), *scale))
        inward = (self.centres[self.sides[walls, 0]] - self.vertices[self.walls[walls, 0]]) * scale
        widths = 2 * np.abs(arcs.cross(chords, inward)) / lengths
        # A wall's line says nothing of the width of a curved cell, or of a room.
        is_flat = (self.curvature[walls] == 0) & (self.sides[walls, 0] != self.hub)
        cell = widths[is_flat].min(initial=min(scale))
        return float(min(lengths.min(), max(cell, SHORTEST_OPENING * min(scale))))

    def clearances(self) -> Floats:
        """Return for each cell the diameter of the largest circle about its centre that fits."""
        walls, side = np.nonzero(self.sides != OUTSIDE)
        cells, chords = self.sides[walls, side], self.chords(walls)
        inward = self.centres[cells] - self.vertices[self.walls[walls, 0]]
        along = ((inward * chords).sum(axis=1) / (chords**2).sum(axis=1)).clip(0, 1)
        bulges = self.midpoints(walls) - self.vertices[self.walls[walls]].mean(axis=1)
        nearest = along[:, None] * chords + (4 * along * (1 - along))[:, None] * bulges
        diameters = np.full(self.cells, np.inf)
        np.minimum.at(diameters, cells, 2 * arcs.norms(inward - nearest))
        return np.round(diameters, 6)
