"""Pictures of mazes and solids for Jupyter, which asks each object for them by these names."""

from mazesmith.core.maze import Maze
from mazesmith.export.solid.model import Solid
from mazesmith.output.product import Product

_MOST_CELLS = 100_000  # a larger picture would swamp the notebook, and shows only grey


def _maze_svg(maze: Maze) -> str | None:
    from mazesmith.export.drawing.formats.svg import svg_bytes

    if maze.cells > _MOST_CELLS:
        return None
    sheet = Product(maze, None).sheets[""]
    zoom = min(2.4, 640 / max(sheet.width, sheet.height))
    return svg_bytes(sheet, (round(sheet.width * zoom), round(sheet.height * zoom))).decode()


def _solid_png(solid: Solid) -> bytes:
    return Product(solid.maze, solid).shaded(480)


def show_in_notebooks() -> None:
    """Set here, since the classes' own folders may not import the exporters."""
    Maze._repr_svg_ = _maze_svg  # type: ignore[attr-defined]
    Solid._repr_png_ = _solid_png  # type: ignore[attr-defined]
