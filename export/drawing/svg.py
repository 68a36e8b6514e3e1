"""A drawing as SVG that cutters and editors read at true size.

Width and height are in mm with a matching viewBox. There are only paths with presentation
attributes: no styles, classes, transforms or clip paths.
"""

import io

import svgwrite

from mazesmith.export.drawing.model import Drawing, Layer
from mazesmith.export.drawing.path_data import number, path_data


def svg_bytes(drawing: Drawing) -> bytes:
    width, height = number(drawing.width), number(drawing.height)
    document = svgwrite.Drawing(
        size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False
    )
    document.add(document.rect(size=(width, height), fill=drawing.background, id="background"))
    for layer in drawing.layers:
        for index, data in enumerate(path_data(layer.strokes)):
            name = f"{layer.name}-{index + 1}" if index else layer.name
            document.add(document.path(d=data, id=name, **_paint(layer)))
    text = io.StringIO()
    document.write(text)
    return (text.getvalue() + "\n").encode()


def _paint(layer: Layer) -> dict[str, str]:
    if layer.width is None:
        return {"fill": layer.colour}
    return {
        "fill": "none",
        "stroke": layer.colour,
        "stroke_width": number(layer.width),
        "stroke_linecap": "square" if layer.sharp else "round",
        "stroke_linejoin": "miter" if layer.sharp else "round",
    }
