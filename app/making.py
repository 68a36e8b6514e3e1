"""Making a maze from options, or opening a saved one."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mazesmith.core import kinds
from mazesmith.core.errors import OptionError
from mazesmith.core.files import read_bytes
from mazesmith.core.graph import graph_of
from mazesmith.core.maze import Maze
from mazesmith.core.options import (
    Kind,
    Options,
    flag,
    given,
    option,
    parse_option,
    refuse_unknown,
)
from mazesmith.core.randomness import Stream, fresh_seed, stream
from mazesmith.generators.ends import EndOptions, choose_ends
from mazesmith.generators.table import ALGORITHMS, CarvingOptions
from mazesmith.readers.saved import read_saved
from mazesmith.shapes.build import build_layout
from mazesmith.shapes.table import LayoutOptions

_MAZE = Kind("FILE", lambda value: value if isinstance(value, Maze) else kinds.parse_path(value))


@dataclass(frozen=True)
class SourceOptions(Options):
    heading = "Instead of carving"

    maze: Path | Maze | None = option(None, _MAZE, "Use this saved maze.")


MAZE_OPTIONS = (LayoutOptions, CarvingOptions, EndOptions, SourceOptions)


def make(**options: Any) -> Maze:
    """Carve a maze. The keywords are the flags of `mazesmith make` that describe the maze.

    For example `make(layout="hex", grid=(20, 15), algorithm="wilson", seed=7)`.
    """
    refuse_unknown(options, *MAZE_OPTIONS)
    return existing_maze(options) or _carve(options)


def load(path: str | os.PathLike[str]) -> Maze:
    """Open a maze that was saved as JSON."""
    file = parse_option("maze", kinds.FILE, path)
    return read_saved(read_bytes(file), str(file))


def existing_maze(options: Mapping[str, Any]) -> Maze | None:
    """The maze that the `maze` option names, if there is one."""
    source = SourceOptions.pick(options).maze
    if source is None:
        return None
    if clashes := given(options, LayoutOptions, CarvingOptions, EndOptions):
        raise OptionError(
            f"{flag(clashes[0])} can't change a maze that is already carved. "
            "Leave out either it or --maze."
        )
    return source if isinstance(source, Maze) else load(source)


def _carve(options: Mapping[str, Any]) -> Maze:
    shape, carving = LayoutOptions.pick(options), CarvingOptions.pick(options)
    ends = EndOptions.pick(options)
    seed = fresh_seed() if carving.seed is None else carving.seed
    layout, shape, notes = build_layout(shape, stream(seed, Stream.LAYOUT))
    opened = ALGORITHMS[carving.algorithm].carve(layout.graph, stream(seed, Stream.CARVING))
    passages = graph_of(layout.cells, layout.graph.edges.take(opened, axis=0))
    start, goals, doors = choose_ends(layout, passages, ends, stream(seed, Stream.DOORS))
    recipe = shape.recipe() | replace(carving, seed=seed).recipe() | ends.recipe()
    return Maze(layout, opened, start, goals, doors, recipe, notes)
