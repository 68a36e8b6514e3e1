"""A drawing as a PNG that knows its size on paper."""

import io

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.pictures import rasterised
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.svg import svg_bytes


def png_bytes(drawing: Drawing, dpi: float) -> bytes:
    width, height = (max(1, round(mm / 25.4 * dpi)) for mm in (drawing.width, drawing.height))
    if width * height > limits.PICTURE_PIXELS:
        most = int(dpi * (limits.PICTURE_PIXELS / (width * height)) ** 0.5)
        cure = f"--dpi {most} or less" if most >= 10 else "a smaller --cell-size"
        raise OptionError(
            f"That PNG would be {width:,} by {height:,} pixels; the limit is "
            f"{limits.PICTURE_PIXELS:,} in all. Give {cure}."
        )
    picture = rasterised(svg_bytes(drawing, (width, height)).decode(), "the picture")
    file = io.BytesIO()
    (picture.convert("RGB") if drawing.background else picture).save(file, "PNG", dpi=(dpi, dpi))
    return file.getvalue()
