"""All the options of one drawing, and which of them don't go together."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from mazesmith.core.errors import OptionError
from mazesmith.core.options.groups import flag, given
from mazesmith.export.drawing.options import (
    STYLES,
    MachineOptions,
    SheetOptions,
    ShowOptions,
    SizeOptions,
    StyleOptions,
)

_BALL_WALL = 3.0
ONLY_FOR_THE_EYE = (
    *("heatmap", "animate", "wall_colour", "background", "solution_colour"),
    *("start_picture", "goal_picture"),
)
_MACHINE_STYLES = {"laser": ("lines", "rounded"), "router": ("lines", "rounded", "corridors")}
_MACHINE_MARKS = {"laser": ("dots", "none"), "router": ("none",)}


class Look(NamedTuple):
    size: SizeOptions
    style: StyleOptions
    show: ShowOptions
    sheet: SheetOptions
    tool: MachineOptions

    @property
    def wall_width(self) -> float | None:
        """In mm, where it is not a share of the cell size."""
        ball = self.tool.ball
        return self.size.wall_width or (ball and max(_BALL_WALL, round(ball / 6, 1)))

    @classmethod
    def pick(cls, values: Mapping[str, Any]) -> "Look":
        style, show = StyleOptions.pick(values), ShowOptions.pick(values)
        tool = MachineOptions.pick(values)
        for name in given(values, StyleOptions, ShowOptions) if tool.machine else ():
            if name in ONLY_FOR_THE_EYE:
                raise OptionError(f"{flag(name)} means nothing to a {tool.machine}. Leave it out.")
        if style.style not in (styles := _MACHINE_STYLES.get(tool.machine or "", STYLES)):
            raise OptionError(f"A {tool.machine} takes --style {' or '.join(styles)}.")
        if tool.ball and style.style != "lines":
            raise OptionError("A maze for a --ball has plain walls. Leave out --style.")
        marks = _MACHINE_MARKS.get(tool.machine or "")
        if marks and values.get("marks") and style.marks not in marks:
            raise OptionError(f"A {tool.machine} takes only --marks {' or '.join(marks)}.")
        if tool.machine == "router" and values.get("wall_width"):
            raise OptionError(
                "The router's bit sets the width of the walls. Leave out --wall-width."
            )
        if show.animate == "carve" and style.style != "lines":
            raise OptionError("--animate carve draws plain lines. Leave out --style.")
        if style.style == "corridors" and (show.heatmap or show.animate):
            raise OptionError("--style corridors hides the colours of cells. Give another style.")
        return cls(SizeOptions.pick(values), style, show, SheetOptions.pick(values), tool)
