"""The planner of a puzzle box, which has a band of maze between each two of its parts."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from mazesmith.core.cures import UnfitError
from mazesmith.core.maze import BLIND_FORM
from mazesmith.core.randomness import Stream, below, stream
from mazesmith.planning.band import band_plan, grid_for, maze_round, plan_band
from mazesmith.planning.growth import grown_to_a_puzzle
from mazesmith.planning.plan import Plan
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.masks.read import read_mask
from mazesmith.shapes.tilings.table import wrapping_layouts

if TYPE_CHECKING:
    from mazesmith.export.solid.forms.box.options import BoxOptions

_SEEDS = 10**9


def plan_box(box: "BoxOptions", recipe: MazeRecipe) -> Plan:
    """Plan the maze of each stage, and read the emblem."""
    recipe = replace(recipe, is_blind=True)
    plan = _with_deeper_grooves(box, recipe)
    if plan is None:
        box = box.changed(groove_depth=box.groove.depth)  # which stays so if the box grows
        plan = grown_to_a_puzzle(box, recipe, lambda larger: _sized_plan(larger, recipe))
    if not recipe.source.maze:
        plan = replace(plan, made_into={BLIND_FORM: {}})
    if box.emblem:
        ink = read_mask(box.emblem, False, box.encoding)
        plan = replace(plan, form=plan.form and plan.form.changed(ink=ink.pixels), notes=ink.notes)
    return plan


def _with_deeper_grooves(box: "BoxOptions", recipe: MazeRecipe) -> Plan | None:
    """Plan a wide box with the deepest grooves that suit it and leave room for its maze."""
    for depth in box.deeper_grooves:
        deeper = box.changed(groove_depth=depth)
        with suppress(UnfitError):
            deeper.check()
            if plan := _sized_plan(deeper, recipe):
                panel, layout = deeper.panel(), plan.maze.layout
                panel.clear_width(layout, panel.scale_for(layout))
                return plan
    return None


def _sized_plan(box: "BoxOptions", recipe: MazeRecipe) -> Plan | None:
    """Plan a box of just this size, or return None if it holds no puzzle."""
    if recipe.source.maze:
        return plan_band(box, recipe)
    if box.fit_test:
        return _trial_plan(box, recipe)
    return _stages_plan(box, recipe)


def _trial_plan(box: "BoxOptions", recipe: MazeRecipe) -> Plan:
    """Plan a piece for trying the clearance, which need be no puzzle."""
    if not recipe.cells.grid:
        tiling = wrapping_layouts()[str(recipe.cells.layout)]
        recipe = recipe.changed(grid=grid_for(box.panel(), tiling, box.cell_size))
    return plan_band(box, recipe)


def _stages_plan(box: "BoxOptions", recipe: MazeRecipe) -> Plan | None:
    """Plan every stage, with cells of about the first's size, and seeds from its seed."""
    plan = band_plan(box, recipe)
    if plan is None:
        return None
    cell_size = min(box.panel().scale_for(plan.maze.layout))
    rng = stream(recipe.carving.drawn_seed(), Stream.STAGES)
    mazes = []
    for index in range(1, box.parts - 1):
        stage = replace(box, stage=index, cell_size=cell_size)
        own = recipe.changed(grid=None, seed=below(_SEEDS, rng))
        if recipe.cells.grid:  # the user has chosen how small a maze may be
            tiling = wrapping_layouts()[str(recipe.cells.layout)]
            own = own.changed(grid=grid_for(stage.panel(), tiling, cell_size))
        maze = maze_round(stage, own)
        if maze is None:
            return None
        mazes.append(maze)
    return replace(plan, further_mazes=tuple(mazes))
