"""Mazes on any cell layout, as printable drawings and solids.

    maze = mazesmith.make(layout="hex", grid=(20, 15), seed=7)
    mazesmith.save(maze, "maze.svg", solution=True)

Keywords are the command line's flags. Only the names in `__all__` are public.
"""

from mazesmith.books.making import book
from mazesmith.checking import Report, check
from mazesmith.core.errors import InputError, MazeError, MeshError, OptionError, OutputError
from mazesmith.core.maze import Maze, Solution
from mazesmith.core.network import GraphSolution
from mazesmith.export.solid.model import Solid
from mazesmith.loading import load
from mazesmith.making import make
from mazesmith.notebook import show_in_notebooks
from mazesmith.sampling import Fairness, fairness
from mazesmith.saving import save
from mazesmith.solids import box, cylinder, plate, ring, surface
from mazesmith.solvers.figures import Stats
from mazesmith.solving import solve, stats

__version__ = "0.1.0"

show_in_notebooks()

__all__ = [
    "Fairness",
    "GraphSolution",
    "InputError",
    "Maze",
    "MazeError",
    "MeshError",
    "OptionError",
    "OutputError",
    "Report",
    "Solid",
    "Solution",
    "Stats",
    "book",
    "box",
    "check",
    "cylinder",
    "fairness",
    "load",
    "make",
    "plate",
    "ring",
    "save",
    "solve",
    "stats",
    "surface",
]
