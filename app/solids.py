"""The functions that make solids."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from mazesmith.ball_fitting import size_for_ball
from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.options.groups import flag, given, refuse_unknown
from mazesmith.export.solid.forms.box.options import BoxOptions
from mazesmith.export.solid.forms.form import Form
from mazesmith.export.solid.forms.plate.options import PlateOptions
from mazesmith.export.solid.forms.surface.options import SurfaceOptions
from mazesmith.export.solid.forms.tube.cylinder import CylinderOptions
from mazesmith.export.solid.forms.tube.ring import RingOptions
from mazesmith.export.solid.model import Solid
from mazesmith.fitting import is_shaped, is_sized, size_across
from mazesmith.making import MAZE_OPTIONS, make, new_maze
from mazesmith.shapes.options import ShapeOptions
from mazesmith.solving import solve
from mazesmith.wrapping import (
    FEWER_CELLS,
    cube_layout,
    maze_options,
    torus_layout,
    wrapped_maze,
    wrapping_cells,
)

FormT = TypeVar("FormT", bound=Form)

_PLATE_CELLS = 12  # each way, so that it fits on a printer's bed


def ring(**options: Any) -> Solid:
    """A finger ring with a maze around it. The keywords are the flags of `mazesmith ring`."""
    form = _form(RingOptions, options)
    if form.inscription and not options.get("text"):
        options.pop("font", None)
    return _built(form, wrapped_maze(form, options))


def cylinder(**options: Any) -> Solid:
    """A tube with a maze around it. The keywords are the flags of `mazesmith cylinder`."""
    form = _form(CylinderOptions, options)
    return _built(form, wrapped_maze(form, options))


def box(**options: Any) -> Solid:
    """A puzzle box in two parts. The keywords are the flags of `mazesmith box`."""
    form = _form(BoxOptions, options)
    _refuse(given(options, ShapeOptions), "a box, whose maze must go all the way round")
    return _built(form, wrapped_maze(form, options))


def plate(**options: Any) -> Solid:
    """A flat maze on a base. The keywords are the flags of `mazesmith plate`."""
    form, recipe = _form(PlateOptions, options), maze_options(options)
    with limits.at_most(limits.SOLID_CELLS):
        if form.ball and form.width:
            recipe |= size_for_ball(recipe, form.width - form.edge, None, form.wall, form.ball)
        elif not is_sized(recipe) and not is_shaped(recipe):
            recipe |= size_across(recipe, _PLATE_CELLS, None)
        return _built(form, make(**recipe))


def surface(shape: str | None = None, **options: Any) -> Solid:
    """A torus, mobius, cube or sphere. The keywords are the flags of `mazesmith surface`."""
    form = _form(SurfaceOptions, options | {"shape": shape})
    _refuse(
        [*given(options, ShapeOptions), *({"maze"} & set(maze_options(options)))], "a whole surface"
    )
    if form.shape == "mobius":
        ends = {end: options.get(end) or "farthest" for end in ("start", "goal")}
        return _built(form, wrapped_maze(form, options | ends).changed(doors=(None, None)))
    name, grid = wrapping_cells(form, options)
    layout, grid = (torus_layout if form.shape == "torus" else cube_layout)(
        form.panel(), form, name, grid
    )
    maze = new_maze(maze_options(options) | {"layout": layout, "grid": None, "wrap": None})
    recipe = {"shape": form.shape, **maze.recipe, "layout": name, "grid": list(grid)}
    return _built(form, replace(maze, recipe=recipe))


def _form(form: type[FormT], options: Mapping[str, Any]) -> FormT:
    refuse_unknown(options, form, *MAZE_OPTIONS)
    return form.pick(options)


def _refuse(names: list[str], what: str) -> None:
    if names:
        raise OptionError(f"{flag(names[0])} can't be used on {what}. Leave it out.")


def _built(form: Form, maze: Maze) -> Solid:
    limits.check_cells(maze.cells, limits.SOLID_CELLS, FEWER_CELLS)
    return form.build(maze, solve(maze))


FORMS: dict[str, tuple[type[Form], Callable[..., Solid]]] = {
    "ring": (RingOptions, ring),
    "cylinder": (CylinderOptions, cylinder),
    "plate": (PlateOptions, plate),
    "box": (BoxOptions, box),
    "surface": (SurfaceOptions, surface),
}
