"""The picture that a maze was read from, and where the maze lies in it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from mazesmith.core.arrays import Floats, Ints

if TYPE_CHECKING:
    from PIL.Image import Image


def projected(matrix: Floats, points: Floats) -> Floats:
    """Map (n, 2) points through a (3, 3) projective matrix."""
    homogeneous = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(homogeneous[:, :2] / homogeneous[:, 2:])


@dataclass(frozen=True, eq=False)
class Source:
    """The picture that a maze was read from. The top left pixel's middle is (0.5, 0.5)."""

    picture: "Image"
    matrix: Floats  # (3, 3): from the layout to the picture
    passage: float  # the usual width of a passage, in pixels
    way: Floats | None = None  # (n, 2): the solution as traced in the pixels, where no grid fits
    way_ends: tuple[int, int] | None = None  # the cells that `way` joins

    @property
    def is_askew(self) -> bool:
        """Whether the maze is turned or slanted in the picture."""
        return bool(self.matrix[0, 1] or self.matrix[1, 0])

    def whole_pixels(self, points: Floats) -> Ints:
        """Return the pixel that holds each point, or the nearest one in the picture."""
        return np.floor(points).astype(np.int32).clip(0, np.subtract(self.picture.size, 1))
