"""The functions that make solids."""

from __future__ import annotations  # so that a new form loads before its keywords are written

from typing import Unpack

from mazesmith.api import keywords
from mazesmith.api.signatures import takes
from mazesmith.core.errors import OptionError
from mazesmith.core.options import Values
from mazesmith.export.solid.model import Solid
from mazesmith.pipeline import produce
from mazesmith.recipes.makers import maker


@takes(maker("ring", with_output=False).options)
def ring(**options: Unpack[keywords.RingKeywords]) -> Solid:
    """Make a finger ring with a maze around it. Lengths are in mm, or text such as "2cm"."""
    return _solid("ring", options)


@takes(maker("cylinder", with_output=False).options)
def cylinder(**options: Unpack[keywords.CylinderKeywords]) -> Solid:
    """Make a tube, a pot or a cup with a maze around it."""
    return _solid("cylinder", options)


@takes(maker("plate", with_output=False).options)
def plate(**options: Unpack[keywords.PlateKeywords]) -> Solid:
    """Make a flat maze on a base, or a ball maze."""
    return _solid("plate", options)


@takes(maker("box", with_output=False).options)
def box(**options: Unpack[keywords.BoxKeywords]) -> Solid:
    """Make a puzzle box in two parts, whose sleeve comes off only by way of the maze."""
    return _solid("box", options)


@takes(maker("surface", with_output=False).options)
def surface(shape: str | None = None, **options: Unpack[keywords.SurfaceKeywords]) -> Solid:
    """Make one maze over a whole surface: a built-in shape, or the `model` in a file."""
    return _solid("surface", {**options, "shape": shape})


def _solid(name: str, typed: Values) -> Solid:
    recipe = maker(name, with_output=False).recipe(typed)
    assert recipe.form
    if recipe.form.wraps and not recipe.form.has_a_face and typed.get("wrap") is False:
        raise OptionError.about("This maze always wraps. Leave out --wrap.")
    solid = produce(recipe).solid
    assert solid
    return solid
