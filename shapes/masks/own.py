"""Masks that a program holds in memory: an array, a Pillow image or a shapely polygon."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, Union

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Flags
from mazesmith.core.options import Kind, kinds

if TYPE_CHECKING:
    from PIL.Image import Image
    from shapely import Geometry

_POLYGON_PIXELS = 1600


class Polygonal(Protocol):
    """Any geometry of shapely's, which ships no types."""

    @property
    def geom_type(self) -> str: ...


MaskObject = Union[NDArray[Any], "Image", Polygonal]


class OwnMask:
    """Wrapped, since an array can't be tested for truth as other values of options are."""

    def __init__(self, content: "Flags | Image", is_grid: bool = False) -> None:
        self.content, self.is_grid = content, is_grid


def _parse_mask(value: Any) -> Path | OwnMask:
    if isinstance(value, OwnMask):
        return value
    if isinstance(value, np.ndarray):
        if value.ndim != 2 or value.dtype.kind not in "biuf" or len(np.unique(value)) > 2:
            raise ValueError(
                "an array must have two dimensions, and be true where there is a cell. "
                "For a picture, pass PIL.Image.fromarray(…)."
            )
        return OwnMask(value != 0, is_grid=True)
    if hasattr(value, "getbands"):
        return OwnMask(value)
    return OwnMask(_drawn(value)) if hasattr(value, "geom_type") else kinds.parse_path(value)


def _drawn(polygon: "Geometry") -> Flags:
    import shapely

    if not polygon.area or not polygon.is_valid:
        raise ValueError("the polygon must have an area, and must not cross itself.")
    left, top, right, bottom = polygon.bounds
    step = max(right - left, bottom - top) / _POLYGON_PIXELS
    x, y = (
        np.arange(low - step / 2, high + step, step) for low, high in ((left, right), (top, bottom))
    )
    return np.asarray(shapely.contains_xy(polygon, x[None], y[:, None]))


MASK = Kind("FILE", _parse_mask, (), "FilePath | MaskObject")
