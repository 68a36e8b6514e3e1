"""The machines by name."""

from collections.abc import Callable

from mazesmith.core.maze import Maze, Solution
from mazesmith.export.drawing.machines.laser import laser
from mazesmith.export.drawing.machines.paths import (
    Parts,
)
from mazesmith.export.drawing.machines.plotter import plotter
from mazesmith.export.drawing.machines.router import router
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.styles import Pen

MACHINES: dict[str, Callable[[Maze, Pen, Look, Solution | None], Parts]] = {
    "laser": laser,
    "plotter": plotter,
    "router": router,
}
