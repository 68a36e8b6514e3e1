"""Planning a flat maze on a face: that of a signet, or a label on a cylinder's side."""

import math
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Floats
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import ROOM_KEPT, Layout
from mazesmith.core.maze import Maze
from mazesmith.core.messages import Message
from mazesmith.export.solid.face import Face
from mazesmith.export.solid.forms.form import TubeForm
from mazesmith.mazes.carving import with_a_grids_own_cells
from mazesmith.mazes.labyrinths import round_pattern
from mazesmith.planning.growth import grown_to_a_puzzle, refusal
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.planning.puzzle import FEWEST_IN_A_STROKE, must_have_choices
from mazesmith.planning.search import Found, Trial, scaled_from, search, sized_across
from mazesmith.planning.solids import ONLY_ON_A_SURFACE, can_make_plaque, check_plaque, solid_plan
from mazesmith.planning.words import with_lines_for, words_within
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.build import shape_ink
from mazesmith.shapes.outlines import table as outlines
from mazesmith.shapes.tilings.tiling import GridTiling, RoundTiling

_ROUND = "polar"
_FEWEST_USUALLY_ACROSS = 14  # cells: a small label gets finer ones, to keep its shape
# Across a letter's stroke.
_AMPLE_IN_A_STROKE = 2.3
_CUT_CELLS_IN_A_STROKE = 2.0  # with fewer, it can't be cut to its true outline
_NARROW_LETTER = 0.5  # of its height
_AS_A_PLAQUE = "The letters are too thin to hold a maze, so they are set in the middle of one."
_ROUNDING = 1e-4  # so that cells which fit exactly are not refused


def plan_face(form: TubeForm, recipe: MazeRecipe) -> Plan:
    """Choose the cells that fill the face, and enlarge it if they are too few."""
    with limits.at_most(limits.SOLID_CELLS):
        return _new_face(form, _with_a_clean_edge(with_a_grids_own_cells(recipe)))


def _with_a_clean_edge(recipe: MazeRecipe) -> MazeRecipe:
    """Make a maze with no shape round, unless its cells give it straight sides."""
    tiling = recipe.cells.tiling
    if recipe.shape.is_cut or recipe.is_sized or not isinstance(tiling, GridTiling):
        return recipe
    if "layout" not in recipe.given:
        return recipe.changed(layout=_ROUND)
    return recipe if tiling.square_cells else recipe.changed(outline="circle")


def brought_face(form: TubeForm, recipe: MazeRecipe, maze: Maze) -> Plan:
    """Check that the user's maze can lie on a face, and fit it there."""
    layout = maze.layout
    if not layout.is_flat:
        raise OptionError(ONLY_ON_A_SURFACE)
    if len(layout.seams):
        raise OptionError.about("That maze wraps, so it can't lie on a face. Give a flat one.")
    if layout.level_count > 1 or layout.artwork:
        raise OptionError.about(
            "A maze with levels or artwork is for a plate. Use `mazesmith plate`."
        )
    return _face_plan(form, recipe, maze)


def _new_face(form: TubeForm, recipe: MazeRecipe) -> Plan:
    """Plan a new flat maze. Words that are too thin to hold one may become its plaque."""
    if recipe.is_sized:
        return _face_plan(form, recipe, MazePlan.of(_widened(form, recipe.for_an_object())))
    if form.has_a_small_face and _is_a_narrow_letter(recipe):
        plan = _grown(form, _as_a_plaque(recipe))
        return replace(plan, notes=(*plan.notes, _AS_A_PLAQUE))
    try:
        return _grown(form, recipe)
    except UnfitError as error:
        if not (recipe.shape.text and form.has_a_small_face) or recipe.shape.invert:
            raise
        try:
            plan = _grown(form, _as_a_plaque(recipe))
        except UnfitError:
            raise error from None
        return replace(plan, notes=(*plan.notes, _AS_A_PLAQUE))


def _is_a_narrow_letter(recipe: MazeRecipe) -> bool:
    """Tell whether its shape is an I or a J, which would be narrower than a ring's shoulders."""
    if not recipe.shape.text or recipe.shape.invert:
        return False
    ink = shape_ink(recipe.shape, has_route=False)
    return bool(ink and ink.size[0] < _NARROW_LETTER * ink.size[1])


def _as_a_plaque(recipe: MazeRecipe) -> MazeRecipe:
    unshaped = dict.fromkeys(("text", "lettering", "border", "islands"))
    return _with_a_clean_edge(recipe.changed(plaque=recipe.shape.text, **unshaped))


