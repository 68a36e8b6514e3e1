"""The drawing for the machine that was named."""

from dataclasses import replace

from mazesmith.core.maze import Maze
from mazesmith.export.drawing.draw import Findings
from mazesmith.export.drawing.machines.laser import laser
from mazesmith.export.drawing.machines.pens import plotter, router
from mazesmith.export.drawing.model import PEN_WIDTH, Drawing
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.page.sheet import Parts, sheets
from mazesmith.export.drawing.walls.styles import Pen

_MACHINES = {"laser": laser, "plotter": plotter, "router": router}


def machine_sheets(maze: Maze, look: Look, findings: Findings, pen: Pen | None) -> Parts:
    """Return the sheets for the machine that `look` names, by what each adds to the file's name."""
    draw = _MACHINES[str(look.tool.machine)]
    return {
        name: replace(_with_words_as_paths(sheet), has_pen_layers=look.tool.layers)
        for name, sheet in sheets(maze, look, findings, pen, draw).items()
    }


def _with_words_as_paths(sheet: Drawing) -> Drawing:
    """Replace a sheet's labels with their outlines, since a machine has no fonts."""
    words = [replace(label.outlines(), filled=False, width=PEN_WIDTH) for label in sheet.labels]
    return replace(sheet, layers=(*sheet.layers, *words), labels=())
