"""The file formats, by extension."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.draw import Findings
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.options import (
    DPI,
    ONLY_FOR_THE_EYE,
    Look,
    MachineOptions,
    SheetOptions,
    ShowOptions,
    SizeOptions,
    StyleOptions,
)
from mazesmith.export.drawing.sheet import sheets
from mazesmith.export.drawing.styles import Pen
from mazesmith.export.saved import saved_bytes
from mazesmith.export.solid.bodies import Body, MeshOptions, bodies_of
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.scenes import glb_bytes, obj_bytes
from mazesmith.export.solid.stl import stl_bytes
from mazesmith.export.text import maze_text
from mazesmith.solvers.bfs import distances
from mazesmith.solvers.table import SolverOptions
from mazesmith.solving import solve

Files = dict[str, bytes]  # by the ending that each adds to the name, such as "key", or ""

DRAWING_OPTIONS = (SizeOptions, SheetOptions, StyleOptions, ShowOptions, MachineOptions)


@dataclass(frozen=True)
class Subject:
    """What is being saved. Each view of it is made once, for all the files that need it."""

    maze: Maze
    solid: Solid | None
    options: Mapping[str, Any]
    notes: list[str] = field(default_factory=list)  # gathered as the views are made

    @cached_property
    def look(self) -> Look:
        return Look.pick(self.options)

    @cached_property
    def search(self) -> Solution:
        return solve(self.maze, **SolverOptions.pick(self.options).recipe())

    @property
    def solution(self) -> Solution | None:
        """If it is to be shown."""
        return self._found("--solution") if self.look.show.solution else None

    def _found(self, flag: str) -> Solution:
        if self.search.moves is None:
            raise OptionError(f"No way was found from the start to a goal. Leave out {flag}.")
        return self.search

    @cached_property
    def sheets(self) -> dict[str, Drawing]:
        maze, show = self.maze, self.look.show
        way = self._found("--key") if show.key else self.solution
        findings = Findings(
            self.search if show.animate == "solve" else way,
            distances(maze.graph, maze.start) if show.heatmap else None,
        )
        pen = Pen(self.solid.scale, self.solid.wall_width) if self.solid else None
        drawn = sheets(maze, self.look, findings, pen)
        self.notes.extend(note for sheet in drawn.values() for note in sheet.notes)
        return drawn

    @cached_property
    def bodies(self) -> list[Body]:
        assert self.solid
        colours = MeshOptions.pick(self.options).multi_material
        inlays = colours and (len(colours) > 2 or self.look.show.solution)
        return bodies_of(self.solid, colours, self._found("the inlay") if inlays else None)

    def each_sheet(self, write: Callable[[Drawing], bytes]) -> Files:
        return {ending: write(sheet) for ending, sheet in self.sheets.items()}


@dataclass(frozen=True)
class Format:
    summary: str
    render: Callable[[Subject], Files]
    honours: tuple[str, ...] = ()  # the options that change it
    needs_solid: bool = False
    needs_animation: bool = False


def _svg(subject: Subject) -> Files:
    from mazesmith.export.drawing.svg import svg_bytes

    return subject.each_sheet(svg_bytes)


def _pdf(subject: Subject) -> Files:
    from mazesmith.export.drawing.pdf import pdf_bytes

    return {"": pdf_bytes(sheet.still() for sheet in subject.sheets.values())}


def _png(subject: Subject) -> Files:
    from mazesmith.export.drawing.png import png_bytes

    return subject.each_sheet(lambda sheet: png_bytes(sheet, subject.look.sheet.dpi or DPI))


def _dxf(subject: Subject) -> Files:
    from mazesmith.export.drawing.dxf import dxf_bytes

    if subject.look.tool.machine is None:
        # DXF holds bare paths, as a plotter's drawing does.
        options = {name: value for name, value in subject.options.items() if name in _CUT}
        subject = Subject(subject.maze, subject.solid, options | {"machine": "plotter"})
    return subject.each_sheet(dxf_bytes)


def _gif(subject: Subject) -> Files:
    from mazesmith.export.drawing.gif import gif_bytes

    return subject.each_sheet(gif_bytes)


def _text(subject: Subject) -> Files:
    return {"": maze_text(subject.maze, subject.solution).encode()}


def _stl(subject: Subject) -> Files:
    """STL has no colours, so each colour gets a file, and they line up."""
    assert subject.solid
    if not subject.bodies[0].colour:
        return {"": stl_bytes(subject.solid.mesh)}
    return {body.name: stl_bytes(body.mesh) for body in subject.bodies}


def _3mf(subject: Subject) -> Files:
    from mazesmith.export.solid.three_mf import three_mf_bytes

    return {"": three_mf_bytes(subject.bodies)}


def _shaded(subject: Subject) -> Files:
    from mazesmith.export.solid.shading import shaded_png

    return {"": shaded_png(subject.bodies)}


def _without(names: tuple[str, ...], *left_out: str) -> tuple[str, ...]:
    return tuple(name for name in names if name not in left_out)


SOLVED = ("solution", *SolverOptions.names())
_DRAWN = (*(name for group in DRAWING_OPTIONS for name in group.names()), *SOLVED)
_MOVING, _STILL = _without(_DRAWN, "dpi"), _without(_DRAWN, "animate")
_CUT = _without(_DRAWN, "dpi", "no_footer", *ONLY_FOR_THE_EYE)
_MESHED = ("multi_material", *SOLVED)

FORMATS = {
    "svg": Format("a drawing at true size; a solid's maze unrolled", _svg, _MOVING),
    "pdf": Format("the same, to print", _pdf, _without(_STILL, "dpi")),
    "png": Format("the same in pixels; a shaded picture of a solid", _png, (*_STILL, "view")),
    "dxf": Format("paths for a cutter or CAD, in mm", _dxf, _CUT),
    "gif": Format("an animation, with --animate", _gif, _MOVING, needs_animation=True),
    "txt": Format("a maze of squares as text, to open again", _text, SOLVED),
    "json": Format("the whole maze, to open again", lambda it: {"": saved_bytes(it.maze)}),
    "stl": Format("a solid's mesh, binary, in mm", _stl, _MESHED, needs_solid=True),
    "3mf": Format("the same, with named parts and colours", _3mf, _MESHED, needs_solid=True),
    "obj": Format("the same, as text", lambda it: {"": obj_bytes(it.bodies)}, _MESHED, True),
    "glb": Format("the same, for viewers", lambda it: {"": glb_bytes(it.bodies)}, _MESHED, True),
}
# What .png means for a solid, unless --view flat is given.
SHADED = Format("a picture of a solid", _shaded, (*_MESHED, "view"), needs_solid=True)
