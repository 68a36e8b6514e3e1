"""The tones of a photograph that a maze portrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Floats

# Cells. The blur under the gradient, which hides detail that is finer than the maze can show.
_GRADIENT_BLUR = 0.7
# Cells. The blur of the structure tensor, which spreads an edge's direction to the cells beside it.
_TENSOR_BLUR = 1.3
# Darkness to a cell. A gradient much fainter than this counts as no edge.
_FAINT_GRADIENT = 0.008


@dataclass(frozen=True, eq=False)
class Tone:
    """A photograph that is stretched over the layout's bounds."""

    darkness: NDArray[np.uint8]  # (rows, columns)
    bounds: Floats  # (2, 2): the least and the greatest corner

    def at(self, points: Floats, field: Floats | None = None) -> Floats:
        """Interpolate the darkness, from 0 to 1, at (n, 2) points; or another field like it."""
        from scipy.ndimage import map_coordinates

        if field is None:
            field = self.darkness / 255
        shares = (points - self.bounds[0]) / np.ptp(self.bounds, axis=0)
        places = (shares[:, ::-1] * field.shape - 0.5).T
        return np.asarray(map_coordinates(field, places, order=1, mode="nearest"))

    @property
    def pixels_per_cell(self) -> float:
        return float(self.darkness.shape[1] / np.ptp(self.bounds[:, 0]))

    def along_edges(self, points: Floats, directions: Floats) -> Floats:
        """Score how well each direction follows the picture's edges, by the structure tensor.

        The score is 1 along an edge, 0 across one, and 0.5 where there is none. `points` and their
        unit `directions` are both (n, 2).
        """
        from scipy.ndimage import gaussian_filter

        cell = self.pixels_per_cell
        darkness = self.darkness / 255
        slope_x = gaussian_filter(darkness, _GRADIENT_BLUR * cell, order=(0, 1))
        slope_y = gaussian_filter(darkness, _GRADIENT_BLUR * cell, order=(1, 0))

        def local_mean(field: Floats) -> Floats:
            return self.at(points, gaussian_filter(field, _TENSOR_BLUR * cell))

        xx = local_mean(slope_x * slope_x)
        xy = local_mean(slope_x * slope_y)
        yy = local_mean(slope_y * slope_y)
        # The squared gradient in each direction, which is greatest across an edge.
        across = xx * directions[:, 0] ** 2 + 2 * xy * directions.prod(axis=1)
        across += yy * directions[:, 1] ** 2
        faint = (_FAINT_GRADIENT / cell) ** 2
        return np.asarray(np.round(1 - (across + faint / 2) / (xx + yy + faint), 4))
