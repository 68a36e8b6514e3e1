"""What the options of every form have in common."""

from dataclasses import dataclass

from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import Options, option
from mazesmith.export.solid.model import Solid
from mazesmith.export.solid.panel import Panel
from mazesmith.export.solid.process import ANY_PROCESS, PROCESSES, Process


def base_thickness(default: str) -> float | None:
    return option(None, kinds.LENGTH, f"The thickness under the walls. Default: {default}.")


def wall_width(default: str) -> float | None:
    return option(None, kinds.LENGTH, f"The width of the walls. Default: {default}.")


def wall_height(default: str) -> float | None:
    return option(None, kinds.LENGTH, f"How far the walls stand out. Default: {default}.")


def relief() -> str:
    names = kinds.choice(("raised", "engraved", "openwork"))
    return option("raised", names, "Walls that stand out, are cut in, or have no base.")


def verify(what: str) -> bool:
    return option(False, kinds.SWITCH, f"Prove on the finished mesh that {what}.")


@dataclass(frozen=True)
class Form(Options):
    process: str | None = option(
        None, kinds.choice(PROCESSES), "Sets defaults and limits. The defaults are otherwise FDM's."
    )
    cell_size: float | None = option(None, kinds.LENGTH, "From wall centre to wall centre.")

    @property
    def limits(self) -> Process:
        return PROCESSES[self.process] if self.process else ANY_PROCESS

    @property
    def usual(self) -> Process:
        return PROCESSES[self.process or "fdm"]

    def panel(self) -> Panel | None:
        """Where the maze goes, if it must wrap."""
        return None

    def build(self, maze: Maze, solution: Solution) -> Solid:
        raise NotImplementedError


def refuse_tunnels(maze: Maze) -> None:
    if len(maze.tunnels):
        raise OptionError("A solid can't carry the tunnels of a woven maze. Leave out --weave.")