def _grown(form: TubeForm, recipe: MazeRecipe) -> Plan:
    """Enlarge the sizes that were left open. Words get ample room, if those can give it."""
    if recipe.shape.text and not form.has_a_small_face:
        with suppress(UnfitError):
            return grown_to_a_puzzle(form, recipe, _Chooser(recipe, is_ample=True).plan)
    return grown_to_a_puzzle(form, recipe, _Chooser(recipe, is_ample=False).plan)


@dataclass
class _Chooser:
    """Chooses the cells of one maze, for faces of several sizes."""

    recipe: MazeRecipe
    is_ample: bool  # words keep to the usual places, and have more cells than they need
    # By the maze's size in mm. A tube may grow in a way that gives it no more room.
    found: dict[tuple[float, ...], Found | None] = field(default_factory=dict)

    def plan(self, form: TubeForm) -> Plan | None:
        """Plan a face of just this size, or return None if it holds no puzzle."""
        face = form.face().as_usual() if self.is_ample else form.face()
        recipe = with_lines_for(self.recipe, [(place.width, place.height) for place in face.places])
        shaped = recipe.for_an_object()
        size = tuple(np.round(_size_on(face, shaped), 2).tolist())
        if size not in self.found:
            self.found[size] = self._search(form, face, shaped)
        found = self.found[size]
        if found is None or not found.fits:
            return None
        is_stepped = found.maze.blank.built.cells_in_a_stroke < _CUT_CELLS_IN_A_STROKE
        if is_stepped and recipe.may_have_an_exact_border:
            return None
        plan = _face_plan(form, recipe, found.maze)
        return replace(plan, needs_choices=must_have_choices(recipe))

    def _search(self, form: TubeForm, face: Face, recipe: MazeRecipe) -> Found | None:
        """Search for cells that are a puzzle on the face, and that the process can make."""
        is_lettering = bool(recipe.shape.text)
        least_pitch = face.least_pitch if form.cell_size else face.finest_pitch

        def roominess(layout: Layout) -> float:
            return face.fit(layout, is_lettering).opening / least_pitch + _ROUNDING

        def will_do(layout: Layout) -> bool:
            return can_make_plaque(form, layout, face.fit(layout, is_lettering).cell)

        if is_lettering:
            trial, most_scale = self._trial_of_words(form, face, recipe), 1.0
        else:
            usual_size = _size_on(face.as_usual(), recipe)
            enough_cells = math.sqrt(usual_size.prod()) / _FEWEST_USUALLY_ACROSS
            cell = form.cell_size or max(min(face.usual_pitch, enough_cells), face.finest_pitch)
            trial = scaled_from(sized_across(recipe, *(usual_size / cell).tolist()))
            widening = float(_size_on(face, recipe)[0] / usual_size[0])
            most_scale = 1.0 if form.cell_size else widening * cell / face.finest_pitch
        if trial is None:
            return None
        return search(lambda scale: _widened(form, trial(scale)), roominess, most_scale, will_do)

    def _trial_of_words(self, form: TubeForm, face: Face, recipe: MazeRecipe) -> Trial | None:
        """Return the sizes to try for words, or None if their strokes are sure to be too thin."""
        words = shape_ink(recipe.shape, bool(recipe.route.route))
        assert words
        cell = face.finest_pitch / (recipe.cells.tiling.narrowest if recipe.cells.tiling else 1)
        fewest = FEWEST_IN_A_STROKE
        if recipe.shape.border == "exact":
            cell /= ROOM_KEPT
            fewest = _AMPLE_IN_A_STROKE if self.is_ample else _CUT_CELLS_IN_A_STROKE
        across = float(_size_on(face, recipe)[0]) / (form.cell_size or cell)
        if across * words.stroke / words.size[0] < fewest:
            return None
        return words_within(recipe, across)


def _size_on(face: Face, recipe: MazeRecipe) -> Floats:
    """Return the most width and height that the maze's shape can have on the face, in mm."""
    shape = recipe.shape
    if ink := shape_ink(shape, bool(recipe.route.route)):
        span = ink.size
    elif shape.outline:
        span = np.array(outlines.natural_size(shape.outline))
    elif isinstance(recipe.cells.tiling, RoundTiling):
        span = np.ones(2)
    else:
        return np.array(face.size)
    return span * face.largest(span, bool(shape.text))[1]


def _widened(form: TubeForm, recipe: MazeRecipe) -> MazeRecipe:
    """Take a round layout's wider cells, if it has such and the face is too small for others."""
    cells, tiling = recipe.cells, recipe.cells.tiling
    if not (form.has_a_small_face and isinstance(tiling, RoundTiling) and tiling.with_wide_cells):
        return recipe
    if cells.sectors or not cells.rings or round_pattern(recipe):  # which fix its cells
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
