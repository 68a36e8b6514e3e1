"""The planner of a ring or a cylinder, whose maze goes round it or lies on a face."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mazesmith.core.cures import UnfitError
from mazesmith.core.maze import Maze
from mazesmith.export.solid.forms.form import TubeForm
from mazesmith.mazes.loading import existing_maze
from mazesmith.planning.band import brought_band, plan_band
from mazesmith.planning.face import brought_face, plan_face
from mazesmith.planning.plan import Plan
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.tilings.table import wrapping_layouts


def plan_tube(form: TubeForm, recipe: MazeRecipe) -> Plan:
    """Lay the maze round the tube if it wraps, and else on a face."""
    if brought := existing_maze(recipe.source, recipe.ends):
        if brought.layout.period and not form.asks_for_a_face:
            return _with_walls_that_fit(form, partial(_brought_round, recipe, brought))
        return brought_face(form.with_a_face(), recipe, brought)
    can_go_round = recipe.cells.layout in wrapping_layouts() and not recipe.shape.is_cut
    if recipe.cells.wrap or (can_go_round and not form.asks_for_a_face):
        if recipe.is_sized or form.cell_size:
            return _with_walls_that_fit(form, lambda each: plan_band(each, recipe))
        return plan_band(form, recipe)

    return plan_face(form.with_a_face(), recipe)


def _with_walls_that_fit(form: TubeForm, plan: Callable[[TubeForm], Plan]) -> Plan:
    """Plan a band whose cells were given, with finer walls if the usual ones would shut them."""
    try:
        return plan(form)
    except UnfitError as error:
        for finer in form.with_finer_walls():
            with suppress(UnfitError):
                return plan(finer)
        raise error from None


def _brought_round(recipe: MazeRecipe, maze: Maze, form: TubeForm) -> Plan:
    plan = brought_band(form, recipe, maze)
    panel = form.panel()
    if not panel.girths:
        panel.clear_width(maze.layout, panel.scale_for(maze.layout))
    return plan
