"""The planner of each kind of ground."""

from collections.abc import Callable
from typing import Any

from mazesmith.export.solid.forms.form import Ground
from mazesmith.planning.band import plan_band
from mazesmith.planning.box import plan_box
from mazesmith.planning.closed import plan_closed
from mazesmith.planning.model import plan_model
from mazesmith.planning.plan import Plan
from mazesmith.planning.plate import plan_plate
from mazesmith.planning.sheet import plan_sheet
from mazesmith.planning.spinner import plan_spinner
from mazesmith.planning.tube import plan_tube
from mazesmith.recipes.recipe import MazeRecipe, Recipe

# It takes the options of its ground, which are a form or a sheet's look, and those of the maze.
Planner = Callable[[Any, MazeRecipe], Plan]

PLANNERS: dict[Ground, Planner] = {
    Ground.SHEET: plan_sheet,
    Ground.PLATE: plan_plate,
    Ground.BAND: plan_band,
    Ground.TUBE: plan_tube,
    Ground.SPINNER: plan_spinner,
    Ground.BOX: plan_box,
    Ground.CLOSED: plan_closed,
    Ground.MODEL: plan_model,
}


def plan_of(recipe: Recipe) -> Plan:
    """Settle all that the recipe leaves open, but for its seed, which must be drawn already."""
    if recipe.form is None:
        return PLANNERS[Ground.SHEET](recipe.output.look, recipe.maze)
    recipe.form.check()
    return PLANNERS[recipe.form.ground](recipe.form, recipe.maze)
