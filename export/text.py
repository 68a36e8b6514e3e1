"""Writing a maze of square cells as text that can be read back in.

With thin walls, a cell takes four columns and two lines. A maze of blocks has a character for each.

    +---+   +        #####
    | S   * |        #So.#
    +---+---+        #####
"""

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.squares import wall_places
from mazesmith.core.levels import stair_letter
from mazesmith.core.maze import ELSEWHERE, Maze, Solution

Characters = NDArray[np.str_]  # one to an item


def is_plain_squares(maze: Maze) -> bool:
    """Say whether every cell is one unit square, with no passage that text can't show."""
    layout = maze.layout
    if not layout.is_rectilinear or layout.hub is not None:
        return False
    if maze.is_woven or len(layout.seams) or layout.repeats or layout.plaque:
        return False
    grid_centres = layout.positions[:, ::-1] + 0.5
    return np.allclose(layout.centres - layout.bounds[0], grid_centres)


def maze_text(maze: Maze, solution: Solution | None) -> str:
    """Return a maze as lines of text, with its ends and any solution marked."""
    if not is_plain_squares(maze):
        for_words = " Or give --lettering=plain." if maze.traits.is_lettering else ""
        raise OptionError.about(
            "Text holds only square cells, with no levels, wrap, room, plaque, weave or "
            f"smooth border. Save it as .json or .svg.{for_words}"
        )
    if maze.costs is not None:
        raise OptionError("This text would lose the costs of the cells. Save it as .json.")
    if maze.blocks is None:
        page = _thin_walled_page(maze, _cell_marks(maze, solution, blank=" ", on_way="*"))
    else:
        marks = _cell_marks(maze, solution, blank=".", on_way="o")  # a star could be a wall
        page = np.where(maze.blocks, "#", marks.reshape(maze.blocks.shape))
    lines = page.view(f"U{page.shape[1]}").ravel().tolist()  # each row as one string
    return "".join(line.rstrip() + "\n" for line in lines)


def unmarked_notes(maze: Maze) -> list[str]:
    """Return a note that lists the places that the way passes, if it has any. Text marks none."""
    if not maze.via:
        return []
    positions = maze.layout.places(list(maze.via))
    places = "; ".join(",".join(map(str, position)) for position in positions)
    return [f"Text has no marks for the places that the way passes: {places}."]


def _cell_marks(maze: Maze, solution: Solution | None, blank: str, on_way: str) -> Characters:
    """Return the character in the middle of each cell."""
    marks = np.full(maze.cells, blank)
    if solution is not None:
        marks[solution.path[solution.path != ELSEWHERE]] = on_way
    for goal in maze.goals:
        if goal != ELSEWHERE:
            marks[goal] = "G"
    if maze.start != ELSEWHERE:
        marks[maze.start] = "S"
    return marks


def _thin_walled_page(maze: Maze, marks: Characters) -> Characters:
    """Return the (lines, columns) characters of a maze whose walls lie between its cells."""
    rows, columns = maze.layout.positions.T
    y = 2 * rows + 1  # of each cell's middle on the page
    x = 4 * columns + 2
    page = np.full((y.max() + 2, x.max() + 3), " ")
    page[::2, ::4] = "+"

    is_upright, wall_rows, wall_columns = wall_places(maze.layout)
    upright = maze.standing & is_upright
    across = maze.standing & ~is_upright
    page[2 * wall_rows[upright] + 1, 4 * wall_columns[upright]] = "|"
    for step in (1, 2, 3):
        page[2 * wall_rows[across], 4 * wall_columns[across] + step] = "-"
        page[1::2, step::4] = "#"  # stays where the maze's shape has no cell

    page[y, x - 1] = " "
    page[y, x] = marks
    page[y, x + 1] = " "
    for cell, leads_down, number in maze.level.landings:
        arrow = "v" if leads_down else "^"
        end_mark = marks[cell].strip(" *")
        label = arrow + end_mark + stair_letter(number).lower()
        page[y[cell], x[cell] - 1 : x[cell] + 2] = list(label[:3].ljust(3))
    if maze.start in maze.goals and maze.start != ELSEWHERE:
        page[y[maze.start], x[maze.start] + 1] = "G"  # beside the S
    return page
