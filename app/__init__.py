"""Mazes on any cell layout, as printable drawings and solids.

    maze = mazesmith.make(layout="hex", grid=(20, 15), seed=7)
    mazesmith.save(maze, "maze.svg", solution=True)

Keywords are the command line's flags. Only the names in `__all__` are public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from mazesmith.core.release import VERSION

__version__ = VERSION

__all__ = [
    "Fairness",
    "GraphSolution",
    "InputError",
    "Maze",
    "MazeError",
    "MeshError",
    "Network",
    "OptionError",
    "OutputError",
    "PictureSolution",
    "Report",
    "Solid",
    "Solution",
    "Stats",
    "Step",
    "book",
    "box",
    "check",
    "cylinder",
    "fairness",
    "load",
    "make",
    "plate",
    "register",
    "render",
    "ring",
    "save",
    "solve",
    "stats",
    "steps",
    "surface",
]

if TYPE_CHECKING:
    from mazesmith.api.public import *
else:

    def __getattr__(name: str) -> object:
        """Import a name on first use, so that the command line loads only what it needs."""
        if name not in __all__:
            raise AttributeError(f"module 'mazesmith' has no attribute {name!r}")
        # Only functions need the plugins. The errors must be there even if a plugin is broken.
        is_function = name.islower()
        if is_function:
            import_module("mazesmith.plugins").load_plugins()
        return getattr(import_module("mazesmith.api.public"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
