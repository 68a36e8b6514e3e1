"""Parting a command's options into the maze's and the drawing's, and settling the size."""

from collections.abc import Mapping
from typing import Any

from mazesmith.core.options.groups import given
from mazesmith.export.drawing.look import Look
from mazesmith.fitting import room_for_maze, size_for_paper
from mazesmith.targets import output_options


def split_options(values: Mapping[str, Any], solid: bool) -> tuple[dict[str, Any], dict[str, Any]]:
    """A command's options, as those that make the maze and those that draw it."""
    looks = {name: values[name] for name in given(values, *output_options(solid))}
    recipe = {name: it for name, it in values.items() if name not in looks and it is not False}
    if "font" in looks and ({"text", "inscription"} & set(recipe) or "title" not in looks):
        recipe["font"] = looks["font"] if "title" in looks else looks.pop("font")
    return recipe if solid else recipe | _size_left_open(recipe, Look.pick(looks)), looks


def _size_left_open(recipe: Mapping[str, Any], look: Look) -> dict[str, Any]:
    ball, wall, room = look.tool.ball, look.wall_width, room_for_maze(look)
    if not (ball and wall and (room or look.size.width)) or look.size.cell_size:
        return size_for_paper(recipe, look)
    from mazesmith.ball_fitting import size_for_ball

    if look.size.width or not room:
        return size_for_ball(recipe, (look.size.width or 0) - wall, None, wall, ball)
    width, height = (mm - wall - 2 * (look.tool.kerf or 0) for mm in room)
    return size_for_ball(recipe, width, height, wall, ball)
