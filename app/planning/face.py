"""The planner of a ring or a cylinder, whose maze goes round it or lies on a face.

A flat maze lies on a face: that of a signet, or a label on a cylinder's side.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from mazesmith.core import limits
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.export.solid.face import Face
from mazesmith.export.solid.forms.form import TubeForm
from mazesmith.mazes.carving import with_a_grids_own_cells
from mazesmith.mazes.loading import existing_maze
from mazesmith.planning.band import brought_band, plan_band
from mazesmith.planning.growth import grown_to_a_puzzle, refusal
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.planning.puzzle import FEWEST_IN_A_STROKE, must_have_choices
from mazesmith.planning.search import Found, Trial, scaled_from, search, sized_across
from mazesmith.planning.solids import ONLY_ON_A_SURFACE, can_make_plaque, check_plaque, solid_plan
from mazesmith.planning.words import with_lines_for, words_within
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.build import shape_ink
from mazesmith.shapes.options import ROOM_KEPT
from mazesmith.shapes.tilings.table import wrapping_layouts
from mazesmith.shapes.tilings.tiling import RoundTiling

_ROUND = "polar"
# Across a letter's stroke.
_AMPLE_IN_A_STROKE = 2.3
_CUT_CELLS_IN_A_STROKE = 2.0  # with fewer, it can't be cut to its true outline
_ROUNDING = 1e-4  # so that cells which fit exactly are not refused


def plan_tube(form: TubeForm, recipe: MazeRecipe) -> Plan:
    """Lay the maze round the tube if it wraps, and else on a face."""
    if brought := existing_maze(recipe.source, recipe.ends):
        if brought.layout.period and not form.asks_for_a_face:
            return _with_walls_that_fit(form, partial(_brought_round, recipe, brought))
        return _face_plan(form.with_a_face(), recipe, _checked_flat(brought))
    can_go_round = recipe.cells.layout in wrapping_layouts() and not recipe.shape.is_cut
    if recipe.cells.wrap or (can_go_round and not form.asks_for_a_face):
        if recipe.is_sized or form.cell_size:
            return _with_walls_that_fit(form, lambda each: plan_band(each, recipe))
        return plan_band(form, recipe)

    form = form.with_a_face()
    if can_go_round and not recipe.given & {"layout", "grid"}:
        recipe = recipe.changed(layout=_ROUND)
    with limits.at_most(limits.SOLID_CELLS):
        return _plan_face(form, with_a_grids_own_cells(recipe))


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


def _checked_flat(maze: Maze) -> Maze:
    layout = maze.layout
    if not layout.is_flat:
        raise OptionError(ONLY_ON_A_SURFACE)
    if len(layout.seams):
        raise OptionError.about("That maze wraps, so it can't lie on a face. Give a flat one.")
    if layout.level_count > 1 or layout.artwork:
        raise OptionError.about(
            "A maze with levels or artwork is for a plate. Use `mazesmith plate`."
        )
    return maze


def _plan_face(form: TubeForm, recipe: MazeRecipe) -> Plan:
    """Plan a new flat maze. Words that are too thin to hold one may become its plaque."""
    if recipe.is_sized:
        return _face_plan(form, recipe, MazePlan.of(_widened(form, recipe.for_an_object())))
    try:
        return _grown(form, recipe)
    except UnfitError as error:
        if not (recipe.shape.text and form.has_a_small_face) or recipe.shape.invert:
            raise
        try:
            plan = _grown(form, _as_a_plaque(recipe))
        except UnfitError:
            raise error from None
        note = "The letters are too thin to hold a maze, so they are set in the middle of one."
        return replace(plan, notes=(*plan.notes, note))


def _as_a_plaque(recipe: MazeRecipe) -> MazeRecipe:
    layout = recipe.cells.layout if "layout" in recipe.given else _ROUND
    unshaped = dict.fromkeys(("text", "lettering", "border", "islands"))
    return recipe.changed(plaque=recipe.shape.text, layout=layout, **unshaped)


def _grown(form: TubeForm, recipe: MazeRecipe) -> Plan:
    """Enlarge the sizes that were left open. Words get ample room, if those can give it."""
    if recipe.shape.text and not form.has_a_small_face:
        with suppress(UnfitError):
            return grown_to_a_puzzle(form, recipe, partial(_chosen, recipe, is_ample=True))
    return grown_to_a_puzzle(form, recipe, partial(_chosen, recipe))


def _chosen(recipe: MazeRecipe, form: TubeForm, is_ample: bool = False) -> Plan | None:
    """Plan a face of just this size, or return None if it holds no puzzle."""
    face = form.face().as_usual() if is_ample else form.face()
    recipe = with_lines_for(recipe, [(place.width, place.height) for place in face.places])
    found = _search(form, face, recipe.for_an_object(), is_ample)
    if found is None or not found.fits:
        return None
    has_own_border = recipe.may_have_an_exact_border
    if has_own_border and found.maze.blank.built.cells_in_a_stroke < _CUT_CELLS_IN_A_STROKE:
        return None
    return replace(_face_plan(form, recipe, found.maze), needs_choices=must_have_choices(recipe))


def _search(form: TubeForm, face: Face, recipe: MazeRecipe, is_ample: bool) -> Found | None:
    """Search for cells that are a puzzle on the face, and that the process can make."""
    is_lettering = bool(recipe.shape.text)
    least_pitch = face.least_pitch if form.cell_size else face.finest_pitch

    def roominess(layout: Layout) -> float:
        return face.fit(layout, is_lettering).opening / least_pitch + _ROUNDING

    def will_do(layout: Layout) -> bool:
        return can_make_plaque(form, layout, face.fit(layout, is_lettering).cell)

    if is_lettering:
        trial, most_scale = _trial_of_words(form, face, recipe, is_ample), 1.0
    else:
        usual = form.cell_size or face.usual_pitch
        width, height = face.as_usual().size
        trial = scaled_from(sized_across(recipe, width / usual, height / usual))
        most_scale = 1.0 if form.cell_size else usual / face.finest_pitch * face.size[0] / width
    if trial is None:
        return None
    return search(lambda scale: _widened(form, trial(scale)), roominess, most_scale, will_do)


def _trial_of_words(form: TubeForm, face: Face, recipe: MazeRecipe, is_ample: bool) -> Trial | None:
    """Return the sizes to try for words, or None if their strokes are sure to be too thin."""
    words = shape_ink(recipe.shape, bool(recipe.route.route))
    assert words
    cell = face.finest_pitch / (recipe.cells.tiling.narrowest if recipe.cells.tiling else 1)
    fewest = FEWEST_IN_A_STROKE
    if recipe.shape.border == "exact":
        cell /= ROOM_KEPT
        fewest = _AMPLE_IN_A_STROKE if is_ample else _CUT_CELLS_IN_A_STROKE
    cells_to_a_pixel = face.largest(words.size, is_lettering=True)[1] / (form.cell_size or cell)
    if words.stroke * cells_to_a_pixel < fewest:
        return None
    return words_within(recipe, words.size[0] * cells_to_a_pixel)


def _widened(form: TubeForm, recipe: MazeRecipe) -> MazeRecipe:
    """Take a round layout's wider cells, if it has such and the face is too small for others."""
    cells, tiling = recipe.cells, recipe.cells.tiling
    if not (form.has_a_small_face and isinstance(tiling, RoundTiling) and tiling.with_wide_cells):
        return recipe
    if cells.sectors or not cells.rings:  # which the user has fixed
        return recipe
    count = tiling.cells(cells.rings, **cells.round_sizes)
    limits.check_cells(count, limits.SOLID_CELLS, Message("Give fewer --rings."))
    return recipe.changed(layout=tiling.with_wide_cells(cells.rings, **cells.round_sizes))


def _face_plan(form: TubeForm, recipe: MazeRecipe, maze: MazePlan | Maze) -> Plan:
    """Fit a maze to the face, or refuse its cells as too fine."""
    is_lettering = maze.traits.is_lettering if isinstance(maze, Maze) else bool(recipe.shape.text)
    face = form.face()
    fit = face.fit(maze.layout, is_lettering)
    cures = list(refusal(form, recipe).cures)
    if fit.opening < face.least_pitch - _ROUNDING:
        cures += [Cure(name, None) for name in ("grid", "rings") if name in recipe.given]
        raise UnfitError.because(f"The passages would be too narrow for {form.limits.name}.", cures)
    check_plaque(form, maze.layout, fit.cell, cures)
    if isinstance(maze, MazePlan):
        maze = replace(maze, has_doors=form.has_doors)
        if recipe.cells.tiling:  # whose name stands for its wide cells too
            maze = replace(maze, keywords={**maze.keywords, "layout": recipe.cells.layout})
    elif not form.has_doors:
        maze = maze.changed(doors=(None,) * len(maze.doors))
    return solid_plan(form.changed(fit=fit), recipe, maze, settled=["cell_size"])
