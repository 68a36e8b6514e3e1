"""Artwork: a drawing in flat colours, part of which a maze fills."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats

if TYPE_CHECKING:
    from shapely import Geometry

BLACK = "#000000"
_LUMA = (0.3, 0.59, 0.11)  # the usual weights of red, green and blue in lightness
_LIGHTEST_INK = 0.4  # lightness; it separates a drawing's dark lines from its fills


def lightness(colour: str) -> float:
    """Return the lightness of a colour such as "#ff8800", from 0 for black to 1 for white."""
    channels = list(bytes.fromhex(colour[1:]))
    return float(np.dot(channels, _LUMA) / 255)


def placed(area: "Geometry", scale: float, shift: Floats | float = 0.0) -> "Geometry":
    """Scale an area about the origin, and then shift it."""
    import shapely

    return shapely.transform(area, lambda points: points * scale + shift)


class Patch(NamedTuple):
    """An area of one colour."""

    colour: str
    area: "Geometry"

    @property
    def is_ink(self) -> bool:
        """Whether it is dark enough to count as a line of the drawing."""
        return lightness(self.colour) < _LIGHTEST_INK


def shown_parts(patches: Sequence[Patch]) -> list[Patch]:
    """Cut out of each patch what later ones hide."""
    import shapely

    shown, in_front = [], shapely.Polygon()
    for colour, area in reversed(patches):
        shown.append(Patch(colour, area.difference(in_front)))
        in_front = in_front.union(area)
    return shown[::-1]


def unit_sized(patches: Sequence[Patch]) -> tuple[Patch, ...]:
    """Centre a picture on the origin, with a longest side of 1."""
    import shapely

    low, high = shapely.total_bounds([patch.area for patch in patches]).reshape(2, 2)
    scale = 1 / max(high - low)
    return tuple(
        Patch(colour, placed(area, scale, -scale * (low + high) / 2)) for colour, area in patches
    )


@dataclass(frozen=True, eq=False)
class Artwork:
    """A drawing in flat colours, of which the maze fills a part."""

    silhouette: "Geometry"
    patches: tuple[Patch, ...]  # from the back to the front
    ground: str  # the colour under the maze
    prize: tuple[Patch, ...] = ()  # what is found at the goal, one unit across, about the origin
    story: str | None = None  # the key of its caption
    rim_share: float = 0.028  # the rim's greatest thickness, as a share of the longest side

    @property
    def bounds(self) -> Floats:
        """The least and the greatest corner of the silhouette: (2, 2)."""
        return np.reshape(self.silhouette.bounds, (2, 2))

    @property
    def rim(self) -> float:
        """The thickest line round the maze that a door may be cut through."""
        return self.rim_share * float(np.ptp(self.bounds, axis=0).max())

    def placed(self, scale: float, shift: Floats) -> "Artwork":
        """Scale the drawing about the origin, and then shift it."""
        patches = tuple(Patch(colour, placed(area, scale, shift)) for colour, area in self.patches)
        return replace(self, silhouette=placed(self.silhouette, scale, shift), patches=patches)
