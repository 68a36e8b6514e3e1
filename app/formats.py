"""The file formats, by extension."""

from collections.abc import Callable
from dataclasses import dataclass

from mazesmith.export.drawing.look import ONLY_FOR_THE_EYE
from mazesmith.export.drawing.options import (
    DPI,
    MachineOptions,
    SheetOptions,
    ShowOptions,
    SizeOptions,
    StyleOptions,
)
from mazesmith.export.saved import saved_bytes
from mazesmith.export.solid.formats.scenes import glb_bytes, obj_bytes
from mazesmith.export.solid.formats.stl import stl_bytes
from mazesmith.export.text import maze_text
from mazesmith.solvers.table import SolverOptions
from mazesmith.subjects import Files, Subject

DRAWING_OPTIONS = (SizeOptions, SheetOptions, StyleOptions, ShowOptions, MachineOptions)


@dataclass(frozen=True)
class Format:
    summary: str
    render: Callable[[Subject], Files]
    honours: tuple[str, ...] = ()  # the options that change it
    needs_solid: bool = False
    needs_animation: bool = False


def _svg(subject: Subject) -> Files:
    from mazesmith.export.drawing.formats.svg import svg_bytes

    return subject.each_sheet(svg_bytes)


def _pdf(subject: Subject) -> Files:
    from mazesmith.export.drawing.formats.pdf import pdf_bytes

    return {"": pdf_bytes(sheet.still() for sheet in subject.sheets.values())}


def _png(subject: Subject) -> Files:
    from mazesmith.export.drawing.formats.png import png_bytes

    return subject.each_sheet(lambda sheet: png_bytes(sheet, subject.look.sheet.dpi or DPI))


def _dxf(subject: Subject) -> Files:
    from mazesmith.export.drawing.formats.dxf import dxf_bytes

    if subject.look.tool.machine is None:
        # DXF holds bare paths, as a plotter's drawing does.
        options = {name: value for name, value in subject.options.items() if name in _CUT}
        subject = Subject(subject.maze, subject.solid, options | {"machine": "plotter"})
    return subject.each_sheet(dxf_bytes)


def _gif(subject: Subject) -> Files:
    from mazesmith.export.drawing.formats.gif import gif_bytes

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
    from mazesmith.export.solid.formats.three_mf import three_mf_bytes

    return {"": three_mf_bytes(subject.bodies)}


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
SHADED = Format(
    "a picture of a solid", lambda it: {"": it.shaded()}, (*_MESHED, "view"), needs_solid=True
)
