"""Pictures of mazes and solids for Jupyter, which asks each object for them by these names."""

from mazesmith.core import limits
from mazesmith.core.maze import Maze
from mazesmith.core.network import Network
from mazesmith.export.solid.model import Solid
from mazesmith.output.drawn import Chart
from mazesmith.output.product import Product

_MOST_CELLS = 100_000  # a larger picture would swamp the notebook, and shows only grey
_PIXELS_PER_MM = 2.4
_MOST_PIXELS = 640
_SOLID_PIXELS = 480


def _drawing_svg(item: Maze | Network) -> str | None:
    from mazesmith.export.drawing.formats.svg import svg_bytes

    if isinstance(item, Maze) and item.cells <= _MOST_CELLS:
        sheet = Product(item, None).sheets[""]
    elif isinstance(item, Network) and item.graph.cells <= limits.DRAWN_NODES:
        sheet = Chart(item).sheets[""]
    else:
        return None
    zoom = min(_PIXELS_PER_MM, _MOST_PIXELS / max(sheet.width, sheet.height))
    return svg_bytes(sheet, (round(sheet.width * zoom), round(sheet.height * zoom))).decode()


def _solid_png(solid: Solid) -> bytes:
    return Product(solid.maze, solid).shaded(_SOLID_PIXELS)


def show_in_notebooks() -> None:
    """Give the classes their pictures. Their own folders may not import the exporters."""
    Maze._repr_svg_ = Network._repr_svg_ = _drawing_svg  # type: ignore[attr-defined]
    Solid._repr_png_ = _solid_png  # type: ignore[attr-defined]
