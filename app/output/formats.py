"""The file formats, by extension. The libraries of each are loaded only when it is written."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.export.drawing.model import Drawing, Point
from mazesmith.export.drawing.options import DPI, Look
from mazesmith.export.drawing.paper import check_pdf_page, fitting_dpi, pixel_size
from mazesmith.export.saved import saved_bytes
from mazesmith.export.solid.formats.scenes import scene_bytes
from mazesmith.export.solid.formats.stl import stl_bytes
from mazesmith.export.text import is_plain_squares, maze_text, unmarked_notes
from mazesmith.output.drawn import Drawn, Files
from mazesmith.output.product import Product
from mazesmith.recipes.recipe import OutputOptions


class Format(NamedTuple):
    summary: str
    render: Callable[[Any], Files]  # of a Product, or if it has "ink" of anything Drawn
    aspects: tuple[str, ...] = ()  # an option changes the file if it bears on one of these
    needs_solid: bool = False
    needs_animation: bool = False
    check_page: Callable[[Point, Look], object] | None = None  # refuses one that is too large
    holds: Callable[[Maze], bool] = lambda _: True

    def honours(self, name: str, output: OutputOptions) -> bool:
        """A mesh shows the way only as an inlay, in a colour of its own."""
        declared = output.declared()[name]
        if self.needs_solid and declared.bears_on == "way":
            return bool(output.mesh.multi_material)
        if name == "key" and "view" in self.aspects:  # a picture of a solid has a key beside it
            return True
        served = [it for it in declared.serves if it in output.given]
        return declared.bears_on in self.aspects or any(self.honours(it, output) for it in served)


def _svg(product: Drawn) -> Files:
    from mazesmith.export.drawing.formats.svg import svg_bytes

    return product.each_sheet(svg_bytes)


def _pdf(product: Drawn) -> Files:
    from mazesmith.export.drawing.formats.pdf import pdf_bytes

    return {"": lambda: pdf_bytes(sheet.still() for sheet in product.pages)}


def _png(product: Drawn) -> Files:
    from mazesmith.export.drawing.formats.png import png_bytes

    def write(sheet: Drawing) -> bytes:
        asked = product.look.sheet.dpi
        dpi = asked or fitting_dpi((sheet.width, sheet.height), DPI)
        if dpi < DPI and not asked:
            note = f"The PNG has {dpi} dpi, since at {DPI} it would be too large. --dpi sets it."
            product.drawing_notes.append(Message(note))
        return png_bytes(sheet, dpi)

    return product.png(write)


def _shaded(product: Product) -> Files:
    keys = _png(product) if product.look.show.key else {}
    return {"": product.shaded} | {name: it for name, it in keys.items() if name.startswith("key")}


def _is_flat(maze: Maze) -> bool:
    return maze.layout.is_flat


def _dxf(product: Product) -> Files:
    def write(ending: str) -> bytes:
        from mazesmith.export.drawing.formats.dxf import dxf_bytes

        return dxf_bytes(plotted.sheets[ending])

    plotted = product
    if product.look.tool.machine is None:
        # DXF holds bare paths, as a plotter's drawing does.
        unused = (it for it in Look.declared().values() if it.bears_on in ("ink", "motion"))
        plotted = product.with_output(machine="plotter", **{it.name: it.default for it in unused})
    return {ending: partial(write, ending) for ending in plotted.sheets}


def _gif(product: Drawn) -> Files:
    from mazesmith.export.drawing.formats.gif import gif_bytes

    return product.each_sheet(gif_bytes)


def _text(product: Product) -> Files:
    def write() -> bytes:
        product.drawing_notes.extend(unmarked_notes(product.maze))
        return maze_text(product.maze, product.solution).encode()

    return {"": write}


def _stl(product: Product) -> Files:
    """STL has no colours, so each colour gets a file, and they line up."""
    assert product.solid
    if not product.bodies[0].colour:
        return {"": partial(stl_bytes, product.solid.mesh)}
    return {body.name: partial(stl_bytes, body.mesh) for body in product.bodies}


def _3mf(product: Product) -> Files:
    from mazesmith.export.solid.formats.three_mf import three_mf_bytes

    return {"": partial(three_mf_bytes, product.bodies)}


def _scene(summary: str, kind: str) -> Format:
    return Format(
        summary, lambda it: {"": partial(scene_bytes, it.bodies, kind)}, _MESH, needs_solid=True
    )


_CUT, _MESH = ("paths", "way"), ("bodies", "way")
_STILL = (*_CUT, "ink")
_MOVING = (*_STILL, "motion")

FORMATS = {
    "svg": Format("a drawing at true size; a solid's maze unrolled", _svg, _MOVING),
    "pdf": Format("the same, to print", _pdf, _STILL, check_page=lambda it, _: check_pdf_page(it)),
    "png": Format(
        "the same in pixels; a shaded picture of a solid",
        _png,
        (*_STILL, "pixels", "view"),
        check_page=lambda size, look: pixel_size(size, look.sheet.dpi or fitting_dpi(size, DPI)),
    ),
    "dxf": Format("paths for a cutter or CAD, in mm", _dxf, _CUT, holds=_is_flat),
    "gif": Format("an animation, with --animate", _gif, _MOVING, needs_animation=True),
    "txt": Format(
        "a maze of squares as text, to open again", _text, ("way",), holds=is_plain_squares
    ),
    "json": Format("the whole maze, to open again", lambda it: {"": partial(saved_bytes, it.maze)}),
    "stl": Format("a solid's mesh, binary, in mm", _stl, _MESH, needs_solid=True),
    "3mf": Format("the same, with named parts and colours", _3mf, _MESH, needs_solid=True),
    "obj": _scene("the same, as text", "obj"),
    "glb": _scene("the same, for viewers", "glb"),
    "ply": _scene("the same, as one mesh with a colour on each face", "ply"),
}
# What .png means for a solid, unless --view flat is given.
SHADED = Format("a picture of a solid", _shaded, (*_MESH, "view"), True)


def format_names(solid: bool) -> list[str]:
    """Those that can be written, the usual one first."""
    names = [name for name, it in FORMATS.items() if solid or not it.needs_solid]
    return sorted(names, key=lambda name: not FORMATS[name].needs_solid)


def format_named(name: str, output: OutputOptions, solid: bool) -> Format:
    return SHADED if solid and name == "png" and output.mesh.view != "flat" else FORMATS[name]


def unhonoured(output: OutputOptions, formats: Collection[Format]) -> list[str]:
    """The options that were given, and would change no file of these formats."""
    given = (name for name in output.declared() if name in output.given)
    return [name for name in given if not any(it.honours(name, output) for it in formats)]
