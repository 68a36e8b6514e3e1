"""The one way through: recipe, size, maze, solid. Each stage only calls forward."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mazesmith.core import limits
from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze
from mazesmith.core.memory import check_memory
from mazesmith.core.messages import Named
from mazesmith.core.options import OptionSet
from mazesmith.core.randomness import Stream, below, stream
from mazesmith.export.solid.forms.form import Form
from mazesmith.export.solid.model import Solid
from mazesmith.generators.finishing.ends import SameEndsError
from mazesmith.mazes.carving import new_maze
from mazesmith.mazes.loading import existing_maze
from mazesmith.mazes.solving import solve_maze
from mazesmith.output.files import Targets, plan_files
from mazesmith.output.product import Product
from mazesmith.planning.forms import (
    FEWER_CELLS,
    band_grid,
    closed_layout,
    sized_for_plate,
    vase_layout,
)
from mazesmith.planning.paper import least_page, sized_for_drawing
from mazesmith.recipes.recipe import MazeRecipe, Recipe
from mazesmith.shapes.masks.own import OwnMask
from mazesmith.shapes.masks.read import read_mask
from mazesmith.shapes.tilings.tiling import RoundTiling

_MOST_RELAYINGS = 3
_WOVEN = "A solid can't carry the tunnels of a woven maze. Leave out --weave."


def sized(recipe: Recipe) -> Recipe:
    """Settle a drawing's cells from its paper or its ball. A form's are settled as it is built."""
    if recipe.form:
        return recipe
    return replace(recipe, maze=sized_for_drawing(recipe.maze, recipe.output.look))


def planned(recipe: Recipe, paths: Sequence[object]) -> Targets:
    """Check all that can be checked of the files before there is a maze."""
    page = (0, 0) if recipe.form else least_page(recipe.maze, recipe.output.look)
    return plan_files(paths, recipe.output, bool(recipe.form), page)


def produce(recipe: Recipe) -> Product:
    if recipe.form is None:
        return Product(maze_of(sized(recipe).maze), None, output=recipe.output)
    solid = solid_of(recipe.command, recipe.form, recipe.maze)
    return Product(solid.maze, solid, output=recipe.output)


def maze_of(recipe: MazeRecipe) -> Maze:
    return existing_maze(recipe.source, recipe.ends) or new_maze(recipe)


def solid_of(name: str, form: Form, recipe: MazeRecipe) -> Solid:
    """Where a maze on a model does not come out, those spots are left plain and it is laid anew."""
    from mazesmith.export.solid.proofs import CrampedError

    cramped: list[Floats] = []
    if name == "surface" and not recipe.source.maze:
        recipe = recipe.changed(seed=recipe.carving.drawn_seed())
        while len(cramped) < _MOST_RELAYINGS:
            try:
                return _solid_of(name, form, recipe, cramped)
            except CrampedError as error:
                cramped.append(error.spots)
    return _solid_of(name, form, recipe, cramped)


def _solid_of(name: str, form: Form, recipe: MazeRecipe, cramped: list[Floats]) -> Solid:
    from mazesmith.export.solid.forms.table import FORMS
    from mazesmith.export.solid.printability import bed_notes

    if name == "surface":
        form, maze = _surface_maze(form, recipe, cramped)
    elif form.closure == "flat":
        is_round = isinstance(recipe.cells.tiling, RoundTiling)
        is_free = not (recipe.ends.values() or recipe.source.maze)
        if form.hangs and is_free and (is_round or not recipe.route.is_designed):
            recipe = recipe.changed(start="bottom" if is_round else "left")
        with limits.at_most(limits.SOLID_CELLS):
            maze = maze_of(sized_for_plate(form, recipe))
        form = form if recipe.is_sized else form.fitted_to(maze.layout)
    else:
        maze = _band_maze(form, recipe)
    if maze.layout.is_flat == (name == "surface") and recipe.source.maze:
        raise OptionError("A maze on a model goes with `mazesmith surface`, and no other does.")
    limits.check_cells(maze.cells, limits.SOLID_CELLS, FEWER_CELLS)
    if maze.is_woven:
        raise OptionError.about(_WOVEN)
    if maze.layout.tone:
        raise OptionError.about(
            "A solid can't carry the tones of a maze that was made with --shade."
        )
    # Measured: round corners, and bending, each make several times as many faces.
    per_cell = (20e3 if maze.layout.is_rectilinear else 90e3) * (1.8 if form.wraps else 1)
    check_memory(100e6 + per_cell * maze.cells, FEWER_CELLS)
    if form.picture:
        ink = read_mask(form.picture, False, form.values().get("encoding"))
        form, maze = replace(form, ink=ink.pixels), maze.changed(notes=maze.notes + ink.notes)
    more = [(it, solve_maze(it)) for it in _further_mazes(form, recipe, maze)]
    solid = FORMS[name].build(form, maze, solve_maze(maze), *more)
    return replace(
        solid,
        notes=(*form.idle_notes(), *solid.notes, *bed_notes(solid, form.smaller)),
        weights=form.weights(solid.mesh.volume),
        material=form.material,
        form=name,
        settled=form.settled,
        recipe=_keywords(form, recipe, maze),
    )


def _surface_maze(form: Form, recipe: MazeRecipe, cramped: list[Floats]) -> tuple[Form, Maze]:
    from mazesmith.export.solid.forms.surface.options import SurfaceOptions
    from mazesmith.planning.models import covered, is_draped

    assert isinstance(form, SurfaceOptions)
    if maze := existing_maze(recipe.source, recipe.ends):
        for name in sorted(form.given & {"shape", "cell_size", "band_width"}):
            raise OptionError.about("A saved maze has its own model. Leave out {}.", Named(name))
        if not maze.layout.drape:
            return form, maze
        walls = {"relief", "wall_width", "wall_height"} & maze.recipe.keys() - form.given
        form = replace(
            form, **OptionSet(SurfaceOptions).parse({it: maze.recipe[it] for it in walls})
        )
        return form.for_cells(maze.layout.drape.model.area, maze.layout.drape.cell_size), maze
    if not is_draped(form, recipe):
        if recipe.cells.layout == "faces":
            raise OptionError.about("A Möbius strip has no faces. Give another --layout.")
        form.check_bent()
        return form, (_band_maze if form.closure == "band" else _closed_maze)(form, recipe)
    seed = recipe.carving.drawn_seed()
    sized, layout, name, notes = covered(form, recipe, seed, cramped)
    maze = new_maze(recipe.changed(layout=layout, seed=seed))
    own = {key: it for key, it in form.as_json().items() if key in form.given}
    return sized, maze.changed(
        recipe={**own, **maze.recipe, "layout": name}, notes=(*notes, *maze.notes)
    )


def _further_mazes(form: Form, recipe: MazeRecipe, first: Maze) -> Iterator[Maze]:
    """Each has a seed that follows from the first's, and cells of about the same size."""
    if form.closure != "band" or "seed" not in first.recipe:
        return
    rng = stream(first.recipe["seed"], Stream.STAGES)
    for stage in form.further_stages(min(form.panel().scale_for(first.layout))):
        yield _band_maze(stage, recipe.changed(grid=None, seed=below(10**9, rng)))


