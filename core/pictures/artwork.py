"""Artwork: a drawing, part of which a maze fills."""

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

    tree = shapely.STRtree([patch.area for patch in patches])
    shown = []
    for number, (colour, area) in enumerate(patches):
        meeting = tree.query(area, "intersects")
        in_front = tree.geometries[np.sort(meeting[meeting > number])]
        shown.append(Patch(colour, area.difference(shapely.union_all(in_front))))
    return shown


def placed_patches(patches: Sequence[Patch], scale: float, shift: Floats) -> tuple[Patch, ...]:
    """Scale patches about the origin, and then shift them."""
    return tuple(Patch(colour, placed(area, scale, shift)) for colour, area in patches)


def unit_sized(patches: Sequence[Patch]) -> tuple[Patch, ...]:
    """Centre a picture on the origin, with a longest side of 1."""
    import shapely

    low, high = shapely.total_bounds([patch.area for patch in patches]).reshape(2, 2)
    scale = 1 / max(high - low)
    return placed_patches(patches, scale, -scale * (low + high) / 2)


class Painting(NamedTuple):
    """The pixels of a drawing that flat colours can't show as it is."""

    png: bytes
    bounds: Floats  # its top left and bottom right corners
    details: tuple[Patch, ...] = ()  # the exact shapes that lie over it

    @property
    def pixels(self) -> tuple[int, int]:
        """Its width and height, from the PNG's header."""
        return int.from_bytes(self.png[16:20]), int.from_bytes(self.png[20:24])

    def placed(self, scale: float, shift: Floats) -> "Painting":
        details = placed_patches(self.details, scale, shift)
        return Painting(self.png, self.bounds * scale + shift, details)


@dataclass(frozen=True, eq=False)
class Artwork:
    """A drawing, of which the maze fills a part.

    A page shows its painting, if it has one. Machines and black ink always take its patches.
    """

    silhouette: "Geometry"
    patches: tuple[Patch, ...]  # from the back to the front
    ground: str  # the colour under the maze
    prize: tuple[Patch, ...] = ()  # what is found at the goal, one unit across, about the origin
    story: str | None = None  # the key of its caption
    rim_share: float = 0.028  # the rim's greatest thickness, as a share of the longest side
    painting: Painting | None = None

    @property
    def bounds(self) -> Floats:
        """The least and the greatest corner of all that is drawn: (2, 2)."""
        corners = np.reshape(self.silhouette.bounds, (2, 2))
        if self.painting:
            corners = np.vstack((corners, self.painting.bounds))
        return np.array([corners.min(axis=0), corners.max(axis=0)])

    @property
    def rim(self) -> float:
        """The thickest line round the maze that a door may be cut through."""
        return self.rim_share * float(np.ptp(self.bounds, axis=0).max())

    def placed(self, scale: float, shift: Floats) -> "Artwork":
        """Scale the drawing about the origin, and then shift it."""
        return replace(
            self,
            silhouette=placed(self.silhouette, scale, shift),
            patches=placed_patches(self.patches, scale, shift),
            painting=self.painting.placed(scale, shift) if self.painting else None,
        )
