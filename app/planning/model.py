"""The planner of a maze that is draped over a 3D model."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from mazesmith.core import limits
from mazesmith.core.cures import UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.memory import check_memory
from mazesmith.core.messages import Message, Named
from mazesmith.core.options import OptionSet
from mazesmith.core.randomness import Stream, stream
from mazesmith.mazes.loading import existing_maze
from mazesmith.planning.growth import refusal
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.planning.puzzle import has_room_for_choices, must_have_choices
from mazesmith.planning.solids import ONLY_ON_A_SURFACE, solid_plan
from mazesmith.recipes.recipe import MazeRecipe

if TYPE_CHECKING:
    from mazesmith.export.solid.forms.surface.options import DrapedSurface

_NOT_ON_A_MODEL = ("grid", "wrap", "weave", "reveal", "reveal_text")
_SET_BY_A_SAVED_MAZE = ("band_width", "cell_size", "shape")
_KEPT_FROM_A_SAVED_MAZE = ("relief", "wall_width", "wall_height")
_REFINEMENT = 0.8  # the factor on the size of cells that are too few
_MOST_REFINEMENTS = 2
# Measured.
_BYTES_TO_START = 300e6
_BYTES_FOR_A_CELL = 250e3


def plan_model(surface: "DrapedSurface", recipe: MazeRecipe) -> Plan:
    """Get the model at its size, choose cells and walls that suit it, and lay the cells on it."""
    if brought := existing_maze(recipe.source, recipe.ends):
        return _plan_for_a_saved_maze(surface, recipe, brought)
    plan = _model_plan(surface, recipe)
    # The user chose the cells of a model's faces. Ours may be finer than is usual, for a puzzle.
    if _layout_name(surface, recipe) == "faces":
        return plan
    for _ in range(_MOST_REFINEMENTS):
        cell = plan.form and plan.form.cell_size
        if has_room_for_choices(plan.maze.layout) or surface.cell_size or not cell:
            break
        with suppress(UnfitError):
            plan = _model_plan(replace(surface, cell_size=round(_REFINEMENT * cell, 1)), recipe)
    if not has_room_for_choices(plan.maze.layout):
        raise refusal(surface, recipe)
    return replace(plan, needs_choices=must_have_choices(recipe))


def _model_plan(surface: "DrapedSurface", recipe: MazeRecipe) -> Plan:
    from mazesmith.planning.model_sources import built_in_model, model_from_file
    from mazesmith.shapes.models.cells import polygon_size
    from mazesmith.shapes.models.drape import draped
    from mazesmith.shapes.models.room import Needs

    name = _layout_name(surface, recipe)
    on_faces = name == "faces"
    typed = {key: value for key, value in surface.as_json().items() if key in surface.given}

    model, notes = model_from_file(surface) if surface.model else (built_in_model(surface), [])
    surface = surface.for_cells(model.area, polygon_size(model) if on_faces else None)
    if not surface.model:
        model = built_in_model(surface)  # anew, since its walls must lie within its diameter
    assert surface.cell_size
    _check_count(round(model.area / surface.cell_size**2), on_faces)

    needs = Needs(
        surface.cell_size,
        surface.wall,
        surface.rise,
        surface.least_passage,
        surface.stands,
        list(recipe.cramped_spots),
    )
    rng = stream(recipe.carving.drawn_seed(), Stream.LAYOUT)
    layout, notes_on_cells = draped(model, needs, on_faces, rng)
    maze = MazePlan.of(recipe.changed(layout=layout))
    maze = replace(maze, keywords={**typed, **maze.keywords, "layout": name})

    settled = []
    if on_faces:
        settled.append("cell_size")
    if surface.model:
        settled.append("shape")
    plan = solid_plan(surface, recipe, maze, settled)
    return replace(plan, notes=(*notes, *notes_on_cells))


def _plan_for_a_saved_maze(surface: "DrapedSurface", recipe: MazeRecipe, maze: Maze) -> Plan:
    """Keep the maze's model and cells, and its walls too unless others are asked for."""
    if clashing := [name for name in _SET_BY_A_SAVED_MAZE if name in surface.given]:
        raise OptionError.about("A saved maze has its own model. Leave out {}.", Named(clashing[0]))
    drape = maze.layout.drape
    if drape is None:
        raise OptionError(ONLY_ON_A_SURFACE)
    as_made = {
        name: value
        for name, value in maze.recipe.items()
        if name in _KEPT_FROM_A_SAVED_MAZE and name not in surface.given
    }
    surface = replace(surface, **OptionSet(type(surface)).parse(as_made))
    opening = maze.layout.narrowest((drape.cell_size, drape.cell_size))
    surface = surface.for_cells(drape.model.area, drape.cell_size, opening)
    return solid_plan(surface, recipe, maze, settled=["cell_size", "shape"])


def _layout_name(surface: "DrapedSurface", recipe: MazeRecipe) -> str:
    """Return the name of the layout, and refuse the options that don't go with it."""
    name = str(recipe.cells.layout) if "layout" in recipe.given else "voronoi"
    if name not in surface.layouts:
        raise OptionError.about("This surface takes --layout=voronoi or --layout=faces.")
    unusable = list(_NOT_ON_A_MODEL)
    if name == "faces":
        unusable.append("cell_size")
    if clashing := [option for option in unusable if option in recipe.given | surface.given]:
        raise OptionError.about(
            f"{{}} can't be used with --layout={name} on a surface.", Named(clashing[0])
        )
    return name


def _check_count(cells: int, on_faces: bool) -> None:
    if on_faces:
        advice = Message("Give --layout=voronoi.")
    else:
        advice = Message("Give a larger --cell-size or a smaller --size.")
    limits.check_cells(cells, limits.MODEL_CELLS, advice)
    check_memory(_BYTES_TO_START + _BYTES_FOR_A_CELL * cells, advice)
