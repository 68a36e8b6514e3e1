"""Weaving and braiding a carved maze, and the options for both."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import pieces
from mazesmith.core.maze import Maze, tunnel_cells
from mazesmith.core.messages import Message
from mazesmith.core.options import Options, kinds, option
from mazesmith.core.randomness import Rng
from mazesmith.generators.finishing.braid import braid
from mazesmith.generators.finishing.links import add_links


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
    """Return the maze with its stairs open, and with tunnels if it is to be woven."""
    if not weave and not maze.layout.repeats:
        return maze
    opened, tunnels = add_links(maze.layout, maze.opened, weave or 0.0, rng)
    notes = maze.notes
    if weave and not len(tunnels):
        notes += (Message("No crossing came up. Give a larger --weave or a larger maze."),)
    return replace(maze, opened=opened, tunnels=tunnels, notes=notes)


def braided(maze: Maze, share: float | None, rng: Rng, regions: Sequence[Ints] = ()) -> Maze:
    """Return the maze with this share of its dead ends opened into loops.

    Each of `regions` numbers the region of each cell. They are tried in turn, and no loop is opened
    from one region into another.
    """
    if not share:
        return maze
    dead_ends = int(np.count_nonzero(np.bincount(maze.passages.ravel()) == 1))
    remaining = round(share * dead_ends)
    in_turn: list[Ints | None] = [*regions] or [None]
    if maze.layout.repeats and not regions:
        # Loops that need no stair come first, so that the way keeps to its stairs.
        levels = maze.layout.levels[maze.passages]
        is_flat = levels[:, 0] == levels[:, 1]
        in_turn.insert(0, pieces(maze.cells, maze.passages[is_flat]))
    for each in in_turn:
        maze, remaining = _open_dead_ends(maze, remaining, each, rng)
    return maze


def _open_dead_ends(maze: Maze, wanted: int, regions: Ints | None, rng: Rng) -> tuple[Maze, int]:
    """Open so many dead ends. Return the maze, and how many of them could not be opened."""
    graph = maze.layout.graph
    degrees = np.bincount(maze.passages.ravel(), minlength=graph.cells)
    bridges = tunnel_cells(graph, maze.tunnels)[:, 1]
    at_bridge = np.isin(graph.edges, bridges)  # (edges, 2)
    can_open = ~at_bridge[:, 0] & ~at_bridge[:, 1]
    can_open[maze.opened] = False
    if regions is not None:
        can_open &= regions[graph.edges[:, 0]] == regions[graph.edges[:, 1]]
    loops, remaining = braid(graph, degrees, can_open, wanted, rng)
    return replace(maze, opened=np.concatenate((maze.opened, loops))), remaining
