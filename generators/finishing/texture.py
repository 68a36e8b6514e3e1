"""Weaving and braiding a carved maze, and the options for both."""

from dataclasses import dataclass, replace

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.errors import counted
from mazesmith.core.graph import pieces
from mazesmith.core.maze import Maze, tunnel_cells
from mazesmith.core.messages import Message
from mazesmith.core.options import Options, kinds, option
from mazesmith.core.randomness import Rng
from mazesmith.generators.finishing.braid import braid
from mazesmith.generators.finishing.links import linked


@dataclass(frozen=True)
class TextureOptions(Options):
    heading = "Texture"

    braid: float | None = option(
        None, kinds.SHARE, "The share of dead ends to open into loops.", label="Loops"
    )
    weave: float | None = option(
        None,
        kinds.SHARE,
        "The share of straight corridor cells to tunnel under (square layout).",
        label="Bridges",
    )


def with_links(maze: Maze, weave: float | None, rng: Rng) -> Maze:
    """Give it its stairs and its tunnels."""
    if not weave and not maze.layout.repeats:
        return maze
    opened, tunnels = linked(maze.layout, maze.opened, weave or 0.0, rng)
    note = Message("No crossing came up. Give a larger --weave or a larger maze.")
    notes = maze.notes + (note,) * bool(weave and not len(tunnels))
    return replace(maze, opened=opened, tunnels=tunnels, notes=notes)


def braided(maze: Maze, share: float | None, rng: Rng, regions: Ints | None = None) -> Maze:
    """If each cell is given a region, no loop is opened from one into another."""
    if not share:
        return maze
    missed = round(share * int(np.count_nonzero(np.bincount(maze.passages.ravel()) == 1)))
    if maze.layout.repeats and regions is None:
        # Loops that need no stair come first, so that the way keeps to its stairs.
        levels = maze.layout.levels[maze.passages]
        wings = pieces(maze.cells, maze.passages[levels[:, 0] == levels[:, 1]])
        maze, missed = _with_loops(maze, missed, wings, rng)
    maze, missed = _with_loops(maze, missed, regions, rng)
    why = "" if regions is None else " but for a short cut"
    note = f"Braiding left {counted(missed, 'dead end')} with no wall to open{why}."
    return replace(maze, notes=(*maze.notes, note)) if missed else maze


def _with_loops(maze: Maze, wanted: int, regions: Ints | None, rng: Rng) -> tuple[Maze, int]:
    """Open so many dead ends. Also returns how many of them are left."""
    graph = maze.layout.graph
    degrees = np.bincount(maze.passages.ravel(), minlength=graph.cells)
    at_bridge = np.isin(graph.edges, tunnel_cells(graph, maze.tunnels)[:, 1])
    closed = ~at_bridge[:, 0] & ~at_bridge[:, 1]
    closed[maze.opened] = False
    if regions is not None:
        closed &= regions[graph.edges[:, 0]] == regions[graph.edges[:, 1]]
    loops, missed = braid(graph, degrees, closed, wanted, rng)
    return replace(maze, opened=np.concatenate((maze.opened, loops))), missed
