"""The file formats, by extension."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.draw import Findings, draw
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.options import LookOptions, SizeOptions
from mazesmith.export.saved import saved_bytes
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.stl import stl_bytes
from mazesmith.export.text import maze_text
from mazesmith.solvers.bfs import distances
from mazesmith.solvers.table import SolverOptions
from mazesmith.solving import solve


@dataclass(frozen=True)
class Subject:
    """What is being saved. Each view of it is made once, for all the files that need it."""

    maze: Maze
    solid: Solid | None
    options: Mapping[str, Any]

    @cached_property
    def look(self) -> LookOptions:
        return LookOptions.pick(self.options)

    @cached_property
    def search(self) -> Solution:
        return solve(self.maze, **SolverOptions.pick(self.options).recipe())

    @property
    def solution(self) -> Solution | None:
        """If it is to be shown."""
        if self.look.solution and self.search.moves is None:
            raise OptionError("No way was found from the start to a goal. Leave out --solution.")
        return self.search if self.look.solution else None

    @cached_property
    def drawing(self) -> Drawing:
        maze, look = self.maze, self.look
        if self.solid:
            scale, wall_width = self.solid.scale, self.solid.wall_width
        else:
            size = SizeOptions.pick(self.options)
            scale = (size.cell_size, size.cell_size)
            wall_width = size.wall_width or size.cell_size / (16 if len(maze.tunnels) else 10)
        findings = Findings(
            self.solution or (self.search if look.animate == "solve" else None),
            distances(maze.graph, maze.start) if look.heatmap else None,
        )
        return draw(maze, scale, wall_width, look, findings)


@dataclass(frozen=True)
class Format:
    summary: str
    render: Callable[[Subject], bytes]
    honours: tuple[str, ...] = ()  # the options that change it
    needs_solid: bool = False
    needs_animation: bool = False


def _svg(subject: Subject) -> bytes:
    from mazesmith.export.drawing.svg import svg_bytes

    return svg_bytes(subject.drawing)


def _gif(subject: Subject) -> bytes:
    from mazesmith.export.drawing.gif import gif_bytes

    return gif_bytes(subject.drawing)


def _text(subject: Subject) -> bytes:
    return maze_text(subject.maze, subject.solution).encode()


def _stl(subject: Subject) -> bytes:
    assert subject.solid
    return stl_bytes(subject.solid.mesh)


SOLVED = ("solution", *SolverOptions.names())
_DRAWN = (*SizeOptions.names(), *LookOptions.names(), *SOLVED)

FORMATS = {
    "svg": Format("a drawing at true size; a solid's maze unrolled", _svg, _DRAWN),
    "gif": Format("an animation, with --animate", _gif, _DRAWN, needs_animation=True),
    "txt": Format("a maze of squares as text, to open again", _text, SOLVED),
    "json": Format("the whole maze, to open again", lambda subject: saved_bytes(subject.maze)),
    "stl": Format("a solid's mesh, binary, in mm", _stl, needs_solid=True),
}
