"""Reading a saved maze: its passages, ends and recipe. docs/saved-format.md has the keys."""

from dataclasses import replace

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.errors import InputError
from mazesmith.core.layout import NO_WALL, Layout
from mazesmith.core.maze import BLIND_FORM, FORMAT_NAME, FORMAT_VERSION, Maze, Traits, passages_of
from mazesmith.readers.saved.fields import (
    BEYOND_INT32,
    DamageError,
    Table,
    read_reals,
    read_table,
    read_whole,
    read_wholes,
)
from mazesmith.readers.saved.layouts import read_layout
from mazesmith.shapes.assemble import grid_positions

_NO_EDGE = -1


def saved_maze(document: Table, name: str) -> Maze:
    """Rebuild a maze from its parsed JSON, or raise an InputError that says what is wrong."""
    if document.get("format") != FORMAT_NAME:
        raise InputError(f"{name} is not a saved maze: its 'format' is not {FORMAT_NAME!r}.")
    try:
        version = read_whole(document, "version", 1, BEYOND_INT32)
        if version > FORMAT_VERSION:
            raise InputError(
                f"{name} was saved by a later mazesmith, in format version {version}; this one "
                f"reads up to version {FORMAT_VERSION}. Upgrade mazesmith."
            )
        return _read_maze(document)
    except DamageError as damage:
        raise InputError(f"The saved maze {name} is inconsistent: {damage}.") from None


def _read_maze(document: Table) -> Maze:
    cells = read_whole(document, "cells", 1, BEYOND_INT32)
    layout = read_layout(read_table(document, "layout"), cells)
    opened, tunnels = _read_passages(document, layout)
    start = read_whole(document, "start", 0, cells)
    goals = _read_cells(document, "goals", cells)
    doors = _read_doors(document, layout, start, goals)
    recipe = read_table(document, "recipe")
    maze = Maze(layout, opened, start, goals, doors, tunnels, recipe, traits=_traits(recipe))
    if "via" in document:
        maze = replace(maze, via=_read_cells(document, "via", cells))
    if "cell_size" in document:
        maze = replace(maze, cell_size=_read_cell_size(document))
    if "made_into" in document:
        forms = read_table(document, "made_into")
        maze = replace(maze, made_into={name: read_table(forms, name) for name in forms})
        maze = replace(maze, traits=maze.traits._replace(is_blind=BLIND_FORM in forms))
    if document.get("blocks") is not None:
        maze = replace(maze, blocks=_read_blocks(document, maze))
    if "costs" in document:
        costs = read_reals(document, "costs", (cells,))
        if maze.blocks is None or costs.min() < 0:
            raise DamageError("its 'costs' are not numbers from 0, on a grid of blocks")
        maze = replace(maze, costs=costs)
    return maze


def _read_cells(document: Table, key: str, cells: int) -> tuple[int, ...]:
    return tuple(read_wholes(document, key, (None,), 0, cells).tolist())


def _read_cell_size(document: Table) -> float:
    mm = float(read_reals(document, "cell_size", ()))
    if not limits.SHORTEST_MM <= mm <= limits.LONGEST_MM:
        raise DamageError("'cell_size' is no length in mm")
    return mm


def _read_passages(document: Table, layout: Layout) -> tuple[Ints, Ints]:
    """Return the opened edges, and the two edges of each tunnel.

    The file names the walls that they open. It also lists the cells they join, which must agree.
    """
    wall_count = len(layout.walls)
    passages = read_wholes(document, "passages", (None, 2), 0, layout.cells)
    least_wall = NO_WALL if layout.repeats else 0  # a stair opens no wall
    walls = read_wholes(document, "passage_walls", (None,), least_wall, wall_count)
    tunnel_walls = read_wholes(document, "tunnel_walls", (None, 2), 0, wall_count)

    edge_of_wall = np.full(wall_count, _NO_EDGE)
    edge_of_wall[layout.edge_walls] = np.arange(len(layout.edge_walls))
    opened = edge_of_wall[walls]
    tunnels = edge_of_wall[tunnel_walls]
    # A stair is known by its upper cell. The edges of stairs come after those of walls.
    stair_from_cell = np.full(layout.cells, _NO_EDGE)
    stair_from_cell[layout.stairs[:, 0]] = len(layout.edge_walls) + np.arange(len(layout.stairs))
    stairs = np.flatnonzero(walls[: len(passages)] == NO_WALL)
    opened[stairs] = stair_from_cell[passages[stairs].min(axis=1)]

    used = np.concatenate((opened, tunnels.ravel()))
    if (used == _NO_EDGE).any() or not np.array_equal(
        np.sort(passages_of(layout.graph, opened, tunnels)), np.sort(passages)
    ):
        raise DamageError("'passages' and the walls that they open don't agree")
    if len(used) and np.bincount(used).max() > 1:
        raise DamageError("a passage is listed twice")
    if len(tunnels) and not layout.is_rectilinear:
        raise DamageError("it has tunnels, but its cells are not square")
    return opened, tunnels


def _read_doors(
    document: Table, layout: Layout, start: int, goals: tuple[int, ...]
) -> tuple[int | None, ...]:
    """Read the outer wall, or None, that is the door of the start and of each goal."""
    doors = document.get("doors")
    if not goals or not isinstance(doors, list) or len(doors) != 1 + len(goals):
        raise DamageError("it needs a goal, and an entry in 'doors' for the start and each goal")
    for cell, door in zip((start, *goals), doors, strict=True):
        outer_walls = layout.boundary[layout.sides[layout.boundary, 0] == cell].tolist()
        if door is not None and (isinstance(door, bool) or door not in outer_walls):
            raise DamageError(f"the door of cell {cell} is not one of its outer walls")
    return tuple(None if door is None else int(door) for door in doors)


def _traits(recipe: Table) -> Traits:
    """Work out what kind of maze it is. The saved format records that only in its recipe."""
    return Traits(
        is_carved=bool(recipe),
        hides_picture="reveal" in recipe or "reveal_text" in recipe,
        is_lettering="text" in recipe,
        has_exact_border=recipe.get("border") == "exact" and "text" not in recipe,
        fits_a_vase="grid" not in recipe,
    )


def _read_blocks(document: Table, maze: Maze) -> Flags:
    """Read the solid cells of a maze that came from a grid of blocks, as (rows, columns)."""
    layout = maze.layout
    rows, columns = (layout.positions[-1] + 1).tolist()
    is_plain_grid = (
        not layout.repeats
        and layout.is_flat
        and rows * columns == maze.cells
        and np.array_equal(layout.centres - 0.5, grid_positions(columns, rows)[:, ::-1])
    )
    if not is_plain_grid:
        raise DamageError("it has 'blocks', but is not a plain grid of squares")
    blocks = np.zeros(maze.cells, np.bool_)
    blocks[read_wholes(document, "blocks", (None,), 0, maze.cells)] = True
    if blocks[maze.passages].any() or blocks[[maze.start, *maze.goals]].any():
        raise DamageError("a passage, the start or a goal is inside one of its 'blocks'")
    return blocks.reshape(rows, columns)
