"""Weaving and braiding a carved maze, and the options for both."""

from dataclasses import dataclass, replace

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.errors import counted
from mazesmith.core.maze import Maze, tunnel_cells
from mazesmith.core.messages import Message
from mazesmith.core.options import Options, kinds, option
from mazesmith.core.randomness import Rng
from mazesmith.generators.finishing.braid import braid
from mazesmith.generators.finishing.weave import weave


@dataclass(frozen=True)
class TextureOptions(Options):
    heading = "Texture"

    braid: float | None = option(None, kinds.SHARE, "The share of dead ends to open into loops.")
    weave: float | None = option(
        None, kinds.SHARE, "The share of straight corridor cells to tunnel under (square layout)."
    )


def woven(maze: Maze, share: float | None, rng: Rng) -> Maze:
    if not share:
        return maze
    opened, tunnels = weave(maze.layout, maze.opened, share, rng)
    note = Message("No crossing came up. Give a larger --weave or a larger maze.")
    notes = maze.notes + (note,) * (not len(tunnels))
    return replace(maze, opened=opened, tunnels=tunnels, notes=notes)


def braided(maze: Maze, share: float | None, rng: Rng, regions: Ints | None = None) -> Maze:
    """If each cell is given a region, no loop is opened from one into another."""
    if not share:
        return maze
    graph = maze.layout.graph
    degrees = np.bincount(maze.passages.ravel(), minlength=graph.cells)
    at_bridge = np.isin(graph.edges, tunnel_cells(graph, maze.tunnels)[:, 1])
    closed = ~at_bridge[:, 0] & ~at_bridge[:, 1]
    closed[maze.opened] = False
    if regions is not None:
        closed &= regions[graph.edges[:, 0]] == regions[graph.edges[:, 1]]
    wanted = round(share * int(np.count_nonzero(degrees == 1)))
    loops, missed = braid(graph, degrees, closed, wanted, rng)
    why = "" if regions is None else " but for a short cut"
    note = f"Braiding left {counted(missed, 'dead end')} with no wall to open{why}."
    opened = np.concatenate((maze.opened, loops))
    return replace(maze, opened=opened, notes=maze.notes + (note,) * bool(missed))
