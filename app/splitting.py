"""Parting a command's options into the maze's and the drawing's, and settling the size."""

from collections.abc import Mapping
from typing import Any

from mazesmith.core.options import given
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.sheet import room_on_paper
from mazesmith.fitting import size_for_paper
from mazesmith.targets import (
    output_options,
)

_OF_THE_PAPER = 0.88  # that a ball maze takes, which leaves room for a title's tab


def split_options(values: Mapping[str, Any], solid: bool) -> tuple[dict[str, Any], dict[str, Any]]:
    """A command's options, as those that make the maze and those that draw it."""
    looks = {name: values[name] for name in given(values, *output_options(solid))}
    recipe = {name: it for name, it in values.items() if name not in looks and it is not False}
    if "font" in looks and ({"text", "inscription"} & set(recipe) or "title" not in looks):
        recipe["font"] = looks["font"] if "title" in looks else looks.pop("font")
    return recipe if solid else recipe | _size_left_open(recipe, Look.pick(looks)), looks


def _size_left_open(recipe: Mapping[str, Any], look: Look) -> dict[str, Any]:
    width = look.size.width or min(room_on_paper(look) or (0,)) * _OF_THE_PAPER
    if not (look.tool.ball and look.wall_width and width) or look.size.cell_size:
        return size_for_paper(recipe, look)
    from mazesmith.ball_fitting import size_for_ball

    return size_for_ball(recipe, width - look.wall_width, look.wall_width, look.tool.ball)
