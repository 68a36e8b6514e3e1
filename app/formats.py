"""The file formats, by extension."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.options import Options
from mazesmith.export.drawing.draw import draw
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.options import LookOptions, SizeOptions
from mazesmith.export.saved import saved_bytes
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.stl import stl_bytes
from mazesmith.solving import solve


@dataclass(frozen=True)
class Subject:
    """What is being saved. Each view of it is made once, for all the files that need it."""

    maze: Maze
    solid: Solid | None
    options: Mapping[str, Any]

    @cached_property
    def drawing(self) -> Drawing:
        look = LookOptions.pick(self.options)
        if self.solid:
            scale, wall_width = self.solid.scale, self.solid.wall_width
        else:
            size = SizeOptions.pick(self.options)
            scale = (size.cell_size, size.cell_size)
            wall_width = size.wall_width or size.cell_size / (16 if len(self.maze.tunnels) else 10)
        solution = solve(self.maze) if look.solution else None
        if solution and solution.moves is None:
            raise OptionError(
                "This maze has no way from its start to a goal. Leave out --solution."
            )
        return draw(self.maze, scale, wall_width, look, solution)


@dataclass(frozen=True)
class Format:
    summary: str
    render: Callable[[Subject], bytes]
    honours: tuple[type[Options], ...] = ()
    needs_solid: bool = False


def _svg(subject: Subject) -> bytes:
    from mazesmith.export.drawing.svg import svg_bytes

    return svg_bytes(subject.drawing)


def _stl(subject: Subject) -> bytes:
    assert subject.solid
    return stl_bytes(subject.solid.mesh)


FORMATS = {
    "svg": Format(
        "a drawing at true size; a solid's maze unrolled", _svg, (SizeOptions, LookOptions)
    ),
    "json": Format("the whole maze, to open again", lambda subject: saved_bytes(subject.maze)),
    "stl": Format("a solid's mesh, binary, in mm", _stl, needs_solid=True),
}
