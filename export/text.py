"""Writing a maze of square cells as text that can be read back in."""

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.squares import wall_places
from mazesmith.core.levels import stair_letter
from mazesmith.core.maze import ELSEWHERE, Maze, Solution


def is_plain_squares(maze: Maze) -> bool:
    """Whether every cell is one unit square, with no passage that text can't show."""
    layout = maze.layout
    if (
        not layout.is_rectilinear
        or layout.hub is not None
        or maze.is_woven
        or len(layout.seams)
        or layout.repeats
    ):
        return False
    return np.allclose(layout.centres - layout.bounds[0], layout.positions[:, ::-1] + 0.5)


def maze_text(maze: Maze, solution: Solution | None) -> str:
    if not is_plain_squares(maze):
        raise OptionError(
            "Text holds only square cells, with no levels, wrap, room, weave or smooth border. "
            "Save it as .json or .svg."
        )
    marks = np.full(maze.cells, " " if maze.blocks is None else ".")
    if solution is not None:
        # In a grid of blocks a star could be a wall.
        marks[solution.path[solution.path != ELSEWHERE]] = "*" if maze.blocks is None else "o"
    for cell, mark in (*((it, "G") for it in maze.goals), (maze.start, "S")):
        if cell != ELSEWHERE:
            marks[cell] = mark
    if maze.blocks is not None:
        page = np.where(maze.blocks, "#", marks.reshape(maze.blocks.shape))
    else:
        page = _thin_page(maze, marks)
    return "".join(line.rstrip() + "\n" for line in page.view(f"U{page.shape[1]}").ravel().tolist())


def _thin_page(maze: Maze, marks: NDArray[np.str_]) -> NDArray[np.str_]:
    row, column = maze.layout.positions.T
    page = np.full((2 * row.max() + 3, 4 * column.max() + 5), " ")
    page[::2, ::4] = "+"
    is_upright, wall_row, wall_column = wall_places(maze.layout)
    upright, across = maze.standing & is_upright, maze.standing & ~is_upright
    page[2 * wall_row[upright] + 1, 4 * wall_column[upright]] = "|"
    for step in (1, 2, 3):
        page[2 * wall_row[across], 4 * wall_column[across] + step] = "-"
        page[1::2, step::4] = "#"  # stays where the maze's shape has no cell
        page[2 * row + 1, 4 * column + step] = marks if step == 2 else " "
    for cell, leads_down, number in maze.level.landings:
        words = (
            ("v" if leads_down else "^") + marks[cell].strip(" *") + stair_letter(number).lower()
        )
        page[2 * row[cell] + 1, 4 * column[cell] + 1 :][:3] = list(f"{words:<3.3}")
    if maze.start in maze.goals and maze.start != ELSEWHERE:
        page[2 * row[maze.start] + 1, 4 * column[maze.start] + 3] = "G"
    return page


def unmarked_notes(maze: Maze) -> list[str]:
    places = "; ".join(",".join(map(str, it)) for it in maze.layout.places(list(maze.via)))
    return [f"Text has no marks for the places that the way passes: {places}."] * bool(places)
