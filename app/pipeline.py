"""The one way through: from a recipe to a plan, and from that to a maze and any solid."""

from collections.abc import Sequence
from dataclasses import replace

from mazesmith.core.maze import Maze
from mazesmith.export.solid.model import Solid
from mazesmith.mazes.carving import carved
from mazesmith.mazes.solving import solve_maze
from mazesmith.output.files import Targets, plan_files
from mazesmith.output.product import Product
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.planning.sheet import least_page, sized_for_drawing
from mazesmith.planning.table import plan_of
from mazesmith.recipes.recipe import Recipe

_MOST_REPLANS = 3


def with_cells_chosen(recipe: Recipe) -> Recipe:
    """Fill in the grid or the rings of a drawing, as its paper or its age asks."""
    if recipe.form:
        return recipe
    return replace(recipe, maze=sized_for_drawing(recipe.maze, recipe.output.look))


def targets_for(recipe: Recipe, paths: Sequence[object]) -> Targets:
    """Choose the format of each file, and check all that can be checked before there is a maze."""
    page = (0, 0) if recipe.form else least_page(recipe.maze, recipe.output.look)
    return plan_files(paths, recipe.output, bool(recipe.form), page)


def produce(recipe: Recipe) -> Product:
    """Make what the recipe asks for, ready to be written."""
    if recipe.form is None:
        return Product(maze_of(plan_of(recipe.seeded()).maze), None, output=recipe.output)
    solid = solid_of(recipe)
    return Product(solid.maze, solid, output=recipe.output)


def maze_of(plan: MazePlan | Maze) -> Maze:
    """Carve a planned maze. One that the user brought is returned as it is."""
    if isinstance(plan, Maze):
        return plan
    maze = carved(plan.blank)
    return maze.changed(
        recipe=dict(plan.keywords),
        doors=maze.doors if plan.has_doors else (None,) * len(maze.doors),
        traits=maze.traits._replace(fits_a_vase=plan.fits_a_vase),
    )


def solid_of(recipe: Recipe) -> Solid:
    """Plan and build a solid. If it is too cramped in spots, plan again with those left plain."""
    from mazesmith.export.solid.proofs import CrampedError

    recipe = recipe.seeded()
    while True:
        try:
            return _built(recipe.command, plan_of(recipe))
        except CrampedError as error:
            spots = recipe.maze.cramped_spots
            if recipe.maze.source.maze or len(spots) == _MOST_REPLANS:
                raise
            recipe = replace(recipe, maze=recipe.maze.changed(cramped_spots=(*spots, error.spots)))


def _built(command: str, plan: Plan) -> Solid:
    from mazesmith.export.solid.forms.table import FORMS
    from mazesmith.export.solid.printability import bed_notes

    form = plan.form
    assert form
    maze = maze_of(plan.maze)
    further = [(stage, solve_maze(stage)) for stage in map(maze_of, plan.further_mazes)]
    solid = FORMS[command].build(form, maze, solve_maze(maze), *further)
    keywords = dict(plan.keywords)
    if plan.reports_its_maze:
        keywords["maze"] = maze
    return replace(
        solid,
        notes=(*form.idle_notes(), *plan.notes, *solid.notes, *bed_notes(solid, form.smaller)),
        weights=form.weights(solid.mesh.volume),
        material=form.material,
        form=command,
        settled=form.settled,
        recipe=keywords,
    )
