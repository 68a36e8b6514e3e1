"""A carved layout, and a way through it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Flags, Floats, Ints, no_ints, read_only, restore_read_only
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry import plain
from mazesmith.core.geometry.segments import joined
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.geometry.walls import standing_walls
from mazesmith.core.graph import Graph, graph_of
from mazesmith.core.layout import NO_WALL, Layout
from mazesmith.core.options.kinds import parse_whole
from mazesmith.core.pictures.source import Source

if TYPE_CHECKING:
    from networkx import Graph as NetworkxGraph
    from shapely import MultiLineString, Polygon

FORMAT_NAME = "mazesmith"
FORMAT_VERSION = 3
BLIND_FORM = "box"  # a saved maze that was made into this is solved without being seen
ELSEWHERE = -1  # in place of a cell that lies on another level


class Traits(NamedTuple):
    """What kind of maze it is, where that can't be seen from its walls."""

    is_carved: bool = False  # by an algorithm, so that the order of its passages can be replayed
    hides_picture: bool = False  # which its solution draws
    is_lettering: bool = False  # its shape is words
    has_exact_border: bool = False  # its outer wall is its shape's own, with no steps to smooth
    is_blind: bool = False  # it is hidden from its solver, as inside a box
    fits_a_vase: bool = False  # if it wraps, its rows have more or fewer cells to suit a girth


class Landing(NamedTuple):
    """One end of a stair."""

    cell: int
    leads_down: bool
    number: int  # which the other end has too


@dataclass(frozen=True, eq=False)
class Level:
    """Where a flat maze lies among the levels of a whole one."""

    whole: "Maze"
    index: int = 0  # from 0 at the top
    landings: tuple[Landing, ...] = ()

    @property
    def cells(self) -> slice:
        """Its own among the cells of the whole."""
        count = self.whole.layout.plan.cells
        return slice(self.index * count, (self.index + 1) * count)

    @property
    def is_lowest(self) -> bool:
        return self.index == self.whole.layout.level_count - 1


