"""The drawing for the machine that was named."""

from dataclasses import replace

from mazesmith.core.maze import Maze
from mazesmith.export.drawing.draw import Findings
from mazesmith.export.drawing.machines.laser import laser
from mazesmith.export.drawing.machines.pens import plotter, router
from mazesmith.export.drawing.model import PEN_WIDTH, Drawing
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.sheet import Parts, sheets
from mazesmith.export.drawing.styles import Pen


def machine_sheets(maze: Maze, look: Look, findings: Findings, pen: Pen | None) -> Parts:
    machine = {"laser": laser, "plotter": plotter, "router": router}[str(look.tool.machine)]
    drawn = sheets(maze, look, findings, pen, machine)
    return {
        name: replace(_with_words_as_paths(sheet), has_pen_layers=look.tool.layers)
        for name, sheet in drawn.items()
    }


def _with_words_as_paths(sheet: Drawing) -> Drawing:
    words = (replace(it.outlines(), filled=False, width=PEN_WIDTH) for it in sheet.labels)
    return replace(sheet, layers=(*sheet.layers, *words), labels=())
