"""The file formats, by extension. The libraries of each are loaded only when it is written."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.export.drawing.model import Drawing, Point
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.page.options import DPI
from mazesmith.export.drawing.page.paper import check_pdf_page, fitting_dpi, pixel_size
from mazesmith.export.saved import saved_bytes
from mazesmith.export.solid.formats.scenes import scene_bytes
from mazesmith.export.solid.formats.stl import stl_bytes
from mazesmith.export.text import is_plain_squares, maze_text, unmarked_notes
from mazesmith.output.drawn import Drawn, Files
from mazesmith.output.product import Product, is_key
from mazesmith.recipes.recipe import OutputOptions

# The aspects of a file that an option can bear on, for each family of formats.
_CUT = ("paths", "way")
_STILL = (*_CUT, "ink")
_MOVING = (*_STILL, "motion")
_MESH = ("bodies", "way")


class Format(NamedTuple):
    """A kind of file: how it is made, and which options and mazes it can take."""

    summary: str
    render: Callable[[Any], Files]  # takes a Product; that of a picture takes anything Drawn
    aspects: tuple[str, ...] = ()  # an option changes the file if it bears on one of these
    needs_solid: bool = False
    needs_animation: bool = False
    check_page: Callable[[Point, Look], None] | None = None  # refuses a page that is too large
    holds: Callable[[Maze], bool] = lambda maze: True  # whether it can hold this maze

    @property
    def is_picture(self) -> bool:
        """Whether it is a drawing for the eye, which even what is no maze can be written as."""
        return "ink" in self.aspects

    def honours(self, name: str, output: OutputOptions) -> bool:
        """Tell whether the option of this name changes a file of this format."""
        declared = output.declared()[name]
        if self.needs_solid and declared.bears_on == "way":
            # A mesh shows the way only as an inlay, in a colour of its own.
            return bool(output.mesh.multi_material)
        if name == "key" and "view" in self.aspects:  # a picture of a solid has a key beside it
            return True
        if declared.bears_on in self.aspects:
            return True
        # An option such as a font changes a file through another that it serves, such as a title.
        served = (other for other in declared.serves if other in output.given)
        return any(self.honours(other, output) for other in served)


def _svg(product: Drawn) -> Files:
    from mazesmith.export.drawing.formats.svg import svg_bytes

    return product.each_sheet(svg_bytes)


def _pdf(product: Drawn) -> Files:
    from mazesmith.export.drawing.formats.pdf import pdf_bytes

    return {"": lambda: pdf_bytes(sheet.still() for sheet in product.pages)}


def _check_pdf_page(size: Point, look: Look) -> None:
    check_pdf_page(size)


def _png(product: Drawn) -> Files:
    from mazesmith.export.drawing.formats.png import png_bytes

    def write(sheet: Drawing) -> bytes:
        if asked_dpi := product.look.sheet.dpi:
            return png_bytes(sheet, asked_dpi)
        dpi = fitting_dpi((sheet.width, sheet.height), DPI)
        if dpi < DPI:
            note = f"The PNG has {dpi} dpi, since at {DPI} it would be too large. --dpi sets it."
            product.drawing_notes.append(Message(note))
        return png_bytes(sheet, dpi)

    return product.png(write)


def _check_png_page(size: Point, look: Look) -> None:
    pixel_size(size, look.sheet.dpi or fitting_dpi(size, DPI))  # which raises if they are too many


def _shaded(product: Product) -> Files:
    """Return a picture of the solid, and flat pictures of any answer key."""
    files: Files = {"": product.shaded}
    if product.look.show.key:
        files |= {ending: write for ending, write in _png(product).items() if is_key(ending)}
    return files


def _is_flat(maze: Maze) -> bool:
    return maze.layout.is_flat


def _dxf(product: Product) -> Files:
    def write(sheet: Drawing) -> bytes:
        from mazesmith.export.drawing.formats.dxf import dxf_bytes

        return dxf_bytes(sheet)

    if product.look.tool.machine is None:
        # DXF holds bare paths, as a plotter's drawing does.
        defaults = {
            option.name: option.default
            for option in Look.declared().values()
            if option.bears_on in ("ink", "motion")
        }
        product = product.with_output(machine="plotter", **defaults)
    return product.each_sheet(write)


def _gif(product: Drawn) -> Files:
    from mazesmith.export.drawing.formats.gif import gif_bytes

    return product.each_sheet(gif_bytes)


def _html(product: Drawn) -> Files:
    from mazesmith.output.playing import html_bytes

    if not isinstance(product, Product):
        raise OptionError("Only one maze can be played on a page. Try .svg or .png.")
    return {"": partial(html_bytes, product)}


def _text(product: Product) -> Files:
    def write() -> bytes:
        product.drawing_notes.extend(unmarked_notes(product.maze))
        return maze_text(product.maze, product.solution).encode()

    return {"": write}


def _json(product: Product) -> Files:
    return {"": partial(saved_bytes, product.maze)}


def _stl(product: Product) -> Files:
    """Return the whole object, and since STL has no colours, a file for each colour beside it."""
    assert product.solid
    files: Files = {"": partial(stl_bytes, product.solid.mesh)}
    if product.bodies[0].colour:
        files |= {body.name: partial(stl_bytes, body.mesh) for body in product.bodies}
    return files


def _3mf(product: Product) -> Files:
    from mazesmith.export.solid.formats.three_mf import three_mf_bytes

    assert product.solid
    return {"": partial(three_mf_bytes, product.bodies, product.solid.is_one_print)}


def _scene_format(summary: str, extension: str) -> Format:
    """Return one of the formats that trimesh writes."""

    def render(product: Product) -> Files:
        return {"": partial(scene_bytes, product.bodies, extension)}

    return Format(summary, render, _MESH, needs_solid=True)


FORMATS = {
    "svg": Format("a drawing at true size; a solid's maze unrolled", _svg, _MOVING),
    "pdf": Format("the same, to print", _pdf, _STILL, check_page=_check_pdf_page),
    "png": Format(
        "the same in pixels; a shaded picture of a solid",
        _png,
        (*_STILL, "pixels", "view"),
        check_page=_check_png_page,
    ),
    "dxf": Format("paths for a cutter or CAD, in mm", _dxf, _CUT, holds=_is_flat),
    "gif": Format("an animation, with --animate", _gif, _MOVING, needs_animation=True),
    "html": Format("a page on which the maze is played", _html, _STILL, holds=_is_flat),
    "txt": Format(
        "a maze of squares as text, to open again", _text, ("way",), holds=is_plain_squares
    ),
    "json": Format("the whole maze, to open again", _json),
    "stl": Format("a solid's mesh, binary, in mm", _stl, _MESH, needs_solid=True),
    "3mf": Format("the same, with named parts and colours", _3mf, _MESH, needs_solid=True),
    "obj": _scene_format("the same, as text", "obj"),
    "glb": _scene_format("the same, for viewers", "glb"),
    "ply": _scene_format("the same, as one mesh with a colour on each face", "ply"),
}
# What .png means for a solid, unless --view flat is given.
SHADED = Format("a picture of a solid", _shaded, (*_MESH, "view"), needs_solid=True)


def format_names(solid: bool) -> list[str]:
    """List the formats that a solid or a flat maze can be written in, the usual one first."""
    for_solids = [name for name, format in FORMATS.items() if format.needs_solid]
    for_any = [name for name, format in FORMATS.items() if not format.needs_solid]
    return for_solids + for_any if solid else for_any


def format_named(name: str, output: OutputOptions, solid: bool) -> Format:
    """Return the format that an extension stands for, with these options."""
    if solid and name == "png" and output.mesh.view != "flat":
        return SHADED
    return FORMATS[name]


def unhonoured(output: OutputOptions, formats: Collection[Format]) -> list[str]:
    """List the options that were given, and would change no file of these formats."""
    given = (name for name in output.declared() if name in output.given)
    return [name for name in given if not any(format.honours(name, output) for format in formats)]
