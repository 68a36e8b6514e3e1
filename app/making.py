"""Making a maze from options."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import (
    Kind,
    Options,
    flag,
    given,
    option,
    refuse_unknown,
)
from mazesmith.core.randomness import Stream, fresh_seed, stream
from mazesmith.export.drawing.look import Look
from mazesmith.fitting import size_for_paper
from mazesmith.generators.finishing.ends import EndOptions, choose_ends, moved_ends
from mazesmith.generators.finishing.texture import TextureOptions, add_texture
from mazesmith.generators.routes.difficulty import DifficultyOptions, pick
from mazesmith.generators.table import CarvingOptions, carve
from mazesmith.readers.puzzle import ReadingOptions
from mazesmith.shapes.build import Built, build_layout
from mazesmith.shapes.options import LayoutOptions, ShapeOptions

_MAZE = Kind("FILE", lambda value: value if isinstance(value, Maze) else kinds.parse_path(value))


@dataclass(frozen=True)
class SourceOptions(Options):
    heading = "Instead of carving"

    maze: Path | Maze | None = option(
        None, _MAZE, "Use this maze: a saved one, or any that `solve` reads."
    )
    wall_chars: str | None = option(
        None, kinds.TEXT, "The characters that are walls in it; all others are open."
    )


RECIPE_OPTIONS = (
    LayoutOptions,
    ShapeOptions,
    CarvingOptions,
    TextureOptions,
    DifficultyOptions,
    EndOptions,
)
MAZE_OPTIONS = (*RECIPE_OPTIONS, SourceOptions)
_PAGE = ("paper", "landscape", "margin", "title", "cell_size")


def make(**options: Any) -> Maze:
    """Carve a maze. The keywords are the flags of `mazesmith make` that describe the maze.

    For example `make(layout="hex", grid=(20, 15), algorithm="wilson", seed=7)`.
    Instead of `grid`, `paper` gives as many cells as fit, at `cell_size` and with `landscape`,
    `margin` and `title`. Give those to `save` as well.
    """
    if page := {name: options.pop(name) for name in _PAGE if options.get(name) is not None}:
        if not (size := size_for_paper(options, Look.pick(page))):
            raise OptionError(
                f"{flag(next(iter(page)))} does not size this maze. Give it to save()."
            )
        options |= size
    refuse_unknown(options, *MAZE_OPTIONS)
    maze = existing_maze(options) or new_maze(options)
    if options.get("wrap") and not len(maze.layout.seams):
        note = "The shape does not reach both sides of the grid, so nothing crosses the wrap."
        return replace(maze, notes=(*maze.notes, note))
    return maze


def existing_maze(options: Mapping[str, Any]) -> Maze | None:
    """The maze that the `maze` option names, if there is one."""
    source = SourceOptions.pick(options)
    if source.maze is None:
        if source.wall_chars:
            raise OptionError("--wall-chars goes with --maze.")
        return None
    overrides = {name: options[name] for name in given(options, ReadingOptions, EndOptions)}
    if clashes := [name for name in given(options, *RECIPE_OPTIONS) if name not in overrides]:
        raise OptionError(
            f"{flag(clashes[0])} can't change a maze that is already carved. "
            "Leave out either it or --maze."
        )
    if isinstance(source.maze, Maze):
        refuse_unknown(overrides, EndOptions)
        return moved_ends(source.maze, EndOptions.pick(overrides))
    from mazesmith.loading import load

    return load(source.maze, **overrides)


def new_maze(options: Mapping[str, Any]) -> Maze:
    seed = CarvingOptions.pick(options).seed
    maze = next(new_mazes(options, [fresh_seed() if seed is None else seed]))
    maze.layout.forget_graph()
    return maze


def new_mazes(options: Mapping[str, Any], seeds: Iterable[int]) -> Iterator[Maze]:
    """One for each seed. They share a layout, unless that too is random."""
    cells, shape = LayoutOptions.pick(options), ShapeOptions.pick(options)
    carving, texture = CarvingOptions.pick(options), TextureOptions.pick(options)
    ends, difficulty = EndOptions.pick(options), DifficultyOptions.pick(options)
    if texture.weave and cells.layout != "square":
        raise OptionError("--weave needs square cells. Use --layout square, or leave it out.")

    def candidate(built: Built, seed: int, number: int) -> Maze:
        groups = (built.options, shape, replace(carving, seed=seed), texture, ends, difficulty)
        recipe = {name: value for group in groups for name, value in group.recipe().items()}
        layout, rngs = built.layout, partial(stream, seed, candidate=number)
        opened = carve(layout, carving, rngs(Stream.CARVING))
        opened, tunnels, notes = add_texture(layout, opened, texture, rngs)
        maze = Maze(layout, opened, 0, (), (), tunnels, recipe, built.notes + notes)
        return maze.changed(**choose_ends(layout, maze.graph, ends, rngs(Stream.DOORS))._asdict())

    shared = None
    for seed in seeds:
        rng, unused = (stream(seed, Stream.LAYOUT) for _ in range(2))
        built = shared or build_layout(cells, shape, rng, is_woven=bool(texture.weave))
        shared = built if rng.random() == unused.random() else None
        yield pick(partial(candidate, built, seed), difficulty.difficulty)
