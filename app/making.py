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
from mazesmith.core.maze import Maze, passages_of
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
from mazesmith.generators.table import CarvingOptions, carve
from mazesmith.generators.texture import TextureOptions, add_texture
from mazesmith.readers.saved import read_saved
from mazesmith.shapes.build import build_layout
from mazesmith.shapes.options import LayoutOptions, ShapeOptions

_MAZE = Kind("FILE", lambda value: value if isinstance(value, Maze) else kinds.parse_path(value))


@dataclass(frozen=True)
class SourceOptions(Options):
    heading = "Instead of carving"

    maze: Path | Maze | None = option(None, _MAZE, "Use this saved maze.")


_RECIPE_OPTIONS = (LayoutOptions, ShapeOptions, CarvingOptions, TextureOptions, EndOptions)
MAZE_OPTIONS = (*_RECIPE_OPTIONS, SourceOptions)


def make(**options: Any) -> Maze:
    """Carve a maze. The keywords are the flags of `mazesmith make` that describe the maze.

    For example `make(layout="hex", grid=(20, 15), algorithm="wilson", seed=7)`.
    """
    refuse_unknown(options, *MAZE_OPTIONS)
    maze = existing_maze(options) or new_maze(options)
    if options.get("wrap") and not len(maze.layout.seams):
        note = "The shape does not reach both sides of the grid, so nothing crosses the wrap."
        return replace(maze, notes=(*maze.notes, note))
    return maze


def load(path: str | os.PathLike[str]) -> Maze:
    """Open a maze that was saved as JSON."""
    file = parse_option("maze", kinds.FILE, path)
    return read_saved(read_bytes(file), str(file))


def existing_maze(options: Mapping[str, Any]) -> Maze | None:
    """The maze that the `maze` option names, if there is one."""
    source = SourceOptions.pick(options).maze
    if source is None:
        return None
    if clashes := given(options, *_RECIPE_OPTIONS):
        raise OptionError(
            f"{flag(clashes[0])} can't change a maze that is already carved. "
            "Leave out either it or --maze."
        )
    return source if isinstance(source, Maze) else load(source)


def new_maze(options: Mapping[str, Any]) -> Maze:
    cells, shape = LayoutOptions.pick(options), ShapeOptions.pick(options)
    carving, texture = CarvingOptions.pick(options), TextureOptions.pick(options)
    ends = EndOptions.pick(options)
    if texture.weave and cells.layout != "square":
        raise OptionError("--weave needs square cells. Use --layout square, or leave it out.")
    seed = fresh_seed() if carving.seed is None else carving.seed

    layout, cells, notes = build_layout(cells, shape, stream(seed, Stream.LAYOUT))
    opened = carve(layout, carving, stream(seed, Stream.CARVING))
    opened, tunnels, more_notes = add_texture(layout, opened, texture, seed)
    passages = graph_of(layout.cells, passages_of(layout.graph, opened, tunnels))
    start, goals, doors = choose_ends(layout, passages, ends, stream(seed, Stream.DOORS))

    groups = (cells, shape, replace(carving, seed=seed), texture, ends)
    recipe = {name: value for group in groups for name, value in group.recipe().items()}
    return Maze(layout, opened, start, goals, doors, tunnels, recipe, notes + more_notes)
