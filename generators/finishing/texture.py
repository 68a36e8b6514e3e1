"""Weaving and braiding a carved maze, and the options for both."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mazesmith.core.arrays import Ints, no_ints
from mazesmith.core.errors import counted
from mazesmith.core.layout import Layout
from mazesmith.core.maze import passages_of, tunnel_cells
from mazesmith.core.messages import Message
from mazesmith.core.options import Options, kinds, option
from mazesmith.core.randomness import Rng, Stream
from mazesmith.generators.finishing.braid import braid
from mazesmith.generators.finishing.weave import weave


@dataclass(frozen=True)
class TextureOptions(Options):
    heading = "Texture"

    braid: float | None = option(None, kinds.SHARE, "The share of dead ends to open into loops.")
    weave: float | None = option(
        None, kinds.SHARE, "The share of straight corridor cells to tunnel under (square layout)."
    )


def add_texture(
    layout: Layout, opened: Ints, options: TextureOptions, rngs: Callable[[Stream], Rng]
) -> tuple[Ints, Ints, tuple[str, ...]]:
    """Weave, then braid. Returns the opened edges, the tunnels, and notes for the user."""
    tunnels, notes = no_ints(2), list[str]()
    if options.weave:
        opened, tunnels = weave(layout, opened, options.weave, rngs(Stream.WEAVE))
        if not len(tunnels):
            notes.append(Message("No crossing came up. Give a larger --weave or a larger maze."))
    if options.braid:
        graph = layout.graph
        degrees = np.bincount(passages_of(graph, opened, tunnels).ravel(), minlength=graph.cells)
        at_bridge = np.isin(graph.edges, tunnel_cells(graph, tunnels)[:, 1])
        closed = ~at_bridge[:, 0] & ~at_bridge[:, 1]
        closed[opened] = False
        wanted = round(options.braid * int(np.count_nonzero(degrees == 1)))
        loops, missed = braid(graph, degrees, closed, wanted, rngs(Stream.BRAID))
        opened = np.concatenate((opened, loops))
        if missed:
            notes.append(f"Braiding left {counted(missed, 'dead end')} with no wall to open.")
    return opened, tunnels, tuple(notes)
