"""Enlarging the sizes of a form that the user left open, until it holds a puzzle."""

import math
from collections.abc import Callable
from typing import TypeVar

from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.export.solid.forms.form import Form
from mazesmith.planning.plan import Plan
from mazesmith.planning.puzzle import no_room
from mazesmith.recipes.recipe import MazeRecipe

F = TypeVar("F", bound=Form)

_GROWTH = 1.06  # from one try to the next


def grown_to_a_puzzle(form: F, recipe: MazeRecipe, plan: Callable[[F], Plan | None]) -> Plan:
    """Return the plan of the form, or of the least enlargement that has one.

    `plan` gives None for a form that is too small. If the sizes that were given are to blame, the
    request is refused.
    """
    if found := plan(form):
        return found
    free = {name: room for name, room in form.room_options.items() if name not in form.given}
    sizes = {name: room.size for name, room in free.items()}

    def plan_with(changes: dict[str, float]) -> Plan | None:
        try:
            larger = form.changed(**changes)
            larger.check()
            return plan(larger)
        except OptionError:  # such as a cup whose side would lean too far
            return None

    while any(sizes[name] < free[name].most for name in free):
        sizes = {
            name: min(math.ceil(2 * _GROWTH * sizes[name]) / 2, free[name].most) for name in free
        }
        if found := plan_with(sizes):
            # All grew together, and one alone may have been enough.
            for name in free if len(free) > 1 else ():
                if alone := plan_with({name: sizes[name]}):
                    return alone
            return found
    raise refusal(form, recipe)


def refusal(form: Form, recipe: MazeRecipe) -> UnfitError:
    """Return the error for a form whose given sizes hold no puzzle."""
    rooms = form.room_options
    names = [name for name in rooms if name in form.given] or list(rooms)
    cures = [Cure.at_least(name, rooms[name].size) for name in names]
    if form.cell_size and "cell_size" in form.given:
        cures.insert(0, Cure.at_most("cell_size", form.cell_size))
    return no_room(recipe, cures)
