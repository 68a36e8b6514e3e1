"""A drawing as a PNG that records its resolution."""

import io

from mazesmith.core.memory import check_memory
from mazesmith.core.messages import Message
from mazesmith.core.pictures.bitmaps import rasterised
from mazesmith.export.drawing.formats.svg import svg_bytes
from mazesmith.export.drawing.model import Drawing
from mazesmith.export.drawing.page.paper import pixel_size

_BYTES_PER_PIXEL = 10


def png_bytes(drawing: Drawing, dpi: float) -> bytes:
    """Render a drawing at this resolution, as a PNG file."""
    width, height = pixel_size((drawing.width, drawing.height), dpi)
    check_memory(_BYTES_PER_PIXEL * width * height, Message("Give a lower --dpi."))
    picture = rasterised(svg_bytes(drawing, (width, height)).decode(), "the picture")
    file = io.BytesIO()
    (picture.convert("RGB") if drawing.background else picture).save(file, "PNG", dpi=(dpi, dpi))
    return file.getvalue()
