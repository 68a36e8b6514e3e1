"""Matching the cells of a maze with the pixels of the picture that it was read from.

In a picture that fits no grid, the reader finds the shortest way through the pixels: the traced
way. The floor is then cut into cells, which any solver can search.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints, no_ints
from mazesmith.core.errors import MazeError, OptionError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import Named
from mazesmith.core.pictures.source import Source, projected
from mazesmith.export.drawing.on_picture import way_in_picture
from mazesmith.generators.finishing.ends import EndOptions
from mazesmith.mazes.loading import maze_with_ends
from mazesmith.readers.puzzle import Puzzle
from mazesmith.solvers.bfs import bfs
from mazesmith.solvers.problem import Problem

PIXEL_SOLVER = "dijkstra"  # the search by which the reader traces a way

# How near the traced way must come to the opening between two cells to count as passing it, in
# cell sizes. An opening on the far side of a wall is about half a cell away.
_NEAR_THE_WAY = 0.1
# The same, for the two ends of the way, which may stop a cell short of the start or the goal.
_NEAR_AN_END = 1.0

_UNCUT_NOTE = "No grid fits the picture, and it can't be cut into cells, so moves count pixels."


@dataclass(frozen=True, eq=False, kw_only=True)
class PictureSolution(Solution):
    """The Solution of a maze that was read from a picture.

    If the picture can't be cut into cells, `unit` is "pixels": `path` is then the same as
    `pixels`, and `moves` the same as `pixel_length`.
    """

    unit: str  # what `moves` counts: "cells", "blocks" or "pixels"
    pixel_length: int | None  # of the line through `pixels`

    @property
    def moves(self) -> int | None:
        return self.pixel_length if self.unit == "pixels" else super().moves


@dataclass(frozen=True, eq=False)
class UncutPicture:
    """A picture in which a way can be traced, but which can't be cut into cells."""

    source: Source
    start: list[int]  # x and y
    goals: tuple[list[int], ...]
    notes: tuple[str, ...]
    reason: str  # why it has no cells

    @property
    def solution(self) -> PictureSolution:
        """The traced way."""
        assert self.source.way is not None
        pixels = self.source.whole_pixels(self.source.way)
        return PictureSolution(
            path=pixels,
            edges=no_ints(),
            visited=no_ints(),
            pixels=pixels,
            unit="pixels",
            pixel_length=_length_of(self.source.way),
        )

    def names(self, pixels: Ints | list[Any]) -> list[Any]:
        """Return the pixels as users read them: [x, y]."""
        return list(np.asarray(pixels).tolist())

    def refusal(self, wanted: Named | str) -> OptionError:
        """Return the error for an option, a file or a function that needs cells."""
        return OptionError.about(
            "{} needs cells, and this picture can't be cut into any. {}", wanted, self.reason
        )


def is_traced(subject: object) -> bool:
    """Tell whether this is a maze from a picture that shows no upright grid."""
    source = subject.source if isinstance(subject, Maze) else None
    return bool(source and (source.way is not None or source.is_askew))


def cut_into_cells(puzzle: Puzzle, ends: EndOptions) -> Maze | UncutPicture:
    """Make a maze of a picture that fits no grid, if its cells bear out what was traced."""
    try:
        maze = maze_with_ends(puzzle, ends)
    except MazeError as error:  # it is woven, tangled or too large
        return _uncut(puzzle, error.message)
    if not _agrees_with_trace(maze):
        return _uncut(puzzle, "The cells would not keep to its walls. Give a clearer picture.")
    return maze


def _uncut(puzzle: Puzzle, reason: str) -> UncutPicture:
    """Describe a traced picture without cells."""
    from mazesmith.readers.pictures.tracing import Tracing

    tracing, source = puzzle.subject, puzzle.source
    assert source and isinstance(tracing, Tracing)
    start, goal = source.whole_pixels(np.array(tracing.ends) + 0.5).tolist()
    return UncutPicture(source, start, (goal,), (_UNCUT_NOTE, *puzzle.notes), reason)


def _agrees_with_trace(maze: Maze) -> bool:
    """Tell whether the cells have the way that was traced, or no way if none was."""
    problem = Problem.of(maze)
    passed = passages_on_trace(maze)
    if passed is None:
        return bfs(problem).moves is None
    return bfs(problem.with_edges(passed)).moves is not None


def passages_on_trace(maze: Maze) -> Flags | None:
    """Flag the passages that the traced way goes through. Return None if the maze has no such way.

    It has none if it came from no picture or from a grid, or if its ends were moved since.
    """
    source = maze.source
    if not source or source.way is None or not len(source.way):
        return None
    if source.way_ends != (maze.start, maze.goals[0]):
        return None
    import shapely

    points = projected(np.linalg.inv(source.matrix), source.way)
    way = shapely.linestrings(points) if len(points) > 1 else shapely.points(points[0])
    shapely.prepare(way)
    ends = shapely.multipoints(points[[0, -1]])
    layout = maze.layout
    openings = shapely.linestrings(layout.vertices[layout.walls[maze.passage_walls[:, 0]]])
    is_near_the_way = shapely.dwithin(way, openings, _NEAR_THE_WAY)
    is_near_an_end = shapely.dwithin(ends, openings, _NEAR_AN_END)
    return np.asarray(is_near_the_way | is_near_an_end)


def for_overlay(maze: Maze, solution: Solution) -> Solution:
    """Return the solution in the form in which `way_in_picture` draws the route that it takes.

    That function draws the traced way for any search, since it is smoother, and goes from cell to
    cell only for a way of the user's own. So a search that went elsewhere is passed as such.
    """
    passed = passages_on_trace(maze)
    if passed is None or (solution.moves is not None and passed[solution.edges].all()):
        return solution
    return replace(solution, visited=solution.path)


def with_pixels(maze: Maze, solution: Solution) -> PictureSolution:
    """Add to a solution the line that it takes in the maze's picture."""
    assert maze.source
    way = way_in_picture(maze, for_overlay(maze, solution))
    return PictureSolution(
        path=solution.path,
        edges=solution.edges,
        visited=solution.visited,
        length=solution.length,
        circled=solution.circled,
        pixels=maze.source.whole_pixels(way),
        unit="cells" if maze.blocks is None else "blocks",
        pixel_length=_length_of(way),
    )


def _length_of(way: Floats) -> int | None:
    """Return the length of the line through (n, 2) points, rounded, or None if there are none."""
    if not len(way):
        return None
    return round(float(norms(np.diff(way, axis=0)).sum()))