@dataclass(frozen=True, eq=False, repr=False)
class Maze:
    """A layout with some of its walls opened, a start, and one or more goals.

    Stairs and tunnels are its links: passages that open no wall, and leave one cell at another
    point than they enter the next.
    """

    layout: Layout
    opened: Ints  # edges of the layout's graph, in the order of carving
    start: int
    goals: tuple[int, ...]
    doors: tuple[int | None, ...]  # the outer wall opened for the start, then for each goal
    tunnels: Ints = field(default_factory=lambda: no_ints(2))  # the two edges that each passes
    recipe: Mapping[str, Any] = field(default_factory=dict)  # the keywords that make it again
    notes: tuple[str, ...] = ()  # what its maker should be told
    blocks: Flags | None = None  # (rows, columns), where whole cells are the walls
    costs: Floats | None = None  # among blocks, of a step onto each cell
    via: tuple[int, ...] = ()  # cells that the way passes in this order, to be marked
    source: Source | None = None  # it is not saved
    traits: Traits = Traits()
    cell_size: float | None = None  # mm at which it fits a page, where that is not the usual size
    # By a form's command, the options with which it was made into that solid.
    made_into: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    part_of: Level | None = None  # if it is one level of a maze; ends on the others are ELSEWHERE

    def __post_init__(self) -> None:
        for name in ("opened", "tunnels"):
            array = np.ascontiguousarray(getattr(self, name), np.int32)
            object.__setattr__(self, name, read_only(array))

    __setstate__ = restore_read_only

    def __repr__(self) -> str:
        return f"<Maze of {self.cells} cells: {dict(self.recipe)}>"

    def changed(self, **changes: Any) -> "Maze":
        """Copy it with other ends or notes, without working the graph out again."""
        maze = replace(self, **changes)
        vars(maze)["passages"] = self.passages
        if "graph" in vars(self):
            vars(maze)["graph"] = self.graph
        return maze

    @property
    def cells(self) -> int:
        return self.layout.cells

    @property
    def centres(self) -> Floats:
        """(cells, 2): x and y in cell sizes, with y pointing down. On a model, x, y and z."""
        return self.layout.centres

    @cached_property
    def positions(self) -> Ints:
        """Each cell's row and column, after its level if there are several."""
        return read_only(self.layout.places(np.arange(self.cells)))

    def neighbours(self, cell: SupportsIndex) -> list[int]:
        """List the cells that are one move from this one."""
        number = parse_whole(cell)
        if number is None or not 0 <= number < self.cells:
            raise OptionError(f"{cell!r} is no cell. Give a number from 0 to {self.cells - 1}.")
        return list(dict.fromkeys(self.graph.neighbours_of(number)))

    def walls(self, level: int | None = None) -> "MultiLineString":
        """Return the middle lines of the walls that stand, in the units of `centres`."""
        count = self.layout.level_count
        if level is None and count == 1:
            level = 1
        if level is None or level not in range(1, count + 1):
            raise OptionError(f"Give walls() a level from 1 to {count}.")
        return plain.wall_lines(self.layout.plan, self.standing.reshape(count, -1)[level - 1])

    def polygons(self) -> "list[Polygon]":
        """Return the area of each cell, in the units of `centres`."""
        return plain.cell_polygons(self.layout.plan) * self.layout.level_count

    def to_array(self) -> NDArray[np.uint8]:
        """Return a grid with 1 for wall and 0 for floor.

        Cell `row, column` is at `[2 * row + 1, 2 * column + 1]`. A maze that was read as blocks
        gives those blocks.
        """
        if self.blocks is not None:
            return self.blocks.astype(np.uint8)
        is_flat = not (self.is_woven or self.layout.repeats)
        if not is_flat or (grid := plain.block_grid(self.layout, self.standing)) is None:
            raise OptionError(
                "An array holds only square cells, with no levels, weave or smooth border. "
                "Use neighbours(), walls() or to_networkx()."
            )
        return grid

    def to_networkx(self) -> "NetworkxGraph":
        """Return a graph with a node for each open cell, and an edge for each passage.

        Nodes have a `centre`, a `position`, and for networkx to draw a `pos` with y pointing up.
        """
        import networkx

        graph = networkx.Graph(start=self.start, goals=self.goals)
        places = zip(self.centres.tolist(), self.positions.tolist(), strict=True)
        graph.add_nodes_from(
            (cell, {"centre": (x, y, *z), "position": tuple(position), "pos": (x, -y)})
            for cell, ((x, y, *z), position) in enumerate(places)
            if self.blocks is None or not self.blocks.flat[cell]
        )
        graph.add_edges_from(self.passages.tolist())
        return graph

    def names(self, cells: Ints | list[int]) -> list[Any]:
        """Name cells as users read them: [row, column], after any level."""
        return list(self.layout.places(cells).tolist())

    def wall_strokes(self) -> Strokes:
        """Join the walls that stand into long strokes."""
        return joined(*standing_walls(self.layout, self.standing))

    @property
    def is_woven(self) -> bool:
        return bool(len(self.level.whole.tunnels))

    @property
    def level(self) -> Level:
        """Its place in a maze of several levels. A maze that stands alone is all of itself."""
        return self.part_of or Level(self)

    @cached_property
    def passages(self) -> Ints:
        """(n, 2): the pairs of cells that are joined, in the order of carving, tunnels last."""
        return read_only(passages_of(self.layout.graph, self.opened, self.tunnels))

    @cached_property
    def passage_walls(self) -> Ints:
        """(n, 2): the wall by which each passage leaves its first cell, and enters its second.

        A tunnel goes under those walls, and a stair has NO_WALL.
        """
        walls = np.full(len(self.opened), NO_WALL, np.int32)
        walls[~self._is_stair] = self.opened_walls
        pairs = np.column_stack((walls, np.append(self.layout.twins, np.int32(NO_WALL))[walls]))
        return read_only(np.vstack((pairs, self.layout.edge_walls[self.tunnels])))

    def gates(self) -> Floats:
        """Return (n, 2, 2): where each passage leaves its first cell, and enters its second."""
        walls, layout = self.passage_walls, self.layout
        middles = layout.midpoints(walls.ravel()).reshape(len(walls), 2, layout.centres.shape[1])
        return np.where(walls[..., None] == NO_WALL, layout.centres[self.passages], middles)

    @property
    def _is_stair(self) -> Flags:
        return self.opened >= len(self.layout.edge_walls)

    @property
    def opened_walls(self) -> Ints:
        return self.layout.edge_walls[self.opened[~self._is_stair]]

    @property
    def stairs(self) -> Ints:
        """(n, 2): the upper and lower cell of each open stair, in the layout's order."""
        return self.layout.stairs[
            np.sort(self.opened[self._is_stair]) - len(self.layout.edge_walls)
        ]

    @property
    def ends(self) -> list[tuple[int, int | None]]:
        """The start and then each goal, with its door."""
        return list(zip((self.start, *self.goals), self.doors, strict=True))

    @cached_property
    def graph(self) -> Graph:
        """What a solver sees. Its edge ids are rows of `passages`."""
        return graph_of(self.cells, self.passages)

    @cached_property
    def standing(self) -> Flags:
        """For each wall of the layout, whether it still stands."""
        standing = np.ones(len(self.layout.walls), np.bool_)
        standing[self.opened_walls] = False
        standing[self.layout.seams[:, 1]] = standing[self.layout.seams[:, 0]]
        if self.blocks is not None:
            standing &= ~np.append(self.blocks, False)[self.layout.sides].all(axis=1)
        standing[[door for door in self.doors if door is not None]] = False
        return read_only(standing)


def tunnel_cells(graph: Graph, tunnels: Ints) -> Ints:
    """Return for each tunnel the cell that it leaves, passes under, and reaches."""
    first, second = graph.edges[tunnels[:, 0]], graph.edges[tunnels[:, 1]]
    under = np.where((first[:, :1] == second).any(axis=1), first[:, 0], first[:, 1])
    return np.column_stack((first.sum(axis=1) - under, under, second.sum(axis=1) - under))


def passages_of(graph: Graph, opened: Ints, tunnels: Ints) -> Ints:
    """Return the pair of cells that each opened edge joins, and then each tunnel."""
    pairs = graph.edges.take(opened, axis=0)
    if not len(tunnels):
        return pairs
    return np.concatenate((pairs, tunnel_cells(graph, tunnels)[:, ::2]), dtype=np.int32)


@dataclass(frozen=True, eq=False)
class Solution:
    """What a solver found. With no way through, `path` is empty and `moves` is None."""

    path: Ints  # cells, from the start to a goal
    edges: Ints  # the passage taken at each move
    visited: Ints  # cells, in the order in which the solver reached them
    length: float | None = None  # where steps differ in length
    circled: bool = False  # the wall follower came back to where it began
    paths: list[Ints] | None = None  # every route, if they were asked for
    pixels: Ints | None = None  # the way as [x, y], in the picture that the maze was read from

    @property
    def moves(self) -> int | None:
        return len(self.edges) if len(self.path) else None
