"""The options of drawings. None of them changes the maze."""

from dataclasses import dataclass

from mazesmith.core import kinds
from mazesmith.core.errors import OptionError
from mazesmith.core.options import Options, option


@dataclass(frozen=True)
class SizeOptions(Options):
    heading = "Size of the drawing"

    cell_size: float = option(
        8.0, kinds.LENGTH, "The width of a corridor, wall centre to wall centre."
    )
    wall_width: float | None = option(
        None,
        kinds.LENGTH,
        "The width of the lines. Default: a tenth of the cell size, less if woven.",
    )


@dataclass(frozen=True)
class LookOptions(Options):
    heading = "Look of the drawing"

    solution: bool = option(False, kinds.SWITCH, "Draw the way through.")
    marks: str = option(
        "arrows", kinds.choice(("arrows", "none")), "How the start and the goal are marked."
    )
    heatmap: bool = option(False, kinds.SWITCH, "Colour cells by their distance from the start.")
    animate: str | None = option(
        None, kinds.choice(("carve", "solve")), "Play the carving or the search, as SVG or GIF."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.heatmap and self.animate == "solve":
            raise OptionError("--heatmap and --animate solve both colour the cells. Give only one.")