def _band_maze(form: Form, recipe: MazeRecipe) -> Maze:
    if maze := existing_maze(recipe.source, recipe.ends):
        if maze.layout.repeats or not maze.layout.is_flat:
            raise OptionError("Only a flat maze of one level can go round this.")
        if not maze.layout.period:
            raise OptionError.about(
                "That maze does not wrap, so it can't go round. Make one with --wrap."
            )
        return maze if form.has_doors else maze.changed(doors=(None,) * len(maze.doors))
    if form.is_solved_blind and recipe.difficulty.difficulty and not recipe.route.is_designed:
        recipe = recipe.changed(route="tour")
    grid, start, goal = band_grid(form, recipe.cells), recipe.ends.start, recipe.ends.goal
    if not form.has_doors:
        start, goal = start or "farthest", goal or "farthest"
    elif not (start or goal):
        start, goal = "bottom", "centre" if recipe.shape.room else "top"
    vase = vase_layout(form, recipe.cells)
    cells = {"layout": vase} if vase else {"grid": grid, "wrap": True}
    try:
        maze = new_maze(recipe.changed(start=start, goal=goal, **cells))
    except SameEndsError:
        if recipe.ends.given:
            raise
        raise OptionError.about(
            "{}x{} cells are too few for a maze. Give more {}, or smaller cells.",
            *(*grid, Named(form.panel().height_option.name)),
        ) from None
    if vase:
        maze = maze.changed(
            recipe={**maze.recipe, "layout": recipe.cells.layout},
            traits=maze.traits._replace(fits_a_vase=True),
        )
    return maze if form.has_doors else maze.changed(doors=(None, None))


def _closed_maze(form: Form, recipe: MazeRecipe) -> Maze:
    if recipe.texture.weave:
        raise OptionError.about(_WOVEN)
    layout, grid = closed_layout(form, recipe.cells)
    maze = new_maze(recipe.changed(layout=layout, grid=None, wrap=False))
    asked = {"layout": recipe.cells.layout, "grid": list(grid)}
    return replace(maze, recipe={"shape": form.values()["shape"], **maze.recipe, **asked})


def _keywords(form: Form, recipe: MazeRecipe, maze: Maze) -> dict[str, Any]:
    """Those that make the same solid again."""
    keywords = form.as_json()
    is_draped = not maze.layout.is_flat
    if form.wraps and (
        "grid" in maze.recipe or recipe.source.maze or maze.recipe.get("layout") == "faces"
    ):
        keywords.pop("cell_size", None)  # it only chose the grid, which is now given
    if is_draped and (recipe.source.maze or "model" in keywords):
        del keywords["shape"]
    if isinstance(recipe.source.maze, Path):
        return keywords | recipe.source.as_json() | recipe.ends.as_json()
    is_own = callable(recipe.carving.algorithm) or not recipe.cells.tiling
    is_own |= isinstance(recipe.shape.mask, OwnMask)
    if recipe.source.maze or (is_own and not form.own_layouts):
        return keywords | {"maze": maze}
    return keywords | dict(maze.recipe) | {"algorithm": recipe.carving.algorithm}
