"""The pictures that go with a maze: artwork, tones, and one that it was read from."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Floats, Ints

if TYPE_CHECKING:
    from PIL.Image import Image
    from shapely import Geometry


def lightness(colour: str) -> float:
    return float(np.dot(list(bytes.fromhex(colour[1:])), (0.3, 0.59, 0.11)) / 255)


def placed(area: "Geometry", scale: float, shift: Floats | float = 0.0) -> "Geometry":
    import shapely

    return shapely.transform(area, lambda points: points * scale + shift)


class Patch(NamedTuple):
    colour: str
    area: "Geometry"

    @property
    def is_ink(self) -> bool:
        return lightness(self.colour) < 0.4


@dataclass(frozen=True, eq=False)
class Artwork:
    """A drawing in flat colours, of which the maze fills a part."""

    silhouette: "Geometry"
    patches: tuple[Patch, ...]  # from the back to the front
    ground: str  # the colour under the maze
    prize: tuple[Patch, ...] = ()  # what is found at the goal, one unit across, about the origin
    story: str | None = None  # the key of its caption
    rim_share: float = 0.028  # of its longest side

    @property
    def bounds(self) -> Floats:
        return np.reshape(self.silhouette.bounds, (2, 2))

    @property
    def rim(self) -> float:
        """The thickest line round the maze that a door may be cut through."""
        return self.rim_share * float(np.ptp(self.bounds, axis=0).max())

    def placed(self, scale: float, shift: Floats) -> "Artwork":
        patches = tuple(Patch(it.colour, placed(it.area, scale, shift)) for it in self.patches)
        return replace(self, silhouette=placed(self.silhouette, scale, shift), patches=patches)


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
