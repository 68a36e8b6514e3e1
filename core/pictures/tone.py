"""The tones of a photograph that a maze portrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Tone:
    """A photograph that is stretched over the layout's bounds."""

    darkness: NDArray[np.uint8]  # (rows, columns)
    bounds: Floats

    def at(self, points: Floats, field: Floats | None = None) -> Floats:
        """The darkness from 0 to 1, or the value of another field of its shape."""
        from scipy.ndimage import map_coordinates

        field = self.darkness / 255 if field is None else field
        shares = (points - self.bounds[0]) / np.ptp(self.bounds, axis=0)
        places = (shares[:, ::-1] * field.shape - 0.5).T
        return np.asarray(map_coordinates(field, places, order=1, mode="nearest"))

    @property
    def pixels_per_cell(self) -> float:
        return float(self.darkness.shape[1] / np.ptp(self.bounds[:, 0]))

    def along_edges(self, points: Floats, directions: Floats) -> Floats:
        """1 for a direction that runs along an edge of the picture, 0 across it, 0.5 at none."""
        from scipy.ndimage import gaussian_filter

        cell = self.pixels_per_cell
        x, y = (gaussian_filter(self.darkness / 255, 0.7 * cell, it) for it in ((0, 1), (1, 0)))
        tensor = (gaussian_filter(it, 1.3 * cell) for it in (x * x, x * y, y * y))
        xx, xy, yy = (self.at(points, it) for it in tensor)
        across = xx * directions[:, 0] ** 2 + 2 * xy * directions.prod(axis=1)
        across += yy * directions[:, 1] ** 2
        faint = (0.008 / cell) ** 2
        return np.asarray(np.round(1 - (across + faint / 2) / (xx + yy + faint), 4))
