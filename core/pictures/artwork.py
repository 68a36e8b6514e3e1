"""Artwork: a drawing in flat colours, part of which a maze fills."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats

if TYPE_CHECKING:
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
