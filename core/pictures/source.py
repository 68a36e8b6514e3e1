"""The picture that a maze was read from, and where the maze lies in it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from mazesmith.core.arrays import Floats, Ints

if TYPE_CHECKING:
    from PIL.Image import Image


def projected(matrix: Floats, points: Floats) -> Floats:
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[:, :2] / moved[:, 2:])


@dataclass(frozen=True, eq=False)
class Source:
    """The picture that a maze was read from. A pixel's middle is at a half."""

    picture: "Image"
    matrix: Floats  # (3, 3): from the layout to the picture
    passage: float  # its usual width, in pixels
    way: Floats | None = None  # as it was found in the pixels, where no grid fits
    way_ends: tuple[int, int] | None = None  # the cells that it joins

    def whole_pixels(self, points: Floats) -> Ints:
        return np.floor(points).astype(np.int32).clip(0, np.subtract(self.picture.size, 1))
