"""The planner of a spinner ring, whose loose band is the wider, the taller its maze's rows are."""

from contextlib import suppress
from typing import TYPE_CHECKING

from mazesmith.core.cures import UnfitError
from mazesmith.planning.growth import refusal
from mazesmith.planning.plan import Plan
from mazesmith.planning.tube import plan_tube
from mazesmith.recipes.recipe import MazeRecipe

if TYPE_CHECKING:
    from mazesmith.export.solid.forms.ring.options import RingOptions

_FEWEST_UNLESS_SQUARE = 30  # cells: with fewer, a way from rim to rim may have too few choices
_BESIDE_A_WIDE_BAND = (0.5, 1.0, 1.5, 2.0, 3.0, 4.0)  # mm of margin to try, both sides together


def plan_spinner(ring: "RingOptions", recipe: MazeRecipe) -> Plan:
    """Plan the band's cells, with less room for them if the loose band needs wide margins."""
    try:
        return _checked(ring, recipe)
    except UnfitError as error:
        for margin in _BESIDE_A_WIDE_BAND:
            with suppress(UnfitError):
                return _checked(ring.changed(beside_a_wide_band=margin), recipe)
        raise error from None


def _checked(ring: "RingOptions", recipe: MazeRecipe) -> Plan:
    from mazesmith.export.solid.forms.ring.options import RingOptions
    from mazesmith.export.solid.forms.ring.spinner import fitted

    plan = plan_tube(ring, recipe)
    assert isinstance(plan.form, RingOptions)
    layout = plan.maze.layout
    is_cramped = layout.cells < _FEWEST_UNLESS_SQUARE and not layout.is_rectilinear
    if is_cramped and plan.needs_choices and "band_width" in ring.given:
        raise refusal(ring, recipe)
    tube = fitted(plan.form.tube(), ring.gap, layout, layout.vertices)
    tube.clear_width(layout, tube.panel.scale_for(layout))
    return plan
