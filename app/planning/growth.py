"""Enlarging the sizes of a form that the user left open, until it holds a puzzle."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TypeGuard, TypeVar

from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.messages import Message, Named
from mazesmith.export.solid.forms.form import Form
from mazesmith.planning.plan import MazePlan, Plan
from mazesmith.planning.puzzle import no_room
from mazesmith.recipes.recipe import MazeRecipe

F = TypeVar("F", bound=Form)

_GROWTH = 1.06  # from one try to the next
# With about so many, a maze costs the wrong moves that earn a difficulty its label in a book.
_FEWEST_CELLS_FOR = {"medium": 60, "hard": 120, "extreme": 200}
_TOO_FEW = "{} cells are too few for {}, so it is easier. Give larger sizes, or a smaller --ball."


def grown_to_a_puzzle(form: F, recipe: MazeRecipe, plan: Callable[[F], Plan | None]) -> Plan:
    """Return the plan of the form, or of the least enlargement whose maze keeps its shape.

    `plan` gives None for a form that is too small. If the sizes that were given are to blame, the
    request is refused.
    """
    difficulty = recipe.difficulty.difficulty
    fewest = 0
    if form.grows_for_difficulty and not recipe.is_sized:
        fewest = _FEWEST_CELLS_FOR.get(difficulty or "", 0)

    def is_good(candidate: Plan | None) -> TypeGuard[Plan]:
        return bool(candidate and _keeps_its_shape(candidate) and _cells_of(candidate) >= fewest)

    best = plan(form)
    if is_good(best):
        return best

    def plan_with(changes: dict[str, float]) -> Plan | None:
        try:
            larger = form.changed(**changes)
            larger.check()
            return plan(larger)
        except OptionError:  # such as a cup whose side would lean too far
            return None

    free = {name: room for name, room in form.room_options.items() if name not in form.given}
    sizes = {name: room.size for name, room in free.items()}
    while any(sizes[name] < free[name].most for name in free):
        for name in free:
            sizes[name] = min(math.ceil(2 * _GROWTH * sizes[name]) / 2, free[name].most)
        found = plan_with(sizes)
        if is_good(found):
            # All grew together, and one alone may have been enough.
            alone = (plan_with({name: sizes[name]}) for name in free if len(free) > 1)
            return next(filter(is_good, alone), found)
        best = best or found
    if best is None:
        raise refusal(form, recipe)
    if _cells_of(best) < fewest:
        note = Message(_TOO_FEW, _cells_of(best), Named("difficulty", difficulty))
        return replace(best, notes=(*best.notes, note))
    return best


def _cells_of(plan: Plan) -> int:
    return plan.maze.layout.cells


def _keeps_its_shape(plan: Plan) -> bool:
    return not (isinstance(plan.maze, MazePlan) and plan.maze.blank.built.is_lost)


def refusal(form: Form, recipe: MazeRecipe) -> UnfitError:
    """Return the error for a form whose given sizes hold no puzzle."""
    rooms = form.room_options
    names = [name for name in rooms if name in form.given] or list(rooms)
    cures = [Cure.at_least(name, rooms[name].size) for name in names]
    if (
        len(names) > 1 and names[-1] in form.given
    ):  # both may have to grow, and then it grows itself
        cures.append(Cure(names[-1], None))
    if form.cell_size and "cell_size" in form.given:
        cures.insert(0, Cure.at_most("cell_size", form.cell_size))
    return no_room(recipe, cures)
