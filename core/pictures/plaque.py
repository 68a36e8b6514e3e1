"""Words that stand in a clearing within a maze."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from shapely import Geometry


class Plaque(NamedTuple):
    """The words, and their outlines where they lie on the layout."""

    text: str
    letters: "Geometry"  # in cell sizes

    @property
    def stroke(self) -> float:
        """The mean width of the letters' strokes, in cell sizes."""
        return float(2 * self.letters.area / self.letters.length)
