"""Bounds on input, checked before the memory is taken. docs/interface.md lists them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from mazesmith.core.errors import OptionError

# Cells in one maze.
FLAT_CELLS = 20_000_000
SOLID_CELLS = 100_000
DESIGNED_CELLS = 500_000  # with a designed route
CLIPPED_CELLS = 60_000  # in the grid under artwork or bold letters
FLOWING_CELLS = 60_000  # drawn in the organic style
SHADED_CELLS = 250_000  # shaded by a photograph
TRACED_CELLS = 30_000  # traced from a picture
MODEL_CELLS = 30_000  # on a 3D model

# Files that are read.
INPUT_BYTES = 500_000_000
RECIPE_BYTES = 1_000_000  # of a book's or a gallery's TOML
UNPACKED_SVG_BYTES = 100_000_000
PICTURE_PIXELS = 120_000_000
TRIANGLES = 20_000_000
MODEL_TRIANGLES = 5_000_000  # of a model that is to carry a maze
MESH_BODIES = 10_000
NESTING = 100  # brackets within brackets, or components within components

# Values of options.
STOPS = 100  # places that a route must pass
LEVELS = 20
TEXT_LENGTH = 500  # characters
SHORTEST_MM = 0.01
LONGEST_MM = 10_000
GALLERY_ITEMS = 2_000
BOOK_PUZZLES = 2_000

# Solving, and drawing graphs.
SEARCHED_NODES = 5_000_000
PATHS = 100_000
TRACED_STEPS = 5_000
DRAWN_NODES = 300

# Sampling an algorithm, to test its fairness.
SAMPLED_CELLS = 64
SAMPLES = 1_000_000
TALLY_PICTURES = 1_000


_ceiling = ContextVar("ceiling", default=FLAT_CELLS)


@contextmanager
def at_most(cells: int) -> Iterator[None]:
    """Lower the limit on cells, for a solid or a server."""
    token = _ceiling.set(min(cells, _ceiling.get()))
    try:
        yield
    finally:
        _ceiling.reset(token)


def check_cells(cells: int, limit: int, cure: str) -> None:
    """Refuse more cells than `limit`, or than `at_most` allows. `cure` ends the message."""
    limit = min(limit, _ceiling.get())
    if cells > limit:
        raise OptionError.about(
            "That makes about {:,} cells; the limit is {:,}. {}", cells, limit, cure
        )
