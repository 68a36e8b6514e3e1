"""The one way through: from a recipe to a plan, and from that to a maze and any solid."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from mazesmith.advice import Changes, advised
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Remark
from mazesmith.export.solid.model import Solid
from mazesmith.mazes.carving import carved
from mazesmith.mazes.solving import solve_maze
from mazesmith.output.files import Targets, plan_files
from mazesmith.output.product import Product
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.planning.puzzle import has_choices
from mazesmith.planning.sheet import least_page
from mazesmith.planning.table import plan_of
from mazesmith.recipes.makers import maker
from mazesmith.recipes.recipe import Recipe

_MOST_REPLANS = 3


def targets_for(recipe: Recipe, paths: Sequence[object]) -> Targets:
    """Choose the format of each file, and check all that can be checked before there is a maze."""
    page = (0, 0) if recipe.form else least_page(recipe.maze, recipe.output.look)
    return plan_files(paths, recipe.output, bool(recipe.form), page)


def produce(recipe: Recipe, is_drawn: bool = True, with_advice: bool = True) -> Product:
    """Make what the recipe asks for. If its sizes don't go together, refuse it with advice.

    Unless it `is_drawn`, only the maze is wanted.
    """
    seeded = recipe.seeded()
    try:
        product = _product(seeded, is_drawn)
    except UnfitError as error:
        if not with_advice:
            raise
        seed, tiling = seeded.maze.carving.drawn_seed(), recipe.maze.cells.tiling
        # What fits a random layout depends on its seed, and the next run would draw another.
        is_a_gamble = recipe.maze.carving.seed is None and tiling and tiling.is_random
        always = [Cure("seed", seed)] if is_a_gamble else []
        raise advised(error, partial(_attempt, recipe, seed), always) from None
    product.drawing_notes.extend(_emoji_notes(recipe))
    return product


def _emoji_notes(recipe: Recipe) -> list[str]:
    """Say which emoji in the user's words are left out."""
    options = maker(recipe.command).options
    words = [
        value
        for name, value in recipe.typed.items()
        if isinstance(value, str) and not value.isascii() and name in options.options["font"].serves
    ]
    if not words:
        return []
    from mazesmith.core.fonts.glyphs import Font

    font = Font.open(options.parse({"font": recipe.typed.get("font")}).get("font"))
    if lost := font.left_out(" ".join(words)):
        return [Remark("Left out {}, as no font here has it in outline.", " ".join(lost))]
    return []


def _attempt(recipe: Recipe, seed: int, changes: Changes, is_thorough: bool) -> None:
    """Try the request again with some changes, as the user would."""
    typed = {name: value for name, value in recipe.typed.items() if name != "verify"}  # it is slow
    changed = maker(recipe.command).recipe({**typed, **changes})
    trial = replace(changed, maze=changed.maze.changed(seed=seed))
    if is_thorough:
        _product(trial)
    else:
        plan_of(trial)


def _product(recipe: Recipe, is_drawn: bool = True) -> Product:
    if recipe.form:
        solid = _solid(recipe)
        return Product(solid.maze, solid, output=recipe.output)
    _, (maze,) = _planned_and_carved(recipe)
    product = Product(maze, None, output=recipe.output)
    if is_drawn and (product.look.sheet.paper or product.look.tool.ball):
        product.draw()  # now, so that a maze which is too large for either gets advice
    return product


def _planned_and_carved(recipe: Recipe) -> tuple[Plan, list[Maze]]:
    """Plan and carve every maze. Where chance leaves too few choices, design the way instead."""
    plan = plan_of(recipe)
    mazes = [_maze_of(maze) for maze in (plan.maze, *plan.further_mazes)]
    may_design = plan.needs_choices and not recipe.maze.is_designed
    if may_design and not all(map(has_choices, mazes)):
        return _planned_and_carved(replace(recipe, maze=recipe.maze.changed(route="tour")))
    if plan.made_into:
        mazes[0] = mazes[0].changed(made_into={**mazes[0].made_into, **plan.made_into})
    return plan, mazes


def _maze_of(plan: MazePlan | Maze) -> Maze:
    """Carve a planned maze. One that the user brought is returned as it is."""
    if isinstance(plan, Maze):
        return plan
    maze = carved(plan.blank)
    return maze.changed(
        recipe=dict(plan.keywords),
        doors=maze.doors if plan.has_doors else (None,) * len(maze.doors),
        traits=maze.traits._replace(fits_a_vase=plan.fits_a_vase),
        cell_size=plan.cell_size,
    )


def _solid(recipe: Recipe) -> Solid:
    """Plan and build a solid. If it is too cramped in spots, plan again with those left plain."""
    from mazesmith.export.solid.proofs.model import CrampedError

    while True:
        try:
            return _built(recipe.command, *_planned_and_carved(recipe))
        except CrampedError as error:
            spots = recipe.maze.cramped_spots
            if recipe.maze.source.maze or len(spots) == _MOST_REPLANS:
                raise
            recipe = replace(recipe, maze=recipe.maze.changed(cramped_spots=(*spots, error.spots)))


def _built(command: str, plan: Plan, mazes: list[Maze]) -> Solid:
    from mazesmith.export.geometry.mirror import mirrored
    from mazesmith.export.solid.forms.table import FORMS
    from mazesmith.export.solid.printability import bed_notes

    form = plan.form
    assert form
    (maze, solution), *further = ((each, solve_maze(each)) for each in mazes)
    if form.is_mirrored:  # its drawings show the print that it makes
        solid = replace(FORMS[command].build(form, mirrored(maze), solution), maze=maze)
    else:
        solid = FORMS[command].build(form, maze, solution, *further)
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
