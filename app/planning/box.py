"""The planner of a puzzle box, which has a band of maze between each two of its parts."""

from dataclasses import replace
from typing import TYPE_CHECKING

from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Stream, below, stream
from mazesmith.planning.band import maze_round, plan_band
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.masks.read import read_mask

if TYPE_CHECKING:
    from mazesmith.export.solid.forms.box.options import BoxOptions

_SEEDS = 10**9


def plan_box(box: "BoxOptions", recipe: MazeRecipe) -> Plan:
    """Plan the maze of each stage, and read the emblem."""
    if recipe.difficulty.difficulty and not recipe.route.is_designed:
        # A box is solved blind, so a difficulty means nothing unless it is designed.
        recipe = recipe.changed(route="tour")
    plan = plan_band(box, recipe)
    plan = replace(plan, further_mazes=_outer_mazes(box, recipe, plan.maze.layout))
    if box.emblem:
        ink = read_mask(box.emblem, False, box.encoding)
        plan = replace(plan, form=replace(box, ink=ink.pixels), notes=ink.notes)
    return plan


def _outer_mazes(box: "BoxOptions", recipe: MazeRecipe, innermost: Layout) -> tuple[MazePlan, ...]:
    """Plan the further stages, with cells of about the first's size, and seeds from its seed."""
    cell_size = min(box.panel().scale_for(innermost))
    rng = stream(recipe.carving.drawn_seed(), Stream.STAGES)
    mazes = []
    for index in range(1, box.parts - 1):
        stage = replace(box, stage=index, cell_size=cell_size)
        mazes.append(maze_round(stage, recipe.changed(grid=None, seed=below(_SEEDS, rng))))
    return tuple(mazes)
