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

_POLYGON_PIXELS = (
    1600  # along a polygon's longest side, so that even a large maze has some to a cell
)


class Polygonal(Protocol):
    """Any geometry of shapely's, which ships no types."""

    @property
    def geom_type(self) -> str: ...


MaskObject = Union[NDArray[Any], "Image", Polygonal]


class OwnMask:
    """A mask in memory, as the value of an option.

    It is wrapped since an array can't be tested for truth, as the values of other options are.
    """

    def __init__(self, content: "Flags | Image", is_grid: bool = False) -> None:
        self.content = content
        self.is_grid = is_grid  # whether each pixel is one cell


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
    if hasattr(value, "getbands"):  # a Pillow image; `isinstance` would take an import
        return OwnMask(value)
    if hasattr(value, "geom_type"):
        return OwnMask(_rasterised(value))
    return kinds.parse_path(value)


def _rasterised(polygon: "Geometry") -> Flags:
    import shapely

    if not polygon.area or not polygon.is_valid:
        raise ValueError("the polygon must have an area, and must not cross itself.")
    left, top, right, bottom = polygon.bounds
    step = max(right - left, bottom - top) / _POLYGON_PIXELS
    x = np.arange(left - step / 2, right + step, step)
    y = np.arange(top - step / 2, bottom + step, step)
    return np.asarray(shapely.contains_xy(polygon, x[None], y[:, None]))


MASK = Kind("FILE", _parse_mask, (), "FilePath | MaskObject")
